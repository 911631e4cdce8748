add_library(cover_runtime STATIC)
add_library(cover::runtime ALIAS cover_runtime)
cover_sources(cover_runtime . * */*)
target_compile_features(cover_runtime PUBLIC cxx_std_20)
target_include_directories(cover_runtime
  PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>"
         "$<BUILD_INTERFACE:${CADICAL_INCLUDE_DIR}>"
  PRIVATE "${NAUTY_INCLUDE_DIR}" "${CSV_INCLUDE_DIR}")
target_link_libraries(cover_runtime
  PUBLIC PkgConfig::GMP Threads::Threads
  PRIVATE PkgConfig::UTF8PROC "${CADICAL_LIBRARY}" "${NAUTY_LIBRARY}" "${CSV_LIBRARY}"
          ${CMAKE_DL_LIBS} $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

# So that a user of the installed library needs no fmt.
if(TARGET cover_fmt)
  target_sources(cover_runtime PRIVATE "$<TARGET_OBJECTS:cover_fmt>")
endif()

if(COVER_CLP)
  target_include_directories(cover_runtime PRIVATE "${CLP_INCLUDE_DIR}")
else()
  target_compile_definitions(cover_runtime PRIVATE COVER_WITHOUT_CLP)
endif()

# nauty's headers define many short macros, which must not reach the rest of a batch.
set_source_files_properties(symmetry/automorphisms.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
