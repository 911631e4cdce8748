#include "compiler/api/answers.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "runtime/base/big_number.hpp"
#include "runtime/base/vectors.hpp"
#include "runtime/base/wording.hpp"
#include "runtime/picture/lattice.hpp"
#include "runtime/puzzle/files/puzzle_reader.hpp"

namespace cover {

std::optional<Finding> search_quickly(PuzzleSolver& solver, CluesView clues,
                                      const CoverVisitor& visit, const FindOptions& options) {
  std::uint64_t seen = 0;
  bool wants_more = true;
  const auto show = [&](std::span<const RowId> rows) {
    wants_more = visit(rows);
    return wants_more && ++seen < most_quick_covers;
  };
  const Finding finding = solver.find(solver.narrow(clues), show, options);
  return finding.ending == Ending::exhausted || !wants_more ? std::optional(finding) : std::nullopt;
}

std::optional<QuickCount> count_quickly(PuzzleSolver& solver, CluesView clues,
                                        std::optional<std::uint64_t> limit) {
  const std::uint64_t most = limit.value_or(UINT64_MAX);
  std::uint64_t covers = 0;
  // With few covers to find, a whole search has no shortcut to offer.
  const std::optional<Finding> finding =
      search_quickly(solver, clues, [&](std::span<const RowId>) { return ++covers < most; },
                     {.budget = most <= most_quick_covers ? unlimited_work : most_quick_work});
  if (!finding) return std::nullopt;
  return QuickCount{std::min(covers, most), *finding};
}

Outcome count_question(const Context& context, const Question& question, Distinct distinct,
                       std::optional<std::uint64_t> limit, PuzzleSolver* solver) {
  if (solver != nullptr && distinct == Distinct::no) {
    if (const auto quick = count_quickly(*solver, question.clues, limit))
      return {big(quick->covers)};
  }
  Task task = task_for(context, question, distinct);
  task.limit = limit;
  return completed(count_covers(question.posed.matrix(), task, context.options()));
}

std::vector<Clues> pictures_in(std::string_view text, const Notation& notation,
                               bool with_solutions) {
  std::vector<Clues> pictures;
  const auto keep = [&](CluesView cells) { pictures.emplace_back(cells.begin(), cells.end()); };
  PuzzleSink sink{[&](CluesView cells, std::size_t) { keep(cells); },
                  [&](const PuzzleRecord& record, std::size_t) {
                    keep(notation.read_picture(record.puzzle.value_or("")));
                  }};
  if (with_solutions) sink.solution = keep;
  PuzzleReader reader(notation, std::move(sink));
  reader.feed(text);
  reader.finish();
  return pictures;
}

std::string_view PuzzleGrader::grade(CluesView clues) {
  const Narrowing& narrowing = solver_.narrow(clues);
  const std::size_t solutions = solver_.solutions(narrowing, 2).size();
  return solutions == 1 ? grade_name(grader_.grade(narrowing)) : verdict_names[solutions];
}

std::vector<std::string> highlighted_names(const Picture& picture) {
  const Artwork& artwork = *picture.artwork;
  return mapped(picture.highlighted,
                [&](CellId cell) { return cell_name(artwork.lattice(), artwork.cell(cell)); });
}

std::string describe_difference(const Problem& problem, const Picture& a, const Picture& b) {
  constexpr std::size_t most_differences_named = 12;
  if (!a.highlighted.empty())
    return "they differ at " + shortened_list(highlighted_names(a), most_differences_named);
  const auto only_in = [&](const Picture& own, const Picture& other) {
    auto labels = mapped(without(own.rows, other.rows), problem.row_label);
    return labels.empty() ? "nothing" : shortened_list(std::move(labels), most_differences_named);
  };
  return fmt::format("they differ: the first has {} where the second has {}", only_in(a, b),
                     only_in(b, a));
}

}  // namespace cover
