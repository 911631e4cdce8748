// Squares in the terminal. Pieces, strokes and notes need a gutter between every two cells; a
// rectangle ruled only from side to side needs one only where it is ruled.
//
//   ┌───────┬───┐      ┌─────┬─────┐
//   │ L   L │ I │      │ 1 2 │ 3 4 │
//   ├───┐   │   │      │ 3 4 │ 1 2 │
//   │ O │ L │ I │      ├─────┼─────┤
#include <algorithm>

#include "runtime/picture/terminal/text_grid.hpp"

namespace cover {
namespace {

enum SquareSide { top_side, right_side, bottom_side, left_side };

// A layer's heading may be wider than the layer.
constexpr int heading_room = 20;

// Which gutters hold a line; gutter i comes before row or column i.
struct Rules {
  std::vector<bool> rows;
  std::vector<bool> columns;
};

Rules rules_of(const Scene& scene) {
  Rules rules{std::vector<bool>(scene.layout.rows + 2),
              std::vector<bool>(scene.layout.columns + 2)};
  for (std::size_t i = 0; i < scene.layout.places.size(); ++i) {
    const Cell place = scene.layout.places[i];
    const auto is_drawn = [&](int side) { return scene.border(cell_id(i), side).is_drawn(); };
    if (is_drawn(top_side)) rules.rows[place.row] = true;
    if (is_drawn(bottom_side)) rules.rows[place.row + 1] = true;
    if (is_drawn(left_side)) rules.columns[place.column] = true;
    if (is_drawn(right_side)) rules.columns[place.column + 1] = true;
  }
  return rules;
}

// Leaving out some gutters of any other picture would bend its shapes.
bool is_plainly_ruled(const Scene& scene, const TextNeeds& needs, const Rules& rules) {
  if (scene.picture.artwork->has_large_pieces() || !scene.chosen_outlines.empty() ||
      !scene.dashed_outlines.empty() || !scene.strokes.empty() || !scene.layout.layers.empty() ||
      !scene.side_strokes.empty() || scene.picture.artwork->ruling() >= Ruling::dots ||
      !scene.splits.empty() || needs.corner_note > 0 || needs.edge_note > 0) {
    return false;
  }
  for (std::size_t i = 0; i < scene.board_size(); ++i) {
    const Cell place = scene.layout.places[i];
    if (scene.border(cell_id(i), top_side).is_drawn() != rules.rows[place.row] ||
        scene.border(cell_id(i), left_side).is_drawn() != rules.columns[place.column]) {
      return false;
    }
  }
  return true;
}

// Where each row or column, and the gutter before it, lies on the canvas.
class Ruler {
 public:
  Ruler() = default;
  // Cells with no gutter between them overlap by `shared`.
  Ruler(std::vector<bool> gutters, int size, int shared)
      : gutters_(std::move(gutters)), size_(size) {
    starts_.push_back(-size);
    for (std::size_t i = 1; i < gutters_.size(); ++i) {
      starts_.push_back(starts_.back() + size + (i == 1 ? 2 : gutters_[i] ? 1 : -shared));
    }
  }

  std::int64_t length() const { return starts_.back() + size_; }
  int start(int i) const { return static_cast<int>(starts_[i]); }
  int middle(int i) const { return start(i) + size_ / 2; }
  // The ends of a cell with its gutters.
  int first(int i) const { return start(i) - (gutters_[i] ? 1 : 0); }
  int last(int i) const { return start(i) + size_ - (gutters_[i + 1] ? 0 : 1); }

