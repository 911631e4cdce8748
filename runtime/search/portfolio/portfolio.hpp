// Ways to search that take turns with a backtracking walk. None is safe alone: a walk may sink into
// a barren subtree, restarts prove little, clause learning is slow to count, and a counter needs
// states that merge. Each of these runners has the whole query, and the first to finish ends it.
//
// A runner pays for its turns in work, at a price, and is next when the walk has done more than it
// has paid. One that can foretell its end may also claim a turn by being ahead. All of this goes by
// counts of work, so the outcome repeats.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string_view>
#include <vector>

#include "cover/matrix.hpp"
#include "cover/options.hpp"
#include "runtime/engines/engine.hpp"
#include "runtime/search/tuning.hpp"

namespace cover {

// How far the walk has come.
struct Standing {
  Work work = 0;
  std::uint64_t covers = 0;
  double expected = 0;             // all its work, by samples; 0 if unknown
  std::optional<Cost> cost_limit;  // no dearer cover is wanted
};

class Runner {
 public:
  virtual ~Runner() = default;

  // Takes a turn of the length that suits it, but not much over `most`. It shows covers to `visit`,
  // repeats allowed, and pauses if that returns false. `finished` says that every cover within the
  // cost limit has been shown, by this runner or another. Throws Stopped.
  virtual Stride advance(Work most, const Standing& walk, const CoverVisitor& visit) = 0;

  virtual bool has_given_up() const { return false; }
  // Whether it expects to finish before the walk. Throws Stopped.
  virtual bool is_ahead(const Standing& /*walk*/) { return false; }
  // Multiplies the price of its last turn.
  virtual double handicap() const { return 1; }
};

// On which a runner takes part.
struct Terms {
  enum class Until {
    first_cover,  // it can only show that there is none
    plenty,       // of covers
    the_end,      // the covers that it shows, if any, may be repeats
  };

  std::string_view name;  // for statistics
  EngineKind engine = EngineKind::automatic;
  Until until = Until::plenty;
  double wait = 0;    // the walk's work before its first turn
  double fading = 0;  // its price grows by 1 for each time that it spends this
  double price = 1;   // multiplies that
  // It goes before all others, and is paid against their work as well as the walk's.
  bool leads = false;
  bool keeps_to_cost_limit = false;
};

class Portfolio {
 public:
  struct Entrant {
    Terms terms;
    std::unique_ptr<Runner> runner;  // null once it has retired
    double paid = 0;
    Work work = 0;
    std::uint64_t nodes = 0;
  };

  explicit Portfolio(const Tuning& tuning) : tuning_(&tuning) {}

  // For another query.
  void clear();
  void enter(const Terms& terms, std::unique_ptr<Runner> runner);
  std::span<const Entrant> entrants() const { return entrants_; }

  // The place of the runner whose turn it is; nothing if it is the walk's.
  std::optional<std::size_t> next(const Standing& walk);
  // As Runner::advance, but `visit` sees only covers that are new, with their rows ascending.
  Stride advance(std::size_t place, Work most, const Standing& walk, const CoverVisitor& visit);

  // These take a cover with its rows ascending. The first is for the covers of the walk, if they
  // are shown; the second, which many threads may call at once, tells those that a runner has
  // shown.
  void remember(std::span<const RowId> cover);
  bool is_repeat(std::span<const RowId> cover) const { return index_.contains(cover); }
  // Remembers a cover that the walk has yet to meet. False if it is a repeat.
  bool admit(std::span<const RowId> cover);

  const std::vector<Cover>& covers() const { return covers_; }
  bool has_plenty() const;

 private:
  struct RowsBefore {
    bool operator()(std::span<const RowId> a, std::span<const RowId> b) const {
      return std::ranges::lexicographical_compare(a, b);
    }
  };

  bool is_outlived(const Terms& terms, const Standing& walk) const;
  std::optional<std::size_t> due_leader(const Standing& walk) const;
  void update_index();

  const Tuning* tuning_;
  std::vector<Entrant> entrants_;
  std::vector<Cover> covers_;
  std::size_t rows_ = 0;  // of those covers
  // Of the first of `covers_`. An easy query never needs it.
  std::set<std::span<const RowId>, RowsBefore> index_;
};

}  // namespace cover
