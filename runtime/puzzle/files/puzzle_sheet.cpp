#include "runtime/puzzle/files/puzzle_sheet.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "runtime/base/printable.hpp"
#include "runtime/base/wording.hpp"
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

std::vector<std::string> texts_of_parts(const PuzzleSheet& sheet) {
  std::vector<std::string> texts;
  for (std::size_t part = 0; part < sheet.grids.size(); ++part) {
    const auto& [name, kind] = sheet.form.parts[part];
    const WordGrid& grid = sheet.grids[part];
    if (grid.empty()) {
      throw InputError({fmt::format("the parameter `{}` cannot be written as a grid", name),
                        "`--format json` takes any parameter"});
    }
    std::string& text = texts.emplace_back(kind == PartKind::grid ? grid_text(grid) : "");
    if (kind == PartKind::grid) continue;
    for (const std::vector<std::string>& numbers : grid) {
      text += numbers.empty() ? "0\n" : fmt::format("{}\n", fmt::join(numbers, " "));
    }
  }
  return texts;
}

// The height and the width, if the parts tell both and agree on them.
std::optional<std::pair<std::size_t, std::size_t>> common_size(const PuzzleSheet& sheet) {
  std::set<std::size_t> heights;
  std::set<std::size_t> widths;
  for (std::size_t part = 0; const WordGrid& grid : sheet.grids) {
    const PartKind kind = sheet.form.parts[part++].kind;
    (kind == PartKind::column_lists ? widths : heights).insert(grid.size());
    if (kind == PartKind::grid) widths.insert(grid[0].size());
  }
  if (heights.size() != 1 || widths.size() != 1) return std::nullopt;
  return std::pair(*heights.begin(), *widths.begin());
}

}  // namespace

std::optional<std::size_t> natural_number(std::string_view word) {
  const std::optional<std::size_t> number = whole_number<std::size_t>(word);
  return number && *number <= INT64_MAX ? number : std::nullopt;
}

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
  const std::vector<std::string> parts = texts_of_parts(sheet);
  const auto size = common_size(sheet);
  if (!size) return fmt::format("{}", fmt::join(parts, "\n"));
  // Over a grid that is two cells wide, two numbers would look like a row.
  return fmt::format("{}{}{}\n{}", size->first, size->second == 2 ? 'x' : ' ', size->second,
                     fmt::join(parts, ""));
}

std::string write_sheet_line(const PuzzleSheet& sheet) {
  const std::string text = fmt::format("{}", fmt::join(texts_of_parts(sheet), ""));
  const auto size = common_size(sheet);
  const auto refuse = [] {
    throw InputError({"this puzzle cannot be written on one line", "`--format grid` takes it"});
  };
  if (!size) refuse();
  std::string line = fmt::format("{}x{}", size->first, size->second);
  for (const std::string_view row : split_at(stripped(text, "\n"), '\n')) {
    std::vector<std::string_view> words = split_at(row, ' ');
    std::erase(words, "");
    if (std::ranges::count(words, "/") > 0) refuse();
    line += fmt::format(" / {}", fmt::join(words, " "));
  }
  return line + '\n';
}

RecordedParameter parameter_of(std::string name, ValueShape shape, const WordGrid& grid) {
  RecordedParameter parameter{std::move(name), {}, shape == ValueShape::drawing};
  switch (shape) {
    case ValueShape::grid:
      parameter.text = grid_expression(grid);
      break;
    case ValueShape::lists:
      parameter.text = lists_expression(grid);
      break;
    case ValueShape::number:
      parameter.text = grid[0][0];
      break;
    case ValueShape::drawing:
      for (const auto& words : grid) parameter.text += fmt::format("{}\n", fmt::join(words, ""));
      break;
    case ValueShape::rim:
      parameter.text =
          fmt::format(R"({{p - (1, 1): word for (p, word) in pairs({}) where word != "."}})",
                      grid_expression(grid));
      break;
  }
  return parameter;
}

PuzzleRecord record_of(const PuzzleForm& form, const std::vector<WordGrid>& grids) {
  PuzzleRecord record;
  for (std::size_t part = 0; part < grids.size(); ++part) {
    record.parameters.push_back(
        parameter_of(form.parts[part].name, shape_of(form.parts[part]), grids[part]));
  }
  return record;
}

}  // namespace cover
