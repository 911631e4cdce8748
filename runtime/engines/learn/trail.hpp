// The literals that hold so far, in the order in which they came, each with its level and reason.
//
// A reason stands for a clause that follows from the formula, and whose other literals had all
// failed before. Most are worked out only if they are asked for.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "runtime/engines/engine.hpp"
#include "runtime/model/constraints.hpp"

namespace cover {

struct Reason {
  enum class Kind : std::uint8_t { none, pair, clause, sum, connected, groups };

  // The clause of two whose other literal this is.
  static Reason pair(Literal failed) { return {Kind::pair, failed.code()}; }

  Kind kind = Kind::none;
  std::uint32_t owner = 0;  // these two mean what the propagator likes
  std::uint32_t part = 0;
};

class Trail {
 public:
  struct Assignment {
    std::uint32_t level = 0;
    std::uint32_t position = 0;
    Reason reason;
  };
  // The literal has failed, though the reason implies it.
  struct Conflict {
    Literal literal;
    Reason reason;
  };

  explicit Trail(std::size_t variables)
      : values_(2 * variables), assignments_(variables), literals_(variables) {}

  bool holds(Literal literal) const { return values_[literal.code()] == Value::yes; }
  bool fails(Literal literal) const { return values_[literal.code()] == Value::no; }
  bool is_open(Literal literal) const { return values_[literal.code()] == Value::open; }
  bool failed_before(Literal literal, std::size_t position) const {
    return fails(literal) && of(literal).position < position;
  }
  // Only of a literal that is not open.
  const Assignment& of(Literal literal) const { return assignments_[literal.variable()]; }

  std::size_t size() const { return size_; }
  Literal operator[](std::size_t position) const { return literals_[position]; }
  std::uint32_t level() const { return static_cast<std::uint32_t>(levels_.size()); }
  // Where the levels above this one begin.
  std::size_t end_of(std::uint32_t level) const {
    return level < levels_.size() ? levels_[level].literals : size_;
  }

  // False at a conflict.
  bool imply(Literal literal, Reason reason) {
    if (is_open(literal)) {
      values_[literal.code()] = Value::yes;
      values_[(~literal).code()] = Value::no;
      assignments_[literal.variable()] = {level(), static_cast<std::uint32_t>(size_), reason};
      literals_[size_++] = literal;
    } else if (fails(literal)) {
      conflict_ = {literal, reason};
      return false;
    }
    return true;
  }
  const Conflict& conflict() const { return conflict_; }

  // For a reason that is easier to keep than to work out again. It lasts as long as this level.
  Reason keep(Reason::Kind kind, std::span<const Literal> failed) {
    const auto start = static_cast<std::uint32_t>(kept_.size());
    kept_.insert(kept_.end(), failed.begin(), failed.end());
    return {kind, start, static_cast<std::uint32_t>(failed.size())};
  }
  std::span<const Literal> kept(Reason reason) const {
    return {kept_.data() + reason.owner, reason.part};
  }

  // Changes a propagator's number, until this level ends.
  void set(std::int64_t& number, std::int64_t value) {
    changes_.emplace_back(&number, std::exchange(number, value));
  }

  void add_level() { levels_.push_back({size_, kept_.size(), changes_.size()}); }

  void backtrack(std::uint32_t level) {
    if (level >= levels_.size()) return;
    const Level start = levels_[level];
    levels_.resize(level);
    for (std::size_t position = start.literals; position < size_; ++position) {
      values_[literals_[position].code()] = values_[(~literals_[position]).code()] = Value::open;
    }
    size_ = start.literals;
    kept_.resize(start.kept);
    for (; changes_.size() > start.changes; changes_.pop_back()) {
      *changes_.back().first = changes_.back().second;
    }
  }

  Work work = 0;  // all that has been spent on this trail

 private:
  // Not a `char`, whose stores could alias every pointer in a propagator's loop.
  enum class Value : std::uint8_t { open, yes, no };

  struct Level {
    std::size_t literals = 0;
    std::size_t kept = 0;
    std::size_t changes = 0;
  };

  std::vector<Value> values_;  // by literal
  std::vector<Assignment> assignments_;
  std::vector<Literal> literals_;
  std::size_t size_ = 0;
  std::vector<Level> levels_;
  std::vector<Literal> kept_;
  std::vector<std::pair<std::int64_t*, std::int64_t>> changes_;
  Conflict conflict_;
};

}  // namespace cover
