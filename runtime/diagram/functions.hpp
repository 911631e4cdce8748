// Truth functions of the moves, as reduced ordered decision diagrams (Bryant, 1986) with one branch
// for each move of a level. Equal functions are the same node, however they were written. So what
// is left of a constraint after some moves has one name, and states that ask the same merge.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <span>
#include <unordered_map>
#include <vector>

#include "cover/stop.hpp"
#include "runtime/diagram/levels.hpp"
#include "runtime/engines/engine.hpp"

namespace cover::diagram {

enum class Function : std::uint32_t { never, always };

// Counts the work of preparing a diagram, and ends it when that is too much.
class Allowance {
 public:
  struct Spent {};     // thrown once the whole allowance is
  struct TooLarge {};  // thrown when one function has had its share

  Allowance(Work whole, const Stop& stop) : whole_(whole), stop_(stop) {}

  void begin_share() { share_start_ = spent_; }
  void spend(Work work);  // also throws Stopped
  Work spent() const { return spent_; }

 private:
  Work whole_;
  const Stop& stop_;
  Work spent_ = 0;
  Work share_start_ = 0;
};

// Whatever makes a function throws what the allowance does, and leaves the others as they were.
class Functions {
 public:
  static constexpr std::uint32_t no_level = std::numeric_limits<std::uint32_t>::max();

  Functions(std::span<const Level> levels, Allowance& allowance)
      : levels_(levels), allowance_(allowance) {}

  // The branches, one for each move of the level, depend on later levels only.
  Function branching(std::uint32_t level, std::span<const Function> branches);

  Function choice(Function test, Function then, Function otherwise) {
    return choice(test, then, otherwise, 0);
  }
  Function both(Function a, Function b) { return choice(a, b, Function::never); }
  Function either(Function a, Function b) { return choice(a, Function::always, b); }
  Function negation(Function a) { return choice(a, Function::never, Function::always); }
  Function all_of(std::vector<Function> parts);
  Function any_of(std::vector<Function> parts);

  // A function that equals `function` wherever `given` holds, and tends to be settled sooner:
  // Coudert and Madre's `restrict`. For functions of a few levels.
  Function simplified(Function function, Function given);

  // The first level that it depends on; `no_level` for a constant.
  std::uint32_t level(Function function) const { return node(function).level; }
  // What is left of it after a move on a level no later than its first.
  Function after(Function function, std::uint32_t on_level, std::size_t move) const {
    return level(function) == on_level ? branches_[node(function).start + move] : function;
  }

  struct Shape {
    std::vector<std::uint32_t> levels;  // that it depends on, ascending
    std::size_t nodes = 0;
  };
  Shape shape(Function function);

 private:
  struct Node {
    std::uint32_t level = no_level;
    std::uint32_t start = 0;  // of its branches
    std::uint32_t visit = 0;  // the last call of `shape` that met it
  };
  using Arguments = std::array<Function, 3>;
  struct ArgumentsHash {
    std::size_t operator()(const Arguments& arguments) const noexcept;
  };
  using Results = std::unordered_map<Arguments, Function, ArgumentsHash>;

  const Node& node(Function function) const { return nodes_[static_cast<std::size_t>(function)]; }
  Function choice(Function test, Function then, Function otherwise, std::size_t depth);
  void sort_last_first(std::vector<Function>& parts) const;

  std::span<const Level> levels_;
  Allowance& allowance_;
  std::vector<Node> nodes_{Node{}, Node{}};
  std::vector<Function> branches_;
  std::unordered_multimap<std::uint64_t, Function> by_hash_;
  Results choices_;
  Results simplifications_;
  std::uint32_t visits_ = 0;
};

}  // namespace cover::diagram
