#include "runtime/symmetry/sectors.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <numeric>
#include <optional>
#include <span>
#include <tuple>
#include <utility>

#include "runtime/base/sort_unique.hpp"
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
  const std::uint64_t images = (parent.symmetries.size() + 1) / (stabiliser.size() + 1);
  return {intersection(parent.query, query), parent.weight * images, stabiliser};
}

std::vector<RowId> without(std::span<const RowId> rows, std::span<const RowId> kept) {
  std::vector<RowId> rest;
  std::ranges::set_difference(rows, kept, std::back_inserter(rest));
  return rest;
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

class OrbitSplitter {
 public:
  OrbitSplitter(const Matrix& matrix, const Symmetries& group, const Stop& stop)
      : group_(group),
        stop_(stop),
        // Each trial copies and updates the open rows.
        trials_left_(std::min<std::size_t>(500, 50'000'000 / (matrix.entry_count() + 1))) {}

  // Goes through the orbits of one needed item's rows, until the item has none left.
  void split(Sector rest, Candidates state, int depth) {
    const bool worthwhile = depth > 0 && !rest.symmetries.empty();
    const std::optional<ItemId> item = worthwhile ? scarcest_item(state) : std::nullopt;
    while (item && !state.failed()) {
      const auto orbit = orbit_of(state.open_rows(*item).front(), group_, rest.symmetries);
      std::vector<Meeting> meetings;
      // Of a subset of the orbit and its images, the least has the orbit's first row.
      if (!gather_meetings(rest, state, {orbit.front()}, std::span(orbit).subspan(1), meetings)) {
        break;
      }
      for (const Meeting& meeting : meetings) split_off(rest, state, orbit, meeting, depth);
      rest.query = intersection(std::move(rest.query), {.removed = orbit});
      state.apply({.removed = orbit});
    }
    if (!state.failed()) sectors_.push_back(std::move(rest));
  }

  std::vector<Sector> take() { return std::move(sectors_); }

 private:
  // The rows of an orbit that a cover has.
  struct Meeting {
    Cover rows;
    Subgroup stabiliser;
  };

  // Ties go to the item whose rows have the most rivals: forcing those prunes the most.
  static std::optional<ItemId> scarcest_item(const Candidates& state) {
    std::vector<std::int64_t> rivals(state.matrix().item_count());
    for (std::size_t number = 0; number < state.matrix().row_count(); ++number) {
      if (!state.is_open(row_id(number))) continue;
      const auto entries = state.matrix().entries(row_id(number));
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
    next.choose(chosen.back());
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

  void split_off(const Sector& parent, const Candidates& state, std::span<const RowId> orbit,
                 const Meeting& meeting, int depth) {
    const Query query{.forced = meeting.rows, .removed = without(orbit, meeting.rows)};
    Candidates next = state;
    next.apply(query);
    // Where several rows of one orbit are forced, the sector is too small to be worth more care.
    split(narrowed_sector(parent, query, meeting.stabiliser), std::move(next),
          meeting.rows.size() == 1 ? depth - 1 : 0);
  }

  const Symmetries& group_;
  const Stop& stop_;
  std::size_t trials_left_;
  std::vector<Sector> sectors_;
};

}  // namespace

Sector whole_sector(const Query& query, const Symmetries& group) {
  Sector whole{.query = normalised(query), .symmetries = Subgroup(group.size())};
  std::iota(whole.symmetries.begin(), whole.symmetries.end(), 0);
  return whole;
}

std::vector<Sector> pin_fixed_item(const Matrix& matrix, const Symmetries& group,
                                   const Sector& whole) {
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
  std::vector<Sector> sectors;
  sectors.reserve(by_stabiliser.size());
  for (const auto& [stabiliser, kept] : by_stabiliser) {
    sectors.push_back(narrowed_sector(whole, {.removed = without(rows, kept)}, stabiliser));
  }
  return sectors;
}

std::vector<Sector> split_by_orbits(const Matrix& matrix, const Symmetries& group,
                                    const std::vector<Sector>& sectors, const Stop& stop) {
  constexpr int most_depth = 2;
  OrbitSplitter splitter(matrix, group, stop);
  for (const Sector& sector : sectors) {
    splitter.split(sector, Candidates(matrix, sector.query), most_depth);
  }
  return splitter.take();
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