 private:
  std::vector<bool> gutters_;
  std::vector<std::int64_t> starts_;
  int size_ = 0;
};

class SquareGrid final : public TextGrid {
 public:
  SquareGrid(const Scene& scene, const TextNeeds& needs)
      : scene_(scene),
        has_two_weights_(!scene.fixed_outlines.empty() &&
                         (!scene.chosen_outlines.empty() || !scene.dashed_outlines.empty())) {
    Rules rules = rules_of(scene);
    if (!is_plainly_ruled(scene, needs, rules)) {
      rules.rows.assign(rules.rows.size(), true);
      rules.columns.assign(rules.columns.size(), true);
    }
    // A note on the top edge is centred, and must clear one in the corner.
    const int notes =
        needs.edge_note > 0 ? needs.edge_note + 2 * needs.corner_note : needs.corner_note;
    padding_ = std::max({needs.leaps ? 3 : 1, (notes - needs.symbol + 1) / 2, needs.edge_note / 2});
    if (!scene.splits.empty() && !needs.brackets && notes == 0) padding_ = 0;
    const bool uses_padding = needs.brackets || scene.has_shade;
    rows_ = Ruler(std::move(rules.rows), needs.leaps ? 3 : 1, 0);
    columns_ = Ruler(std::move(rules.columns), needs.symbol + 2 * padding_, uses_padding ? 0 : 1);
  }

  std::int64_t width() const override { return columns_.length() + heading_room; }
  std::int64_t height() const override { return rows_.length(); }

  Spot symbol_start(Cell place) const override {
    return {columns_.start(place.column) + padding_, rows_.middle(place.row)};
  }
  Spot note_start(Cell place, int) const override {
    return {columns_.start(place.column), rows_.start(place.row) - 1};
  }

  void list_spots(Cell place, std::vector<Spot>& spots) const override {
    for (int y = rows_.first(place.row); y <= rows_.last(place.row); ++y) {
      for (int x = columns_.first(place.column); x <= columns_.last(place.column); ++x) {
        spots.push_back({x, y});
      }
    }
  }

  std::optional<std::pair<Spot, Spot>> ends_of(Cell place, int side) const override {
    Spot from{columns_.first(place.column), rows_.first(place.row)};
    Spot to{columns_.last(place.column), rows_.last(place.row)};
    if (side == top_side) to.y = from.y;
    if (side == bottom_side) from.y = to.y;
    if (side == left_side) to.x = from.x;
    if (side == right_side) from.x = to.x;
    return std::pair(from, to);
  }

  void draw_side(Canvas& canvas, CellId cell, int side) const override {
    const Border border = scene_.border(cell, side);
    if (!border.is_drawn()) return;
    const Cell place = scene_.place(cell);
    auto [from, to] = *ends_of(place, side);
    const Spot middle{(from.x + to.x) / 2, rows_.middle(place.row)};
    for (int y = from.y; y <= to.y; ++y) {
      for (int x = from.x; x <= to.x; ++x) canvas.clear_background({x, y});
    }

    // Without a gutter, the line runs on into the next cell's.
    const bool level = side == top_side || side == bottom_side;
    if (level) to.x = std::max(to.x, columns_.first(place.column + 1));
    if (!level) to.y = std::max(to.y, rows_.first(place.row + 1));
    canvas.line(from, to, weight_of(border));

    // A doorway shows that a cage or piece goes on across the line.
    if (border.bridged && border.fixed && !border.chosen && !border.dashed) {
      if (level) canvas.put({middle.x, from.y}, ' ', ' ');
      if (!level) canvas.put({from.x, middle.y}, U'╏', '!');
    }
  }

  bool leaves_heavy_lines() const override { return !has_two_weights_; }

 private:
  Line weight_of(Border border) const {
    if (border.frame || border.fixed) return has_two_weights_ ? Line::heavy : Line::light;
    return border.chosen ? Line::light : Line::dashed;
  }

  const Scene& scene_;
  bool has_two_weights_;
  int padding_ = 1;
  Ruler rows_;
  Ruler columns_;
};

}  // namespace

std::unique_ptr<TextGrid> square_grid(const Scene& scene, const TextNeeds& needs) {
  return std::make_unique<SquareGrid>(scene, needs);
}

}  // namespace cover
