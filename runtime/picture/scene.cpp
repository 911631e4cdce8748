#include "runtime/picture/scene.hpp"

#include <algorithm>
#include <array>
#include <map>

#include <fmt/format.h>

#include "runtime/base/disjoint_sets.hpp"
#include "runtime/base/vectors.hpp"
#include "runtime/picture/lattice.hpp"

namespace cover {
namespace {

// All are light enough for black text. A symbol has one of the first twelve as its own, and the
// rest are for a piece with very many neighbours.
constexpr std::size_t usual_tints = 12;
constexpr std::array<PieceTint, 18> palette{{
    {210, "#f4978e"},
    {117, "#8ecae6"},
    {222, "#ffd97d"},
    {114, "#90d18f"},
    {183, "#cdb4f0"},
    {215, "#fbb36b"},
    {80, "#76d7cd"},
    {218, "#f9c0dc"},
    {191, "#d4e87a"},
    {111, "#93a9ee"},
    {180, "#d4b48f"},
    {176, "#dd95d4"},
    {159, "#c8f2f5"},
    {230, "#fdf6c9"},
    {108, "#9db89a"},
    {174, "#cf9fa0"},
    {146, "#b3b3d1"},
    {158, "#c3f0cf"},
}};

// Something to colour.
struct Patch {
  Scene::Cells cells;
  std::size_t favourite = 0;
};

class SceneMaker {
 public:
  explicit SceneMaker(Scene& scene)
      : scene_(scene),
        artwork_(*scene.picture.artwork),
        numbers_(artwork_.cells()),
        inside_(artwork_.cells().size()) {}

  void make() {
    find_neighbours();
    for (const Figure figure : artwork_.fixed_figures()) add(figure, true);
    for (const RowId row : scene_.picture.rows) {
      for (const Figure figure : artwork_.figures(row)) add(figure, false);
    }
    if (artwork_.ruling() == Ruling::groups) outline_groups();
    for (auto& [cells, text] : notes_) {
      scene_.notes.push_back({cells.first, cells.second, std::move(text)});
    }
    // Rooms and regions are coloured as pieces are, unless that would hide a shade.
    if (!artwork_.has_large_pieces() && !scene_.has_shade) {
      for (const Scene::Cells cells : scene_.chosen_outlines) {
        patches_.push_back({cells, index(cells.front()) * std::size_t{5}});
      }
    }
    colour_patches();
  }

 private:
  void find_neighbours() {
    scene_.neighbours.reserve(scene_.borders.size());
    for (const Cell cell : artwork_.cells()) {
      for (const Step step : neighbour_steps(artwork_.lattice(), cell).first(scene_.side_count)) {
        const std::optional<std::uint32_t> found = numbers_.find(cell + step);
        scene_.neighbours.push_back(found ? cell_id(*found) : Scene::nowhere);
      }
    }
    if (artwork_.ruling() == Ruling::dots || artwork_.ruling() == Ruling::bare) return;
    for (std::size_t i = 0; i < scene_.neighbours.size(); ++i) {
      scene_.borders[i].frame =
          scene_.on_board(cell_id(i / scene_.side_count)) != scene_.on_board(scene_.neighbours[i]);
    }
  }

  void add(const Figure& figure, bool fixed) {
    switch (figure.kind) {
      case FigureKind::piece:
        if (fixed || !artwork_.has_large_pieces()) return;
        patches_.push_back({figure.cells, index(figure.symbol) - 1});
        [[fallthrough]];
      case FigureKind::outline:
        if (figure.style.trim == Trim::circle) {
          scene_.rings.insert(scene_.rings.end(), figure.cells.begin(), figure.cells.end());
          return;
        }
        (fixed ? scene_.fixed_outlines : scene_.chosen_outlines).push_back(figure.cells);
        return add_outline(figure.cells, {.fixed = fixed, .chosen = !fixed});
      case FigureKind::dashed_outline:
        scene_.dashed_outlines.push_back(figure.cells);
        return add_outline(figure.cells, {.dashed = true});
      case FigureKind::shade:
        for (const CellId cell : figure.cells) scene_.shades[index(cell)] = figure.style.hue;
        scene_.has_shade = true;
        return;
      case FigureKind::stroke:
        return add_stroke(figure.cells, fixed, figure.style);
      case FigureKind::side:
        scene_.side_strokes.push_back(
            {figure.cells.front(), static_cast<int>(figure.side()), fixed, figure.style.hue});
        return;
      case FigureKind::note:
        if (figure.style.trim != Trim::plain) {
          Scene::Split& split = scene_.splits[figure.cells.front()];
          (figure.style.trim == Trim::down ? split.down : split.across) =
              artwork_.text(figure.symbol);
          return;
        }
        return add_note(figure.cells.front(), figure.cells.back(), artwork_.text(figure.symbol));
    }
  }

  // While a cell is blank, a group may yet grow.
  void outline_groups() {
    const std::vector<SymbolId>& symbols = scene_.picture.symbols;
    if (std::ranges::count(symbols, SymbolId::none) > 0) return;
    DisjointSets joined(symbols.size());
    for (std::uint32_t cell = 0; cell < symbols.size(); ++cell) {
      for (int side = 0; side < scene_.side_count; ++side) {
        const CellId other = scene_.across(cell_id(cell), side);
        if (scene_.on_board(other) && symbols[index(other)] == symbols[cell])
          joined.join(cell, index(other));
      }
    }
    scene_.groups = mapped(joined.sets(), [](const auto& cells) { return mapped(cells, cell_id); });
    for (const Scene::Cells group : scene_.groups) {
      scene_.chosen_outlines.push_back(group);
      add_outline(group, {.chosen = true});
    }
  }

