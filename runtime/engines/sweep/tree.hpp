// The tree of one query over a plan, a node at a time. This is the plain twin of flow.hpp, and what
// the top of a walk and the estimates use.
//
// A removed row is a move struck out of its panel. A forced row is never a move: its fields are set
// from the moment that they enter the state, so that a row forced at the far end of the order
// prunes as early as any other.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include "cover/matrix.hpp"
#include "runtime/engines/sweep/plan.hpp"

namespace cover::sweep {

using StateBuffer = std::array<Word, widest_state>;

class Tree {
 public:
  explicit Tree(const Plan& plan, const Query& query = {}) : plan_(plan) { restrict_to(query); }

  void restrict_to(const Query& query);

  const Plan& plan() const { return plan_; }

  // Whether the query has no cover on the face of it. If so, there is no root.
  bool hopeless() const { return hopeless_; }
  const Word* root() const { return presets(0); }
  std::uint32_t root_level() const { return plan_.stages[0].level_of(root()); }

  // Each once, ascending.
  const std::vector<RowId>& forced() const { return forced_; }

  // What the forced rows set in the fields that enter at a stage.
  const Word* presets(std::size_t stage) const { return &presets_[stage * plan_.width]; }

  Word allowed(std::uint32_t panel) const { return allowed_[panel]; }

  bool is_trapped(std::uint32_t level, const Word* state) const {
    const Level& at = plan_.levels[level];
    return matches(plan_.trap(at.first_trap), at.traps, plan_.width, state) != 0;
  }

  // Calls `visit` with each move that fits, in order. At the finish, a state with a move is a
  // cover. Returns about how many moves it tested.
  template <class Visit>
  std::size_t for_each_move(std::uint32_t level, const Word* state, const Visit& visit) const {
    const Level& at = plan_.levels[level];
    const auto visit_panel = [&](std::uint32_t panel) {
      const std::uint32_t first = at.first_move + panel * word_bits;
      for_each_bit(moves_in(at, panel, state), [&](std::uint32_t bit) { visit(first + bit); });
    };
    if (const auto entries = plan_.panels_for(at, state)) {
      for (const MoveIndex::Entry& entry : *entries) visit_panel(entry.panel);
      return entries->size() * word_bits;
    }
    for (std::uint32_t panel = 0; panel < at.panels(); ++panel) visit_panel(panel);
    return at.moves;
  }

  // A bit for each move of one panel that fits.
  Word moves_in(const Level& level, std::uint32_t panel, const Word* state) const {
    const std::uint32_t count = std::min(word_bits, level.moves - panel * word_bits);
    const Word* const patterns = plan_.pattern(level.first_move + panel * word_bits);
    return matches(patterns, count, plan_.width, state) & allowed(level.first_panel + panel);
  }

  // Writes a child and returns its level. Not for the finish.
  std::uint32_t take(std::uint32_t level, const Word* state, std::uint32_t move,
                     Word* child) const {
    const Stage& stage = plan_.stage_of(level);
    if (level != stage.gate) {
      add_bits(state, &plan_.adds[move * plan_.width], stage.carries.data(), plan_.width, child);
      return stage.level_of(child);
    }
    std::copy_n(presets(plan_.levels[level].stage + 1), plan_.width, child);
    stage.carry_over(state, child);
    return plan_.stage_of(level + 1).level_of(child);
  }

 private:
  bool force(RowId row);

  const Plan& plan_;
  bool hopeless_ = false;
  std::vector<RowId> forced_;
  std::vector<Word> allowed_;  // by panel
  std::vector<Word> presets_;  // by stage
};

}  // namespace cover::sweep
