#include "compiler/genre/blanks.hpp"

#include <algorithm>
#include <utility>

namespace cover {
namespace {

Value blank_map(const Value& map, std::optional<BoardSize> size) {
  std::vector<std::pair<Value, Value>> pairs;
  if (!size) {
    for (const Value& key : map.keys()) pairs.emplace_back(key, blank_clue());
  } else if (grid_size(map)) {
    for (std::int64_t row = 1; row <= size->height; ++row) {
      for (std::int64_t column = 1; column <= size->width; ++column) {
        pairs.emplace_back(Value::position(row, column), blank_clue());
      }
    }
  }
  return Value::map(std::move(pairs));
}

}  // namespace

ParameterValues blank_values(const Model& model, std::optional<BoardSize> size) {
  using Form = PuzzleForm::Part::Kind;
  std::map<std::string_view, Form> forms;
  for (const ClueSite& site : model.genre->clues)
    forms[site.statement->parameter().text] = Form::grid;
  for (const PuzzleForm::Part& part : model.puzzle_form.parts) forms[part.name] = part.kind;

  ParameterValues values;
  for (const Parameter& parameter : model.parameters) {
    const auto form = forms.find(parameter.name);
    if (form == forms.end()) continue;
    if (form->second == Form::grid) {
      values[parameter.name] = blank_map(parameter.value, size);
      continue;
    }
    std::size_t lines = parameter.value.size();
    if (size) lines = form->second == Form::row_lists ? size->height : size->width;
    values[parameter.name] = Value::list(std::vector(lines, Value::list({})));
  }
  return values;
}

std::optional<BoardSize> grid_size(const Value& value) {
  if (!value.is(Kind::map) || value.empty()) return std::nullopt;
  const Value& last = value.keys().back();
  const auto is_count = [&](const Value& part) {
    return part.is(Kind::integer) && part.as_integer() > 0 &&
           std::cmp_less_equal(part.as_integer(), value.size());
  };
  if (!last.is(Kind::tuple) || last.size() != 2 || !is_count(last[0]) || !is_count(last[1])) {
    return std::nullopt;
  }
  const std::int64_t width = last[1].as_integer();
  for (std::int64_t place = 0; const Value& key : value.keys()) {
    if (key != Value::position(place / width + 1, place % width + 1)) return std::nullopt;
    ++place;
  }
  return BoardSize{static_cast<std::uint32_t>(last[0].as_integer()),
                   static_cast<std::uint32_t>(width)};
}

bool is_blank(const Value& value) {
  if (value.is(Kind::map)) return std::ranges::all_of(value.values(), is_blank);
  if (value.is(Kind::list)) return std::ranges::all_of(value.members(), is_blank);
  return value == blank_clue();
}

bool keeps_draft(const Value& value, const Value& draft) {
  if (!draft.is(Kind::map) || !value.is(Kind::map)) return value == draft;
  for (std::size_t i = 0; i < draft.size(); ++i) {
    if (draft.values()[i] == blank_clue()) continue;
    const std::optional<std::size_t> place = value.find(draft.keys()[i]);
    if (!place || value.values()[*place] != draft.values()[i]) return false;
  }
  return true;
}

}  // namespace cover
