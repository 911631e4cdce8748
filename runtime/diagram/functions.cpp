#include "runtime/diagram/functions.hpp"

#include <algorithm>
#include <functional>
#include <optional>
#include <utility>

#include "runtime/base/random.hpp"
#include "runtime/base/vectors.hpp"

namespace cover::diagram {
namespace {

constexpr Work one_function_share = 400'000'000;
constexpr std::size_t deepest_choice = 3000;  // keeps the recursion within a thread's stack

std::uint64_t hash_functions(std::uint64_t hash, std::span<const Function> functions) {
  for (const Function function : functions) {
    hash = (hash + static_cast<std::uint32_t>(function)) * 0x9e3779b97f4a7c15;
  }
  return scramble(hash);
}

}  // namespace

void Allowance::spend(Work work) {
  stop_.throw_if_requested();
  spent_ += work;
  if (spent_ > whole_) throw Spent{};
  if (spent_ - share_start_ > one_function_share) throw TooLarge{};
}

std::size_t Functions::ArgumentsHash::operator()(const Arguments& arguments) const noexcept {
  return hash_functions(0, arguments);
}

Function Functions::branching(std::uint32_t level, std::span<const Function> branches) {
  allowance_.spend(100 + 8 * branches.size());
  if (std::ranges::count(branches, branches[0]) == std::ssize(branches)) return branches[0];
  const std::uint64_t hash = hash_functions(scramble(level), branches);
  for (auto [at, end] = by_hash_.equal_range(hash); at != end; ++at) {
    const Node& known = node(at->second);
    if (known.level == level &&
        std::equal(branches.begin(), branches.end(), branches_.begin() + known.start)) {
      return at->second;
    }
  }
  const auto made = static_cast<Function>(nodes_.size());
  nodes_.push_back({level, static_cast<std::uint32_t>(branches_.size())});
  branches_.insert(branches_.end(), branches.begin(), branches.end());
  by_hash_.emplace(hash, made);
  return made;
}

Function Functions::choice(Function test, Function then, Function otherwise, std::size_t depth) {
  if (test == Function::always || then == otherwise) return then;
  if (test == Function::never) return otherwise;
  if (then == Function::always && otherwise == Function::never) return test;
  const Arguments arguments{test, then, otherwise};
  if (const auto known = choices_.find(arguments); known != choices_.end()) return known->second;
  if (depth > deepest_choice) throw Allowance::TooLarge{};

  const std::uint32_t first = std::min({level(test), level(then), level(otherwise)});
  std::vector<Function> branches(levels_[first].size());
  allowance_.spend(100 + 8 * branches.size());
  for (std::size_t move = 0; move < branches.size(); ++move) {
    branches[move] = choice(after(test, first, move), after(then, first, move),
                            after(otherwise, first, move), depth + 1);
  }
  const Function result = branching(first, branches);
  choices_.emplace(arguments, result);
  return result;
}

// In this order each part meets only the top of what has been built so far.
void Functions::sort_last_first(std::vector<Function>& parts) const {
  sort_unique(parts);
  std::ranges::stable_sort(parts, std::greater{}, [&](Function part) { return level(part); });
}

Function Functions::all_of(std::vector<Function> parts) {
  sort_last_first(parts);
  Function all = Function::always;
  for (const Function part : parts) all = both(part, all);
  return all;
}

Function Functions::any_of(std::vector<Function> parts) {
  sort_last_first(parts);
  Function any = Function::never;
  for (const Function part : parts) any = either(part, any);
  return any;
}

Function Functions::simplified(Function function, Function given) {
  const std::uint32_t first = std::min(level(function), level(given));
  if (level(function) == no_level || level(given) == no_level) return function;
  const Arguments arguments{function, given};
  if (const auto known = simplifications_.find(arguments); known != simplifications_.end()) {
    return known->second;
  }

  std::vector<Function> branches;
  branches.reserve(levels_[first].size());
  for (std::size_t move = 0; move < levels_[first].size(); ++move) {
    branches.push_back(after(given, first, move));
  }
  Function result{};
  if (first < level(function)) {
    result = simplified(function, any_of(std::move(branches)));
  } else {
    std::optional<Function> common;
    bool differ = false;
    for (std::size_t move = 0; move < branches.size(); ++move) {
      if (branches[move] == Function::never) continue;
      branches[move] = simplified(after(function, first, move), branches[move]);
      differ = differ || (common && *common != branches[move]);
      common = branches[move];
    }
    result = differ ? branching(first, branches) : common.value_or(Function::never);
  }
  simplifications_.emplace(arguments, result);
  return result;
}

Functions::Shape Functions::shape(Function function) {
  Shape found;
  ++visits_;
  for (std::vector<Function> waiting{function}; !waiting.empty();) {
    Node& next = nodes_[static_cast<std::size_t>(waiting.back())];
    waiting.pop_back();
    if (next.level == no_level || std::exchange(next.visit, visits_) == visits_) continue;
    const auto branches = std::span(branches_).subspan(next.start, levels_[next.level].size());
    allowance_.spend(20 + 3 * branches.size());
    waiting.insert(waiting.end(), branches.begin(), branches.end());
    found.levels.push_back(next.level);
    ++found.nodes;
  }
  sort_unique(found.levels);
  return found;
}

}  // namespace cover::diagram
