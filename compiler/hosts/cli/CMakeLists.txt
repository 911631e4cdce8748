add_executable(cover)
cover_sources(cover . commands ../lsp ../posix/process)
target_link_libraries(cover PRIVATE cover::cover CLI11::CLI11 nlohmann_json::nlohmann_json)
set_target_properties(cover PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

target_compile_definitions(cover PRIVATE COVER_VERSION="${PROJECT_VERSION}")

# Loading the shared C++ library would take longer than solving a small model.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT COVER_INCREMENTAL AND NOT COVER_SANITIZE
    AND NOT CMAKE_CXX_FLAGS MATCHES "-stdlib=libc")
  target_link_options(cover PRIVATE -static-libstdc++ -static-libgcc LINKER:--as-needed)
endif()
