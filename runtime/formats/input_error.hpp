// How the readers of DLX and puzzle files point at a place, to warn of it or to refuse it.
#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

namespace cover {

// Something to say about a place in a text file. Whoever opened the file adds its name.
struct FileRemark {
  std::string message;
  std::string hint;
  std::size_t line = 0;  // from 1; 0 when it is about the whole file
  std::string line_text;
  std::size_t offset = 0;  // the bytes of `line_text` to point at
  std::size_t length = 0;
};

// About all of a line.
inline FileRemark remark_on_line(std::size_t line, std::string_view text, std::string message,
                                 std::string hint = {}) {
  return {std::move(message), std::move(hint), line, std::string(text), 0, text.size()};
}

// A file that its reader refuses.
struct InputError : std::runtime_error {
  explicit InputError(FileRemark what)
      : std::runtime_error(what.message), remark(std::move(what)) {}

  FileRemark remark;
};

}  // namespace cover
