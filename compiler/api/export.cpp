#include "compiler/api/export.hpp"

#include <set>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "compiler/values/value.hpp"
#include "runtime/base/printable.hpp"
#include "runtime/base/vectors.hpp"
#include "runtime/formats/lp_writer.hpp"

namespace cover {
namespace {

std::string times_clause(const Item& item) {
  if (item.optional || item.exactly_once()) return "";
  if (item.most == Item::unbounded) return fmt::format(" times {}..", item.least);
  if (item.least == item.most) return fmt::format(" times {}", item.least);
  return fmt::format(" times {}..{}", item.least, item.most);
}

// Neighbours of one kind share a line, but an item with bounds has its own.
void write_declarations(const Matrix& matrix, const std::vector<std::string>& names,
                        const TextSink& write) {
  constexpr std::size_t line_width = 100;
  std::string line;
  for (std::size_t number = 0; number < names.size(); ++number) {
    const Item& item = matrix.item(item_id(number));
    const std::string times = times_clause(item);
    line.append(!line.empty() ? ", " : item.optional ? "optional " : "items ");
    line.append(names[number]).append(times);
    const std::size_t next = number + 1;
    if (next < names.size() && times.empty() && matrix.item(item_id(next)) == item &&
        line.size() + 2 + names[next].size() <= line_width) {
      continue;
    }
    write(line.append("\n"));
    line.clear();
  }
}

void write_row_statements(const Problem& problem, const std::vector<std::string>& names,
                          const TextSink& write) {
  std::string line;
  for (std::size_t number = 0; number < problem.matrix.row_count(); ++number) {
    const RowId row = row_id(number);
    line.assign("row ").append(problem.row_label(row));
    if (const Cost cost = problem.matrix.cost(row); cost != 0)
      line += fmt::format(" cost {}", cost);
    line += ':';
    for (const Entry& entry : problem.matrix.entries(row)) {
      line.append(" ").append(names[index(entry.item)]);
      if (entry.colour != Colour::none)
        line.append(" = ").append(problem.colour_name(entry.colour));
      line += ',';
    }
    line.back() = '\n';
    write(line);
  }
}

// The name as a string, or its number if it is not text.
std::string as_source(const std::string& name, std::uint32_t number) {
  return printable(name) == name ? literal(Value::string(name)) : std::to_string(number);
}

// The problem's names must be source text, as a compiled model's are.
void write_flat_model(const Problem& problem, const TextSink& write) {
  const auto names = mapped(numbers_below<ItemId>(problem.matrix.item_count()), problem.item_name);
  write_declarations(problem.matrix, names, write);
  write("\n");
  write_row_statements(problem, names, write);

  const auto write_each = [&](std::string_view keyword, const std::vector<RowId>& rows) {
    if (!rows.empty()) write("\n");
    for (const RowId row : std::set<RowId>(rows.begin(), rows.end())) {
      write(fmt::format("{} {}\n", keyword, problem.row_label(row)));
    }
  };
  write_each("given", problem.givens.forced);
  write_each("forbid", problem.givens.removed);
}

// Makes source text of names that may be anything, as in a DLX file, where rows may also repeat:
// `item["a"]`, `option(7)`.
Problem with_source_names(Problem problem) {
  problem.item_name = [name = std::move(problem.item_name)](ItemId item) {
    return fmt::format("item[{}]", as_source(name(item), index(item) + 1));
  };
  problem.colour_name = [name = std::move(problem.colour_name)](Colour colour) {
    return as_source(name(colour), static_cast<std::uint32_t>(colour));
  };
  problem.row_label = [](RowId row) { return fmt::format("option({})", index(row) + 1); };
  return problem;
}

void insist_on_room_for_rules(const Problem& problem, Format format) {
  if (!problem.constraints || !problem.constraints->complete) {
    refuse("a `require` of this model can only be tried on whole covers, so no export can say it",
           "`cover info` names the place; without it the matrix has more covers");
  }
  const bool has_room = format == Format::cnf || format == Format::lp || format == Format::json;
  if (!has_room && !problem.constraints->empty()) {
    refuse("this model has a `require`, which a bare matrix cannot say",
           "`--format cnf`, `lp` and `json` write it as constraints");
  }
}

}  // namespace

void export_problem(const Variant& variant, const Problem& problem, Format format,
                    const TextSink& sink) {
  const Stop& stop = variant.context.stop();
  if (problem.accepts) insist_on_room_for_rules(problem, format);
  const TextSink write = [&](std::string_view text) {
    stop.throw_if_requested();
    sink(text);
  };
  switch (format) {
    case Format::dlx:
      write_dlx(problem, write, stop);
      break;
    case Format::cnf:
      if (problem.matrix.has_costs()) {
        variant.context.warn(
            {.severity = Severity::warning,
             .message = "the formula has the same covers, but says nothing of their costs"});
      }
      write_cnf(problem, write, stop);
      break;
    case Format::lp:
      write_lp(problem, write, stop);
      break;
    case Format::json:
      write_json(problem, write, variant.json_member());
      break;
    default:
      if (variant.file.dlx) {
        write_flat_model(with_source_names(problem), write);
      } else {
        write_flat_model(problem, write);
      }
  }
}

}  // namespace cover
