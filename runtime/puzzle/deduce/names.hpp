// What an explanation calls items, rows, clues and groups of them: the model's own words, or
// where it has none, its names.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "runtime/problem.hpp"
#include "runtime/propagate/candidates.hpp"
#include "runtime/puzzle/clues.hpp"

namespace cover {

// The problem and the demands must outlive it.
class ModelNames {
 public:
  explicit ModelNames(const Problem& problem, std::span<const Demand> demands = {})
      : problem_(&problem), demands_(demands) {}

  std::string item(ItemId id) const;
  std::string row(RowId id) const;  // its words in quotes, or its label
  std::string rule(std::optional<std::uint32_t> requirement) const;
  std::string clue(Clue clue) const;  // 7 at (1, 5)
  std::string colour(Colour colour) const { return problem_->colour_name(colour); }

  std::string items(std::span<const ItemId> ids, std::size_t most) const;
  std::string rows(std::span<const RowId> ids, std::size_t most) const;

  // "r1c2 is 7 and r1c3 is 4", or "r1c2 is not 7"; "" unless the model has words for all of them.
  std::string statement(std::span<const RowId> ids, bool are_chosen, std::size_t most) const;
  // "place for 7 in box 2", or "".
  std::string item_words(ItemId id) const;

  // The clue that an item stands for, if it is none of the model's.
  const Clue* demanding_clue(ItemId id) const;

  // By item, a number for the part of its name before the indices.
  std::vector<std::uint32_t> families() const;

  // Ascending items, as briefly as will let a reader tell just which they are: "the 30 cell items
  // whose indices add up to an even number". Items with no open row are out of the reckoning.
  std::string group(std::span<const ItemId> ids, const Candidates& candidates) const;

  // "cell", if these are all the items of that family and each is used at most once; else "".
  std::string whole_family(std::span<const ItemId> ids, const Candidates& candidates) const;

 private:
  std::size_t item_count() const { return problem_->matrix.item_count() + demands_.size(); }
  std::string part_of_family(std::span<const ItemId> part, std::span<const ItemId> family,
                             const Candidates& candidates) const;

  const Problem* problem_;
  std::span<const Demand> demands_;
};

}  // namespace cover
