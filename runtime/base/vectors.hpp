// Making vectors in one expression. Most of our sets are ascending vectors.
#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <iterator>
#include <vector>

namespace cover {

// Leaves the values ascending, each once.
template <class Value>
void sort_unique(std::vector<Value>& values) {
  if (!std::is_sorted(values.begin(), values.end())) std::sort(values.begin(), values.end());
  values.erase(std::unique(values.begin(), values.end()), values.end());
}

// What `change` makes of each member, in order.
auto mapped(auto&& members, const auto& change) {
  std::vector<std::decay_t<decltype(std::invoke(change, *members.begin()))>> changed;
  changed.reserve(members.size());
  for (auto&& member : members) changed.push_back(std::invoke(change, member));
  return changed;
}

// The members that pass the test, in order.
auto sifted(const auto& members, const auto& test) {
  std::vector<std::decay_t<decltype(*members.begin())>> passed;
  std::copy_if(members.begin(), members.end(), std::back_inserter(passed), test);
  return passed;
}

// Both ascend.
auto without(const auto& members, const auto& others) {
  std::vector<std::decay_t<decltype(*members.begin())>> rest;
  std::ranges::set_difference(members, others, std::back_inserter(rest));
  return rest;
}

// 0 to `count` - 1.
template <class Number = std::uint32_t>
std::vector<Number> numbers_below(std::size_t count) {
  std::vector<Number> numbers(count);
  for (std::size_t i = 0; i < count; ++i) numbers[i] = static_cast<Number>(i);
  return numbers;
}

// The items, rows or cells below `count` that pass the test, ascending.
template <class Id>
std::vector<Id> ids_where(std::size_t count, const auto& test) {
  std::vector<Id> ids;
  for (std::size_t number = 0; number < count; ++number) {
    if (test(static_cast<Id>(number))) ids.push_back(static_cast<Id>(number));
  }
  return ids;
}

}  // namespace cover
