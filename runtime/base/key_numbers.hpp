// Numbers keys from 0 as they are met. Looking names up is most of reading a matrix, and open
// addressing does it in a third of std::unordered_map's time.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "cover/matrix.hpp"

namespace cover {

// One step of a quick hash, whose low bits are as good as its high ones.
constexpr std::uint64_t fold(std::uint64_t hash, std::uint32_t part) {
  hash = (hash ^ part) * 0x9e3779b97f4a7c15;
  return hash ^ hash >> 32;
}

constexpr std::uint64_t text_hash(std::string_view text) {
  std::uint64_t hash = 0;
  for (const unsigned char byte : text) hash = fold(hash, byte);
  return hash;
}

constexpr std::uint64_t entry_hash(Entry entry) {
  return fold(fold(0, index(entry.item)), static_cast<std::uint32_t>(entry.colour));
}

template <class Key, auto hash>
class KeyNumbers {
 public:
  KeyNumbers() = default;
  explicit KeyNumbers(std::span<const Key> keys) {
    for (const Key& key : keys) add(key);
  }

  // The key's number, old or new.
  std::uint32_t add(const auto& key) {
    if (4 * keys_.size() >= slots_.size()) grow();
    std::uint32_t& slot = slots_[slot_of(key)];
    if (slot == 0) {
      keys_.emplace_back(key);
      slot = keys_.size();
    }
    return slot - 1;
  }

  std::optional<std::uint32_t> find(const Key& key) const {
    const std::uint32_t slot = slots_[slot_of(key)];
    return slot == 0 ? std::nullopt : std::optional(slot - 1);
  }

  const Key& operator[](std::uint32_t number) const { return keys_[number]; }
  const std::vector<Key>& keys() const { return keys_; }
  std::size_t size() const { return keys_.size(); }

 private:
  // The step leaps over a run of eight neighbours, which a hash may keep together.
  std::size_t slot_of(const auto& key) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t slot = hash(key) & mask;
    while (slots_[slot] != 0 && keys_[slots_[slot] - 1] != key) slot = (slot + 9) & mask;
    return slot;
  }

  void grow() {
    slots_.assign(2 * slots_.size(), 0);
    for (std::uint32_t i = 0; i < keys_.size(); ++i) slots_[slot_of(keys_[i])] = i + 1;
  }

  std::vector<Key> keys_;
  std::vector<std::uint32_t> slots_ = std::vector<std::uint32_t>(64);  // a number plus 1, or 0
};

}  // namespace cover
