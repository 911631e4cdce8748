#include "compiler/hosts/cli/input/remarks.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "runtime/base/printable.hpp"

namespace cover {

Diagnostic diagnostic_of(const FileRemark& remark, const std::string& name) {
  if (remark.line == 0) {
    return {.message = fmt::format("{}: {}", name, remark.message), .hint = remark.hint};
  }
  // A Source holds whole files of valid text, so the one line is cleaned and put in its place.
  const std::string_view line = remark.line_text;
  const std::size_t offset = std::min(remark.offset, line.size());
  std::string text = std::string(remark.line - 1, '\n') + printable_lines(line.substr(0, offset));
  const auto begin = static_cast<std::uint32_t>(text.size());
  text += printable_lines(line.substr(offset, remark.length));
  const auto end = static_cast<std::uint32_t>(text.size());
  text += printable_lines(line.substr(std::min(offset + remark.length, line.size())));
  const auto source = Source::decode(name, std::move(text));
  return {.span = Span{source.get(), begin, end}, .message = remark.message, .hint = remark.hint};
}

}  // namespace cover
