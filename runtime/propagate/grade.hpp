// How hard a puzzle is: the hardest kind of step that its solution cannot do without.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

namespace cover {

enum class Grade {
  easy,    // an item has just as many rows left as it needs
  medium,  // a row would leave some item short
  hard,    // a row would do so after one round of the rows that it forces
  expert,  // a longer trial, a search, or `require`
};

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
