// A suite's puzzles are small searches, for which choosing an engine and starting threads would be
// most of the work. So each first gets a short turn on the model's one prepared engine, and only
// if that does not settle it, a whole search.
#include "compiler/hosts/cli/checking/examiner.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "compiler/hosts/cli/checking/outside_solver.hpp"
#include "runtime/formats/input_error.hpp"
#include "runtime/picture/line.hpp"
#include "runtime/puzzle/other_picture.hpp"
#include "runtime/symmetry/board_symmetry.hpp"

namespace cover {
namespace {

constexpr Work quick_budget = 2'000'000;
// After so many covers with the expected picture, there may be no end of them.
constexpr std::size_t most_pictures_compared = 1'000;

bool no_cover(std::span<const RowId> /*rows*/) { return false; }

std::vector<std::string> labels_of(const Problem& problem, const Cover& cover) {
  std::vector<std::string> labels;
  std::ranges::transform(cover, std::back_inserter(labels), problem.row_label);
  return labels;
}

std::string row_list(const std::vector<std::string>& labels) {
  return labels.empty() ? "no rows" : shorten(fmt::to_string(fmt::join(labels, ", ")), 160);
}

// Both are sorted.
std::vector<std::string> only_in(const std::vector<std::string>& some,
                                 const std::vector<std::string>& others) {
  std::vector<std::string> rest;
  std::ranges::set_difference(some, others, std::back_inserter(rest));
  return rest;
}

}  // namespace

bool Examiner::Sample::add(std::span<const RowId> rows, std::size_t most,
                           const CoverFilter& wanted) {
  ++seen;
  if (!wanted || wanted(rows)) picked.emplace_back(rows.begin(), rows.end());
  return picked.size() < most;
}

Examiner::Examiner(Session& session, std::shared_ptr<const Model> model)
    : session_(session), model_(std::move(model)) {}

Clues Examiner::read_picture(const std::string& text, const Span& span) {
  if (!notation_) notation_.emplace(model_->problem.artwork);
  try {
    return notation_->read_picture(text);
  } catch (const InputError& error) {
    throw Diagnostic{.span = span, .message = error.remark.message, .hint = error.remark.hint};
  }
}

Question Examiner::question_for(const Expectation& expectation) {
  if (!expectation.puzzle) return Question(*model_);
  const Clues clues = read_picture(*expectation.puzzle, expectation.puzzle_span);
  if (!puzzles_) puzzles_.emplace(model_->problem, session_.search_options());
  return {*model_, puzzles_->tables.clues, clues};
}

std::optional<Examiner::Sample> Examiner::sample_quickly(const Question& question, std::size_t most,
                                                         const CoverFilter& wanted) {
  if (question.clues.empty()) return std::nullopt;
  Sample found;
  const auto visit = [&](std::span<const RowId> rows) { return found.add(rows, most, wanted); };
  PuzzleSolver& solver = puzzles_->solver;
  const Finding finding =
      solver.find(solver.narrow(question.clues), visit, {.budget = quick_budget});
  return finding.ending == Ending::out_of_budget ? std::nullopt : std::optional(found);
}

Examiner::Sample Examiner::sample(const Question& question, std::size_t most,
                                  const CoverFilter& wanted) {
  if (std::optional<Sample> quick = sample_quickly(question, most, wanted)) {
    return *std::move(quick);
  }
  Sample found;
  Task task = task_for(session_, question, Distinct::no);
  if (!wanted) task.limit = most;
  CoverSink sink;
  sink.take = [&](std::span<const RowId> rows, std::string_view) {
    return found.add(rows, most, wanted);
  };
  completed(list_covers(question.posed.matrix(), task, session_.search_options(), sink));
  return found;
}

std::optional<std::string> Examiner::count_fault(const Expectation& expectation,
                                                 const Question& question) {
  using enum Expectation::Kind;
  const Distinct classes = expectation.kind == count      ? Distinct::no
                           : expectation.kind == distinct ? Distinct::all
                                                          : Distinct::rotate;
  const mpz_class expected(expectation.count, 10);
  Task task = task_for(session_, question, classes);
  // A mistaken model may have countless covers where one is expected.
  if (expected < 1000) task.limit = 1'000'000;

  Outcome outcome;
  if (const auto quick =
          task.distinct ? std::nullopt : sample_quickly(question, SIZE_MAX, no_cover)) {
    outcome.covers = std::to_string(quick->seen);
  } else {
    outcome = completed(count_covers(question.posed.matrix(), task, session_.search_options()));
  }
  if (outcome.covers == expected) return std::nullopt;
  return fmt::format("expected {}, found {}{}", with_commas(expected.get_str()),
                     task.limit && outcome.covers == *task.limit ? "at least " : "",
                     covers_found(outcome, classes));
}

std::optional<std::string> Examiner::cost_fault(const Expectation& expectation,
                                                const Question& question) {
  const Matrix& matrix = question.posed.matrix();
  const Outcome outcome = completed(
      find_cheapest(matrix, task_for(session_, question, Distinct::no), session_.search_options()));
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
    std::vector<std::string> found = labels_of(model_->problem, cover);
    std::ranges::sort(found);
    if (found == expected) continue;
    return fmt::format("{} has {} in place of {}",
                       covers.size() == 1 ? "the only cover" : "there are several covers, and one",
                       row_list(only_in(found, expected)), row_list(only_in(expected, found)));
  }
  return std::nullopt;
}

std::optional<std::string> Examiner::picture_fault(const Expectation& expectation,
                                                   const Question& question) {
  const Problem& problem = model_->problem;
  const Clues written = read_picture(expectation.picture, expectation.value_span);
  const auto differs = [&](std::span<const RowId> rows) {
    return !notation_->matches(written, picture_of(problem, rows).symbols);
  };
  std::size_t alike = 0;
  const Sample found = sample(question, 1, [&](std::span<const RowId> rows) {
    return differs(rows) || ++alike >= most_pictures_compared;
  });
  if (found.seen == 0) return "expected this picture, found no cover";
  if (found.picked.empty()) return std::nullopt;
  std::optional<Cover> other = found.picked[0];
  if (!differs(*other)) {
    if (!puzzles_) puzzles_.emplace(problem, session_.search_options());
    other = find_other_picture(puzzles_->tables, puzzles_->solver, question.clues, found.picked[0],
                               differs);
  }
  if (!other) return std::nullopt;
  return fmt::format(
      "a cover has another picture\n  expected {}\n  found    {}",
      shorten(picture_line(problem.artwork, written), 1000),
      shorten(picture_line(problem.artwork, picture_of(problem, *other).symbols), 1000));
}

std::optional<std::string> Examiner::fault(const Expectation& expectation) {
  const Question question = question_for(expectation);
  if (session_.arguments.solver) return solver_fault(session_, question);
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

}  // namespace cover
