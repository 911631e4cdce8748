// How hard a puzzle is: the hardest kind of step that its solution cannot do without.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

namespace cover {

// See runtime/puzzle/deduce/ladder.hpp for the steps of each.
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

}  // namespace cover
