#include "compiler/api/description.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "compiler/api/filters.hpp"
#include "compiler/values/plain_json.hpp"
#include "runtime/base/json.hpp"
#include "runtime/base/printable.hpp"
#include "runtime/base/wording.hpp"
#include "runtime/picture/lattice.hpp"
#include "runtime/symmetry/board_symmetry.hpp"
#include "runtime/symmetry/class_tree.hpp"

namespace cover {
namespace {

// Two figures are all that an estimate deserves.
std::string roughly(double number) {
  if (!(number < 1e15))
    return std::isfinite(number) ? fmt::format("{:.1e}", number) : "over 1e+308";
  auto whole = static_cast<std::uint64_t>(std::llround(number));
  std::uint64_t unit = 1;
  while (whole / unit >= 100) unit *= 10;
  return with_commas((whole + unit / 2) / unit * unit);
}

// Each part says its facts in words, and adds them to the JSON.
class Description {
 public:
  Description(const Variant& variant, const Question& question, TextSink write)
      : variant_(variant), question_(question), write_(std::move(write)) {}

  JsonLine tell(Distinct distinct) {
    tell_model();
    tell_matrix();
    tell_constraints();
    tell_filters();
    tell_board();
    tell_group();
    tell_search(distinct);
    return json_;
  }

 private:
  void say(std::string_view name, std::string_view value) const {
    write_(labelled(name, printable(value)) + '\n');
  }

  void tell_model() {
    say("model", variant_.file.name);
    std::string_view name = "parameters";
    JsonLine texts;
    JsonLine values;
    for (const Parameter& parameter : question_.model.parameters) {
      const bool is_small = is_plain_size(parameter.value);
      const std::string shown =
          is_small ? shorten(parameter.expression(), 60) : brief(parameter.value);
      say(std::exchange(name, ""), fmt::format("{} = {}", parameter.name, shown));
      texts.add_json(parameter.name, is_small ? json_string(parameter.text()) : "null");
      values.add_json(parameter.name, plain_json(parameter.value));
    }
    json_.add("model", variant_.file.name)
        .add_json("params", texts.object())
        .add_json("param_values", values.object());
  }

  void tell_matrix() {
    const Matrix& matrix = question_.posed.matrix();
    const Problem& problem = question_.model.problem;
    say("matrix", matrix_size(matrix));
    json_.add("items", matrix.item_count())
        .add("rows", matrix.row_count())
        .add("entries", matrix.entry_count());

    std::string list;
    const auto add = [&](std::string_view member, std::string_view json, bool has,
                         std::string_view words) {
      json_.add_json(member, json);
      if (has) list.append(list.empty() ? "" : ", ").append(words);
    };
    const auto add_count = [&](std::string_view member, std::size_t count, std::string_view noun,
                               std::string_view plural = {}) {
      add(member, std::to_string(count), count > 0, counted(count, noun, plural));
    };
    const auto add_flag = [&](std::string_view member, bool has, std::string_view words) {
      add(member, has ? "true" : "false", has, words);
    };
    const auto optional = std::ranges::count(matrix.items(), true, &Item::optional);
    add_count("optional_items", optional, "optional item");
    add_count("bounded_items",
              std::ranges::count(matrix.items(), false, &Item::exactly_once) - optional,
              "item with bounds", "items with bounds");
    add_flag("has_colours", matrix.has_colours(), "colours");
    add_flag("has_costs", matrix.has_costs(), "costs");
    add_count("given_rows", problem.givens.forced.size(), "given row");
    add_count("forbidden_rows", problem.givens.removed.size(), "forbidden row");
    add_count("clues", question_.clues.size() - std::ranges::count(question_.clues, SymbolId::none),
              "clue");
    add_flag("has_require", static_cast<bool>(problem.accepts), "`require`");
    if (!list.empty()) say("with", list);
  }

  void tell_constraints() {
    const std::shared_ptr<const Constraints>& constraints = question_.model.problem.constraints;
    if (!constraints) {
      json_.add_json("constraints", "null");
      return;
    }
    JsonLine counts;
    std::vector<std::string> words;
    const auto add = [&](std::string_view member, std::size_t count, std::string_view noun,
                         std::string_view plural = {}) {
      counts.add(member, count);
      if (count > 0) words.push_back(counted(count, noun, plural));
    };
    add("clauses", constraints->clauses.size(), "clause");
    add("sums", constraints->bounds.size(), "bounded sum");
    add("connected_graphs", constraints->connected.size(), "connected graph");
    add("grouped_graphs", constraints->groups.size(), "graph of bounded groups",
        "graphs of bounded groups");
    say("pruning", words.empty() ? "none" : fmt::format("{}", fmt::join(words, ", ")));
    json_.add_json("constraints", counts.object());
  }

