#include "runtime/formats/other_matrices.hpp"

#include <string>
#include <utility>

#include <fmt/format.h>

#include "runtime/base/wording.hpp"

namespace cover {
namespace {

constexpr std::string_view dlx_in_brief =
    "a DLX file has a line of the items' names, and then a line of names for each row";

// The first line may be a heading, or give the size.
bool is_zeros_and_ones(std::string_view text) {
  const auto has_only_bits = [](std::string_view part) {
    return part.find('1') != std::string_view::npos &&
           part.find_first_not_of("01 \t\n,;[]") == std::string_view::npos;
  };
  const std::size_t end = text.find('\n');
  return has_only_bits(text) || (end != std::string_view::npos && has_only_bits(text.substr(end)) &&
                                 text.find('0', end) != std::string_view::npos);
}

}  // namespace

std::optional<FileRemark> other_matrix_form(std::string_view text) {
  std::size_t number = 0;
  bool is_first = true;
  for (const std::string_view line : split_at(text, '\n')) {
    ++number;
    const std::string_view words = stripped(line);
    if (words.empty() || words.front() == '|') continue;
    const auto remark = [&](std::string message, std::string_view hint) {
      return FileRemark{std::move(message), std::string(hint), number, std::string(line), 0,
                        line.size()};
    };
    // `#1f` is a name in our own exports.
    for (const std::string_view opener : {"//", "/*", "# ", "% ", "-- "}) {
      if (!words.starts_with(opener)) continue;
      return remark(fmt::format("a DLX file has no `{}` comments", stripped(opener)),
                    "start a comment with `|`");
    }
    if (!std::exchange(is_first, false)) continue;
    if (is_zeros_and_ones(text.substr(line.data() - text.data()))) {
      return remark("this is a matrix of 0 and 1, which cover does not read", dlx_in_brief);
    }
    if (words.front() == '<' && words.back() == '>') {
      return remark("this is a matrix in the form `< items > row;`, which cover does not read",
                    dlx_in_brief);
    }
    if (words.front() == '[' || words.front() == '{') {
      return remark("this is a matrix in JSON, which cover does not read", dlx_in_brief);
    }
    if (words.starts_with("p cnf")) {
      return remark("this is DIMACS CNF, which cover does not read", dlx_in_brief);
    }
  }
  return std::nullopt;
}

}  // namespace cover