  void add_outline(Scene::Cells cells, Border line) {
    const auto mark = [&](CellId cell, int side) {
      Border& border = scene_.borders[index(cell) * scene_.side_count + side];
      border.fixed |= line.fixed;
      border.chosen |= line.chosen;
      border.dashed |= line.dashed;
    };
    for (const CellId cell : cells) inside_[index(cell)] = true;
    for (const CellId cell : cells) {
      for (int side = 0; side < scene_.side_count; ++side) {
        const CellId other = scene_.across(cell, side);
        if (other != Scene::nowhere && inside_[index(other)]) {
          scene_.borders[index(cell) * scene_.side_count + side].bridged |= !line.fixed;
          continue;
        }
        mark(cell, side);
        if (other != Scene::nowhere) mark(other, scene_.side_towards(other, cell));
      }
    }
    for (const CellId cell : cells) inside_[index(cell)] = false;
  }

  bool in_one_layer(CellId a, CellId b) const {
    return artwork_.cell(a).layer == artwork_.cell(b).layer;
  }

  // A line to another layer would cross cells that it has nothing to do with, so notes say where
  // it goes.
  void add_stroke(Scene::Cells cells, bool fixed, FigureStyle style) {
    if (cells.size() == 1) scene_.strokes.push_back({cells[0], cells[0], fixed, style});
    for (std::size_t i = 1; i < cells.size(); ++i) {
      const CellId from = cells[i - 1];
      const CellId to = cells[i];
      if (in_one_layer(from, to)) {
        const bool has_head = style.trim == Trim::arrow && i + 1 == cells.size();
        scene_.strokes.push_back({from, to, fixed, style, has_head});
      } else {
        add_note(from, from, fmt::format(">{}", artwork_.cell(to).layer));
        add_note(to, to, fmt::format(">{}", artwork_.cell(from).layer));
      }
    }
  }

  void add_note(CellId at, CellId other, const std::string& text) {
    if (!in_one_layer(at, other)) {
      add_note(at, at, text);
      return add_note(other, other, text);
    }
    std::string& all = notes_[{at, other}];
    // Several rows may well write the same note.
    if (all != text) all += all.empty() ? text : " " + text;
  }

  // For each patch, those that share a side or face with it.
  std::vector<std::vector<std::uint32_t>> touching_patches() const {
    constexpr std::uint32_t none = UINT32_MAX;
    std::vector<std::uint32_t> patch_at(artwork_.cells().size(), none);
    for (std::uint32_t patch = 0; patch < patches_.size(); ++patch) {
      for (const CellId cell : patches_[patch].cells) patch_at[index(cell)] = patch;
    }
    std::vector<std::vector<std::uint32_t>> touching(patches_.size());
    for (std::uint32_t i = 0; i < patch_at.size(); ++i) {
      if (patch_at[i] == none) continue;
      for (const Step step : neighbour_steps(artwork_.lattice(), numbers_[i])) {
        const std::optional<std::uint32_t> other = numbers_.find(numbers_[i] + step);
        if (other && patch_at[*other] != none && patch_at[*other] != patch_at[i]) {
          touching[patch_at[i]].push_back(patch_at[*other]);
        }
      }
    }
    return touching;
  }

  // Greedy, with the longest borders first: those patches have the most neighbours to avoid.
  void colour_patches() {
    if (patches_.empty()) return;
    const auto touching = touching_patches();
    std::vector<std::uint32_t> order = numbers_below(patches_.size());
    std::ranges::stable_sort(order, std::greater(), [&](auto i) { return touching[i].size(); });

    std::vector<const PieceTint*> chosen(patches_.size());
    for (const std::uint32_t patch : order) {
      for (std::size_t i = 0; i < palette.size(); ++i) {
        const PieceTint* tint =
            &palette[i < usual_tints ? (patches_[patch].favourite + i) % usual_tints : i];
        chosen[patch] = tint;
        if (std::ranges::none_of(touching[patch], [&](auto j) { return chosen[j] == tint; })) break;
      }
    }
    for (std::size_t patch = 0; patch < patches_.size(); ++patch) {
      for (const CellId cell : patches_[patch].cells) scene_.tints[index(cell)] = chosen[patch];
    }
  }

  Scene& scene_;
  const Artwork& artwork_;
  CellNumbers numbers_;
  std::vector<bool> inside_;  // the outline in hand
  std::vector<Patch> patches_;
  std::map<std::pair<CellId, CellId>, std::string> notes_;
};

}  // namespace

Scene::Scene(const Picture& shown)
    : picture(shown),
      layout(lay_out(*shown.artwork)),
      side_count(static_cast<int>(neighbour_steps(layout.lattice, Cell{}).size())),
      borders(layout.places.size() * side_count),
      tints(layout.places.size()),
      shades(layout.places.size()),
      highlighted(layout.places.size()) {
  has_clues = std::ranges::any_of(picture.clues, [](SymbolId s) { return s != SymbolId::none; });
  for (const CellId cell : picture.highlighted) highlighted[index(cell)] = true;
  SceneMaker(*this).make();
}

int Scene::side_towards(CellId cell, CellId neighbour) const {
  int side = 0;
  while (across(cell, side) != neighbour) ++side;
  return side;
}

bool Scene::is_given(CellId cell) const {
  const SymbolId symbol = picture.symbols[index(cell)];
  return symbol != SymbolId::none && (symbol == picture.artwork->marks()[index(cell)] ||
                                      (has_clues && symbol == picture.clues[index(cell)]));
}

}  // namespace cover
