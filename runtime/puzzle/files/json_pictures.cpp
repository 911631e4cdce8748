#include "runtime/puzzle/files/json_pictures.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include <fmt/format.h>

#include "runtime/base/wording.hpp"

namespace cover {
namespace {

using JsonKind = JsonValue::Kind;

std::string missing_puzzle(std::string_view key) {
  return key.empty()
             ? "this is no puzzle, unlike the rest of its list"
             : fmt::format("this has no puzzle under {}, as the others have", quoted_input(key));
}

bool is_numbered(JsonValue member) { return are_digits(member.key()); }

template <class Finds>
auto first_puzzle(const Finds& finds) {
  return std::ranges::find_if(finds, [](const auto& found) { return !found.is_solution; });
}

template <class Finds>
Finds joined_finds(std::vector<Finds> parts) {
  Finds all;
  for (Finds& part : parts) std::ranges::move(part, std::back_inserter(all));
  return all;
}

// Of the members of one record.
template <class Finds>
void set_solutions_aside(std::vector<Finds>& parts) {
  std::vector<Sighting> firsts;
  for (const Finds& part : parts) {
    if (!part.empty()) firsts.push_back(first_puzzle(part)->sighting);
  }
  if (firsts.size() < 2) return;
  const Sighting& puzzle = likeliest_puzzle(firsts);
  auto first = firsts.begin();
  for (Finds& part : parts) {
    if (part.empty()) continue;
    const Sighting& other = *first++;
    const bool is_beside =
        other.naming > puzzle.naming || (other.is_faint && !puzzle.is_faint) ||
        (!puzzle.is_full() && other.cells != puzzle.cells && may_solve(other, puzzle));
    if (&other == &puzzle || !is_beside) continue;
    for (auto& found : part) found.is_solution = true;
  }
}

}  // namespace

CellText JsonPictures::text_of_list(JsonValue list) const {
  CellText text;
  for (const JsonValue member : list.members()) {
    const auto cell =
        member.is_scalar() ? words_->notation().field_cell(member.text()) : std::nullopt;
    if (cell) {
      text.cells.push_back(*cell);
    } else if (text.strays++ == 0) {
      text.first_stray = member.is_scalar() ? member.text() : "[";
    }
  }
  return text;
}

std::optional<Clues> JsonPictures::cells_of(JsonValue value) const {
  if (value.kind() != JsonKind::array) return std::nullopt;
  CellText text = text_of_list(value);
  return text.is_clean() ? std::optional(std::move(text.cells)) : std::nullopt;
}

void JsonPictures::collect_lines(JsonValue value, std::vector<Line>& lines) const {
  if (value.kind() != JsonKind::array) return lines.push_back({words_->read(value.text()), value});
  if (CellText text = text_of_list(value); text.cells.size() > text.strays) {
    return lines.push_back({std::move(text), value});
  }
  for (const JsonValue member : value.members()) collect_lines(member, lines);
}

// An array none of whose members is a puzzle by itself.
JsonPictures::Finds JsonPictures::as_grids(JsonValue array) const {
  const Notation& notation = words_->notation();
  const std::size_t whole = notation.cell_count();
  std::vector<Line> lines;
  collect_lines(array, lines);
  std::size_t cells = 0;
  std::size_t strays = 0;
  for (const Line& line : lines) {
    cells += line.text.cells.size();
    strays += line.text.strays;
  }
  if (2 * cells <= whole || 2 * strays >= cells) return {};

  Finds finds;
  Found grid{{}, array};
  const auto damaged = [&](const Line& line, FileRemark fault) {
    grid.sighting.cells.insert(grid.sighting.cells.end(), line.text.cells.begin(),
                               line.text.cells.end());
    finds.push_back({{.cells = grid.sighting.cells, .fault = std::move(fault)}, line.value});
    return finds;
  };
  for (std::size_t number = 0; const Line& line : lines) {
    const std::size_t count = line.text.cells.size();
    const std::size_t width = notation.line(number++ % notation.line_count()).size();
    if (!line.text.is_clean()) return damaged(line, words_->stray_fault(line.text.first_stray));
    if (count != width && (count != whole || lines.size() > 1)) {
      return damaged(line, {fmt::format("this list has {}, but a row has {} and a puzzle {}",
                                        number_of(count, "cell"), width, whole)});
    }
    Clues& known = grid.sighting.cells;
    known.insert(known.end(), line.text.cells.begin(), line.text.cells.end());
    if (known.size() == whole) finds.push_back({{.cells = std::exchange(known, {})}, array});
  }
  if (grid.sighting.cells.empty()) return finds;
  return damaged({{}, array}, {fmt::format("this list has {}, but the board has {}",
                                           number_of(lines.size(), "row"), notation.line_count())});
}

JsonPictures::Finds JsonPictures::search_array(JsonValue array, bool is_in_array) const {
  const std::vector<JsonValue> members = array.members();
  const CellText flat = text_of_list(array);
  if (flat.cells.size() > flat.strays &&
      flat.first_stray.size() < words_->notation().cell_count()) {
    if (Finds grids = as_grids(array); !grids.empty() || flat.is_clean()) return grids;
  }
  std::vector<Finds> parts;
  parts.reserve(members.size());
  for (const JsonValue member : members) parts.push_back(search(member, true));
  const auto is_sound = [](const Finds& part) { return !part.empty() && !part[0].sighting.fault; };
  if (std::ranges::none_of(parts, is_sound)) {
    const bool has_object = std::ranges::count(members, JsonKind::object, &JsonValue::kind) > 0;
    Finds grids = has_object ? Finds() : as_grids(array);
    // On a board of two rows, each is half a puzzle and looks like a damaged one.
    if (is_sound(grids) || std::ranges::all_of(parts, &Finds::empty)) return grids;
  }
  // A list within a list may be a record, as in [7, "puzzle", "solution"].
  if (is_in_array && std::ranges::all_of(members, &JsonValue::is_scalar)) {
    set_solutions_aside(parts);
    Finds finds = joined_finds(std::move(parts));
    const bool has_null = std::ranges::count(members, JsonKind::null, &JsonValue::kind) > 0;
    if (has_null && finds.size() == 1 && finds[0].sighting.is_full()) {
      finds[0].sighting.fault = unclear_puzzle();
    }
    return finds;
  }

  const std::string_view key = first_puzzle(*std::ranges::find_if_not(parts, &Finds::empty))->key;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const bool is_empty_list = members[i].kind() == JsonKind::array && members[i].members().empty();
    if (parts[i].empty() ? is_empty_list : first_puzzle(parts[i])->key == key) continue;
    parts[i].insert(parts[i].begin(),
                    {{.fault = FileRemark{missing_puzzle(key)}}, members[i], key});
  }
  return joined_finds(std::move(parts));
}

