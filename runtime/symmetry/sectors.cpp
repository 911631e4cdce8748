#include "runtime/symmetry/sectors.hpp"

#include <algorithm>
#include <deque>
#include <map>
#include <optional>
#include <span>
#include <tuple>
#include <utility>

#include "runtime/base/big_number.hpp"
#include "runtime/base/vectors.hpp"
#include "runtime/model/queries.hpp"
#include "runtime/propagate/candidates.hpp"

namespace cover {
namespace {

using Subgroup = std::vector<std::uint32_t>;

// Ascending.
std::vector<RowId> orbit_of(RowId row, const Symmetries& group, const Subgroup& subgroup) {
  std::vector<RowId> orbit{row};
  for (const std::uint32_t member : subgroup) orbit.push_back(group[member][index(row)]);
  sort_unique(orbit);
  return orbit;
}

// The members that map `rows`, ascending, onto themselves; nothing if one maps them to a lesser
// set, which then stands for both.
std::optional<Subgroup> stabiliser_if_least(const Cover& rows, const Symmetries& group,
                                            const Subgroup& subgroup) {
  Subgroup stabiliser;
  Cover image;
  for (const std::uint32_t member : subgroup) {
    apply_symmetry(group[member], rows, image);
    if (image < rows) return std::nullopt;
    if (image == rows) stabiliser.push_back(member);
  }
  return stabiliser;
}

Sector narrowed_sector(const Sector& parent, const Query& query, const Subgroup& stabiliser) {
  const std::size_t images = (parent.symmetries.size() + 1) / (stabiliser.size() + 1);
  return {intersection(parent.query, query), parent.weight * big(images), stabiliser};
}

struct FixedItem {
  std::vector<RowId> rows;
  std::size_t orbits = 0;

  double saving() const { return static_cast<double>(rows.size()) / static_cast<double>(orbits); }
};

std::vector<FixedItem> fixed_items(const Candidates& state, const Symmetries& group) {
  std::vector<FixedItem> found;
  for (std::size_t number = 0; number < state.matrix().item_count(); ++number) {
    if (!state.bounds(item_id(number)).exactly_once()) continue;
    FixedItem item{.rows = state.open_rows(item_id(number))};
    const bool is_fixed = std::ranges::all_of(item.rows, [&](RowId row) {
      bool is_least = true;
      for (const RowPermutation& map : group) {
        if (!std::ranges::binary_search(item.rows, map[index(row)])) return false;
        is_least &= row <= map[index(row)];
      }
      item.orbits += is_least ? 1 : 0;
      return true;
    });
    if (is_fixed) found.push_back(std::move(item));
  }
  return found;
}

// Whether the rows of an item lie in one place, as those of a cell do, and unlike those of a piece:
// some other item has many of them.
bool lie_together(const Matrix& matrix, std::span<const RowId> rows) {
  std::vector<std::size_t> uses(matrix.item_count());
  for (const RowId row : rows) {
    for (const Entry& entry : matrix.entries(row)) ++uses[index(entry.item)];
  }
  return std::ranges::count_if(uses, [&](std::size_t used) { return 3 * used > rows.size(); }) > 1;
}

class OrbitSplitter {
 public:
  OrbitSplitter(const Matrix& matrix, const Symmetries& group, Work allowance, const Stop& stop)
      : matrix_(matrix),
        group_(group),
        stop_(stop),
        // Each trial copies and updates the rows' states, and its sector costs an engine as much.
        trials_left_(std::min<Work>(4000, allowance / (2000 + 2 * matrix.entry_count()))) {}

  // Each of the sectors is split before any of their parts, which are smaller.
  std::vector<Sector> split_all(const std::vector<Sector>& sectors) && {
    for (const Sector& sector : sectors) add(sector, most_depth);
    for (; !waiting_.empty(); waiting_.pop_front()) {
      split(std::move(waiting_.front().first), waiting_.front().second);
    }
    return std::move(sectors_);
  }

 private:
  static constexpr int most_depth = 2;

  // The rows of an orbit that a cover has.
  struct Meeting {
    Cover rows;
    Subgroup stabiliser;
  };

  void add(Sector sector, int depth) {
    if (depth > 0 && !sector.symmetries.empty() && trials_left_ > 0) {
      waiting_.emplace_back(std::move(sector), depth);
    } else {
      sectors_.push_back(std::move(sector));
    }
  }

  // Goes through the orbits of one needed item's rows, until the item has none left.
  void split(Sector rest, int depth) {
    Candidates state(matrix_, rest.query);
    state.force_rounds();
    const std::optional<ItemId> item = scarcest_item(state);
    while (item && !state.failed()) {
      const auto orbit = orbit_of(state.open_rows(*item).front(), group_, rest.symmetries);
      std::vector<Meeting> meetings;
      // Of a subset of the orbit and its images, the least has the orbit's first row.
      if (!gather_meetings(rest, state, {orbit.front()}, std::span(orbit).subspan(1), meetings)) {
        break;
      }
      for (const auto& [rows, stabiliser] : meetings) {
        // Where several rows of one orbit are forced, the sector is too small for more care.
        add(narrowed_sector(rest, {.forced = rows, .removed = without(orbit, rows)}, stabiliser),
            rows.size() == 1 ? depth - 1 : 0);
      }
      rest.query = intersection(std::move(rest.query), {.removed = orbit});
      state.apply({.removed = orbit});
    }
    if (!state.failed()) sectors_.push_back(std::move(rest));
  }

