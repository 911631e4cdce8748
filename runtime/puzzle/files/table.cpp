#include "runtime/puzzle/files/table.hpp"

#include <memory>
#include <utility>

#include <csv.h>

namespace cover {
namespace {

void add_table_field(void* text, std::size_t size, void* table) {
  std::vector<std::string>& fields = static_cast<TableLine*>(table)->fields;
  fields.push_back(size == 0 ? std::string() : std::string(static_cast<const char*>(text), size));
}

std::optional<TableLine> fields_between(std::string_view line, char delimiter) {
  csv_parser parser{};
  csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI);
  const std::unique_ptr<csv_parser, void (*)(csv_parser*)> owner(&parser, csv_free);
  csv_set_delim(&parser, static_cast<unsigned char>(delimiter));
  csv_set_space_func(&parser, [](unsigned char c) { return c == ' ' ? 1 : 0; });
  // The library grows a field by this much at a time.
  csv_set_blk_size(&parser, line.size() + 1);
  TableLine table{delimiter};
  if (csv_parse(&parser, line.data(), line.size(), add_table_field, nullptr, &table) !=
      line.size()) {
    return std::nullopt;
  }
  table.is_unfinished = csv_fini(&parser, add_table_field, nullptr, &table) != 0;
  return table;
}

}  // namespace

std::size_t TableLine::filled() const {
  std::size_t count = fields.size();
  while (count > 0 && fields[count - 1].empty()) --count;
  return count;
}

std::optional<TableLine> cut_into_fields(std::string_view line, std::string_view delimiters) {
  std::optional<TableLine> best;
  for (const char delimiter : delimiters) {
    if (line.find(delimiter) == std::string_view::npos) continue;
    std::optional<TableLine> table = fields_between(line, delimiter);
    if (!table || (table->fields.size() < 2 && !table->is_unfinished)) continue;
    if (!best || table->fields.size() > best->fields.size()) best = std::move(table);
  }
  return best;
}

}  // namespace cover
