// The library's drawings: text in which each character, or each word, stands for a cell.
#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "compiler/library/cells.hpp"
#include "compiler/library/library.hpp"
#include "compiler/library/shapes.hpp"
#include "runtime/base/utf8.hpp"
#include "runtime/base/vectors.hpp"
#include "runtime/base/wording.hpp"

namespace cover {
namespace {

constexpr std::string_view drawing_spaces = " \t\r\f\v";

struct DrawnLine {
  std::string_view text;  // without white space at its end
  std::size_t number = 0;
  Cell start;
};

struct DrawnCell {
  Cell cell;
  Value value;
};

// Blank lines at the end are dropped, and so are those that part the layers of a cube.
std::vector<DrawnLine> drawn_lines(std::string_view text, Lattice lattice) {
  std::vector<DrawnLine> lines;
  text = text.substr(0, text.find_last_not_of(" \t\r\f\v\n") + 1);
  Cell start;
  for (std::size_t number = 1; !text.empty(); ++number) {
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    line = line.substr(0, line.find_last_not_of(drawing_spaces) + 1);
    if (line.empty() && lattice == Lattice::cube) {
      start = {start.layer + 1, 1, 1};
    } else {
      lines.push_back({line, number, start});
      ++start.row;
    }
  }
  return lines;
}

Value drawn_value(const Call& call, std::string_view word) {
  if (!are_digits(word)) return Value::string(word);
  if (const auto number = whole_number<std::int64_t>(word)) return Value::integer(*number);
  call.fail(0, fmt::format("the number {} in this drawing overflows 64 bits",
                           brief(Value::string(word))));
}

// Each character that is not among `blanks`, at its own line and column.
std::vector<DrawnCell> drawn_characters(const Call& call, std::string_view blanks) {
  std::vector<DrawnCell> cells;
  for (auto [text, number, cell] : drawn_lines(call.string(0), call.lattice())) {
    poll_stop();
    if (text.find('\t') != std::string_view::npos) {
      call.fail(0, fmt::format("line {} of this drawing has a tab", number),
                "a tab has no certain width: use spaces");
    }
    for (; !text.empty(); ++cell.column) {
      const std::string_view character = first_character(text);
      text.remove_prefix(character.size());
      if (blanks.find(character) == std::string_view::npos) {
        cells.push_back({cell, drawn_value(call, character)});
      }
    }
  }
  return cells;
}

// Moves a drawing of hexagons one column right if it is of the odd parity.
void align_hexagons(const Call& call, std::vector<DrawnCell>& cells) {
  if (call.lattice() != Lattice::hex || cells.empty()) return;
  const bool even = is_even(cells.front().cell);
  for (auto& [cell, value] : cells) {
    if (is_even(cell) != even) {
      call.fail(0,
                fmt::format("the {} in line {}, column {} of this drawing is out of step with the "
                            "hexagons before it",
                            brief(value), cell.row, cell.column),
                "put a space between neighbours, and start each line one column off the last");
    }
    if (!even) ++cell.column;
  }
}

std::vector<DrawnCell> drawn_table(const Call& call) {
  const std::vector<DrawnLine> lines = drawn_lines(call.string(0), call.lattice());
  const auto has_words = [](const DrawnLine& line) {
    return stripped(line.text, drawing_spaces).find_first_of(drawing_spaces) !=
           std::string_view::npos;
  };
  const bool by_words = std::ranges::any_of(lines, has_words);
  std::vector<DrawnCell> cells;
  std::optional<std::size_t> width;
  for (auto [text, number, cell] : lines) {
    poll_stop();
    const auto fields =
        by_words ? split_words(text) : split_characters(stripped(text, drawing_spaces));
    if (width && fields.size() != *width) {
      call.fail(0,
                fmt::format("line {} of this grid has {}, but line {} has {}", number,
                            number_of(fields.size(), "cell"), lines[0].number, *width),
                "write `.` for a blank cell");
    }
    width = fields.size();
    for (const std::string_view field : fields) {
      cells.push_back({cell, drawn_value(call, field)});
      ++cell.column;
    }
  }
  return cells;
}

// Groups what `each` passes to its argument, a value and a member, by value. Leaves out ".".
template <class Member>
std::map<Value, std::vector<Member>> grouped_by_value(const auto& each) {
  const Value blank = Value::string(".");
  std::map<Value, std::vector<Member>> groups;
  each([&](const Value& value, Member member) {
    poll_stop();
    if (value != blank) groups[value].push_back(std::move(member));
  });
  return groups;
}

Value call_region(Call& call) {
  std::vector<DrawnCell> drawn = drawn_characters(call, " .");
  align_hexagons(call, drawn);
  return cell_set(mapped(drawn, &DrawnCell::cell), call.lattice());
}

Value cell_map(const Call& call, std::vector<DrawnCell> drawn) {
  align_hexagons(call, drawn);
  const Lattice lattice = call.lattice();
  return Value::map(mapped(drawn, [&](DrawnCell& one) {
    return std::pair(to_value(one.cell, lattice), std::move(one.value));
  }));
}

Value call_grid(Call& call) {
  const bool hex = call.lattice() == Lattice::hex;
  return cell_map(call, hex ? drawn_characters(call, " ") : drawn_table(call));
}

bool is_given_a_map(const Call& call) {
  if (call[0].is(Kind::map)) return true;
  if (!call[0].is(Kind::string)) call.refuse(0, "a drawing or a map from cells to values");
  return false;
}

Value call_regions(Call& call) {
  const Value map = is_given_a_map(call) ? call[0] : cell_map(call, drawn_characters(call, " ."));
  auto groups = grouped_by_value<Value>([&](const auto& add) {
    for (std::size_t i = 0; i < map.size(); ++i) add(map.values()[i], map.keys()[i]);
  });
  return Value::map(mapped(groups, [](auto& group) {
    return std::pair(group.first, Value::set(std::move(group.second)));
  }));
}

Value call_shapes(Call& call) {
  const Lattice lattice = call.lattice();
  auto groups = grouped_by_value<DrawnCell>([&](const auto& add) {
    if (!is_given_a_map(call)) {
      for (const DrawnCell& one : drawn_characters(call, " .")) add(one.value, one);
      return;
    }
    for (std::size_t i = 0; i < call[0].size(); ++i) {
      const Value& name = call[0].values()[i];
      add(name, DrawnCell{to_cell(call[0].keys()[i], lattice), name});
    }
  });
  std::vector<std::pair<Value, Value>> pairs;
  for (auto& [name, drawn] : groups) {
    align_hexagons(call, drawn);
    const Shape shape = in_corner(lattice, mapped(drawn, &DrawnCell::cell));
    if (const std::size_t parts = islands_of(lattice, shape).size(); parts > 1) {
      call.warn(fmt::format("the piece {} is not connected: it has {} parts", brief(name), parts),
                "each piece needs a character of its own");
    }
    pairs.emplace_back(name, cell_set(shape, lattice));
  }
  return Value::map(std::move(pairs));
}

}  // namespace

std::span<const Builtin> drawing_builtins() {
  static constexpr Builtin table[] = {
      {"region", "region(text)", 1, 1, call_region},
      {"regions", "regions(text)", 1, 1, call_regions},
      {"shapes", "shapes(text)", 1, 1, call_shapes},
      {"grid", "grid(text)", 1, 1, call_grid},
  };
  return table;
}

}  // namespace cover
