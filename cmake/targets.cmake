# What every target of ours shares. docs/development.md says why they are compiled as they are.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

# Cold code runs once for a model, a file or a picture, and never once for a node of a search.
set(cover_cold_folders
  grammar compiler/api compiler/editing compiler/genre compiler/hosts compiler/resolver
  runtime/formats runtime/picture runtime/puzzle/files runtime/search/choice runtime/search/saving)
if(COVER_SANITIZE)
  list(APPEND cover_cold_folders compiler)  # there, only the tests of searches are long
endif()
set(COVER_COLD_FLAGS "$<$<CONFIG:Release>:-O1>" CACHE STRING "Added when compiling cold code")

if(NOT COVER_INCREMENTAL)
  set(CMAKE_UNITY_BUILD ON)
  if(NOT DEFINED CACHE{CMAKE_UNITY_BUILD_BATCH_SIZE})
    set(CMAKE_UNITY_BUILD_BATCH_SIZE 90)
  endif()
  # With its usual 40, GCC stops inlining part of the way through a batch, even in inner loops.
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=60>)
endif()

# Looking for warnings takes time, which a build that is only to be used need not spend.
set(cover_warnings -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
if(COVER_WERROR)
  list(APPEND cover_warnings -Werror)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    # Its optimiser raises these falsely inside the standard library, according to what it inlines,
    # and so to how the batches fall. The sanitizers find the true cases.
    list(APPEND cover_warnings -Wno-alloc-size-larger-than -Wno-array-bounds
      -Wno-free-nonheap-object -Wno-maybe-uninitialized -Wno-nonnull -Wno-restrict
      -Wno-stringop-overflow -Wno-stringop-overread -Wno-use-after-free)
  else()
    # The stable sort of libstdc++ 12 calls a function that the library itself deprecates.
    list(APPEND cover_warnings -Wno-deprecated-declarations)
  endif()
elseif(NOT COVER_INCREMENTAL)
  set(cover_warnings -w)
endif()

if(COVER_SANITIZE)
  add_compile_options(-fsanitize=${COVER_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${COVER_SANITIZE})
  if(COVER_UNSANITIZED)
    add_compile_options(-fno-sanitize=${COVER_UNSANITIZED})
  endif()
endif()

# The shared fmt would load the shared C++ library, which takes longer than solving a small model.
if(COVER_INCREMENTAL)
  set(cover_fmt fmt::fmt)
elseif(fmt_VERSION VERSION_LESS 10)
  add_library(cover_fmt STATIC "${CMAKE_CURRENT_LIST_DIR}/fmt.cpp")
  target_include_directories(cover_fmt SYSTEM PUBLIC
    "$<TARGET_PROPERTY:fmt::fmt-header-only,INTERFACE_INCLUDE_DIRECTORIES>")
  set_target_properties(cover_fmt PROPERTIES POSITION_INDEPENDENT_CODE ON UNITY_BUILD OFF)
  target_compile_options(cover_fmt PRIVATE -fno-semantic-interposition)
  set(cover_fmt "$<BUILD_INTERFACE:cover_fmt>")
else()
  set(cover_fmt "$<BUILD_INTERFACE:fmt::fmt-header-only>")
endif()

# What most files include, for the targets that compile enough files to gain by precompiling it.
set(cover_common_headers
  <algorithm> <array> <atomic> <functional> <map> <memory> <optional> <set> <span> <stdexcept>
  <string> <unordered_map> <variant> <vector> <fmt/format.h>)

# Compiles `sources` as part of `target`, with its flags and then COVER_COLD_FLAGS. They need a
# target of their own, because CMake batches no file that has its own flags.
function(cover_cold_sources target)
  set(cold ${target}_cold)
  add_library(${cold} OBJECT ${ARGN})
  foreach(property IN ITEMS INCLUDE_DIRECTORIES COMPILE_DEFINITIONS COMPILE_OPTIONS)
    set_property(TARGET ${cold} PROPERTY ${property} "$<TARGET_PROPERTY:${target},${property}>")
  endforeach()
  target_compile_options(${cold} PRIVATE "SHELL:${COVER_COLD_FLAGS}")
  set_target_properties(${cold} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_sources(${target} PRIVATE "$<TARGET_OBJECTS:${cold}>")
endfunction()

# Gives `target` every .cpp file in the listed folders, and our warnings.
function(cover_sources target)
  list(JOIN cover_cold_folders "|" cold_folders)
  set(hot "")
  set(cold "")
  foreach(folder IN LISTS ARGN)
    file(GLOB sources CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/${folder}/*.cpp")
    foreach(source IN LISTS sources)
      file(RELATIVE_PATH name "${PROJECT_SOURCE_DIR}" "${source}")
      if(name MATCHES "^(${cold_folders})/")
        list(APPEND cold "${source}")
      else()
        list(APPEND hot "${source}")
      endif()
    endforeach()
  endforeach()

  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}")
  # Contracted floating point would make estimates, and so choices, differ between processors.
  target_compile_options(${target} PRIVATE -ffp-contract=off ${cover_warnings})
  target_link_libraries(${target} PRIVATE ${cover_fmt})

  if(COVER_INCREMENTAL)
    target_sources(${target} PRIVATE ${hot} ${cold})
    if(NOT cover_in_tests)
      target_precompile_headers(${target} PRIVATE ${cover_common_headers})
    endif()
  elseif(cold AND NOT hot)
    target_sources(${target} PRIVATE ${cold})
    target_compile_options(${target} PRIVATE "SHELL:${COVER_COLD_FLAGS}")
  else()
    target_sources(${target} PRIVATE ${hot})
    if(cold)
      cover_cold_sources(${target} ${cold})
    endif()
  endif()
endfunction()
