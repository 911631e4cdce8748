find_package(doctest REQUIRED)

set(cover_in_tests ON)

add_library(test_support STATIC)
cover_sources(test_support support)
target_link_libraries(test_support PUBLIC doctest::doctest cover::runtime)
target_compile_definitions(test_support PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS)

# The test programs share one precompiled header.
file(CONFIGURE OUTPUT headers.cpp CONTENT "")
add_library(test_headers OBJECT "${CMAKE_CURRENT_BINARY_DIR}/headers.cpp")
cover_sources(test_headers)
target_compile_options(test_headers PRIVATE -O0)
target_link_libraries(test_headers PRIVATE test_support)
target_precompile_headers(test_headers PRIVATE ${cover_common_headers})

# One program for each folder of C++ tests, so that an edit rebuilds little: unit/picture gives
# `unit_picture`. Folders named `compiler` or `models` link the language too.
file(GLOB folders CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" unit/* property/*)
foreach(folder IN LISTS folders)
  string(REPLACE "/" "_" name "${folder}")
  add_executable(${name})
  cover_sources(${name} ${folder})
  target_compile_options(${name} PRIVATE -O0)
  target_precompile_headers(${name} REUSE_FROM test_headers)
  target_compile_definitions(${name} PRIVATE COVER_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  target_link_libraries(${name} PRIVATE test_support)
  if(folder MATCHES "grammar$")
    target_link_libraries(${name} PRIVATE cover_grammar taocpp::pegtl)
  elseif(folder MATCHES "(compiler|models)$")
    target_link_libraries(${name} PRIVATE cover_compiler)
  endif()
  add_test(NAME ${name} COMMAND ${name})
endforeach()

add_subdirectory(fuzz)
