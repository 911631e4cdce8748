# A script that writes OUTPUT, a C++ file that holds the files named in the file LIST. It defines
# FUNCTION, which HEADER declares.

file(READ "${LIST}" paths)
list(SORT paths)
set(entries "")
foreach(path IN LISTS paths)
  cmake_path(GET path FILENAME name)
  file(READ "${path}" hex HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" escaped "${hex}")
  string(APPEND entries "    {\"${name}\", \"${escaped}\"sv},\n")
endforeach()

file(WRITE "${OUTPUT}" "// Written by cmake/bundle.cmake.
#include \"${HEADER}\"

#pragma GCC diagnostic ignored \"-Woverlength-strings\"

std::span<const cover::BundledFile> cover::${FUNCTION}() {
  using namespace std::string_view_literals;
  static constexpr BundledFile files[] = {
${entries}  };
  return files;
}
")
