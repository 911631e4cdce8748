// Runs a machine from its first level to its last, with two layers of states in hand.
//
// A level takes some rounds. In each, the threads first expand slices of the old layer, and then
// merge the children into the parts of the new one. Slices and parts depend on sizes alone, so the
// states, their order and the work are the same for any number of threads.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <vector>

#include <gmpxx.h>

#include "runtime/base/thread_pool.hpp"
#include "runtime/diagram/diagram.hpp"
#include "runtime/diagram/machine.hpp"
#include "runtime/diagram/state_set.hpp"
#include "runtime/diagram/stepper.hpp"
#include "runtime/engines/counter.hpp"

namespace cover::diagram {

enum class Yield {
  count,
  counts_by_cost,
  diagram,  // which has to keep every layer
};

using CountsByCost = std::map<Cost, mpz_class>;

class Descent {
 public:
  Descent(const Machine& machine, Yield yield, const CounterOptions& options,
          ThreadPool& thread_pool);

  // Not once it has finished or overflowed. Returns the work of all threads.
  Work run_round();

  bool finished() const { return level_ == machine_.steps.size() || states_ == 0; }
  bool overflowed() const { return overflowed_; }  // its memory

  std::size_t level() const { return level_; }
  std::size_t states() const { return states_; }  // before that level
  std::uint64_t states_so_far() const { return states_so_far_; }

  // These need it finished. For a plain count, every cost is 0.
  CountsByCost counts() const;
  Diagram take_diagram(std::vector<Level> levels);

 private:
  struct Slice {
    Records parents;
    std::size_t first_number = 0;
  };

  std::vector<Slice> next_slices();
  void share(std::size_t jobs, Work work, const auto& job);
  void begin_level();
  void end_level();
  void release_old_layer();
  void keep_layer();
  std::size_t bytes() const;

  const Machine& machine_;
  Yield yield_;
  CounterOptions options_;
  ThreadPool& thread_pool_;
  std::size_t key_words_;

  std::size_t level_ = 0;
  std::size_t states_ = 0;
  std::uint64_t states_so_far_ = 0;
  std::vector<StateSet> old_parts_;
  std::vector<StateSet> new_parts_;
  // The first state of the old layer that is still to be expanded.
  std::size_t next_part_ = 0;
  std::size_t next_in_part_ = 0;
  std::size_t next_number_ = 0;

  std::vector<Stepper> steppers_;
  std::vector<Outbox> outboxes_;
  Diagram diagram_;
  std::size_t diagram_bytes_ = 0;
  bool overflowed_ = false;
};

}  // namespace cover::diagram
