#include "runtime/diagram/machine.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <set>
#include <utility>

#include "runtime/base/vectors.hpp"

namespace cover::diagram {
namespace {

using sweep::low_bits;
using sweep::word_bits;

// Hands out the bits of a state.
class BitPool {
 public:
  Field take(std::uint32_t bits) {
    if (bits == 0) return {};
    for (std::uint32_t word = 0;; ++word) {
      if (word == used_.size()) add_word();
      Word starts = ~used_[word];
      for (std::uint32_t bit = 1; bit < bits; ++bit) starts &= ~used_[word] >> bit;
      if (starts == 0) continue;
      const Field field{word, static_cast<std::uint32_t>(std::countr_zero(starts)), low_bits(bits)};
      used_[word] |= field.mask << field.shift;
      return field;
    }
  }

  // Takes the lowest bits of a new word, and returns its number.
  std::uint32_t take_new_word(std::uint32_t bits) {
    add_word();
    used_.back() = low_bits(bits);
    return static_cast<std::uint32_t>(used_.size() - 1);
  }

  void give_back(const Field& field) {
    if (field.mask != 0) used_[field.word] &= ~(field.mask << field.shift);
  }

  std::size_t words() const { return std::max<std::size_t>(1, used_.size()); }

 private:
  void add_word() {
    if (used_.size() == most_state_words) throw Allowance::TooLarge{};
    used_.push_back(0);
  }

  std::vector<Word> used_;
};

class MachineBuilder {
 public:
  MachineBuilder(const Matrix& matrix, std::span<const Level> levels, Functions& functions,
                 Allowance& allowance)
      : functions_(functions), allowance_(allowance), conditions_on_(levels.size()) {
    for (const Level& level : levels) {
      Step& step = machine_.steps.emplace_back();
      for (const Move& move : level) step.costs.push_back(matrix.cost(move));
    }
  }

  Machine build(const Rules& rules) && {
    for (const Function condition : rules.conditions) {
      machine_.hopeless = machine_.hopeless || condition == Function::never;
      for (const Stage& stage : add_track(condition, false)) {
        conditions_on_[stage.level].push_back(tracks_.size() - 1);
      }
    }
    for (const Network& network : rules.networks) add_partition(network);
    for (Partition& partition : machine_.partitions) place_group_facts(partition);
    place_numbers();
    machine_.words = bits_.words();
    for (Step& step : machine_.steps) add_masks(step);
    std::ranges::fill(machine_.steps.back().view, ~Word{0});  // so that all paths end in one state
    return std::move(machine_);
  }

 private:
  // One of the levels of a condition or link.
  struct Stage {
    std::uint32_t level = 0;
    std::size_t table = 0;
    std::uint32_t numbers_after = 0;
  };
  using Track = std::vector<Stage>;
  // By level, and then by move: whether some link of a vertex may come true.
  using Chances = std::map<std::uint32_t, std::vector<bool>>;

  std::size_t moves_on(std::uint32_t level) const { return machine_.steps[level].costs.size(); }
  Table& table_of(const Stage& stage) { return machine_.steps[stage.level].tables[stage.table]; }

  // A link that has come true is remembered as one that never will.
  const Track& add_track(Function function, bool is_link) {
    allowance_.begin_share();
    Track track;
    std::vector<Function> before{function};
    for (const std::uint32_t level : functions_.shape(function).levels) {
      allowance_.spend(300 + 20 * before.size() * moves_on(level));
      std::vector<Function> results;
      std::vector<Function> after;
      for (const Function left : before) {
        for (std::size_t move = 0; move < moves_on(level); ++move) {
          const Function result = functions_.after(left, level, move);
          results.push_back(result);
          const Function kept = is_link && result == Function::always ? Function::never : result;
          if (!is_link && kept == Function::never) continue;
          if (after.empty() || after.back() != kept) after.push_back(kept);
        }
      }
      sort_unique(after);

      Table table;
      for (const Function result : results) {
        const auto number =
            static_cast<std::uint32_t>(std::ranges::lower_bound(after, result) - after.begin());
        table.next.push_back(is_link && result == Function::always   ? Table::comes_true
                             : !is_link && result == Function::never ? Table::broken
                                                                     : number);
      }
      std::vector<Table>& tables = machine_.steps[level].tables;
      track.push_back({level, tables.size(), static_cast<std::uint32_t>(after.size())});
      tables.push_back(std::move(table));
      before = std::move(after);
    }
    return tracks_.emplace_back(std::move(track));
  }

