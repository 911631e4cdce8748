#include "runtime/symmetry/board_symmetry.hpp"

#include <algorithm>
#include <compare>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "runtime/base/random.hpp"
#include "runtime/base/vectors.hpp"
#include "runtime/model/queries.hpp"
#include "runtime/picture/lattice.hpp"
#include "runtime/symmetry/matrix_graph.hpp"
#include "runtime/symmetry/painted_clues.hpp"

namespace cover {
namespace {

// What a row draws, as hashes that do not depend on the order in which the model drew it.
struct Look {
  std::uint64_t cells = 0;  // every cell that it paints, in whatever way; 0 for none
  std::uint64_t paint = 0;  // its symbols, outlines, shades and the segments of its strokes

  friend auto operator<=>(const Look&, const Look&) = default;
};

class Looker {
 public:
  // It sees the cell i at `map[i]`.
  Looker(const Artwork& artwork, BoardMap map) : artwork_(artwork), map_(std::move(map)) {}

  Look look_of(RowId row) {
    for (const Figure figure : artwork_.figures(row)) {
      if (figure.kind == FigureKind::note) continue;
      for (const CellId cell : figure.cells) cells_.push_back(map_[index(cell)]);
      if (figure.kind == FigureKind::piece) {
        for (const CellId cell : figure.cells) {
          paint_.push_back(mix(map_[index(cell)], index(figure.symbol)));
        }
      } else if (figure.kind == FigureKind::stroke && figure.cells.size() > 2) {
        for (std::size_t i = 0; i + 1 < figure.cells.size(); ++i) {
          decorate(figure.kind, figure.cells.subspan(i, 2));
        }
      } else {
        decorate(figure.kind, figure.cells);
      }
    }
    return {take_hash(cells_), take_hash(paint_)};
  }

 private:
  // Of the members as a set, which is left empty.
  static std::uint64_t take_hash(std::vector<std::uint64_t>& members) {
    sort_unique(members);
    std::uint64_t hash = 0;
    for (const std::uint64_t member : members) hash = mix(hash, member);
    members.clear();
    return hash;
  }

  void decorate(FigureKind kind, std::span<const CellId> cells) {
    for (const CellId cell : cells) decorated_.push_back(map_[index(cell)]);
    paint_.push_back(mix(take_hash(decorated_), static_cast<std::uint64_t>(kind)));
  }

  const Artwork& artwork_;
  BoardMap map_;
  std::vector<std::uint64_t> cells_;
  std::vector<std::uint64_t> paint_;
  std::vector<std::uint64_t> decorated_;
};

// Finds a row by what it draws.
class RowsByLook {
 public:
  RowsByLook(const Problem& problem, std::span<const RowId> rows, const Stop& stop) {
    Looker looker(problem.artwork, numbers_below(problem.artwork.cells().size()));
    looks_.reserve(rows.size());
    for (const RowId row : rows) {
      stop.throw_if_requested();
      looks_.emplace_back(looker.look_of(row), row);
      if (looks_.back().first.cells == 0) {
        throw SymmetryError(fmt::format(
            "`distinct` goes by the picture, but row `{}` paints nothing", problem.row_label(row)));
      }
    }
    std::sort(looks_.begin(), looks_.end());
    refuse_twins(problem);
  }

  // The row with this look, or else the only one with its cells.
  std::optional<RowId> find(const Look& look) const {
    const auto first = std::ranges::lower_bound(looks_, look.cells, {}, cells_of);
    const auto last = std::ranges::upper_bound(first, looks_.end(), look.cells, {}, cells_of);
    if (last - first == 1) return first->second;
    const auto same = std::ranges::lower_bound(first, last, look, {}, &Listing::first);
    if (same != last && same->first == look) return same->second;
    return std::nullopt;
  }

 private:
  using Listing = std::pair<Look, RowId>;

  static std::uint64_t cells_of(const Listing& listing) { return listing.first.cells; }

  // Names the first row that has a twin.
  void refuse_twins(const Problem& problem) const {
    std::optional<std::pair<RowId, RowId>> twins;
    for (std::size_t i = 1; i < looks_.size(); ++i) {
      const std::pair rows(looks_[i - 1].second, looks_[i].second);
      if (looks_[i - 1].first == looks_[i].first) twins = std::min(twins.value_or(rows), rows);
    }
    if (!twins) return;
    throw SymmetryError(
        fmt::format("`distinct` goes by the picture, but rows `{}` and `{}` paint alike",
                    problem.row_label(twins->first), problem.row_label(twins->second)));
  }

  std::vector<Listing> looks_;
};

// The rows outside `rows` stay where they are.
std::optional<RowPermutation> row_map(const Problem& problem, std::span<const RowId> rows,
                                      const RowsByLook& looks, const BoardMap& cells,
                                      const Stop& stop) {
  Looker looker(problem.artwork, cells);
  RowPermutation map = numbers_below<RowId>(problem.matrix.row_count());
  std::vector<bool> taken(map.size());
  for (const RowId row : rows) {
    stop.throw_if_requested();
    const std::optional<RowId> image = looks.find(looker.look_of(row));
    if (!image || taken[index(*image)]) return std::nullopt;
    taken[index(*image)] = true;
    map[index(row)] = *image;
  }
  return map;
}

// Makes `group` the one that its members and `turn` generate.
void extend_turns(std::vector<Turn>& group, const Turn& turn) {
  std::vector<Turn> generators = group;
  generators.push_back(turn);
  for (std::size_t member = 0; member < group.size(); ++member) {
    for (const Turn& generator : generators) {
      const Turn product = combined(group[member], generator);
      if (std::ranges::find(group, product) == group.end()) group.push_back(product);
    }
  }
}

bool keeps_clues(const PaintedClues& clues, const BoardMap& cells, const RowPermutation& map) {
  Cover painters;
  return std::ranges::all_of(clues, [&](const auto& clue) {
    const auto image = clues.find(cell_id(cells[index(clue.first)]));
    apply_symmetry(map, clue.second, painters);
    return image != clues.end() && image->second == painters;
  });
}

}  // namespace

Symmetries board_group(const Problem& problem, std::span<const SymbolId> clues, bool rotations_only,
                       const Stop& stop) {
  const Artwork& artwork = problem.artwork;
  const std::vector<RowId> rows = allowed_rows(problem);
  const RowsByLook looks(problem, rows, stop);
  const PaintedClues painted = painted_clues(problem, rows, clues);
  const Cover given = normalised(problem.givens).forced;
  Cover image;

  std::vector<RowPermutation> generators;
  // A product of symmetries is one too, so only two or three turns need to be looked at.
  std::vector<Turn> known{Turn{}};
  for (const Turn& turn : turns(artwork.lattice())) {
    if ((rotations_only && turn.mirror) || std::ranges::find(known, turn) != known.end()) continue;
    const std::optional<BoardMap> cells = board_map(artwork.lattice(), turn, artwork.board());
    if (!cells) continue;
    std::optional<RowPermutation> map = row_map(problem, rows, looks, *cells, stop);
    if (!map || !keeps_clues(painted, *cells, *map)) continue;
    apply_symmetry(*map, given, image);
    if (image != given || !keeps_matrix(problem.matrix, rows, *map)) continue;
    generators.push_back(std::move(*map));
    extend_turns(known, turn);
  }
  return generated_by(generators, stop);
}

}  // namespace cover
