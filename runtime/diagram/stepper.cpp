#include "runtime/diagram/stepper.hpp"

#include <algorithm>
#include <bit>
#include <numeric>
#include <utility>

#include "runtime/base/vectors.hpp"
#include "runtime/diagram/state_set.hpp"

namespace cover::diagram {

void Stepper::sort_by_view(const Step& step, const Records& parents, auto key_words) {
  view_ = step.view;
  view_.resize(key_words);
  view_slots_.assign(std::bit_ceil(2 * parents.size), 0);
  view_of_.resize(parents.size);
  view_ends_.clear();
  const std::size_t stride = key_words + parents.payload_words;
  const std::size_t mask = view_slots_.size() - 1;
  const Word* const view = view_.data();
  for (std::uint32_t parent = 0; parent < parents.size; ++parent) {
    const Word* state = parents.first + parent * stride;
    Word hash = 0;
    for (std::size_t word = 0; word < key_words; ++word) {
      hash = hash_on(hash, state[word] & view[word]);
    }
    for (std::size_t slot = (hash >> 40) & mask;; slot = (slot + 1) & mask) {
      if (view_slots_[slot] == 0) {
        view_slots_[slot] = parent + 1;
        view_of_[parent] = static_cast<std::uint32_t>(view_ends_.size());
        view_ends_.push_back(0);
        break;
      }
      const std::uint32_t earlier = view_slots_[slot] - 1;
      Word difference = 0;
      for (std::size_t word = 0; word < key_words; ++word) {
        difference |= (parents.first[earlier * stride + word] ^ state[word]) & view[word];
      }
      if (difference != 0) continue;
      view_of_[parent] = view_of_[earlier];
      break;
    }
  }

  for (const std::uint32_t number : view_of_) ++view_ends_[number];
  std::exclusive_scan(view_ends_.begin(), view_ends_.end(), view_ends_.begin(), 0U);
  sorted_.resize(parents.size);
  for (std::uint32_t parent = 0; parent < parents.size; ++parent) {
    sorted_[view_ends_[view_of_[parent]]++] = parent;
  }
  work_ += parents.size * (4 + key_words);
}

// False if the move breaks a condition.
bool Stepper::read_tables(const Step& step, const Word* state, std::size_t move) {
  const Word* screen = &step.screens[2 * move * machine_->words];
  work_ += 2;
  for (std::size_t word = 0; word < machine_->words; ++word) {
    if ((state[word] & screen[2 * word]) != screen[2 * word + 1]) return false;
  }

  work_ += 30 + 2 * step.tables.size();
  std::ranges::fill(adds_, 0);
  for (std::size_t at = 0; at < step.tables.size(); ++at) {
    const Table& table = step.tables[at];
    const std::uint32_t next = table.next[table.before.in(state)*step.costs.size() + move];
    if (next == Table::broken) return false;
    numbers_[at] = next;
    adds_[table.after.word] |= Word{next & ~Table::comes_true} << table.after.shift;
  }
  if (by_cost_) adds_.back() = static_cast<Word>(step.costs[move]);

  changes_ = step.last_exits;
  for (const auto& [table, changes] : step.triggers) {
    if (table && (numbers_[*table] & Table::comes_true) == 0) continue;
    changes_.insert(changes_.end(), changes.begin(), changes.end());
  }
  for (const auto& [table, due, change] : step.early_exits) {
    if (due[numbers_[table]]) changes_.push_back(change);
  }
  sort_unique(changes_);  // entries, then joins, then exits
  work_ += 10 * changes_.size();
  return true;
}

void Stepper::bear_children(const Records& parents, std::span<const std::uint32_t> numbers,
                            std::uint32_t move, auto key_words) {
  const std::size_t first_child = std::exchange(born_, born_ + numbers.size());
  if (born_ > children_.size()) {
    children_.resize(born_);
    keys_.resize(born_ * key_words);
  }
  const std::size_t stride = key_words + parents.payload_words;
  const Word* const view = view_.data();
  const Word* const adds = adds_.data();
  Word* key = &keys_[first_child * key_words];
  Child* child = &children_[first_child];
  for (const std::uint32_t parent : numbers) {
    const Word* state = parents.first + parent * stride;
    // The added bits are clear in the state, so a sum serves for them as it does for the cost.
    for (std::size_t word = 0; word < key_words; ++word) {
      *key++ = (state[word] & ~view[word]) + adds[word];
    }
    *child++ = {parent, move};
  }
  for (const Change& change : changes_) make_change(change, first_child, key_words);
  work_ += numbers.size() * (12 + 2 * stride + 2 * changes_.size());
}

void Stepper::make_change(const Change& change, std::size_t first_child, std::size_t key_words) {
  const Partition& partition = machine_->partitions[change.partition];
  const auto to_each = [&](const auto& make) {
    Word* key = &keys_[first_child * key_words];
    for (Child& child : std::span(children_).subspan(first_child, born_ - first_child)) {
      if (child.alive && !make(key)) child.alive = false;
      key += key_words;
    }
  };
  const std::uint32_t slot = change.slot;
  const std::uint32_t other = change.other;
  switch (change.kind) {
    case Change::Kind::enter:
      return to_each([&](Word* key) { return partition.enter(key, slot, other); });
    case Change::Kind::join:
      return to_each([&](Word* key) { return partition.join(key, slot, other); });
    case Change::Kind::leave:
      return to_each([&](Word* key) { return partition.leave(key, slot); });
  }
}

void Stepper::deal(const Records& parents, std::size_t first_number, Outbox& outbox,
                   auto key_words) {
  // Part p is counted two places up, so that filling it leaves its end in place p + 1.
  const std::size_t parts = outbox.starts.size() - 2;
  std::uint32_t* const starts = outbox.starts.data();
  const std::span<Child> children = std::span(children_).first(born_);
  const Word* key = keys_.data();
  for (Child& child : children) {
    child.part = static_cast<std::uint16_t>(part_of(hash_key(key, key_words), parts));
    key += key_words;
  }
  for (const Child& child : children) starts[child.part + 2] += child.alive ? 1 : 0;
  std::partial_sum(starts, starts + parts + 2, starts);

  const std::size_t count_words = parents.payload_words;
  const std::size_t stride = key_words + outbox.payload_words;
  if (const std::size_t words = starts[parts + 1] * stride; words > outbox.words.size()) {
    outbox.words.resize(words);
  }
  Word* const words = outbox.words.data();
  key = keys_.data();
  for (const Child& child : children) {
    if (child.alive) {
      Word* record = words + starts[child.part + 1]++ * stride;
      copy_words(key, key_words, record);
      if (count_words == 0) {
        record[key_words] = StateSet::origin(first_number + child.parent, child.move);
      } else {
        copy_words(parents.first + child.parent * stride + key_words, count_words,
                   record + key_words);
      }
    }
    key += key_words;
  }
}

void Stepper::expand(const Step& step, const Records& parents, std::size_t first_number,
                     std::size_t parts, Outbox& outbox) {
  outbox.key_words = machine_->words + (by_cost_ ? 1 : 0);
  outbox.payload_words = std::max<std::size_t>(1, parents.payload_words);
  outbox.starts.assign(parts + 2, 0);
  numbers_.resize(step.tables.size());
  adds_.resize(outbox.key_words);
  born_ = 0;
  work_ = 300 + 10 * parts;
  with_size(outbox.key_words, [&](auto key_words) {
    sort_by_view(step, parents, key_words);
    std::uint32_t start = 0;
    for (const std::uint32_t end : view_ends_) {
      const auto numbers = std::span(sorted_).subspan(start, end - start);
      const Word* state = parents.first + numbers[0] * (key_words + parents.payload_words);
      for (std::uint32_t move = 0; move < step.costs.size(); ++move) {
        if (read_tables(step, state, move)) bear_children(parents, numbers, move, key_words);
      }
      start = end;
    }
    deal(parents, first_number, outbox, key_words);
  });
  outbox.work = work_;
}

}  // namespace cover::diagram
