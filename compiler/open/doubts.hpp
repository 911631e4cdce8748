// The covers in which an open value is not to be trusted: working it out fails there, or was beyond
// the lowering.
//
// An operation raises a doubt with the condition for it, and carries on as if all were well. The
// nearest truth round it settles the doubt, by being unknown where that condition holds. So the
// rest of the formula still prunes, and the plain evaluator has the last word on what gets through.
#pragma once

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "compiler/function_ref.hpp"
#include "compiler/open/logic.hpp"

namespace cover {

struct Doubt {
  Literal where;
  FilterCause cause;
};

class Doubts {
 public:
  // While it lives, evaluation matters only in the covers where all its guards hold.
  class Guards {
   public:
    explicit Guards(Doubts& doubts) : doubts_(doubts), outer_(doubts.guards_.size()) {}
    ~Guards() { doubts_.guards_.resize(outer_); }
    Guards(const Guards&) = delete;
    Guards& operator=(const Guards&) = delete;

    void add(Literal guard) {
      if (guard != doubts_.logic_.truth()) doubts_.guards_.push_back(guard);
    }

   private:
    Doubts& doubts_;
    const std::size_t outer_;
  };

  explicit Doubts(Logic& logic) : logic_(logic) {}

  FilterCause cause_here(std::string reason) const { return {place, std::move(reason)}; }
  std::size_t guard_count() const { return guards_.size(); }
  // Whether the guards rule it out.
  bool is_ruled_out(Literal condition);

  void raise(Literal where, FilterCause cause);
  void raise(Literal where, const ValueError& error);

  // Runs `work` for the covers in which the guard holds. If it fails, that is a doubt there, and
  // the result is false. A ValueError that no guard stands before is sure, and is passed on.
  bool under(Literal guard, FunctionRef<void()> work);
  // The truth that `work` gives, with the doubts that it raises settled.
  Literal settled(FunctionRef<Literal()> work);

  // Records that something is left to the plain evaluator.
  void note(const FilterCause& cause);

  const Span* place = nullptr;  // of the operation under way
  std::vector<Doubt> pending;
  std::vector<FilterCause> notes;  // the first for each place
  // The outermost guard that has been needed to rule something out. What is worked out with its
  // help holds only under it.
  std::size_t guard_relied_on = SIZE_MAX;

 private:
  Logic& logic_;
  std::vector<Literal> guards_;
};

}  // namespace cover
