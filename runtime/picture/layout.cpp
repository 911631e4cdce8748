#include "runtime/picture/layout.hpp"

#include <algorithm>
#include <stdexcept>

#include "runtime/base/vectors.hpp"
#include "runtime/picture/lattice.hpp"

namespace cover {
namespace {

constexpr std::int32_t widest_true_gap = 20;
constexpr std::int32_t closed_gap = 4;
// Layers go on to a new band rather than past this many columns.
constexpr std::int32_t band_columns = 24;

// The values that one coordinate takes, and where each goes. Parity between them is kept.
class Axis {
 public:
  Axis(std::span<const Cell> cells, std::int32_t Cell::* coordinate) {
    for (const Cell& cell : cells) {
      if (values_.empty() || values_.back() != cell.*coordinate) {
        values_.push_back(cell.*coordinate);
      }
    }
    sort_unique(values_);
    for (std::size_t i = 1; i < values_.size(); ++i) {
      const std::int32_t gap = values_[i] - values_[i - 1];
      places_.push_back(places_.back() + (gap > widest_true_gap ? closed_gap + gap % 2 : gap));
    }
  }

  const std::vector<std::int32_t>& values() const { return values_; }
  std::size_t rank(std::int32_t value) const {
    return std::ranges::lower_bound(values_, value) - values_.begin();
  }
  std::int32_t place(std::int32_t value) const { return places_[rank(value)]; }
  std::int32_t length() const { return places_.back(); }

 private:
  std::vector<std::int32_t> values_;
  std::vector<std::int32_t> places_{1};
};

// Each layer has the same share of the page, with an empty line and column between them.
std::vector<Layout::LayerStart> layer_starts(const Axis& layers, const Axis& rows,
                                             const Axis& columns) {
  const std::int32_t count = layers.values().size();
  const std::int32_t most_in_band = std::max(1, (band_columns + 1) / (columns.length() + 1));
  const std::int32_t bands = (count + most_in_band - 1) / most_in_band;
  const std::int32_t in_band = (count + bands - 1) / bands;
  if (std::int64_t{bands} * (rows.length() + 1) > max_coordinate) {
    throw std::runtime_error("this picture has too many layers to draw");
  }
  std::vector<Layout::LayerStart> starts(count);
  for (std::int32_t i = 0; i < count; ++i) {
    starts[i] = {
        layers.values()[i],
        {1, 1 + i / in_band * (rows.length() + 1), 1 + i % in_band * (columns.length() + 1)}};
  }
  return starts;
}

}  // namespace

Layout lay_out(const Artwork& artwork) {
  const std::span<const Cell> cells = artwork.cells();
  Layout layout{artwork.lattice() == Lattice::cube ? Lattice::square : artwork.lattice()};
  if (cells.empty()) return layout;
  const Axis layers(cells, &Cell::layer);
  const Axis rows(cells, &Cell::row);
  const Axis columns(cells, &Cell::column);
  layout.layers = layer_starts(layers, rows, columns);

  layout.places.reserve(cells.size());
  for (const Cell cell : cells) {
    Cell place = layout.layers[layers.rank(cell.layer)].place +
                 Step{0, rows.place(cell.row) - 1, columns.place(cell.column) - 1};
    if (keeps_parity(layout.lattice) && is_even(place) != is_even(cell)) ++place.column;
    layout.places.push_back(place);
    layout.rows = std::max(layout.rows, place.row);
    layout.columns = std::max(layout.columns, place.column);
  }
  if (layout.layers.size() == 1) layout.layers.clear();
  return layout;
}

}  // namespace cover
