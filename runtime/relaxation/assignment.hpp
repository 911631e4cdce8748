// Values for some of a program's variables, with all that each inequality alone then implies.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "runtime/base/random.hpp"
#include "runtime/engines/engine.hpp"
#include "runtime/relaxation/program.hpp"

namespace cover {

// The program must outlive it.
class PartialAssignment {
 public:
  explicit PartialAssignment(const IntegerProgram& program);

  const IntegerProgram& program() const { return *program_; }

  // Whether some inequality cannot be met any more. Setting does nothing then.
  bool failed() const { return failed_; }
  bool is_free(Variable variable) const {
    return !holds_[2 * variable] && !holds_[2 * variable + 1];
  }
  bool holds(Literal literal) const { return holds_[literal.code()] != 0; }

  // False if it has failed.
  bool set(Literal literal);
  // The same, but a literal that fails is not set, and nor is anything else. Not after a failure.
  bool try_to_set(Literal literal);

  // What holds, in the order of setting.
  std::span<const Literal> trail() const { return trail_; }
  // Goes back to a length that the trail had while nothing had failed.
  void undo(std::size_t length);

  // The program in the variables that are free, with `more` inequalities. Not after a failure.
  IntegerProgram rest(std::span<const Inequality> more = {}) const;

  // The number of one, at random. The variable must be in some.
  std::size_t some_inequality_with(Variable variable, Random& random) const;

  Work work() const { return work_; }

 private:
  // How far an inequality's sum can still go towards one of its sides.
  struct Room {
    std::int64_t left = 0;
    std::int64_t heaviest = 0;
  };
  // What a literal takes from a room. Inequality k has rooms 2k, above `least`, and 2k + 1.
  struct Claim {
    std::uint32_t room = 0;
    std::int64_t amount = 0;
  };

  std::span<const Claim> claims_of(Literal literal) const;
  void push(Literal literal);
  void review(std::uint32_t room);
  void propagate(std::size_t from);

  const IntegerProgram* program_;
  std::vector<std::uint8_t> holds_;  // by literal
  std::vector<Room> rooms_;
  std::vector<Claim> claims_;
  std::vector<std::size_t> claim_starts_;  // by literal
  std::vector<Literal> trail_;
  bool failed_ = false;
  Work work_ = 0;
};

}  // namespace cover
