# What dependencies.cmake finds, for WebAssembly. No distribution has these libraries in that form,
# so they are compiled from the source packages that compiler/hosts/web/run unpacks.

enable_language(C)
set(COVER_WEB_SOURCES "" CACHE PATH "The folder of the unpacked source packages")
foreach(package IN ITEMS cadical gmp libcsv nauty utf8proc)
  file(GLOB ${package} "${COVER_WEB_SOURCES}/${package}-*")
  if(NOT IS_DIRECTORY "${${package}}")
    message(FATAL_ERROR "COVER_WEB_SOURCES must hold one folder called ${package}-VERSION")
  endif()
endforeach()

add_compile_options(-fwasm-exceptions -msimd128 $<$<COMPILE_LANGUAGE:CXX>:-fexperimental-library>)
# Sizes have 32 bits here. One that is worked out in 64 is within the limits of a matrix.
add_compile_options(-Wno-narrowing)
add_link_options(-fwasm-exceptions)

# The machine's own folder of headers would bring its C library with it.
set(headers "${PROJECT_BINARY_DIR}/include")
file(COPY /usr/include/fmt /usr/include/nlohmann /usr/include/tao
  "${gmp}/gmpxx.h" "${libcsv}/csv.h" "${utf8proc}/utf8proc.h" "${cadical}/src/cadical.hpp"
  DESTINATION "${headers}")
file(GLOB nauty_headers "${nauty}/*.h")
list(FILTER nauty_headers EXCLUDE REGEX "/(nauty|naututil|gtools)\\.h$")  # which are configured
file(COPY ${nauty_headers} DESTINATION "${headers}/nauty")
include_directories(SYSTEM "${headers}" "${headers}/nauty")
foreach(name IN ITEMS CADICAL CLP CSV NAUTY)
  set(${name}_INCLUDE_DIR "${headers}")
endforeach()
foreach(name IN ITEMS fmt::fmt-header-only nlohmann_json::nlohmann_json taocpp::pegtl Threads::Threads)
  add_library(${name} INTERFACE IMPORTED)
endforeach()
set(fmt_VERSION 9)
add_compile_definitions(COVER_WITHOUT_CLP)  # which is loaded as a shared library
add_compile_definitions(FMT_CONSTEVAL=)  # fmt 9 fails the stricter rules of a new Clang

function(cover_dependency target)
  add_library(${target} STATIC ${ARGN})
  target_compile_options(${target} PRIVATE -w)
endfunction()

cover_dependency(csv "${libcsv}/libcsv.c")
set(CSV_LIBRARY csv)

cover_dependency(utf8proc "${utf8proc}/utf8proc.c")
add_library(PkgConfig::UTF8PROC ALIAS utf8proc)

file(GLOB cadical_sources "${cadical}/src/*.cpp")
list(FILTER cadical_sources EXCLUDE REGEX "/(c?cadical|mobical|ipasir|signal)\\.cpp$")
cover_dependency(cadical ${cadical_sources})
target_compile_definitions(cadical PRIVATE NBUILD QUIET)
set_target_properties(cadical PROPERTIES CXX_STANDARD 11 UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
# These repeat a name of another file.
set_source_files_properties("${cadical}/src/compact.cpp" "${cadical}/src/lookahead.cpp"
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set(CADICAL_LIBRARY cadical)

# The functions set what each library's `configure` would find.
function(cover_configure_nauty name)
  file(READ "${nauty}/${name}-h.in" header)
  string(REGEX REPLACE "@(header_[a-z_]+|malloc_dec|has_math_inf|flex_array_ok|have_clzl*)@" 1
    header "${header}")
  string(REGEX REPLACE "@ac_cv_sizeof_(int|long|voidp)@" 4 header "${header}")
  string(REGEX REPLACE "@(use_tls|ac_cv_tls)@" "" header "${header}")
  string(REGEX REPLACE "@[A-Za-z_0-9]+@" 0 header "${header}")
  file(WRITE "${PROJECT_BINARY_DIR}/${name}.h" "${header}")
  configure_file("${PROJECT_BINARY_DIR}/${name}.h" "${headers}/nauty/${name}.h" COPYONLY)
endfunction()
cover_configure_nauty(nauty)
cover_configure_nauty(naututil)
set(nauty_sources naugraph.c naurng.c nausparse.c nautil.c nauty.c schreier.c)
list(TRANSFORM nauty_sources PREPEND "${nauty}/")
cover_dependency(nauty ${nauty_sources})
set(NAUTY_LIBRARY nauty)

# GMP's own headers, over the small implementation that it ships. Its numbers have the same layout,
# and its functions only need GMP's prefix.
function(cover_configure_gmp)
  set(GMP_LIMB_BITS 32)
  foreach(name IN ITEMS GMP_NAIL_BITS LIBGMP_DLL HAVE_HOST_CPU_FAMILY_power HAVE_HOST_CPU_FAMILY_powerpc)
    set(${name} 0)
  endforeach()
  configure_file("${gmp}/gmp-h.in" "${headers}/gmp.h" @ONLY)
  file(READ "${gmp}/mini-gmp/mini-gmp.h" declarations)
  string(REGEX MATCHALL "mp[nz]?_[a-z0-9_]+ \\(" names "${declarations}")
  list(FILTER names EXCLUDE REGEX "_(odd_p|even_p|invert_limb) ")  # which are macros
  list(TRANSFORM names REPLACE "(.*) \\(" "\\1=__g\\1")
  target_compile_definitions(gmp PRIVATE ${names})
endfunction()
cover_dependency(gmp "${gmp}/mini-gmp/mini-gmp.c")
cover_configure_gmp()
add_library(PkgConfig::GMP ALIAS gmp)
