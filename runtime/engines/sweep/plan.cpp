#include "runtime/engines/sweep/plan.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace cover::sweep {
namespace {

// Of all the moves together, which keeps a plan near 100 MB.
constexpr std::size_t most_move_words = std::size_t{1} << 22;

class PlanCompiler {
 public:
  PlanCompiler(const Encoding& encoding, const Order& order)
      : encoding_(encoding),
        matrix_(encoding.matrix()),
        order_(order),
        lives_(matrix_.item_count()) {}

  std::optional<Plan> compile() {
    measure_lives();
    if (!choose_width()) return std::nullopt;
    plan_.encoding = &encoding_;
    plan_.item_homes.resize(matrix_.item_count());
    plan_.row_homes.resize(matrix_.row_count());
    const std::size_t moves = order_.buckets.members().size() + 2 * order_.size() + 1;
    plan_.rows.reserve(moves);
    plan_.patterns.reserve(2 * moves * plan_.width);
    plan_.adds.reserve(moves * plan_.width);
    for (; cuts_.size() > 1; cuts_.pop_back()) add_stage(cuts_.back(), cuts_[cuts_.size() - 2]);
    return std::move(plan_);
  }

 private:
  struct Life {
    std::uint32_t first = nowhere;  // bucket
    std::uint32_t last = nowhere;
    std::uint32_t chances = 0;  // buckets still to come that have the item
    std::uint32_t bits = 0;
    std::uint32_t offset = nowhere;  // in the latest stage
    std::uint32_t seen = nowhere;    // the latest bucket compiled that has it
    bool anchor = false;
  };

  void measure_lives() {
    for (std::uint32_t bucket = 0; bucket < order_.size(); ++bucket) {
      if (const auto anchor = order_.anchors[bucket]) lives_[index(*anchor)].anchor = true;
      for (const RowId row : order_.buckets[bucket]) {
        for (const Entry& entry : matrix_.entries(row)) {
          Life& life = lives_[index(entry.item)];
          life.first = std::min(life.first, bucket);
          life.chances += std::exchange(life.last, bucket) != bucket ? 1 : 0;
        }
      }
    }
    born_.assign(order_.size() + 1, 0);
    dead_.assign(order_.size() + 1, 0);
    for (std::size_t item = 0; item < lives_.size(); ++item) {
      Life& life = lives_[item];
      const Item& bounds = matrix_.item(item_id(item));
      plan_.hopeless |= life.chances < bounds.least;
      const bool harmless = life.chances <= bounds.most && bounds.least == 0 && !life.anchor;
      life.bits = harmless || life.chances == 0 ? 0 : encoding_.field(item_id(item)).bits;
      if (life.bits == 0) continue;
      born_[life.first + 1] += life.bits;
      dead_[life.last + 1] += life.bits;
      unborn_.push_back(item_id(item));
    }
    std::ranges::sort(unborn_, std::greater{},
                      [&](ItemId item) { return std::pair(lives_[index(item)].first, item); });
    for (std::size_t bucket = 0; bucket < order_.size(); ++bucket) {
      const std::size_t own_bit = order_.anchors[bucket] ? 0 : 1;
      born_[bucket + 1] += born_[bucket] + own_bit;
      dead_[bucket + 1] += dead_[bucket] + own_bit;
    }
  }

  // Of the longest stage that ends before `end`; just `end` if not even one bucket fits.
  std::size_t stage_start(std::size_t end) const {
    std::size_t first = end;
    while (first > 0 && end - first < word_bits - 1 &&
           born_[end] - dead_[first - 1] <= plan_.width * word_bits) {
      --first;
    }
    return first;
  }

  // The fewest words with which gates are rare. Cutting from the end puts them early, where few
  // states pass.
  bool choose_width() {
    for (plan_.width = 1; plan_.width <= widest_state; ++plan_.width) {
      cuts_.assign(1, order_.size());
      while (cuts_.size() <= 1 + order_.size() / 5) {
        cuts_.push_back(stage_start(cuts_.back()));
        if (cuts_.back() == 0)
          return order_.buckets.members().size() * plan_.width <= most_move_words;
      }
    }
    return false;
  }