  void tell_filters() {
    std::vector<std::string> objects;
    for (const Filter& filter : question_.model.filters) {
      say("filter", filter_in_words(filter));
      const LineColumn place = filter.span.source->line_column(filter.span.begin);
      objects.push_back(JsonLine()
                            .add("file", filter.span.source->name())
                            .add("line", place.line)
                            .add("column", place.column)
                            .add("operation", filter.span.text())
                            .add("reason", filter.reason)
                            .object());
    }
    json_.add_json("filters", json_array(objects));
  }

  void tell_board() {
    const Artwork& artwork = question_.model.problem.artwork;
    if (artwork.board().empty()) {
      json_.add_json("board", "null");
      return;
    }
    const std::string_view lattice = lattice_name(artwork.lattice());
    say("board", fmt::format("{} on the {} lattice, {}", counted(artwork.board().size(), "cell"),
                             lattice, counted(artwork.symbol_count(), "symbol")));
    JsonLine board;
    board.add("cells", artwork.board().size())
        .add("lattice", lattice)
        .add("symbols", artwork.symbol_count());
    try {
      const Stop& stop = variant_.context.stop();
      const std::size_t all = symmetries_of(question_, false, stop).size() + 1;
      const std::size_t rotations = all == 1 ? 1 : symmetries_of(question_, true, stop).size() + 1;
      say("symmetries", all == 1 ? "1, the identity"
                                 : fmt::format("{}, or {} without reflections", all, rotations));
      board.add("symmetries", all).add("rotations", rotations);
    } catch (const SymmetryError& error) {
      say("symmetries", fmt::format("unknown: {}", error.what()));
      board.add_json("symmetries", "null").add_json("rotations", "null");
    }
    json_.add_json("board", board.object());
  }

  void tell_group() {
    std::optional<mpz_class> order;
    std::string words = "unknown: too large, or too hard to find";
    try {
      order = ClassTree(question_.model.problem, question_.clues, variant_.context.stop())
                  .order_if_quick();
    } catch (const SymmetryError& error) {
      words = fmt::format("unknown: {}", error.what());
    }
    if (order) {
      words = *order == 1 ? "1 symmetry of the matrix, the identity"
                          : with_commas(order->get_str()) + " symmetries of the matrix";
    }
    say("group", words);
    json_.add_json("group", order ? json_string(order->get_str()) : "null");
  }

  void tell_search(Distinct distinct) {
    const Context& context = variant_.context;
    const Task task = task_for(context, question_, distinct);
    const auto [statistics, estimate] =
        forecast_count(question_.posed.matrix(), task, context.options());
    const double seconds = std::max(estimate.work * 1e-9, 1e-3);
    // A sample knows the constraints, but not what is left to the filter.
    const bool knows_covers = !task.accepts || (task.constraints && task.constraints->complete);
    say("engine", statistics.engine);
    for (const std::string& note : statistics.notes) say("", note);
    say("nodes", "about " + roughly(estimate.nodes));
    say("covers", knows_covers ? "about " + roughly(estimate.covers)
                               : "unknown: a sample cannot tell how many pass `require`");
    say("time", fmt::format("about {} to count them on one core", spoken_time(seconds)));
    const auto figure = [](double number) {
      return std::isfinite(number) ? fmt::format("{:.2g}", number) : "null";
    };
    json_.add("engine", statistics.engine)
        .add_json("notes", json_strings(statistics.notes))
        .add_json("estimate",
                  JsonLine()
                      .add_json("nodes", figure(estimate.nodes))
                      .add_json("covers", knows_covers ? figure(estimate.covers) : "null")
                      .add_json("seconds", figure(seconds))
                      .object());
  }

  const Variant& variant_;
  const Question& question_;
  TextSink write_;
  JsonLine json_;
};

}  // namespace

void describe_question(const Variant& variant, const Question& question, Distinct distinct,
                       Format format, const TextSink& write) {
  const TextSink discard = [](std::string_view) {};
  const JsonLine json =
      Description(variant, question, format == Format::json ? discard : write).tell(distinct);
  if (format == Format::json) write(json.line());
}

}  // namespace cover
