// How hard a puzzle is: the hardest kind of step that its solution cannot do without.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

namespace cover {

// See runtime/puzzle/deduce/ladder.cpp for the steps of each.
enum class Grade { easy, medium, hard, expert };

inline constexpr std::array<std::string_view, 4> grade_names = {"easy", "medium", "hard", "expert"};

constexpr std::string_view grade_name(Grade grade) {
  return grade_names[static_cast<std::size_t>(grade)];
}

constexpr std::optional<Grade> parse_grade(std::string_view name) {
  for (std::size_t i = 0; i < grade_names.size(); ++i) {
    if (grade_names[i] == name) return static_cast<Grade>(i);
  }
  return std::nullopt;
}

enum class StepKind {
  single,      // an item has no row to spare
  rule,        // a `require` leaves no choice
  connection,  // the other choice would at once close a loop, cut a part off, or spoil a group
  lookahead,   // it would at once leave an item short, or break another rule
  chain,       // it would do any of those after some rounds
  search,      // no deduction helps
  choice,      // there are several solutions
};

constexpr std::string_view step_kind_name(StepKind kind) {
  constexpr std::array<std::string_view, 7> names{"single", "rule",   "connection", "lookahead",
                                                  "chain",  "search", "choice"};
  return names[static_cast<std::size_t>(kind)];
}

}  // namespace cover
