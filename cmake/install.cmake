# What `cmake --install` gives. It needs only the target `cover` to have been built.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set(data "${CMAKE_INSTALL_DATADIR}")

install(TARGETS cover)
install(FILES packaging/completions/cover.bash DESTINATION "${data}/bash-completion/completions"
  RENAME cover)
install(FILES packaging/completions/cover.fish DESTINATION "${data}/fish/vendor_completions.d")
# Debian's zsh looks in another folder under /usr than under /usr/local.
install(CODE "
  set(folder site-functions)
  if(CMAKE_INSTALL_PREFIX STREQUAL /usr AND EXISTS /etc/debian_version)
    set(folder vendor-completions)
  endif()
  set(data \"${data}\")
  cmake_path(ABSOLUTE_PATH data BASE_DIRECTORY \"\${CMAKE_INSTALL_PREFIX}\")
  file(INSTALL \"${PROJECT_SOURCE_DIR}/packaging/completions/cover.zsh\"
    DESTINATION \"\${data}/zsh/\${folder}\" RENAME _cover)")

install(CODE "
  set(PROGRAM \"$<TARGET_FILE:cover>\")
  set(TEMPLATE \"${PROJECT_SOURCE_DIR}/packaging/cover.1.in\")
  set(SCRATCH \"${PROJECT_BINARY_DIR}/cover.1\")
  set(MANDIR \"${CMAKE_INSTALL_MANDIR}\")
  set(DOCDIR \"${CMAKE_INSTALL_DOCDIR}\")
  include(\"${PROJECT_SOURCE_DIR}/cmake/manual_page.cmake\")")

# The pages keep their places, so that the links between them hold.
file(GLOB front_pages "${PROJECT_SOURCE_DIR}/*.md")
install(FILES LICENSE ${front_pages} TYPE DOC)
install(DIRECTORY docs examples TYPE DOC USE_SOURCE_PERMISSIONS)

install(DIRECTORY editors/vim/ DESTINATION "${data}/vim/vimfiles")
install(DIRECTORY editors/textmate DESTINATION "${data}/cover")

# The libraries. Their package file is written out, not exported, so that the names under which we
# find our dependencies cannot clash with a user's.
set_target_properties(cover_compiler PROPERTIES OUTPUT_NAME cover)
foreach(library IN ITEMS cover_compiler cover_grammar cover_runtime)
  set_target_properties(${library} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  # Without this, position-independent code could not inline its own functions.
  target_compile_options(${library} PRIVATE -fno-semantic-interposition)
  install(TARGETS ${library})
endforeach()
install(DIRECTORY compiler/include/cover runtime/include/cover TYPE INCLUDE)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/cover")
configure_package_config_file(cmake/cover-config.cmake.in package/cover-config.cmake
  INSTALL_DESTINATION "${package_folder}" PATH_VARS CMAKE_INSTALL_INCLUDEDIR CMAKE_INSTALL_LIBDIR
  NO_SET_AND_CHECK_MACRO NO_CHECK_REQUIRED_COMPONENTS_MACRO)
write_basic_package_version_file(package/cover-config-version.cmake COMPATIBILITY SameMajorVersion)
install(DIRECTORY "${PROJECT_BINARY_DIR}/package/" DESTINATION "${package_folder}")

include(cmake/debian_package.cmake)
