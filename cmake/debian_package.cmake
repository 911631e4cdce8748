# `cpack` in the build folder makes one .deb of all that is installed.

set(CPACK_GENERATOR DEB)
# Whoever builds a package maintains it. `cpack -D CPACK_PACKAGE_CONTACT=...` names someone else.
set(CPACK_PACKAGE_CONTACT "Local build <root@localhost>")
set(CPACK_PACKAGE_VENDOR "The cover authors")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "language and solver for exact-cover puzzles")
set(CPACK_PACKAGE_DESCRIPTION "\
cover reads a short model of a puzzle, such as a sudoku variant or a packing,
and solves, counts, draws, grades, explains and generates it. The package
also holds the solver as a C++ library.")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
  OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_CONFLICTS libdevel-cover-perl)  # which also has /usr/bin/cover
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS coinor-libclp1)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, g++, man-db")
# The program's needs are read from its file. These are what a user of the static library links.
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgmp-dev, libutf8proc-dev, libcadical-dev, libnauty-dev, libcsv-dev")
if(COVER_INCREMENTAL)
  string(APPEND CPACK_DEBIAN_PACKAGE_DEPENDS ", libfmt-dev")
endif()

install(FILES LICENSE TYPE DOC RENAME copyright)
# These are compiled into the program, and their licences ask that their notices go with it.
foreach(package IN ITEMS libcadical-dev libcli11-dev libfmt-dev libnauty2-dev libnauty-dev
    nlohmann-json3-dev tao-pegtl-dev)
  file(REAL_PATH /usr/share/doc/${package}/copyright notice)
  install(FILES "${notice}" DESTINATION "${CMAKE_INSTALL_DOCDIR}/notices" RENAME ${package} OPTIONAL)
endforeach()

include(CPack)
