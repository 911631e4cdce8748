// Up to three searches fill one shortlist, and the first to end proves it: the listing, which is
// quick from cover to cover; the linear relaxation, whose bound is far better; and a diagram that
// lacks part of a `require`, read in order of cost. An exact diagram needs no shortlist.
#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include "runtime/base/big_number.hpp"
#include "runtime/diagram/cheapest_first.hpp"
#include "runtime/diagram/numbering.hpp"
#include "runtime/relaxation/relaxed_search.hpp"
#include "runtime/survey/diagram_race.hpp"
#include "runtime/survey/shortlist.hpp"
#include "runtime/survey/survey.hpp"

namespace cover {
namespace {

class CheapestCovers {
 public:
  CheapestCovers(const Matrix& matrix, const Task& task, const SearchOptions& options,
                 std::optional<std::uint64_t> length)
      : matrix_(matrix),
        task_(task),
        options_(options),
        length_(length),
        race_(matrix, task, options, diagram::Yield::diagram),
        shortlist_(length, race_.listing_memory()),
        incumbent_([this](std::span<const RowId> rows) { return record(rows); }) {
    const CoverSink sink{.take = [&](auto rows, auto) { return take_listed(rows); },
                         .cost_limit = [&] { return shortlist_.limit(); }};
    winner_ = race_.run(sink, [&](Work work) { return read_diagram(work) || relax(work); });
    outcome_ = race_.outcome(winner_ == DiagramRace::Winner::rival && !is_relaxation_done());
    if (is_relaxation_done()) {
      outcome_.statistics.engine = "linear relaxation";
      outcome_.statistics.nodes = relaxed_->nodes();
    }
    const bool is_answered =
        winner_ == DiagramRace::Winner::rival ||
        (winner_ == DiagramRace::Winner::listing && !(length && shortlist_.is_overfull()));
    if (!is_answered && outcome_.stopped == StopReason::none) outcome_.stopped = StopReason::memory;
    if (!is_answered && relaxed_) {
      outcome_.floor = relaxed_->floor();
      const Shortlist::Entries& found = shortlist_.entries();
      if (!found.empty()) outcome_.floor = std::min(found.begin()->first, relaxed_->floor());
    }
  }

  CostCounts count() && {
    if (ties_ && ties_->size() > 0) {
      outcome_.covers = ties_->size();
      return {outcome_, {{matrix_.cost(ties_->cover(0)), ties_->size()}}};
    }
    outcome_.covers = big(shortlist_.is_overfull() ? listed_ties_ : shortlist_.entries().size());
    if (!shortlist_.limit()) return {outcome_};
    return {outcome_, {{*shortlist_.limit(), outcome_.covers}}};
  }

  Outcome list(const CoverSink& sink) && {
    if (!length_ && winner_ == DiagramRace::Winner::listing && shortlist_.is_overfull()) {
      return relist(sink);
    }
    mpz_class tie = 0;
    auto entry = shortlist_.entries().begin();
    std::uint64_t left = length_.value_or(UINT64_MAX);
    const auto next = [&]() -> std::optional<Cover> {
      if (left-- == 0) return std::nullopt;
      if (ties_) return tie < ties_->size() ? std::optional(ties_->cover(tie++)) : std::nullopt;
      if (ranked_ && race_.is_exact()) return next_ranked();
      return entry == shortlist_.entries().end() ? std::nullopt : std::optional(entry++->second);
    };
    // A stopped run has only a little time left, for the cheapest so far.
    if (outcome_.stopped != StopReason::none) left = std::min<std::uint64_t>(left, 1000);
    const bool is_proved = outcome_.stopped == StopReason::none;
    std::optional<Cost> least;
    const auto noted = [&] {
      std::optional<Cover> cover = next();
      if (cover && !least) least = matrix_.cost(*cover);
      return cover;
    };
    hand_over(matrix_, noted, sink, is_proved ? *options_.stop : never_stop, outcome_);
    if (is_proved && outcome_.stopped != StopReason::none) outcome_.floor = least;
    return outcome_;
  }

 private:
  bool take_listed(std::span<const RowId> rows) {
    const Cost cost = matrix_.cost(rows);
    shortlist_.offer(rows, cost);
    if (cost == shortlist_.limit()) {
      listed_ties_ = std::exchange(cost_of_listed_ties_, cost) == cost ? listed_ties_ + 1 : 1;
    }
    return !length_ || !shortlist_.is_overfull();
  }

