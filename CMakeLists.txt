cmake_minimum_required(VERSION 3.22)
project(cover VERSION 1.1.0 DESCRIPTION "A language and solver for exact-cover puzzles" LANGUAGES CXX)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
option(COVER_TESTS "Build the tests" OFF)
option(COVER_CLP "Bound costs with the Clp library, where it is installed" ON)
option(COVER_WERROR "Treat warnings as errors" OFF)
option(COVER_INCREMENTAL "Favour quick rebuilds over a quick first build and start-up" ${COVER_TESTS})
set(COVER_SANITIZE "" CACHE STRING "Sanitizers, as -fsanitize takes them")

include(cmake/dependencies.cmake)
include(cmake/targets.cmake)

add_subdirectory(runtime)
add_subdirectory(grammar)
add_subdirectory(compiler)
include(cmake/install.cmake)

if(COVER_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
