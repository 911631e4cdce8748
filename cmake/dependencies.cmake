find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
find_package(pegtl 3.2 REQUIRED)
find_package(fmt REQUIRED)
find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
pkg_check_modules(GMP REQUIRED IMPORTED_TARGET gmpxx)
pkg_check_modules(UTF8PROC REQUIRED IMPORTED_TARGET libutf8proc)

# CaDiCaL ships no package file.
find_library(CADICAL_LIBRARY cadical REQUIRED)
find_path(CADICAL_INCLUDE_DIR cadical.hpp REQUIRED)

# The static library, where there is one, spares each run the loading of another. But it cannot go
# into a shared object, which a project that includes this one may build, as the Python module does.
if(PROJECT_IS_TOP_LEVEL)
  find_library(NAUTY_LIBRARY libnauty.a)
endif()
find_library(NAUTY_LIBRARY nauty REQUIRED)
find_path(NAUTY_INCLUDE_DIR nauty/nausparse.h REQUIRED)

# Like GMP, libcsv stays a shared library, as its licence is the LGPL.
find_library(CSV_LIBRARY csv REQUIRED)
find_path(CSV_INCLUDE_DIR csv.h REQUIRED)

# Only Clp's header: the library is loaded when a search needs it. See runtime/relaxation/clp.cpp.
if(COVER_CLP)
  find_path(CLP_INCLUDE_DIR coin/Clp_C_Interface.h PATH_SUFFIXES clp REQUIRED)
endif()
