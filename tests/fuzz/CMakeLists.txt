# The targets are an ordinary library, so that unit/fuzz can replay the corpus with any compiler.
add_library(fuzz_targets STATIC)
cover_sources(fuzz_targets targets)
target_link_libraries(fuzz_targets PUBLIC cover_compiler)
target_link_libraries(unit_fuzz PRIVATE fuzz_targets)

if(COVER_SANITIZE MATCHES "fuzzer-no-link")
  add_executable(fuzzer)
  cover_sources(fuzzer .)
  target_link_libraries(fuzzer PRIVATE fuzz_targets)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
endif()