  void add_stage(std::size_t first, std::size_t end) {
    Stage stage{.first_level = static_cast<std::uint32_t>(plan_.levels.size())};
    stage.gate = stage.first_level + (end - first);
    lay_out(stage, first, end);
    plan_.stages.push_back(std::move(stage));
    needs_.assign(plan_.width, 0);
    spent_.assign(plan_.width, 0);
    for (const Placement& placement : plan_.stages.back().layout) demand(placement.item);
    for (std::size_t bucket = first; bucket < end; ++bucket) add_bucket(bucket, bucket - first);
    open_level(end);
    std::ranges::copy(needs_, add_move(no_row).set);
    close_level();
  }

  void lay_out(Stage& stage, std::size_t first, std::size_t end) {
    std::vector<ItemId> live;
    if (!plan_.stages.empty()) {
      for (const auto& [item, offset] : plan_.stages.back().layout) {
        if (lives_[index(item)].last >= first) live.push_back(item);
      }
    }
    for (; !unborn_.empty() && lives_[index(unborn_.back())].first < end; unborn_.pop_back()) {
      live.push_back(unborn_.back());
    }
    const auto is_own_anchor = [&](const Life& life) { return life.anchor && life.last < end; };
    std::ranges::sort(live, {}, [&](ItemId item) {
      const Life& life = lives_[index(item)];
      return std::tuple(!is_own_anchor(life), life.last, item);
    });
    stage.carries.assign(plan_.width, 0);
    std::uint32_t next_offset = end - first;
    for (const ItemId item : live) {
      Life& life = lives_[index(item)];
      const std::uint32_t offset = is_own_anchor(life) ? life.last - first : next_offset;
      if (!is_own_anchor(life)) next_offset += life.bits;
      if (life.offset == nowhere) {
        plan_.item_homes[index(item)] = {static_cast<std::uint32_t>(plan_.stages.size()), offset};
      } else {
        for (std::uint32_t bit = 0; bit < life.bits; ++bit) carry(life.offset + bit, offset + bit);
      }
      life.offset = offset;
      stage.layout.push_back({item, offset});
      if (!encoding_.field(item).coloured)
        set_bits(stage.carries.data(), offset + 1, life.bits - 1);
    }
  }

  void carry(std::uint32_t from, std::uint32_t to) {
    std::vector<BitRun>& runs = plan_.stages.back().runs;
    const BitRun bit{from / word_bits, to / word_bits, static_cast<int>((to - from) % word_bits),
                     Word{1} << from % word_bits};
    for (BitRun& run : runs) {
      if (run.from != bit.from || run.to != bit.to || run.rotation != bit.rotation) continue;
      run.mask |= bit.mask;
      return;
    }
    runs.push_back(bit);
  }

  // The uses that the buckets to come cannot supply must have been made. An anchor's own level
  // sees to that.
  void demand(ItemId item) {
    const Life& life = lives_[index(item)];
    const std::uint32_t least = matrix_.item(item).least;
    if (life.anchor || life.chances >= least) return;
    set_bits(needs_.data(), life.offset, least - life.chances);
  }

  void add_bucket(std::uint32_t bucket, std::uint32_t anchor_bit) {
    open_level(bucket);
    const std::uint32_t level = plan_.levels.size() - 1;
    for (const RowId row : order_.buckets[bucket]) {
      plan_.row_homes[index(row)] = {level, plan_.levels.back().moves};
      const Move move = add_move(row);
      for (const Entry& entry : matrix_.entries(row)) {
        Life& life = lives_[index(entry.item)];
        if (life.bits == 0) continue;
        encoding_.mark(entry, life.offset, move.adds, move.clear);
        if (std::exchange(life.seen, bucket) == bucket) continue;
        if (--life.chances == 0) set_bits(spent_.data(), life.offset, life.bits);
        demand(entry.item);
      }
    }
    const auto anchor = order_.anchors[bucket];
    if (!anchor || !matrix_.item(*anchor).exactly_once()) add_move(no_row);

    const Word* needs_before = &plan_.needs[level * plan_.width];
    for (std::size_t number = plan_.levels.back().first_move; number < plan_.rows.size();
         ++number) {
      const Move move = move_at(number);
      set_bit(move.adds, anchor_bit);
      move.clear[0] &= ~(Word{1} << anchor_bit);  // it is clear in every state of the level
      for (std::size_t w = 0; w < plan_.width; ++w) {
        move.set[w] = needs_before[w] | (needs_[w] & ~move.adds[w]);
      }
    }
    close_level();
  }