  // Always false: a search that is refused a cover goes on to the others of the same cost.
  bool record(std::span<const RowId> rows) {
    if (!task_.accepts || task_.accepts(rows)) shortlist_.offer(rows, matrix_.cost(rows));
    if (shortlist_.limit()) incumbent_.lower_limit(*shortlist_.limit());
    return false;
  }

  std::optional<Cover> next_ranked() {
    if (ranked_->bytes() > race_.diagram_memory()) throw Stopped(StopReason::memory);
    return ranked_->next();
  }

  bool read_diagram(Work budget) {
    if (race_.is_built()) {
      diagram::Diagram diagram = race_.take_diagram();
      if (race_.is_exact() && !length_) {
        diagram.keep_cheapest();
        ties_ = diagram::Numbering::of(std::move(diagram), race_.diagram_memory());
      } else if (diagram::CheapestFirst::bytes_for(diagram) < race_.diagram_memory()) {
        ranked_.emplace(std::move(diagram));
      }
    }
    if (ties_ || (ranked_ && race_.is_exact())) return true;
    for (Work work = 0; ranked_ && work < budget && !options_.stop->requested();) {
      if (ranked_->bytes() > race_.diagram_memory()) return false;
      const std::optional<Cover> cover = ranked_->next();
      const std::optional<Cost> limit = shortlist_.limit();
      if (!cover || (limit && matrix_.cost(*cover) > *limit)) {
        ranked_.reset();
        return !shortlist_.is_overfull();
      }
      record(*cover);
      work += DiagramRace::work_of_filter(*cover);
    }
    return false;
  }

  bool relax(Work budget) {
    // Loading the solver and stating the program would outlast a short listing.
    const Work outlay = 5'000'000 + 200 * matrix_.entry_count();
    relaxed_share_ += budget;
    if (relaxed_share_ < outlay || shortlist_.is_overfull()) return false;
    if (!relaxed_) {
      if (task_.distinct || options_.engine != EngineKind::automatic || !has_linear_solver()) {
        return false;
      }
      relaxed_.emplace(program_of(matrix_, task_.constraints.get(), task_.query), incumbent_,
                       no_symmetries_, options_.seed);
    }
    if (shortlist_.limit()) incumbent_.lower_limit(*shortlist_.limit());
    relaxed_->run(2 * relaxed_share_, *options_.stop);
    return is_relaxation_done();
  }

  bool is_relaxation_done() const {
    return relaxed_ && relaxed_->finished() && !shortlist_.is_overfull();
  }

  // The ties were too many to keep, but now their cost is known.
  Outcome relist(CoverSink sink) const {
    sink.cost_limit = [&] { return shortlist_.limit(); };
    // Some runners ignore the limit.
    std::uint64_t covers = 0;
    sink.take = [&, take = sink.take](std::span<const RowId> rows, std::string_view text) {
      if (matrix_.cost(rows) != shortlist_.limit()) return true;
      ++covers;
      return take(rows, text);
    };
    Outcome outcome = list_covers(matrix_, task_, options_, sink);
    outcome.covers = big(covers);
    if (outcome.stopped != StopReason::none) outcome.floor = shortlist_.limit();
    return outcome;
  }

  const Matrix& matrix_;
  const Task& task_;
  const SearchOptions& options_;
  std::optional<std::uint64_t> length_;
  DiagramRace race_;
  DiagramRace::Winner winner_{};
  Outcome outcome_;

  Shortlist shortlist_;
  std::optional<Cost> cost_of_listed_ties_;
  std::uint64_t listed_ties_ = 0;

  std::optional<diagram::Numbering> ties_;
  std::optional<diagram::CheapestFirst> ranked_;

  Incumbent incumbent_;
  Symmetries no_symmetries_;  // they would hide the images of a cover
  std::optional<RelaxedSearch> relaxed_;
  Work relaxed_share_ = 0;
};

}  // namespace

CostCounts count_cheapest(const Matrix& matrix, const Task& task, const SearchOptions& options) {
  if (!matrix.has_costs()) return count_by_cost(matrix, task, options);
  return CheapestCovers(matrix, task, options, std::nullopt).count();
}

Outcome list_cheapest(const Matrix& matrix, const Task& task, const SearchOptions& options,
                      const CoverSink& sink) {
  if (!matrix.has_costs()) return list_covers(matrix, task, options, sink);
  return CheapestCovers(matrix, task, options, task.limit).list(sink);
}

}  // namespace cover
