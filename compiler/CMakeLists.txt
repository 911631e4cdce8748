# Writes FUNCTION.cpp, which holds the files.
function(cover_bundle function header)
  # The list's file changes only when a file comes or goes.
  file(CONFIGURE OUTPUT ${function}.list CONTENT "${ARGN}")
  add_custom_command(OUTPUT ${function}.cpp
    COMMAND "${CMAKE_COMMAND}" -DLIST=${function}.list -DOUTPUT=${function}.cpp
            -DFUNCTION=${function} -DHEADER=${header} -P "${PROJECT_SOURCE_DIR}/cmake/bundle.cmake"
    DEPENDS ${ARGN} "${CMAKE_CURRENT_BINARY_DIR}/${function}.list"
            "${PROJECT_SOURCE_DIR}/cmake/bundle.cmake"
    VERBATIM)
  set_source_files_properties(${function}.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()

file(GLOB examples CONFIGURE_DEPENDS
  "${PROJECT_SOURCE_DIR}/examples/*.cover" "${PROJECT_SOURCE_DIR}/examples/*.txt")
cover_bundle(bundled_files compiler/api/bundle.hpp ${examples})
cover_bundle(manual_pages compiler/editing/manual.hpp
  "${PROJECT_SOURCE_DIR}/docs/language.md" "${PROJECT_SOURCE_DIR}/docs/library.md")

# The library. The browser is no POSIX host, and defines `local_world` and `run_on_stack` itself.
if(EMSCRIPTEN)
  set(program hosts/web)
else()
  set(program hosts/cli)
  set(system hosts/posix)
endif()
add_library(cover_compiler STATIC bundled_files.cpp manual_pages.cpp)
add_library(cover::cover ALIAS cover_compiler)
cover_sources(cover_compiler . api editing evaluator genre ${system} library lowering open resolver values)
target_include_directories(cover_compiler PUBLIC include PRIVATE "${CSV_INCLUDE_DIR}")
target_link_libraries(cover_compiler PUBLIC cover_grammar cover::runtime
  PRIVATE PkgConfig::UTF8PROC "${CSV_LIBRARY}" nlohmann_json::nlohmann_json)

add_subdirectory(${program})
