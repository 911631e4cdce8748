#include "compiler/puzzle_text.hpp"

#include <algorithm>
#include <utility>

#include "runtime/formats/input_error.hpp"
#include "runtime/puzzle/files/address.hpp"
#include "runtime/puzzle/files/notation.hpp"

namespace cover {
namespace {

// No lines unless the keys are the cells of a rectangle from (1, 1), and each value is one word.
WordGrid words_of_map(const Value& map) {
  if (!map.is(Kind::map)) return {};
  WordGrid grid;
  for (std::size_t place = 0; place < map.size(); ++place) {
    if (map[place] == Value::position({std::ssize(grid) + 1, 1})) grid.emplace_back();
    const Value& value = map.values()[place];
    const std::string word = to_text(value);
    const bool is_word = (value.is(Kind::string) || value.is(Kind::integer)) && !word.empty() &&
                         word.find_first_of(" \t\n") == std::string::npos;
    if (!is_word || grid.empty() ||
        map[place] != Value::position({std::ssize(grid), std::ssize(grid.back()) + 1})) {
      return {};
    }
    grid.back().push_back(word);
  }
  const auto is_as_wide = [&](const auto& words) { return words.size() == grid[0].size(); };
  return std::ranges::all_of(grid, is_as_wide) ? grid : WordGrid();
}

WordGrid words_of_lists(const Value& lists) {
  if (!lists.is(Kind::list)) return {};
  WordGrid grid(lists.size());
  for (std::size_t line = 0; line < lists.size(); ++line) {
    const Value list = lists[line];
    if (!list.is(Kind::list)) return {};
    for (std::size_t place = 0; place < list.size(); ++place) {
      if (!list[place].is(Kind::integer)) return {};
      grid[line].push_back(to_text(list[place]));
    }
  }
  return grid;
}

}  // namespace

PuzzleSheet sheet_of(const Model& model) {
  PuzzleSheet sheet{model.puzzle_form};
  for (const auto& [name, kind] : sheet.form.parts) {
    const auto parameter = std::ranges::find(model.parameters, name, &Parameter::name);
    WordGrid& grid = sheet.grids.emplace_back();
    if (parameter == model.parameters.end()) continue;
    grid = kind == PuzzleForm::Part::Kind::grid ? words_of_map(parameter->value)
                                                : words_of_lists(parameter->value);
  }
  return sheet;
}

std::string puzzle_text(PuzzleText form, const PuzzleSheet& sheet, const Artwork& artwork,
                        CluesView clues) {
  try {
    if (!sheet.form.parts.empty()) {
      if (std::ranges::any_of(clues, [](SymbolId clue) { return clue != SymbolId::none; })) {
        throw InputError({"this puzzle has clues in its picture as well as in its parameters",
                          "`--format json` has both"});
      }
      return form == PuzzleText::grid ? write_sheet(sheet) : write_address(sheet) + '\n';
    }
    WordGrid picture = Notation(artwork).write_rows(clues);
    if (form == PuzzleText::grid) return grid_text(picture);
    return write_address({sheet.form, {std::move(picture)}}) + '\n';
  } catch (const InputError& error) {
    throw Diagnostic{.message = error.remark.message, .hint = error.remark.hint};
  }
}

}  // namespace cover