  struct Move {
    Word* adds;
    Word* clear;
    Word* set;
  };

  Move move_at(std::size_t number) {
    Word* pattern = &plan_.patterns[2 * plan_.width * number];
    return {&plan_.adds[plan_.width * number], pattern, pattern + plan_.width};
  }

  Move add_move(RowId row) {
    plan_.rows.push_back(row);
    for (std::size_t w = 0; w < plan_.width; ++w) {
      plan_.adds.push_back(0);
      plan_.patterns.push_back(0);
      plan_.patterns.push_back(0);
    }
    ++plan_.levels.back().moves;
    return move_at(plan_.rows.size() - 1);
  }

  void open_level(std::size_t bucket) {
    plan_.levels.push_back(
        {.stage = static_cast<std::uint32_t>(plan_.stages.size() - 1),
         .first_move = static_cast<std::uint32_t>(plan_.rows.size()),
         .first_panel = plan_.panel_count,
         .open_bits = static_cast<std::uint32_t>(born_[bucket] - dead_[bucket])});
    plan_.needs.insert(plan_.needs.end(), needs_.begin(), needs_.end());
    plan_.spent.insert(plan_.spent.end(), spent_.begin(), spent_.end());
  }

  // A table costs a look-up for each byte of the state that it reads.
  void close_level() {
    constexpr std::uint32_t moves_at_once = panels_at_once * word_bits;
    Level& level = plan_.levels.back();
    plan_.panel_count += level.panels();
    level.test_work = 1.2F * static_cast<float>(level.panels());
    for (std::uint32_t first = 0; first < level.moves; first += moves_at_once) {
      const std::uint32_t end = std::min(level.moves, first + moves_at_once);
      const float look_up_work = end - first > word_bits ? 1.0F : 0.45F;
      for (std::size_t w = 0; w < plan_.width; ++w) {
        Word read = 0;
        for (std::uint32_t move = first; move < end; ++move) {
          const Word* pattern = plan_.pattern(level.first_move + move);
          read |= pattern[w] | pattern[plan_.width + w];
        }
        for (; read != 0; read >>= 8) level.test_work += (read & 0xff) != 0 ? look_up_work : 0;
      }
    }
    if (auto index = MoveIndex::of(plan_.pattern(level.first_move),
                                   plan_.adds.data() + level.first_move * plan_.width, level.moves,
                                   plan_.width)) {
      level.index = plan_.indexes.size();
      plan_.indexes.push_back(std::move(*index));
    }
  }

  const Encoding& encoding_;
  const Matrix& matrix_;
  const Order& order_;
  std::vector<Life> lives_;
  std::vector<ItemId> unborn_;  // the next to be laid out is last
  // By bucket: the bits of the fields that begin, and that end, before it.
  std::vector<std::size_t> born_;
  std::vector<std::size_t> dead_;
  std::vector<std::size_t> cuts_;  // between the stages, the last first
  std::vector<Word> needs_;        // of the level after those compiled
  std::vector<Word> spent_;
  Plan plan_;
};

}  // namespace

std::optional<Plan> compile_plan(const Encoding& encoding, const Order& order, Work& work) {
  const Matrix& matrix = encoding.matrix();
  work += 1000 + 5 * matrix.entry_count() + 15 * matrix.row_count() + 100 * matrix.item_count();
  return PlanCompiler(encoding, order).compile();
}

}  // namespace cover::sweep
