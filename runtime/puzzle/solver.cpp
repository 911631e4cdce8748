#include "runtime/puzzle/solver.hpp"

#include <algorithm>
#include <iterator>
#include <string>
#include <utility>

#include "runtime/base/random.hpp"
#include "runtime/base/vectors.hpp"
#include "runtime/search/cover_check.hpp"

namespace cover {
namespace {

// After so many covers that are drawn like earlier ones, there may be no end of them.
constexpr std::size_t most_repeated_drawings = 200;

// The rows that draw anything, grouped by what they draw.
std::vector<std::vector<RowId>> rows_by_look(const Problem& problem) {
  using Appearance = std::pair<std::vector<std::uint32_t>, std::vector<std::string>>;
  std::map<Appearance, std::vector<RowId>> groups;
  for (std::size_t number = 0; number < problem.matrix.row_count(); ++number) {
    Appearance look;
    for (const Figure figure : problem.artwork.figures(row_id(number))) {
      look.first.insert(look.first.end(),
                        {static_cast<std::uint32_t>(figure.kind), index(figure.symbol),
                         static_cast<std::uint32_t>(figure.cells.size())});
      for (const CellId cell : figure.cells) look.first.push_back(index(cell));
    }
    if (problem.row_text) look.second = problem.row_text(row_id(number));
    if (look != Appearance()) groups[std::move(look)].push_back(row_id(number));
  }
  return mapped(groups, [](auto& group) { return std::move(group.second); });
}

// What is left beside a cover falls into parts, as in Lawler's method: the covers that lack its
// first look, those that have it and lack the second, and so on, and last those that have them all
// and more. Their demands point into `looks` and `others`.
void add_parts_beside(std::span<const RowId> cover, Narrowing part,
                      const std::vector<std::vector<RowId>>& looks, std::vector<RowId>& others,
                      std::vector<Narrowing>& parts) {
  for (const std::vector<RowId>& rows : looks) {
    if (std::ranges::none_of(rows,
                             [&](RowId row) { return std::ranges::binary_search(cover, row); })) {
      others.insert(others.end(), rows.begin(), rows.end());
      continue;
    }
    std::ranges::copy(rows, std::back_inserter(parts.emplace_back(part).query.removed));
    if (rows.size() == 1) {
      part.query.forced.push_back(rows.front());
    } else {
      part.demands.push_back({rows});
    }
  }
  sort_unique(others);
  part.demands.push_back({others});
  parts.push_back(std::move(part));
}

}  // namespace

const Finder& PuzzleTables::finder() const {
  const std::scoped_lock lock(mutex_);
  if (!finder_) finder_.emplace(problem.matrix, options, problem.constraints.get());
  return *finder_;
}

PuzzleSolver::PuzzleSolver(const PuzzleTables& tables)
    : tables_(&tables), search_(tables.finder().new_search()), verifier_(tables.problem.matrix) {}

const Narrowing& PuzzleSolver::narrow(CluesView clues) {
  tables_->clues.narrow(clues, narrowing_);
  return narrowing_;
}

Finding PuzzleSolver::find(const Narrowing& narrowing, const CoverVisitor& visit,
                           const FindOptions& options) {
  const CoverFilter& accepts = tables_->problem.accepts;
  if (!accepts) return find_unfiltered(narrowing, visit, options);
  Work filtering = 0;
  const auto filter = [&](std::span<const RowId> cover) {
    filtering += work_of_require(cover);
    return !accepts(cover) || visit(cover);
  };
  Finding finding = find_unfiltered(narrowing, filter, options);
  finding.work += filtering;
  return finding;
}

Finding PuzzleSolver::find_unfiltered(const Narrowing& narrowing, const CoverVisitor& visit,
                                      const FindOptions& options) {
  const CoverVisitor check = [this, &visit](std::span<const RowId> cover) {
    insist_on_cover(verifier_, cover);
    return visit(cover);
  };
  if (narrowing.demands.empty()) return search_->find(narrowing.query, check, options);

  if (std::ranges::any_of(narrowing.demands, [](const Demand& d) { return d.rows.empty(); })) {
    return {};
  }
  const PosedPuzzle posed(tables_->problem.matrix, narrowing);
  SearchOptions any_engine = tables_->options;
  any_engine.engine = EngineKind::automatic;  // the named one may not take the extra items
  const Finder finder(posed.matrix(), any_engine, tables_->problem.constraints.get());
  return finder.new_search()->find(posed.query(), check, options);
}

std::span<const Cover> PuzzleSolver::solutions(const Narrowing& narrowing, std::size_t most,
                                               const FindOptions& options) {
  found_ = 0;
  pictures_.clear();
  struct {
    std::size_t most;
    std::size_t repeats = 0;
  } tally{most};
  last_ = find(
      narrowing,
      [this, &tally](std::span<const RowId> cover) {
        if (!keep_if_new(cover)) ++tally.repeats;
        return found_ < tally.most && tally.repeats < most_repeated_drawings;
      },
      options);
  if (found_ < most && last_.ending == Ending::satisfied) search_by_looks(narrowing, most, options);
  return last_solutions();
}

void PuzzleSolver::keep(std::span<const RowId> cover) {
  if (found_ == covers_.size()) covers_.emplace_back();
  covers_[found_++].assign(cover.begin(), cover.end());
}

bool PuzzleSolver::keep_if_new(std::span<const RowId> cover) {
  const auto add_picture = [this](std::span<const RowId> rows) {
    Picture picture = picture_of(tables_->problem, rows);
    std::uint64_t hash = 0;
    for (const SymbolId symbol : picture.symbols) hash = scramble(hash) + index(symbol);
    const auto [first, last] = pictures_.equal_range(hash);
    if (std::any_of(first, last, [&](auto& known) { return drawn_alike(known.second, picture); })) {
      return false;
    }
    pictures_.emplace(hash, std::move(picture));
    return true;
  };
  // Most puzzles have one cover, whose picture need never be made.
  if (found_ > 0 && tables_->problem.artwork.has_shows()) {
    if (pictures_.empty()) add_picture(covers_.front());
    if (!add_picture(cover)) return false;
  }
  keep(cover);
  return true;
}

// Takes one cover for each set of looks, so that rows which draw nothing, or the same as others,
// cannot multiply the work.
void PuzzleSolver::search_by_looks(const Narrowing& narrowing, std::size_t most,
                                   const FindOptions& options) {
  const std::vector<std::vector<RowId>> looks = rows_by_look(tables_->problem);
  std::vector<std::vector<RowId>> other_rows;  // that demands point to
  std::vector<Narrowing> parts{narrowing};
  while (!parts.empty() && found_ < most) {
    Narrowing part = std::move(parts.back());
    parts.pop_back();
    Cover cover;
    const auto take = [&](std::span<const RowId> rows) {
      cover.assign(rows.begin(), rows.end());
      return false;
    };
    const Finding finding = find(part, take, options);
    last_.nodes += finding.nodes;
    last_.work += finding.work;
    if (finding.ending == Ending::exhausted) continue;
    if (finding.ending == Ending::out_of_budget || last_.work > options.budget) {
      last_.ending = Ending::out_of_budget;
      return;
    }
    keep_if_new(cover);

    add_parts_beside(cover, std::move(part), looks, other_rows.emplace_back(), parts);
  }
  last_.ending = found_ < most ? Ending::exhausted : Ending::satisfied;
}

// Here a look is one symbol on one cell.
std::optional<Cover> PuzzleSolver::find_other_picture(CluesView puzzle,
                                                      std::span<const RowId> known,
                                                      const CoverFilter& differs) {
  std::vector<std::vector<RowId>> looks;
  for (const Clue clue : tables_->clues.possible_clues()) {
    const std::span<const RowId> painters = tables_->clues.painters(clue);
    looks.emplace_back(painters.begin(), painters.end());
  }
  std::vector<RowId> others;
  std::vector<Narrowing> parts;
  add_parts_beside(known, narrow(puzzle), looks, others, parts);
  std::optional<Cover> other;
  for (; !parts.empty() && !other; parts.pop_back()) {
    find(parts.back(), [&](std::span<const RowId> rows) {
      if (differs(rows)) other.emplace(rows.begin(), rows.end());
      return !other;
    });
  }
  return other;
}

}  // namespace cover
