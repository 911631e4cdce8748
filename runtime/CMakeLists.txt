add_library(cover_runtime STATIC)
add_library(cover::runtime ALIAS cover_runtime)
cover_sources(cover_runtime . * */*)
target_compile_features(cover_runtime PUBLIC cxx_std_20)
target_include_directories(cover_runtime
  PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>"
  PRIVATE "${CADICAL_INCLUDE_DIR}")
target_link_libraries(cover_runtime
  PUBLIC PkgConfig::GMP Threads::Threads
  PRIVATE PkgConfig::UTF8PROC "${CADICAL_LIBRARY}" $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
