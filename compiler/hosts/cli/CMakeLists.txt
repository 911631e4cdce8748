add_executable(cover)
cover_sources(cover . commands ../posix/process)
target_link_libraries(cover PRIVATE cover::cover CLI11::CLI11)
set_target_properties(cover PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

# CLI11 takes long to optimise, and runs once.
set_source_files_properties(arguments.cpp PROPERTIES
  COMPILE_DEFINITIONS COVER_VERSION="${PROJECT_VERSION}" COMPILE_OPTIONS -O1 SKIP_UNITY_BUILD_INCLUSION ON)

# Loading the shared C++ library would take longer than solving a small model.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT COVER_INCREMENTAL AND NOT COVER_SANITIZE)
  target_link_options(cover PRIVATE -static-libstdc++ -static-libgcc LINKER:--as-needed)
endif()