JsonPictures::Finds JsonPictures::search_object(JsonValue object) const {
  const std::vector<JsonValue> members = object.members();
  // Numbers for keys make an array, as in a data frame's columns.
  if (!members.empty() && std::ranges::all_of(members, is_numbered))
    return search_array(object, false);
  std::vector<Finds> parts;
  std::optional<JsonValue> lacking;
  for (const JsonValue member : members) {
    const Naming naming = naming_of(member.key());
    Finds& part = parts.emplace_back(search(member, false));
    if (part.empty() && naming == Naming::puzzle) lacking = member;
    for (Found& found : part) {
      if (found.key.empty()) found.key = member.key();
      if (naming != Naming::nothing && found.key == member.key()) found.sighting.naming = naming;
      if (found.key != member.key() && found.sighting.naming == Naming::puzzle) {
        found.sighting.naming = naming == Naming::solution ? naming : Naming::nothing;
      }
    }
  }
  set_solutions_aside(parts);
  Finds finds = joined_finds(std::move(parts));
  if (lacking && !finds.empty()) {
    const Sighting& taken = first_puzzle(finds)->sighting;
    if (taken.naming == Naming::solution || taken.is_full()) {
      return {{{.fault = unclear_puzzle()}, *lacking, lacking->key()}};
    }
  }
  return finds;
}

JsonPictures::Finds JsonPictures::search(JsonValue value, bool is_in_array) const {
  if (value.kind() == JsonKind::array) return search_array(value, is_in_array);
  if (value.kind() == JsonKind::object) return search_object(value);
  Clues exact;
  const std::string_view text = value.text();
  if (!text.empty() && words_->notation().read_line(text, exact) == text.size()) {
    return {{{.cells = std::move(exact)}, value}};
  }
  std::vector<Finds> parts;
  for (Sighting& sighting : words_->sightings(text))
    parts.push_back({{std::move(sighting), value}});
  set_solutions_aside(parts);
  return joined_finds(std::move(parts));
}

bool JsonPictures::take(JsonValue value) {
  const Finds finds = search(value, false);
  if (value.kind() == JsonKind::object) {
    const std::string key(finds.empty() ? "" : first_puzzle(finds)->key);
    if (key_ && key != *key_) value.refuse(missing_puzzle(*key_));
    if (finds.empty()) {
      for (const JsonValue member : value.members()) unused_.emplace(member.key(), value.line());
    } else if (const auto earlier = unused_.find(key); earlier != unused_.end()) {
      throw InputError({missing_puzzle(key), {}, earlier->second});
    } else {
      key_ = key;
    }
  }
  for (const Found& found : finds) {
    const Sighting& sighting = found.sighting;
    if (found.is_solution) {
      if (sink_->solution && !sighting.fault) sink_->solution(sighting.cells);
    } else if (sighting.fault) {
      found.value.refuse(sighting.fault->message, sighting.fault->hint);
    } else {
      sink_->picture(sighting.cells, found.value.line());
    }
  }
  return !finds.empty();
}

}  // namespace cover