  void add_partition(const Network& network) {
    std::vector<Chances> chances(network.vertex_count);
    std::vector<Track> firings;  // by link: the stages on which it may come true
    for (const Link& link : network.links) {
      Track& stages = firings.emplace_back();
      for (const Stage& stage : add_track(link.function, true)) {
        const std::vector<std::uint32_t>& next = table_of(stage).next;
        if (std::ranges::count(next, Table::comes_true) == 0) continue;
        stages.push_back(stage);
        for (const std::uint32_t vertex : {link.from, link.to}) {
          std::vector<bool>& moves = chances[vertex][stage.level];
          moves.resize(moves_on(stage.level));
          for (std::size_t at = 0; at < next.size(); ++at) {
            if (next[at] == Table::comes_true) moves[at % moves.size()] = true;
          }
        }
      }
    }
    // A vertex that is always present enters when it first matters.
    for (const Link& link : network.links) {
      if (link.function == Function::always && chances[link.from].empty()) {
        chances[link.from][0].resize(moves_on(0));
      }
    }

    const auto number = static_cast<std::uint32_t>(machine_.partitions.size());
    const std::vector<std::uint32_t> slots = assign_slots(chances);
    for (std::size_t at = 0; at < network.links.size(); ++at) {
      const auto [function, from, to] = network.links[at];
      const std::vector<Change> changes{{Change::Kind::enter, number, slots[from], from},
                                        {Change::Kind::enter, number, slots[to], to},
                                        {Change::Kind::join, number, slots[from], slots[to]}};
      const std::vector<Change> needed(changes.begin(), changes.begin() + (from == to ? 1 : 3));
      if (function == Function::always) {
        machine_.steps[chances[from].begin()->first].triggers.push_back({std::nullopt, needed});
      }
      for (const Stage& stage : firings[at]) {
        machine_.steps[stage.level].triggers.push_back({stage.table, needed});
      }
    }
    std::uint32_t slot_count = 0;
    for (std::uint32_t vertex = 0; vertex < network.vertex_count; ++vertex) {
      if (chances[vertex].empty()) continue;
      slot_count = std::max(slot_count, slots[vertex] + 1);
      const Change leave{Change::Kind::leave, number, slots[vertex]};
      const std::uint32_t last = chances[vertex].rbegin()->first;
      machine_.steps[last].last_exits.push_back(leave);
      allowance_.begin_share();
      for (const std::size_t track : conditions_on_[last]) {
        add_early_exits(chances[vertex], tracks_[track], leave);
      }
    }
    machine_.partitions.push_back(lay_out(network, slot_count));
  }

  // By vertex. A slot is free again on the level after its vertex's last.
  static std::vector<std::uint32_t> assign_slots(const std::vector<Chances>& chances) {
    std::vector<std::pair<std::uint64_t, std::uint32_t>> events;  // twice the level, + 1 to leave
    for (std::uint32_t vertex = 0; vertex < chances.size(); ++vertex) {
      if (chances[vertex].empty()) continue;
      events.emplace_back(2 * std::uint64_t{chances[vertex].begin()->first}, vertex);
      events.emplace_back(2 * std::uint64_t{chances[vertex].rbegin()->first} + 1, vertex);
    }
    std::ranges::sort(events);
    std::vector<std::uint32_t> slots(chances.size());
    std::set<std::uint32_t> vacant;
    std::uint32_t slot_count = 0;
    for (const auto& [time, vertex] : events) {
      if (time % 2 == 1) {
        vacant.insert(slots[vertex]);
      } else {
        slots[vertex] = vacant.empty() ? slot_count++ : vacant.extract(vacant.begin()).value();
      }
    }
    return slots;
  }

  // Walks a condition back from the vertex's last level, for as long as it has a say in every
  // chance, and finds the numbers from which it allows none of them.
  void add_early_exits(const Chances& chances, const Track& track, const Change& leave) {
    auto chance = chances.rbegin();
    auto stage = std::ranges::lower_bound(track, chance->first, {}, &Stage::level);
    std::vector<bool> due(stage->numbers_after, true);
    for (; stage != track.begin(); --stage) {
      const std::vector<std::uint32_t>& next = table_of(*stage).next;
      const std::size_t moves = moves_on(stage->level);
      const bool matters = stage->level == chance->first;
      allowance_.spend(50 + 4 * next.size());
      std::vector<bool> earlier(next.size() / moves, true);
      for (std::size_t at = 0; at < next.size(); ++at) {
        if (next[at] == Table::broken) continue;
        if (!due[next[at]] || (matters && chance->second[at % moves])) earlier[at / moves] = false;
      }
      due = std::move(earlier);
      if (matters && ++chance == chances.rend()) return;
      const Stage& previous = *(stage - 1);
      if (previous.level < chance->first || std::count(due.begin(), due.end(), true) == 0) return;
      machine_.steps[previous.level].early_exits.push_back({previous.table, due, leave});
    }
  }

