// A matrix with all that a person needs to read its covers. The compiler and the DLX reader both
// make one; nothing that takes one knows which.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "cover/matrix.hpp"
#include "runtime/model/constraints.hpp"
#include "runtime/picture/artwork.hpp"

namespace cover {

// Whether to keep a cover, given its rows in ascending order.
using CoverFilter = std::function<bool(std::span<const RowId>)>;

// What a model's `say`s and `require`s call things in an explanation. A function is empty, or gives
// "", where the model has no words.
struct Words {
  std::function<std::string(RowId, bool is_chosen)> row;  // r3c5 is 7; r3c5 is not 7
  std::function<std::string(ItemId)> item;                // place for a 7 in box 2
  // By the number of a requirement: the rule that no line ends at r2c3
  std::function<std::string(std::size_t)> rule;
};

// The functions own what they need, may be called from many threads at once, and may throw the
// model's own errors.
struct Problem {
  Matrix matrix;
  Query givens;         // the model's `given` and `forbid`
  CoverFilter accepts;  // its `require`s; empty if it has none
  // What they ask of the rows; null if it has none.
  std::shared_ptr<const Constraints> constraints;
  Artwork artwork;

  std::function<std::string(ItemId)> item_name;    // cell[1, 2]
  std::function<std::string(RowId)> row_label;     // put(1, 2, 5)
  std::function<std::string(Colour)> colour_name;  // "a"
  // The label as members of a JSON object, "name" and "args"; empty if labels have no such parts.
  std::function<std::string(RowId)> row_json;
  // The lines of text that a chosen row prints; empty if the model prints none.
  std::function<std::vector<std::string>(RowId)> row_text;
  Words words;
};

}  // namespace cover
