#include "runtime/engines/sweep/tree.hpp"

#include "runtime/base/vectors.hpp"

namespace cover::sweep {

void Tree::restrict_to(const Query& query) {
  allowed_.assign(plan_.panel_count, ~Word{0});
  for (const RowId row : query.removed) {
    const auto [level, move] = plan_.row_homes[index(row)];
    if (level == nowhere) continue;
    allowed_[plan_.levels[level].first_panel + move / word_bits] &= ~(Word{1} << move % word_bits);
  }
  forced_ = query.forced;
  sort_unique(forced_);
  presets_.assign(plan_.stages.size() * plan_.width, 0);
  hopeless_ =
      plan_.hopeless || !std::ranges::all_of(forced_, [&](RowId row) { return force(row); });
}

// False if the row is removed, or clashes with those forced before it.
bool Tree::force(RowId row) {
  const auto [level, move] = plan_.row_homes[index(row)];
  if (level == nowhere || !test_bit(&allowed_[plan_.levels[level].first_panel], move)) return false;
  const std::size_t width = plan_.width;
  for (const Entry& entry : plan_.encoding->matrix().entries(row)) {
    const auto [stage, offset] = plan_.item_homes[index(entry.item)];
    if (stage == nowhere) continue;
    StateBuffer adds;
    StateBuffer clear;
    std::fill_n(adds.begin(), width, 0);
    std::fill_n(clear.begin(), width, 0);
    plan_.encoding->mark(entry, offset, adds.data(), clear.data());
    Word* preset = &presets_[stage * width];
    for (std::size_t w = 0; w < width; ++w) {
      if ((preset[w] & clear[w]) != 0) return false;
    }
    add_bits(preset, adds.data(), plan_.stages[stage].carries.data(), width, preset);
  }
  // A row with a bucket to itself has no item for an anchor.
  set_bit(&presets_[plan_.levels[level].stage * width], level - plan_.stage_of(level).first_level);
  return true;
}

}  // namespace cover::sweep
