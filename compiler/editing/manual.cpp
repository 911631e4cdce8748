#include "compiler/editing/manual.hpp"

#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include "grammar/characters.hpp"
#include "runtime/base/wording.hpp"

namespace cover {
namespace {

std::string_view manual_page(std::string_view name) {
  return std::ranges::find(manual_pages(), name, &BundledFile::name)->bytes;
}

std::vector<std::string_view> cut_at(std::string_view text, std::string_view separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = 0; (end = text.find(separator)) != std::string_view::npos;) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + separator.size());
  }
  parts.push_back(text);
  return parts;
}

// Whether a piece of code in the text starts with the word.
bool introduces(std::string_view text, std::string_view word) {
  const std::vector<std::string_view> pieces = split_at(text, '`');
  for (std::size_t code = 1; code < pieces.size(); code += 2) {
    if (pieces[code].substr(0, characters::word_length(pieces[code])) == word) return true;
  }
  return false;
}

// An editor cannot follow them.
std::string without_links(std::string text) {
  for (std::size_t target = 0; (target = text.find("](", target)) != std::string::npos;) {
    text.erase(target, text.find(')', target) + 1 - target);
    text.erase(text.rfind('[', target - 1), 1);
  }
  return text;
}

std::vector<std::string_view> cells_of_row(std::string_view row) {
  return cut_at(row.substr(2, row.size() - 4), " | ");
}

// The rows of tables that have the word in their first column, each with its headings.
std::string rows_about(std::string_view page, std::string_view word) {
  std::string text;
  for (const std::string_view paragraph : cut_at(page, "\n\n")) {
    if (!paragraph.starts_with("| ")) continue;
    const std::vector<std::string_view> rows = split_at(paragraph, '\n');
    const std::vector<std::string_view> headings = cells_of_row(rows.front());
    for (const std::string_view row : rows) {
      if (!row.starts_with("| `")) continue;
      const std::vector<std::string_view> cells = cells_of_row(row);
      if (!introduces(cells.front(), word)) continue;
      text.append(text.empty() ? "" : "\n\n").append(cells.front());
      for (std::size_t column = 1; column < std::min(cells.size(), headings.size()); ++column) {
        if (cells[column].empty()) continue;
        text += fmt::format("  \n{}: {}", headings[column], cells[column]);
      }
    }
  }
  return without_links(text);
}

// The first paragraph that speaks of the word, with any drawing that it leads to.
std::string paragraph_about(std::string_view page, std::string_view word) {
  for (const std::string_view paragraph : cut_at(page, "\n\n")) {
    if (paragraph.find("```") != std::string_view::npos || !introduces(paragraph, word)) continue;
    const std::string_view rest = page.substr(paragraph.data() + paragraph.size() - page.data());
    const std::size_t drawing = rest.starts_with("\n\n```text") ? rest.find("```\n") + 3 : 0;
    return without_links(std::string(paragraph)).append(rest.substr(0, drawing));
  }
  return {};
}

}  // namespace

std::string manual_on_builtin(std::string_view name) {
  std::string text = rows_about(manual_page("library.md"), name);
  if (text.empty()) text = paragraph_about(manual_page("library.md"), name);
  return text;
}

std::string manual_on_keyword(std::string_view word) {
  return rows_about(manual_page("language.md"), word);
}

}  // namespace cover