  // Ties go to the item whose rows have the most rivals: forcing those prunes the most.
  static std::optional<ItemId> scarcest_item(const Candidates& state) {
    std::vector<std::int64_t> rivals(state.matrix().item_count());
    for (const RowId row : state.open_rows()) {
      const auto entries = state.matrix().entries(row);
      std::int64_t sum = 0;
      for (const Entry& entry : entries) sum += state.open_count(entry.item);
      for (const Entry& entry : entries) rivals[index(entry.item)] += sum;
    }
    const auto rank = [&](ItemId item) {
      return std::tuple(state.open_count(item), -rivals[index(item)]);
    };
    std::optional<ItemId> best;
    for (std::size_t number = 0; number < rivals.size(); ++number) {
      const ItemId item = item_id(number);
      if (state.bounds(item).least > 0 && (!best || rank(item) < rank(*best))) best = item;
    }
    return best;
  }

  // Adds `chosen`, and each way to extend it by some of `later`, as far as the rows agree and stand
  // for their images. The last of `chosen` has yet to be forced. False if there are too many.
  bool gather_meetings(const Sector& sector, const Candidates& state, const Cover& chosen,
                       std::span<const RowId> later, std::vector<Meeting>& meetings) {
    // If a set is not the least of its images, neither is any that goes on from it.
    std::optional<Subgroup> stabiliser = stabiliser_if_least(chosen, group_, sector.symmetries);
    if (!stabiliser) return true;
    stop_.throw_if_requested();
    if (trials_left_ == 0) return false;
    --trials_left_;
    Candidates next = state;
    next.apply({.forced = {chosen.back()}});
    if (next.failed()) return true;
    meetings.push_back({chosen, std::move(*stabiliser)});
    for (std::size_t i = 0; i < later.size(); ++i) {
      if (!next.is_open(later[i])) continue;
      Cover longer = chosen;
      longer.push_back(later[i]);
      if (!gather_meetings(sector, next, longer, later.subspan(i + 1), meetings)) return false;
    }
    return true;
  }

  const Matrix& matrix_;
  const Symmetries& group_;
  const Stop& stop_;
  Work trials_left_;
  std::deque<std::pair<Sector, int>> waiting_;  // each with how often it may still be split
  std::vector<Sector> sectors_;
};

}  // namespace

Sector whole_sector(const Query& query, const Symmetries& group) {
  return {.query = normalised(query), .symmetries = numbers_below(group.size())};
}

std::vector<Sector> pin_fixed_item(const Matrix& matrix, const Symmetries& group,
                                   const Sector& whole, SectorUse use) {
  const Candidates state(matrix, whole.query);
  if (group.empty() || state.failed()) return {};
  std::vector<FixedItem> items = fixed_items(state, group);
  if (items.empty()) return {};

  // Of those that save nearly the most, the one with the fewest rows left: engines reach it first.
  const double most = std::ranges::max(items, {}, &FixedItem::saving).saving();
  if (most <= static_cast<double>(group.size() + 1) / 2) return {};
  std::erase_if(items, [&](const FixedItem& item) { return item.saving() < 0.8 * most; });
  const std::vector<RowId> rows = std::ranges::min(items, {}, &FixedItem::orbits).rows;

  std::map<Subgroup, std::vector<RowId>> by_stabiliser;
  for (const RowId row : rows) {
    if (const auto stabiliser = stabiliser_if_least({row}, group, whole.symmetries)) {
      by_stabiliser[*stabiliser].push_back(row);
    }
  }
  // Each sector would go through the same states again, up to that place and soon after it.
  if (use == SectorUse::merged_states && by_stabiliser.size() > 1 && lie_together(matrix, rows)) {
    return {};
  }
  return mapped(by_stabiliser, [&](const auto& alike) {
    return narrowed_sector(whole, {.removed = without(rows, alike.second)}, alike.first);
  });
}

std::vector<Sector> split_by_orbits(const Matrix& matrix, const Symmetries& group,
                                    const std::vector<Sector>& sectors, Work allowance,
                                    const Stop& stop) {
  return OrbitSplitter(matrix, group, allowance, stop).split_all(sectors);
}

double split_saving(const std::vector<Sector>& sectors) {
  if (sectors.size() != 1 || sectors.front().symmetries.empty()) return 1;
  return 0.75 * static_cast<double>(sectors.front().symmetries.size() + 1);
}

Query shared_query(const std::vector<Sector>& sectors) {
  Query shared = sectors.empty() ? Query{} : sectors.front().query;
  for (const Sector& sector : sectors) {
    for (const auto list : {&Query::forced, &Query::removed}) {
      std::erase_if(shared.*list, [&](RowId row) {
        return !std::ranges::binary_search(sector.query.*list, row);
      });
    }
  }
  return shared;
}

}  // namespace cover
