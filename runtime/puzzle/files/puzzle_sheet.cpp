#include "runtime/puzzle/files/puzzle_sheet.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "runtime/base/printable.hpp"
#include "runtime/formats/input_error.hpp"

namespace cover {
namespace {

using PartKind = PuzzleForm::Part::Kind;

std::string escaped_for_model(std::string_view word) {
  std::string text;
  for (const char byte : word) {
    if (std::string_view("\"\\{}").find(byte) != std::string_view::npos) text += '\\';
    text += byte;
  }
  return text;
}

std::string grid_expression(const WordGrid& grid) {
  std::vector<std::string> lines;
  for (const std::vector<std::string>& words : grid) {
    lines.push_back(escaped_for_model(fmt::format("{}", fmt::join(words, " "))));
  }
  if (grid[0].size() > 1) return fmt::format(R"(grid("{}"))", fmt::join(lines, "\\n"));
  // `grid` would cut a lone word into its characters, so the column is read as a row.
  return fmt::format(
      R"({{(c - 1, r): word for ((r, c), word) in pairs(grid(". {}")) where c > 1}})",
      fmt::join(lines, " "));
}

std::string lists_expression(const WordGrid& lists) {
  std::vector<std::string> lines;
  for (const std::vector<std::string>& numbers : lists) {
    lines.push_back(fmt::format("[{}]", fmt::join(numbers, ", ")));
  }
  return fmt::format("[{}]", fmt::join(lines, ", "));
}

}  // namespace

std::string grid_text(const WordGrid& grid) {
  std::size_t widest = 0;
  for (const std::vector<std::string>& words : grid) {
    for (const std::string& word : words) widest = std::max(widest, display_width(word));
  }
  std::string text;
  for (const std::vector<std::string>& words : grid) {
    for (const std::string& word : words) {
      text.append(widest - display_width(word), ' ').append(word);
      text += &word == &words.back() ? '\n' : ' ';
    }
  }
  return text;
}

std::string write_sheet(const PuzzleSheet& sheet) {
  std::vector<std::size_t> heights;
  std::vector<std::size_t> widths;
  std::vector<std::string> parts;
  for (std::size_t part = 0; part < sheet.grids.size(); ++part) {
    const auto& [name, kind] = sheet.form.parts[part];
    const WordGrid& grid = sheet.grids[part];
    if (grid.empty()) {
      throw InputError({fmt::format("the parameter `{}` cannot be written as a grid", name),
                        "`--format json` takes any parameter"});
    }
    (kind == PartKind::column_lists ? widths : heights).push_back(grid.size());
    if (kind == PartKind::grid) {
      widths.push_back(grid[0].size());
      parts.push_back(grid_text(grid));
      continue;
    }
    std::string& text = parts.emplace_back();
    for (const std::vector<std::string>& numbers : grid) {
      text += numbers.empty() ? "0\n" : fmt::format("{}\n", fmt::join(numbers, " "));
    }
  }
  const auto agree = [](const std::vector<std::size_t>& sizes) {
    return !sizes.empty() && std::ranges::min(sizes) == std::ranges::max(sizes);
  };
  if (!agree(heights) || !agree(widths)) return fmt::format("{}", fmt::join(parts, "\n"));
  // Over a grid that is two cells wide, two numbers would look like a row.
  return fmt::format("{}{}{}\n{}", heights[0], widths[0] == 2 ? 'x' : ' ', widths[0],
                     fmt::join(parts, ""));
}

PuzzleRecord record_of(const PuzzleForm& form, const std::vector<WordGrid>& grids) {
  PuzzleRecord record;
  for (std::size_t part = 0; part < grids.size(); ++part) {
    const auto& [name, kind] = form.parts[part];
    record.parameters.push_back({name, kind == PartKind::grid ? grid_expression(grids[part])
                                                              : lists_expression(grids[part])});
  }
  return record;
}

}  // namespace cover
