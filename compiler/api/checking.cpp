#include "compiler/api/checking.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "compiler/api/answers.hpp"
#include "compiler/api/model_cache.hpp"
#include "compiler/api/outside_solver.hpp"
#include "compiler/api/question.hpp"
#include "runtime/base/big_number.hpp"
#include "runtime/base/vectors.hpp"
#include "runtime/base/wording.hpp"
#include "runtime/picture/line.hpp"
#include "runtime/symmetry/board_symmetry.hpp"

namespace cover {
namespace {

// After so many covers with the expected picture, there may be no end of them.
constexpr std::size_t most_pictures_compared = 1'000;

std::string row_list(const std::vector<std::string>& labels) {
  return labels.empty() ? "no rows" : shorten(fmt::to_string(fmt::join(labels, ", ")), 160);
}

// Tests expectations against one compiled model, which a suite's many puzzles share.
class Examiner {
 public:
  Examiner(const Context& context, std::shared_ptr<const Model> model)
      : context_(context), model_(std::move(model)) {}

  // Why the expectation does not hold; nothing if all is well.
  std::optional<std::string> fault(const Expectation& expectation);
  std::optional<std::string> solver_fault(const Expectation& expectation,
                                          const CheckHandlers& handlers);

 private:
  // The first covers that a filter wants, and how many were seen on the way.
  struct Sample {
    std::vector<Cover> picked;
    std::uint64_t seen = 0;
  };

  PreparedSolver& prepared() {
    if (!prepared_) prepared_.emplace(model_, context_.options());
    return *prepared_;
  }
  Clues read_picture(const std::string& text, const Span& span);
  Question question_for(const Expectation& expectation);
  Sample sample(const Question& question, std::size_t most, const CoverFilter& wanted = {});

  std::optional<std::string> count_fault(const Expectation& expectation, const Question& question);
  std::optional<std::string> cost_fault(const Expectation& expectation, const Question& question);
  std::optional<std::string> rows_fault(const Expectation& expectation, const Question& question);
  std::optional<std::string> picture_fault(const Expectation& expectation,
                                           const Question& question);

