#include "compiler/puzzle_text.hpp"

#include <algorithm>

#include "runtime/base/wording.hpp"
#include "runtime/formats/input_error.hpp"
#include "runtime/puzzle/files/address.hpp"
#include "runtime/puzzle/files/notation.hpp"
#include "runtime/puzzle/files/puzzle_reader.hpp"
#include "runtime/puzzle/files/words.hpp"

namespace cover {
namespace {

// The string "12" would come back as a number, and "-" as a blank.
bool reads_back_as_word(const Value& value) {
  if (!value.is(Kind::string)) return value.is(Kind::integer);
  const std::string word = to_text(value);
  return word.find_first_of(" \t\n") == std::string::npos &&
         word.find_first_not_of("0123456789", word.starts_with('-') ? 1 : 0) != std::string::npos;
}

// The least rectangle from (first, first) that holds its keys. Each of these functions gives no
// lines if the value is of another shape.
WordGrid words_of_map(const Value& map, std::int64_t first) {
  if (!map.is(Kind::map)) return {};
  WordGrid grid(1, {"."});
  for (std::size_t place = 0; place < map.size(); ++place) {
    const Value key = map[place];
    const auto fits = [&](const Value& side) {
      return side.is(Kind::integer) && side.as_integer() >= first &&
             side.as_integer() <= std::int64_t{PuzzleSheet::most_cells};
    };
    if (!key.is(Kind::tuple) || key.size() != 2 || !fits(key[0]) || !fits(key[1]) ||
        !reads_back_as_word(map.values()[place])) {
      return {};
    }
    const std::size_t row = key[0].as_integer() - first;
    const std::size_t column = key[1].as_integer() - first;
    const std::size_t width = std::max(grid[0].size(), column + 1);
    if ((row + 1) * width > PuzzleSheet::most_cells) return {};
    if (width > grid[0].size()) {
      for (std::vector<std::string>& words : grid) words.resize(width, ".");
    }
    if (row >= grid.size()) grid.resize(row + 1, std::vector<std::string>(width, "."));
    grid[row][column] = to_text(map.values()[place]);
  }
  return grid;
}

WordGrid words_of_lists(const Value& lists) {
  WordGrid grid;
  if (!lists.is(Kind::list) && !lists.is(Kind::tuple)) return {};
  for (const Value& list : lists) {
    if (!list.is(Kind::list) && !list.is(Kind::tuple)) return {};
    grid.emplace_back();
    for (const Value& number : list) {
      if (!number.is(Kind::integer) || number.as_integer() < 0) return {};
      if (number.as_integer() > 0) grid.back().push_back(to_text(number));
    }
  }
  return grid;
}

WordGrid words_of_drawing(const Value& drawing) {
  WordGrid grid;
  if (!drawing.is(Kind::string)) return {};
  const std::string text = to_text(drawing);
  for (const std::string_view line : split_at(stripped(text, "\n"), '\n')) {
    grid.push_back(characters_of(line));
    if (grid.back().size() != grid[0].size()) return {};
  }
  return grid;
}

WordGrid words_of(const Value& value, ValueShape shape) {
  if (shape == ValueShape::lists) return words_of_lists(value);
  if (shape == ValueShape::drawing) return words_of_drawing(value);
  if (shape != ValueShape::number) return words_of_map(value, shape == ValueShape::rim ? 0 : 1);
  return value.is(Kind::integer) ? WordGrid{{to_text(value)}} : WordGrid{};
}

// A cell may hold any word, and some would be taken for a title, a blank or several cells.
bool reads_back(std::string_view text, const PuzzleSheet& sheet, const Notation& notation) try {
  std::vector<std::vector<RecordedParameter>> read;
  const auto keep = [&](const PuzzleRecord& one, std::size_t) { read.push_back(one.parameters); };
  const PuzzleSheet own = sheet.own();
  PuzzleReader reader([&] { return PuzzleFormat{&notation, &own}; }, {{}, keep});
  reader.feed(text);
  reader.finish();
  return read.size() == 1 && read[0] == record_of(sheet.form, sheet.grids).parameters;
} catch (const InputError&) {
  return false;
}

PuzzleSheet filled_sheet(const PuzzleForm& form, const std::vector<Parameter>& parameters) {
  const auto value_of = [&](const std::string& name) {
    const auto parameter = std::ranges::find(parameters, name, &Parameter::name);
    return parameter == parameters.end() ? Value::boolean(false) : parameter->value;
  };
  PuzzleSheet sheet{form};
  for (const PuzzleForm::Part& part : sheet.form.parts) {
    const Value value = value_of(part.name);
    WordGrid& grid = sheet.grids.emplace_back(words_of(value, shape_of(part)));
    // A map with gaps would come back with blanks in them, and perhaps smaller.
    if (value.is(Kind::map) && !grid.empty() && grid.size() * grid[0].size() != value.size()) {
      grid.clear();
    }
  }
  if (sheet.form.address.empty()) return sheet;
  for (const auto& [encoding, name] : address_steps(sheet.form)) {
    if (!name.empty()) sheet.addressed.push_back(words_of(value_of(name), encoding->shape));
  }
  return sheet;
}

}  // namespace

PuzzleSheet sheet_of(const Model& model) {
  PuzzleSheet sheet = filled_sheet(model.puzzle_form, model.parameters);
  sheet.own = [form = model.puzzle_form, defaults = model.default_parameters] {
    return filled_sheet(form, defaults());
  };
  return sheet;
}

bool is_written_as(PuzzleText form, const PuzzleSheet& sheet, std::string_view parameter) {
  if (form != PuzzleText::address || sheet.form.address.empty()) {
    return std::ranges::count(sheet.form.parts, parameter, &PuzzleForm::Part::name) > 0;
  }
  return std::ranges::count(address_steps(sheet.form), parameter, &AddressStep::parameter) > 0;
}

bool shows_whole_puzzle(const PuzzleSheet& sheet, std::string_view picture_line) {
  if (sheet.grids.empty()) return true;
  std::string cells = grid_text(sheet.grids[0]);
  std::erase_if(cells, [](char c) { return c == ' ' || c == '\n'; });
  return sheet.grids.size() == 1 && cells == picture_line;
}

std::string puzzle_text(PuzzleText form, const PuzzleSheet& sheet, const Artwork& artwork,
                        CluesView clues) {
  try {
    const bool is_address = form == PuzzleText::address;
    if ((is_address ? sheet.addressed : sheet.grids).empty()) {
      const Notation notation(artwork);
      if (form == PuzzleText::line) return notation.write_puzzle(clues) + '\n';
      if (form == PuzzleText::grid) return grid_text(notation.write_rows(clues));
      return write_address(sheet.form, {notation.write_rows(clues)}) + '\n';
    }
    if (std::ranges::count(clues, SymbolId::none) != std::ssize(clues)) {
      throw InputError(
          {"this puzzle has clues in its picture as well as in its parameters",
           "`--format json` has both, and `generate --clues 0` gives none of the first"});
    }
    if (is_address) return write_address(sheet.form, sheet.addressed) + '\n';
    std::string text = form == PuzzleText::grid ? write_sheet(sheet) : write_sheet_line(sheet);
    if (reads_back(text, sheet, Notation(artwork))) return text;
    throw InputError({"this puzzle has cells that would not read back from a grid",
                      "`--format json` takes any parameter"});
  } catch (const InputError& error) {
    throw Diagnostic{.message = error.remark.message, .hint = error.remark.hint};
  }
}

}  // namespace cover
