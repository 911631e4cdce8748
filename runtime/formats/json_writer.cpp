// A matrix as one JSON object, in which rows refer to items by their place in the list.
#include <algorithm>

#include <fmt/format.h>

#include "runtime/base/json.hpp"
#include "runtime/base/sort_unique.hpp"
#include "runtime/formats/export.hpp"

namespace cover {
namespace {

// Appends `[a, b, c]`; `append` appends one member.
template <class Range, class Append>
void append_json_list(const Range& members, std::string& json, Append append) {
  json += '[';
  for (const auto& member : members) {
    if (&member != &members.front()) json += ", ";
    append(member);
  }
  json += ']';
}

void append_json_row(const Problem& problem, RowId row, std::string& json) {
  const std::span<const Entry> entries = problem.matrix.entries(row);
  json.append("{\"label\": ").append(json_string(problem.row_label(row)));
  if (problem.row_json) json.append(", ").append(problem.row_json(row));
  json += ", \"items\": ";
  append_json_list(entries, json,
                   [&](const Entry& entry) { json += fmt::format_int(index(entry.item)).c_str(); });
  if (std::ranges::any_of(entries, [](const Entry& e) { return e.colour != Colour::none; })) {
    json += ", \"colours\": ";
    append_json_list(entries, json, [&](const Entry& entry) {
      json +=
          entry.colour == Colour::none ? "null" : json_string(problem.colour_name(entry.colour));
    });
  }
  json.append(", \"cost\": ").append(fmt::format_int(problem.matrix.cost(row)).c_str()).append("}");
}

std::string json_row_set(std::vector<RowId> rows) {
  sort_unique(rows);
  std::string json;
  append_json_list(rows, json, [&](RowId row) { json += fmt::format_int(index(row)).c_str(); });
  return json;
}

}  // namespace

void write_json(const Problem& problem, const TextSink& write, std::string_view first_members) {
  const Matrix& matrix = problem.matrix;
  write(fmt::format("{{{}\"items\": [", first_members));
  for (std::size_t number = 0; number < matrix.item_count(); ++number) {
    const Item& item = matrix.item(item_id(number));
    write(fmt::format(R"({}{{"name": {}, "least": {}, "most": {}, "optional": {}}})",
                      number > 0 ? ", " : "", json_string(problem.item_name(item_id(number))),
                      item.least, item.most == Item::unbounded ? "null" : std::to_string(item.most),
                      item.optional));
  }
  write("], \"rows\": [");
  std::string json;
  for (std::size_t row = 0; row < matrix.row_count(); ++row) {
    json = row > 0 ? ", " : "";
    append_json_row(problem, row_id(row), json);
    write(json);
  }
  write(fmt::format("], \"given\": {}, \"forbidden\": {}}}\n", json_row_set(problem.givens.forced),
                    json_row_set(problem.givens.removed)));
}

}  // namespace cover
