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

add_library(cover_bundle OBJECT bundled_files.cpp)
target_include_directories(cover_bundle PRIVATE "${PROJECT_SOURCE_DIR}")

add_executable(cover)
cover_sources(cover . *)
target_link_libraries(cover PRIVATE cover_bundle cover_compiler CLI11::CLI11 nlohmann_json::nlohmann_json)
set_target_properties(cover PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

# CLI11 takes long to optimise, and runs once.
set_source_files_properties(frame/arguments.cpp PROPERTIES
  COMPILE_DEFINITIONS COVER_VERSION="${PROJECT_VERSION}" COMPILE_OPTIONS -O1 SKIP_UNITY_BUILD_INCLUSION ON)

# Loading the shared C++ library would take longer than solving a small model.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT COVER_INCREMENTAL AND NOT COVER_SANITIZE)
  target_link_options(cover PRIVATE -static-libstdc++ -static-libgcc LINKER:--as-needed)
endif()