  Partition lay_out(const Network& network, std::uint32_t slot_count) {
    Partition partition;
    partition.one_group = network.one_group;
    const auto bits = static_cast<std::uint32_t>(std::bit_width(std::max(1U, slot_count)));
    partition.label_bits = bits;
    for (std::uint32_t first = 0; first < slot_count; first += word_bits / bits) {
      const std::uint32_t count = std::min(word_bits / bits, slot_count - first);
      Partition::Run run{bits_.take_new_word(count * bits), first};
      for (std::uint32_t label = 0; label < count; ++label) {
        partition.labels.push_back({run.word, label * bits, low_bits(bits)});
        run.ones |= Word{1} << (label * bits);
      }
      run.highs = run.ones << (bits - 1);
      run.lows = run.highs - run.ones;
      partition.runs.push_back(run);
    }
    for (const GroupBound& bound : network.bounds) {
      std::int64_t lowest = 0;
      std::int64_t highest = 0;
      for (const std::int64_t weight : bound.weights) (weight < 0 ? lowest : highest) += weight;
      Partition::Sum sum{bound.weights,
                         {},
                         std::clamp(bound.least, lowest, highest + 1),
                         std::clamp(bound.most, lowest - 1, highest)};
      sum.saturates = lowest == 0 && sum.most == highest;
      sum.floor = std::max(lowest, sum.least - highest);
      sum.ceiling =
          std::max(sum.floor, sum.saturates ? sum.least : std::min(highest, sum.most - lowest));
      partition.sums.push_back(std::move(sum));
    }
    return partition;
  }

  void place_group_facts(Partition& partition) {
    if (partition.one_group) partition.closed = bits_.take(1);
    for (Partition::Sum& sum : partition.sums) {
      const auto bits = std::bit_width(static_cast<Word>(sum.ceiling - sum.floor));
      while (sum.fields.size() < partition.labels.size()) sum.fields.push_back(bits_.take(bits));
    }
  }

  // A number moves to new bits on each of its levels, which keeps the state tight.
  void place_numbers() {
    std::vector<std::vector<std::pair<const Track*, const Stage*>>> on(machine_.steps.size());
    for (const Track& track : tracks_) {
      for (const Stage& stage : track) on[stage.level].emplace_back(&track, &stage);
    }
    for (const auto& stages : on) {
      for (const auto& [track, stage] : stages) {
        if (stage != track->data()) table_of(*stage).before = table_of(stage[-1]).after;
        bits_.give_back(table_of(*stage).before);
      }
      for (const auto& [track, stage] : stages) {
        table_of(*stage).after = bits_.take(std::bit_width(stage->numbers_after - 1));
      }
    }
  }

  void add_masks(Step& step) const {
    const std::size_t moves = step.costs.size();
    step.view.resize(machine_.words);
    step.screens.resize(2 * moves * machine_.words);
    for (const Table& table : step.tables) {
      const auto [word, shift, mask] = table.before;
      step.view[word] |= mask << shift;
      for (std::size_t move = 0; move < moves; ++move) {
        Word in_all = mask;
        Word in_some = 0;
        for (std::size_t number = 0; number * moves < table.next.size(); ++number) {
          if (table.next[number * moves + move] == Table::broken) continue;
          in_all &= number;
          in_some |= number;
        }
        Word* screen = &step.screens[2 * (move * machine_.words + word)];
        screen[0] |= ((in_all | ~in_some) & mask) << shift;
        screen[1] |= in_all << shift;
      }
    }
  }

  Functions& functions_;
  Allowance& allowance_;
  Machine machine_;
  BitPool bits_;
  std::vector<Track> tracks_;
  std::vector<std::vector<std::size_t>> conditions_on_;  // by level, as numbers of tracks
};

}  // namespace

Machine build_machine(const Matrix& matrix, std::span<const Level> levels, const Rules& rules,
                      Functions& functions, Allowance& allowance) {
  return MachineBuilder(matrix, levels, functions, allowance).build(rules);
}

}  // namespace cover::diagram
