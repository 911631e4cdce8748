#include "runtime/puzzle/files/record_lines.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

namespace cover {
namespace {

// `part` may be a copy of a piece of the line, as a table's fields are.
[[noreturn]] void refuse_record_line(const FileLine& line, std::string_view part,
                                     const FileRemark& fault) {
  const std::string_view first = line.text.substr(0, line.text.find('\n'));
  const bool is_inside = std::less_equal()(first.data(), part.data()) &&
                         std::less()(part.data(), first.data() + first.size());
  const std::size_t offset = is_inside ? part.data() - first.data() : first.find(part);
  FileRemark remark = remark_on_line(line.number, first, fault.message, fault.hint);
  if (!part.empty() && offset != std::string_view::npos) {
    remark.offset = offset;
    remark.length = part.size();
  }
  throw InputError(std::move(remark));
}

std::vector<Naming> namings_of(const TableLine& table) {
  std::vector<Naming> names;
  for (const std::string& name : std::span(table.fields).first(table.filled())) {
    names.push_back(naming_of(name));
  }
  return names;
}

}  // namespace

void RecordLines::take_title(const FileLine& line) {
  if (!line.table || line.table->filled() < 2) return;
  std::vector<Naming> names = namings_of(*line.table);
  if (std::ranges::count(names, Naming::nothing) == std::ssize(names) && delimiter() != 0) return;
  header_ = std::move(names);
  header_delimiter_ = line.table->delimiter;
  layout_.reset();
}

std::span<const Naming> RecordLines::names_for(const FileLine& line) const {
  const bool is_under_header = line.table && line.table->delimiter == header_delimiter_ &&
                               line.table->filled() <= header_.size();
  return is_under_header ? header_ : std::span<const Naming>();
}

std::vector<Sighting> RecordLines::sightings_in(const FileLine& line) const {
  if (!line.table) return words_->sightings(line.text);
  const std::span<const Naming> names = names_for(line);
  std::vector<Sighting> found;
  std::size_t other_cells = 0;
  for (std::size_t place = 0; const std::string& field : line.table->fields) {
    std::vector<Sighting> own = words_->sightings(field);
    if (own.empty() && names.empty()) other_cells += words_->read(field).cells.size();
    for (Sighting& sighting : own) {
      sighting.place = place;
      if (place < names.size()) sighting.naming = names[place];
      found.push_back(std::move(sighting));
    }
    ++place;
  }
  // A puzzle may be spread over the fields.
  if (found.empty()) return words_->sightings(line.text);
  if (2 * other_cells > words_->notation().cell_count()) {
    found.push_back({.text = line.text, .fault = unclear_puzzle(), .is_faint = true});
  }
  return found;
}

// The column that must hold this line's puzzle, if it is a record of the table that is being read.
std::optional<std::size_t> RecordLines::due_column(const FileLine& line) const {
  if (!line.table) return std::nullopt;
  if (layout_ && layout_->delimiter == line.table->delimiter &&
      layout_->fields == line.table->fields.size()) {
    return layout_->place;
  }
  const std::span<const Naming> names = names_for(line);
  const std::size_t named = std::ranges::find(names, Naming::puzzle) - names.begin();
  const bool is_due = named < names.size() && line.table->fields.size() >= names.size();
  return is_due ? std::optional(named) : std::nullopt;
}

std::vector<Clues> RecordLines::read(const FileLine& line) {
  const std::vector<Sighting> found = sightings_in(line);
  const std::optional<std::size_t> due = due_column(line);
  const auto refuse_column = [&] {
    const std::string& field = line.table->fields[*due];
    refuse_record_line(line, field,
                       {fmt::format("column {} should hold a puzzle, but {}", *due + 1,
                                    field.empty() ? "is empty" : "has " + quoted_input(field))});
  };
  if (found.empty()) {
    if (!due) return {};
    // Files that were joined together repeat their header.
    const std::vector<Naming> names = namings_of(*line.table);
    if (line.table->filled() < 2 && !line.table->fields[0].empty() && *due > 0) return {};
    if (std::ranges::count(names, Naming::nothing) < std::ssize(names)) return {};
    refuse_column();
  }

  const Sighting& puzzle = likeliest_puzzle(found);
  if (puzzle.fault) refuse_record_line(line, puzzle.text, *puzzle.fault);
  const bool is_solution = puzzle.is_full() || puzzle.naming == Naming::solution;
  // In the first record, a column that is named `puzzle` may turn out to hold its number.
  if (due && puzzle.place != *due && (layout_ || is_solution)) refuse_column();

  std::vector<Clues> pictures{puzzle.cells};
  for (const Sighting& other : found) {
    if (other.holds_puzzle) refuse_record_line(line, other.text, *other.fault);
    if (&other == &puzzle || other.fault) continue;
    const bool is_solved = may_solve(other, puzzle);
    if (!is_solved && other.naming != Naming::solution &&
        (puzzle.naming != Naming::puzzle || puzzle.is_full() || other.place == puzzle.place)) {
      refuse_record_line(line, other.text,
                         {"this line has more than one puzzle",
                          "give each a line of its own, or head one column `puzzle`"});
    }
    if (is_solved) pictures.push_back(other.cells);
  }
  const std::size_t bytes = layout_ ? std::min(layout_->bytes, line.text.size()) : line.text.size();
  layout_ = {line.table ? line.table->delimiter : '\0', line.table ? line.table->fields.size() : 0,
             puzzle.place, bytes};
  return pictures;
}

bool RecordLines::is_like_first_record(std::string_view line, CluesView puzzle) const {
  return layout_ && layout_->place == 0 && line.size() < layout_->bytes + puzzle.size() / 2 &&
         line.find('"') == std::string_view::npos &&
         std::ranges::find(puzzle, SymbolId::none) != puzzle.end();
}

}  // namespace cover
