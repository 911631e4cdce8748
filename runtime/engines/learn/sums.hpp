// Propagates sums by their bounds: a term goes if it would pass the limit even with the lightest
// live term of every other addend.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "runtime/engines/learn/formula.hpp"
#include "runtime/engines/learn/trail.hpp"

namespace cover {

class SumPropagator {
 public:
  explicit SumPropagator(const SumTable& table);

  void note_failed_term(Trail& trail, std::uint32_t addend, std::uint32_t term) {
    if (lightest_[addend] == term) raise(trail, addend);
  }
  void wake(std::uint32_t sum);
  // At the root, and only downwards.
  void set_limit(std::uint32_t sum, std::int64_t most);

  bool is_awake() const { return next_awake_ < awake_.size(); }
  // Looks at one sum. False at a conflict.
  bool propagate(Trail& trail);
  void sleep();

  void explain(Trail& trail, Reason reason, std::size_t position, std::vector<Literal>& failed);

 private:
  struct State {
    std::int64_t floor = 0;  // of the lightest live terms
    std::int64_t most = 0;
    std::int64_t heaviest = 0;  // term
    bool is_awake = false;
  };

  void raise(Trail& trail, std::uint32_t addend);

  const SumTable& table_;
  std::vector<State> states_;
  std::vector<std::int64_t> lightest_;  // by addend: its first term that has not failed
  std::vector<std::uint32_t> awake_;
  std::size_t next_awake_ = 0;
  std::vector<std::pair<std::uint32_t, std::uint32_t>> raised_;  // addends and their lightest terms
};

}  // namespace cover
