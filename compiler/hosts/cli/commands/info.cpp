// `cover info`.
#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "compiler/api/models.hpp"
#include "compiler/api/question.hpp"
#include "compiler/hosts/cli/batch.hpp"
#include "compiler/hosts/cli/commands/commands.hpp"
#include "runtime/base/printable.hpp"
#include "runtime/picture/lattice.hpp"
#include "runtime/symmetry/board_symmetry.hpp"
#include "runtime/symmetry/class_tree.hpp"

namespace cover {
namespace {

void print_fact(Session& session, std::string_view name, std::string_view value) {
  session.out.write(labelled(name, printable(value, session.arguments.ascii)) + '\n');
}

std::string matrix_features(const Question& question) {
  const Matrix& matrix = question.posed.matrix();
  const auto optional = std::ranges::count(matrix.items(), true, &Item::optional);
  const auto bounded = std::ranges::count(matrix.items(), false, &Item::exactly_once) - optional;
  const Query& givens = question.model.problem.givens;
  const auto clues =
      std::ranges::count_if(question.clues, [](SymbolId s) { return s != SymbolId::none; });

  std::string list;
  const auto add = [&](bool has, std::string_view feature) {
    if (has) list.append(list.empty() ? "" : ", ").append(feature);
  };
  add(optional > 0, counted(optional, "optional item"));
  add(bounded > 0, counted(bounded, "item") + " with bounds");
  add(matrix.has_colours(), "colours");
  add(matrix.has_costs(), "costs");
  add(!givens.forced.empty(), counted(givens.forced.size(), "given row"));
  add(!givens.removed.empty(), counted(givens.removed.size(), "forbidden row"));
  add(clues > 0, counted(clues, "clue"));
  add(static_cast<bool>(question.model.problem.accepts), "`require`");
  return list;
}

std::string symmetries_in_words(const Question& question, const Stop& stop) {
  try {
    const std::size_t all = symmetries_of(question, false, stop).size() + 1;
    if (all == 1) return "1, the identity";
    const std::size_t rotations = symmetries_of(question, true, stop).size() + 1;
    return fmt::format("{}, or {} without reflections", all, rotations);
  } catch (const SymmetryError& error) {
    return fmt::format("unknown: {}", error.what());
  }
}

std::string group_in_words(const Question& question, const Stop& stop) {
  try {
    const auto order = ClassTree(question.model.problem, question.clues, stop).order_if_quick();
    if (!order) return "unknown: too large, or too hard to find";
    if (*order == 1) return "1 symmetry of the matrix, the identity";
    return with_commas(order->get_str()) + " symmetries of the matrix";
  } catch (const SymmetryError& error) {
    return fmt::format("unknown: {}", error.what());
  }
}

// Two figures are all that an estimate deserves.
std::string roughly(double number) {
  if (!(number < 1e15))
    return std::isfinite(number) ? fmt::format("{:.1e}", number) : "over 1e+308";
  auto whole = static_cast<std::uint64_t>(std::llround(number));
  std::uint64_t unit = 1;
  while (whole / unit >= 100) unit *= 10;
  return with_commas((whole + unit / 2) / unit * unit);
}

void describe_model(Session& session, const Variant& variant, const Question& question) {
  print_fact(session, "model", variant.file.name);
  std::string_view name = "parameters";
  for (const Parameter& parameter : question.model.parameters) {
    print_fact(session, std::exchange(name, ""),
               fmt::format("{} = {}", parameter.name, shorten(parameter.expression(), 60)));
  }
  print_fact(session, "matrix", matrix_size(question.posed.matrix()));
  if (const std::string list = matrix_features(question); !list.empty()) {
    print_fact(session, "with", list);
  }
  const Artwork& artwork = question.model.problem.artwork;
  if (artwork.board().empty()) return;
  print_fact(
      session, "board",
      fmt::format("{} on the {} lattice, {}", counted(artwork.board().size(), "cell"),
                  lattice_name(artwork.lattice()), counted(artwork.symbol_count(), "symbol")));
  print_fact(session, "symmetries", symmetries_in_words(question, session.stop));
}

void describe_search(Session& session, const Question& question) {
  const Task task = task_for(session.context, question, session.arguments.distinct);
  const Forecast forecast =
      forecast_count(question.posed.matrix(), task, session.context.options());
  print_fact(session, "engine", forecast.statistics.engine);
  for (const std::string& note : forecast.statistics.notes) print_fact(session, "", note);
  print_fact(session, "nodes", "about " + roughly(forecast.estimate.nodes));
  print_fact(session, "covers", "about " + roughly(forecast.estimate.covers));
  print_fact(session, "time",
             fmt::format("about {} to count them on one core",
                         spoken_time(std::max(forecast.estimate.work * 1e-9, 1e-3))));
}

}  // namespace

Status run_info(Session& session) {
  bool is_first = true;
  return for_each_variant(session, [&](const Variant& variant) {
    return for_each_question(session, variant, [&](const Question& question) {
      if (!std::exchange(is_first, false)) session.out.write("\n");
      describe_model(session, variant, question);
      session.out.flush();
      print_fact(session, "group", group_in_words(question, session.stop));
      session.out.flush();
      describe_search(session, question);
      return Status::done;
    });
  });
}

}  // namespace cover
