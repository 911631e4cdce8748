# The native half of the Python module. setup.py builds this project.
cmake_minimum_required(VERSION 3.22)
project(cover_python LANGUAGES CXX)

set(COVER_PREFIX "" CACHE PATH "Where cover is installed, to save building it again")
if(COVER_PREFIX)
  find_package(cover REQUIRED PATHS "${COVER_PREFIX}" NO_DEFAULT_PATH)
else()
  add_subdirectory(../../.. cover EXCLUDE_FROM_ALL)
endif()

find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(pybind11 REQUIRED)

pybind11_add_module(_native NO_EXTRAS native.cpp)
target_link_libraries(_native PRIVATE cover::cover)
# It only passes values along, and pybind11 takes long to optimise.
target_compile_options(_native PRIVATE -Og -Wall -Wextra -Wno-missing-field-initializers)
