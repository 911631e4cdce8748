#include "compiler/values/key_table.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "runtime/base/wording.hpp"

namespace cover {
namespace {

// Fibonacci hashing, whose top bits give runs of integers and of cells slots that seldom collide.
inline std::uint32_t hash_key(const Key& key) {
  constexpr std::uint64_t golden = 0x9e3779b97f4a7c15;
  std::uint64_t hash = (key.group + 1) * golden;
  for (const Value& value : key.values) {
    const std::uint64_t word = value.hash();
    hash = (std::rotl(hash, 23) + word + (word >> 24)) * golden;
  }
  return static_cast<std::uint32_t>(hash >> 32);
}

std::size_t home_slot(std::uint32_t hash, std::size_t slots) {
  return std::uint64_t{hash} * slots >> 32;
}

}  // namespace

bool KeyTable::follows_last(const Key& key) const {
  if (size() == 0) return true;
  if (key.group != group(size() - 1)) return key.group > group(size() - 1);
  const std::span<const Value> last = values(size() - 1);
  return std::lexicographical_compare_three_way(last.begin(), last.end(), key.values.begin(),
                                                key.values.end()) < 0;
}

std::uint32_t KeyTable::append(const Key& key) {
  if (values_.size() + key.values.size() > limits::entries) {
    throw ValueError("the names of the model's items or rows hold too many values: the limit is " +
                     with_commas(limits::entries));
  }
  for (const Value& value : key.values) values_.push_back(value);
  records_.back().group = key.group;
  records_.push_back({static_cast<std::uint32_t>(values_.size())});
  return static_cast<std::uint32_t>(size() - 1);
}

void KeyTable::grow_index() {
  std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(std::bit_ceil(2 * size() + 16)));
  const std::size_t mask = slots_.size() - 1;
  const auto place = [&](const Slot& slot) {
    poll_stop();
    std::size_t at = home_slot(slot.hash, slots_.size());
    while (slots_[at].number != Slot::vacant) at = (at + 1) & mask;
    slots_[at] = slot;
  };
  for (const Slot& slot : old) {
    if (slot.number != Slot::vacant) place(slot);
  }
  if (!old.empty()) return;
  for (std::uint32_t number = 0; number < size(); ++number) {
    place({number, hash_key({group(number), values(number)})});
  }
}

inline KeyTable::Slot& KeyTable::slot_for(const Key& key, std::uint32_t hash) {
  if (2 * size() >= slots_.size()) grow_index();
  const std::size_t mask = slots_.size() - 1;
  for (std::size_t at = home_slot(hash, slots_.size());; at = (at + 1) & mask) {
    Slot& slot = slots_[at];
    if (slot.number == Slot::vacant) return slot;
    if (slot.hash != hash || group(slot.number) != key.group) continue;
    const std::span<const Value> held = values(slot.number);
    if (std::equal(held.begin(), held.end(), key.values.begin(), key.values.end())) return slot;
  }
}

KeyTable::Added KeyTable::add(const Key& key) {
  if (slots_.empty() && follows_last(key)) return {append(key), true};
  const std::uint32_t hash = hash_key(key);
  Slot& slot = slot_for(key, hash);
  if (slot.number != Slot::vacant) return {slot.number, false};
  slot = {append(key), hash};
  return {slot.number, true};
}

std::optional<std::uint32_t> KeyTable::find(const Key& key) {
  const Slot& slot = slot_for(key, hash_key(key));
  if (slot.number == Slot::vacant) return std::nullopt;
  return slot.number;
}

}  // namespace cover
