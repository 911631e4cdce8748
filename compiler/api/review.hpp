// What a puzzle's editor wants to know about it.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "compiler/api/models.hpp"
#include "compiler/api/question.hpp"
#include "runtime/picture/picture.hpp"
#include "runtime/picture/terminal/text.hpp"
#include "runtime/propagate/grade.hpp"

namespace cover {

struct Review {
  std::size_t solutions = 0;  // counted to 2
  // What all solutions have in common, with the cells where they differ highlighted. With no
  // solution, the puzzle. It lasts as long as the question's model.
  Picture settled;
  // These are for one solution. Each spare clue could go, but perhaps not two together.
  std::vector<std::string> spare_clues;  // a cell, `(1, 2)`, or an entry, `dots[(1, 2)]`
  std::optional<Grade> grade;
};

// The question's model is the variant's, perhaps with other parameters.
Review review_of(const Variant& variant, const Question& question);

std::string review_text(const Review& review, const TextStyle& style);
// One line. `members` go first, each followed by a comma.
std::string review_json(const Review& review, const std::string& members);

}  // namespace cover
