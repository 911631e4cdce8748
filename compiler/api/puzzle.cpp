// The functions of cover/cover.hpp. Each takes the path that its command does, and so gives the
// same.
#include <algorithm>
#include <initializer_list>
#include <utility>

#include <fmt/format.h>

#include "compiler/api/answers.hpp"
#include "compiler/api/checking.hpp"
#include "compiler/api/cover_printer.hpp"
#include "compiler/api/data.hpp"
#include "compiler/api/description.hpp"
#include "compiler/api/export.hpp"
#include "compiler/api/generating.hpp"
#include "compiler/api/puzzle_printer.hpp"
#include "compiler/api/puzzle_state.hpp"
#include "compiler/api/review.hpp"
#include "compiler/values/key_table.hpp"
#include "runtime/puzzle/deduce/explain.hpp"
#include "runtime/survey/survey.hpp"

namespace cover {
namespace {

Context context_of(const LoadOptions& options) {
  Context context{options.world, options.search};
  if (options.warn) {
    context.warn = [warn = options.warn](const Diagnostic& warning) {
      warn(messages_of(warning).front());
    };
  }
  return context;
}

// Compiles at once, so that a fault shows where it was made. But a model whose drawn parameters
// have defaults that do not suit the others can still generate.
Puzzle compiled_puzzle(Variant variant, const Parameters& parameters) {
  for (const auto& [name, data] : parameters) variant.settings.push_back(setting_of(name, data));
  const auto shared = std::make_shared<LazyModel>(std::move(variant));
  try {
    shared->model();
  } catch (const Diagnostic&) {
    const std::optional<Program>& program = shared->variant.file.program;
    if (!program || !program->has_draws()) throw;
    first_model(shared->variant, 0);
  }
  return puzzle_from(shared);
}

void need_format(Format format, std::initializer_list<Format> taken, std::string_view what) {
  if (std::ranges::count(taken, format) == 0)
    refuse(fmt::format("{} cannot be written in this format", what));
}

TextSink appending_to(std::string& text) {
  return [&text](std::string_view piece) { text += piece; };
}

// Of `list_cheapest` or `list_uniform`.
std::vector<Cover> surveyed(decltype(list_uniform) list, const Puzzle::State& state,
                            Distinct distinct, std::optional<std::uint64_t> number,
                            const SearchOptions& options) {
  std::vector<Cover> covers;
  if (number == 0U) return covers;
  const CoverSink sink{.take = [&](std::span<const RowId> rows, std::string_view) {
    covers.emplace_back(rows.begin(), rows.end());
    return true;
  }};
  with_public_errors([&] {
    const Question question = state.question();
    Task task = task_for(state.context(), question, distinct);
    task.limit = number;
    completed(list(question.posed.matrix(), task, options, sink));
  });
  return covers;
}

void make_all(const Variant& variant, const GenerateOptions& options, Format format,
              const std::function<void(const MadePuzzle&)>& take) {
  const Harvest harvest =
      make_puzzles(variant.context, generation_for(variant, options, format), options.seed, take);
  if (harvest.stopped != StopReason::none) throw Stopped(harvest.stopped);
  if (!harvest.shortfall.empty()) refuse(harvest.shortfall, "it made " + harvest.made);
}

}  // namespace

Puzzle load(const std::string& path, const LoadOptions& options) {
  return with_public_errors([&] {
    const Context context = context_of(options);
    return compiled_puzzle({context, open_model(context, path)}, options.parameters);
  });
}

Puzzle load_text(std::string text, const LoadOptions& options, const std::string& name) {
  return with_public_errors([&] {
    const Context context = context_of(options);
    return compiled_puzzle({context, model_from_text(context, name, std::move(text))},
                           options.parameters);
  });
}

Puzzle Puzzle::with_parameters(const Parameters& parameters) const {
  return with_public_errors([&] { return compiled_puzzle(state_->variant(), parameters); });
}

Puzzle Puzzle::with_search(const SearchOptions& search) const {
  Variant variant = state_->variant();
  variant.context.search = search;
  return puzzle_from(
      std::make_shared<LazyModel>(std::move(variant), state_->shared->model_if_compiled()),
      state_->clues);
}

Parameters Puzzle::parameters() const {
  return with_public_errors([&] {
    Parameters all;
    for (const Parameter& parameter : state_->model().parameters)
      all.emplace(parameter.name, data_of(parameter.value));
    return all;
  });
}

std::string Puzzle::clues() const {
  return with_public_errors([&] {
    const Notation& notation = state_->prepared().notation;
    return notation.write_puzzle(
        state_->clues.empty() ? Clues(notation.cell_count(), SymbolId::none) : state_->clues);
  });
}

std::vector<Message> Puzzle::warnings() const {
  std::vector<Message> messages;
  if (const std::shared_ptr<const Model> model = state_->shared->model_if_compiled()) {
    for (const Diagnostic& warning : model->warnings)
      messages.push_back(messages_of(warning).front());
  }
  return messages;
}

std::optional<Solution> Puzzle::solve() const {
  return with_public_errors([&]() -> std::optional<Solution> {
    std::optional<Cover> first;
    if (state_->clues.empty()) {
      const Question question = state_->question();
      const Context& context = state_->context();
      first = completed(find_first(question.posed.matrix(), task_for(context, question),
                                   context.options()))
                  .cheapest;
    } else {
      PuzzleSolver solver(state_->prepared().tables);
      for (const Cover& cover : solver.solutions(state_->clues, 1)) first = cover;
    }
    if (!first) return std::nullopt;
    return Solution(*this, *std::move(first));
  });
}

std::optional<Solution> Puzzle::cheapest() const {
  return with_public_errors([&]() -> std::optional<Solution> {
    const Question question = state_->question();
    const Context& context = state_->context();
    Outcome outcome = completed(
        find_cheapest(question.posed.matrix(), task_for(context, question), context.options()));
    if (!outcome.cheapest) return std::nullopt;
    return Solution(*this, *std::move(outcome.cheapest));
  });
}

mpz_class Puzzle::count(Distinct distinct, std::optional<std::uint64_t> limit) const {
  return with_public_errors([&]() -> mpz_class {
    if (limit == 0U) return 0;
    std::optional<PuzzleSolver> solver;
    if (!state_->clues.empty()) solver.emplace(state_->prepared().tables);
    return count_question(state_->context(), state_->question(), distinct, limit,
                          solver ? &*solver : nullptr)
        .covers;
  });
}

std::map<Cost, mpz_class> Puzzle::count_by_cost(Distinct distinct) const {
  return with_public_errors([&] {
    const Question question = state_->question();
    const Context& context = state_->context();
    const CostCounts found = cover::count_by_cost(
        question.posed.matrix(), task_for(context, question, distinct), context.options());
    completed(found.outcome);
    return found.counts;
  });
}

std::vector<Solution> Puzzle::best(std::optional<std::uint64_t> number, Distinct distinct) const {
  return solutions_of(
      surveyed(list_cheapest, *state_, distinct, number, state_->context().options()));
}

std::vector<Solution> Puzzle::sample(std::uint64_t number, std::uint64_t seed,
                                     Distinct distinct) const {
  SearchOptions options = state_->context().options();
  options.seed = seed;
  return solutions_of(surveyed(list_uniform, *state_, distinct, number, options));
}

std::vector<Solution> Puzzle::solutions_of(std::vector<Cover> covers) const {
  std::vector<Solution> solutions;
  solutions.reserve(covers.size());
  for (Cover& rows : covers) solutions.push_back({*this, std::move(rows)});
  return solutions;
}

void Puzzle::for_each(const std::function<bool(const Solution&)>& visit, Distinct distinct) const {
  with_public_errors([&] {
    const Question question = state_->question();
    const Context& context = state_->context();
    const CoverSink sink{.take = [&](std::span<const RowId> rows, std::string_view) {
      return visit(Solution(*this, Cover(rows.begin(), rows.end())));
    }};
    completed(list_covers(question.posed.matrix(), task_for(context, question, distinct),
                          context.options(), sink));
  });
}

std::string Puzzle::grade() const {
  return with_public_errors(
      [&] { return std::string(PuzzleGrader(state_->prepared().tables).grade(state_->clues)); });
}

std::string Puzzle::explain(std::size_t most_steps) const {
  return with_public_errors([&] {
    std::string text;
    cover::explain(state_->prepared().tables, state_->clues, {.most_steps = most_steps},
                   appending_to(text));
    return text;
  });
}

std::string Puzzle::describe(Format format) const {
  return with_public_errors([&] {
    need_format(format, {Format::text, Format::json}, "a description");
    std::string text;
    describe_question(state_->variant(), state_->question(), Distinct::no, format,
                      appending_to(text));
    return text;
  });
}

std::string Puzzle::review(Format format) const {
  return with_public_errors([&] {
    need_format(format, {Format::text, Format::json}, "a review");
    const Review found = review_of(state_->variant(), state_->question());
    return format == Format::json ? review_json(found, "") : review_text(found, {});
  });
}

CheckResult Puzzle::check() const {
  CheckResult result;
  const auto fail = [&](const Diagnostic& fault) {
    result.failures.push_back(messages_of(fault).front());
  };
  const auto score = [&](const Expectation& expectation, const std::optional<std::string>& fault) {
    if (fault) return fail({.span = expectation.span, .message = *fault});
    ++result.passed;
  };
  with_public_errors([&] { check_expectations(state_->variant(), {score, fail}); });
  return result;
}

std::vector<Puzzle> Puzzle::generate(const GenerateOptions& options) const {
  std::vector<Puzzle> puzzles;
  const Variant sized =
      with_public_errors([&] { return sized_variant(state_->variant(), options); });
  const auto keep = [&](const MadePuzzle& made) {
    Variant variant = sized;
    for (const PuzzleModel::Parameter& parameter : made.model->parameters) {
      if (parameter.is_drawn) variant.settings.push_back(recorded_setting(parameter.recorded()));
    }
    const bool is_drawn = variant.settings.size() > state_->variant().settings.size();
    puzzles.push_back(puzzle_from(
        is_drawn ? std::make_shared<LazyModel>(std::move(variant)) : state_->shared, made.clues));
  };
  with_public_errors([&] { make_all(sized, options, Format::line, keep); });
  return puzzles;
}

std::string Puzzle::publish(const GenerateOptions& options, Format format) const {
  return with_public_errors([&] {
    using enum Format;
    need_format(format, {text, line, grid, address, json, suite, html}, "new puzzles");
    const Variant variant = sized_variant(state_->variant(), options);
    std::string document;
    PuzzlePrinter printer(format, {}, appending_to(document), options.seed, variant.file.name);
    make_all(variant, options, format,
             [&](const MadePuzzle& made) { printer.print(variant, made); });
    printer.finish();
    return document;
  });
}

std::string Puzzle::draw(Format format) const {
  return with_public_errors([&] {
    using enum Format;
    need_format(format, {text, line, grid, address, json, svg, html}, "a puzzle");
    std::string document;
    CoverPrinter printer(format, {}, appending_to(document), "puzzle");
    printer.begin(state_->variant());
    printer.print_unsolved(state_->question());
    printer.finish();
    return document;
  });
}

std::string Puzzle::export_as(Format format) const {
  return with_public_errors([&] {
    need_format(format, {Format::cover, Format::dlx, Format::cnf, Format::lp, Format::json},
                "a matrix");
    std::string document;
    export_problem(state_->variant(), state_->question().as_problem(), format,
                   appending_to(document));
    return document;
  });
}

std::vector<Solution::Row> Solution::rows() const {
  return with_public_errors([&] {
    const Model& model = puzzle_.state().model();
    std::vector<Row> rows;
    for (const RowId id : rows_) {
      Row& row = rows.emplace_back(Row{model.problem.row_label(id)});
      row.name = model.labels ? model.label_names[model.labels->group(index(id))] : row.label;
      if (!model.labels) continue;
      for (const Value& argument : model.labels->values(index(id)))
        row.args.push_back(data_of(argument));
    }
    return rows;
  });
}

Cost Solution::cost() const { return puzzle_.state().model().problem.matrix.cost(rows_); }

std::string Solution::draw(Format format) const {
  return with_public_errors([&] {
    using enum Format;
    need_format(format, {text, rows, line, json, svg, html}, "a cover");
    const Puzzle::State& state = puzzle_.state();
    std::string document;
    CoverPrinter printer(format, {}, appending_to(document));
    printer.begin(state.variant());
    std::string rendered;
    printer.renderer(state.model().problem, state.clues)(rows_, rendered);
    printer.print(rendered);
    printer.finish();
    return document;
  });
}

}  // namespace cover
