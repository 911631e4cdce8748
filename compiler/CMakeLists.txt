file(GLOB examples CONFIGURE_DEPENDS
  "${PROJECT_SOURCE_DIR}/examples/*.cover" "${PROJECT_SOURCE_DIR}/examples/*.txt")
# The list's file changes only when an example comes or goes.
file(CONFIGURE OUTPUT examples.list CONTENT "${examples}")
add_custom_command(OUTPUT bundled_files.cpp
  COMMAND "${CMAKE_COMMAND}" -DLIST=examples.list -DOUTPUT=bundled_files.cpp
          -P "${PROJECT_SOURCE_DIR}/cmake/bundle.cmake"
  DEPENDS ${examples} "${CMAKE_CURRENT_BINARY_DIR}/examples.list"
          "${PROJECT_SOURCE_DIR}/cmake/bundle.cmake"
  COMMENT "Bundling the examples"
  VERBATIM)

# The library. A host that is not POSIX leaves out hosts/posix, and defines `local_world` and
# `run_on_stack` itself.
add_library(cover_compiler STATIC bundled_files.cpp)
set_source_files_properties(bundled_files.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
add_library(cover::cover ALIAS cover_compiler)
cover_sources(cover_compiler . api evaluator hosts/posix library lowering open resolver values)
target_include_directories(cover_compiler PUBLIC include)
target_link_libraries(cover_compiler PUBLIC cover_grammar cover::runtime PRIVATE PkgConfig::UTF8PROC)

add_subdirectory(hosts/cli)