  const Context& context_;
  std::shared_ptr<const Model> model_;
  std::optional<PreparedSolver> prepared_;
};

Clues Examiner::read_picture(const std::string& text, const Span& span) try {
  return prepared().notation.read_picture(text);
} catch (const InputError& error) {
  throw Diagnostic{.span = span, .message = error.remark.message, .hint = error.remark.hint};
}

Question Examiner::question_for(const Expectation& expectation) {
  if (!expectation.puzzle) return Question(*model_);
  return {*model_, prepared().tables.clues,
          read_picture(*expectation.puzzle, expectation.puzzle_span)};
}

Examiner::Sample Examiner::sample(const Question& question, std::size_t most,
                                  const CoverFilter& wanted) {
  Sample found;
  const auto add = [&](std::span<const RowId> rows) {
    ++found.seen;
    if (!wanted || wanted(rows)) found.picked.emplace_back(rows.begin(), rows.end());
    return found.picked.size() < most;
  };
  if (!question.clues.empty() && search_quickly(prepared().solver, question.clues, add))
    return found;
  found = {};
  Task task = task_for(context_, question);
  if (!wanted) task.limit = most;
  const CoverSink sink{
      .take = [&](std::span<const RowId> rows, std::string_view) { return add(rows); }};
  completed(list_covers(question.posed.matrix(), task, context_.options(), sink));
  return found;
}

std::optional<std::string> Examiner::count_fault(const Expectation& expectation,
                                                 const Question& question) {
  using enum Expectation::Kind;
  Distinct classes = Distinct::no;
  if (expectation.kind == distinct) classes = Distinct::board;
  if (expectation.kind == distinct_rotate) classes = Distinct::rotate;
  if (expectation.kind == distinct_all) classes = Distinct::all;
  const mpz_class expected(expectation.count, 10);
  // A mistaken model may have countless covers where one is expected.
  const auto limit = expected < 1000 ? std::optional<std::uint64_t>(1'000'000) : std::nullopt;
  const Outcome outcome = count_question(context_, question, classes, limit,
                                         question.clues.empty() ? nullptr : &prepared().solver);
  if (outcome.covers == expected) return std::nullopt;
  return fmt::format("expected {}, found {}{}", with_commas(expected.get_str()),
                     limit && outcome.covers == big(*limit) ? "at least " : "",
                     covers_found(outcome, classes));
}

std::optional<std::string> Examiner::cost_fault(const Expectation& expectation,
                                                const Question& question) {
  const Matrix& matrix = question.posed.matrix();
  const Outcome outcome =
      completed(find_cheapest(matrix, task_for(context_, question), context_.options()));
  if (!outcome.cheapest) return fmt::format("expected cost {}, found no cover", expectation.cost);
  const Cost least = matrix.cost(*outcome.cheapest);
  if (least == expectation.cost) return std::nullopt;
  return fmt::format("expected cost {}, but the cheapest cover costs {}", expectation.cost, least);
}

std::optional<std::string> Examiner::rows_fault(const Expectation& expectation,
                                                const Question& question) {
  const std::vector<Cover> covers = sample(question, 2).picked;
  if (covers.empty()) return "expected these rows, found no cover";
  std::vector<std::string> expected = expectation.rows;
  std::ranges::sort(expected);
  for (const Cover& cover : covers) {
    std::vector<std::string> found = mapped(cover, model_->problem.row_label);
    std::ranges::sort(found);
    if (found == expected) continue;
    return fmt::format("{} has {} in place of {}",
                       covers.size() == 1 ? "the only cover" : "there are several covers, and one",
                       row_list(without(found, expected)), row_list(without(expected, found)));
  }
  return std::nullopt;
}

std::optional<std::string> Examiner::picture_fault(const Expectation& expectation,
                                                   const Question& question) {
  const Problem& problem = model_->problem;
  const Clues written = read_picture(expectation.picture, expectation.value_span);
  const auto differs = [&](std::span<const RowId> rows) {
    return !prepared().notation.matches(written, picture_of(problem, rows).symbols);
  };
  std::size_t alike = 0;
  const Sample found = sample(question, 1, [&](std::span<const RowId> rows) {
    return differs(rows) || ++alike >= most_pictures_compared;
  });
  if (found.seen == 0) return "expected this picture, found no cover";
  if (found.picked.empty()) return std::nullopt;
  std::optional<Cover> other = found.picked[0];
  if (!differs(*other))
    other = prepared().solver.find_other_picture(question.clues, found.picked[0], differs);
  if (!other) return std::nullopt;
  return fmt::format(
      "a cover has another picture\n  expected {}\n  found    {}",
      shorten(picture_line(problem.artwork, written), 1000),
      shorten(picture_line(problem.artwork, picture_of(problem, *other).symbols), 1000));
}

std::optional<std::string> Examiner::fault(const Expectation& expectation) {
  const Question question = question_for(expectation);
  try {
    switch (expectation.kind) {
      case Expectation::Kind::some:
        if (sample(question, 1).seen > 0) return std::nullopt;
        return "expected some cover, found none";
      case Expectation::Kind::cost:
        return cost_fault(expectation, question);
      case Expectation::Kind::rows:
        return rows_fault(expectation, question);
      case Expectation::Kind::picture:
        return picture_fault(expectation, question);
      default:
        return count_fault(expectation, question);
    }
  } catch (const SymmetryError& error) {
    throw Diagnostic{.span = expectation.span, .message = error.what()};
  } catch (const Unsupported& error) {
    throw Diagnostic{.span = expectation.span, .message = error.what()};
  }
}

std::optional<std::string> Examiner::solver_fault(const Expectation& expectation,
                                                  const CheckHandlers& handlers) {
  const Question question = question_for(expectation);
  const SolverRun run = handlers.solver(solver_input(question, expectation, handlers.solver_input));
  if (!run.fault.empty()) return "the solver " + run.fault;
  return solver_output_fault(prepared(), question, run.output);
}

// The expectations that an outside solver can be asked about.
std::vector<Expectation> puzzles_of(const Model& suite, const std::string& name) {
  auto puzzles =
      sifted(suite.expectations, [&](const Expectation& one) { return poses_puzzle(suite, one); });
  if (puzzles.empty()) {
    refuse(fmt::format("`{}` has no puzzle to give the solver", name),
           "`--solver` needs expectations `with puzzle \"...\"`, or with the parameters that make "
           "a puzzle");
  }
  return puzzles;
}

std::shared_ptr<const Model> compile_for(const Variant& variant, const Expectation& expectation) {
  try {
    return variant.compile({.settings = expectation.settings});
  } catch (Diagnostic& error) {
    if (error.span.source == nullptr) {
      error.span = expectation.span;
    } else {
      error.calls.push_back({expectation.span, "for the expectation"});
    }
    throw;
  }
}

}  // namespace

std::size_t check_expectations(const Variant& variant, const CheckHandlers& handlers) {
  const std::shared_ptr<const Model> suite = variant.compile({.expectations = true});
  const std::vector<Expectation> expectations =
      handlers.solver ? puzzles_of(*suite, variant.file.name) : suite->expectations;
  // The model is compiled once for each set of parameters, and kept until its last use.
  struct Shared {
    std::size_t uses_left = 0;
    std::optional<Examiner> examiner;
  };
  std::map<std::vector<Setting>, Shared> models;
  for (const Expectation& expectation : expectations) ++models[expectation.settings].uses_left;
  for (const Expectation& expectation : expectations) {
    variant.context.stop().throw_if_requested();
    auto& [uses_left, examiner] = models[expectation.settings];
    try {
      if (!examiner) {
        examiner.emplace(variant.context,
                         expectation.settings.empty() ? suite : compile_for(variant, expectation));
      }
      handlers.score(expectation, handlers.solver ? examiner->solver_fault(expectation, handlers)
                                                  : examiner->fault(expectation));
    } catch (const OutOfMemory&) {
      throw;
    } catch (const Diagnostic& error) {
      handlers.refuse(error);
    }
    if (--uses_left == 0) examiner.reset();
  }
  return expectations.size();
}

}  // namespace cover
