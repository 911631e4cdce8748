// Problems with costs, and their least costs by methods that share no code with the relaxation.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "runtime/base/vectors.hpp"
#include "runtime/symmetry/symmetry.hpp"
#include "tests/support/brute_force.hpp"
#include "tests/support/constrained.hpp"

namespace cover::testing {

inline std::optional<Cost> least_cost(const Matrix& matrix, const std::vector<Cover>& covers) {
  std::optional<Cost> least;
  for (const Cover& cover : covers)
    least = std::min(matrix.cost(cover), least.value_or(matrix.cost(cover)));
  return least;
}

template <class CostOf>
Matrix with_costs(const Matrix& matrix, const CostOf& cost_of) {
  MatrixBuilder builder;
  for (const Item& item : matrix.items()) builder.add_item(item);
  for (std::size_t row = 0; row < matrix.row_count(); ++row) {
    builder.add_row(matrix.entries(row_id(row)), cost_of(row_id(row)));
  }
  return std::move(builder).build();
}

// Small enough for brute force, with colours, bounds on items, and in most, constraints.
inline Constrained small_case(Random& random) {
  Constrained made;
  do {
    made.matrix = random.below(2) == 0 ? random_matrix(random, {.rows = 9}) : roomy_matrix(random);
  } while (made.matrix.row_count() > 9);
  made.constraints = random.below(4) == 0
                         ? Constraints{static_cast<std::uint32_t>(made.matrix.row_count())}
                         : random_constraints(random, made.matrix);
  return made;
}

struct Timetable {
  Matrix matrix;
  Symmetries generators;  // each swaps two slots
};

// Exams go into equal slots, and those that clash into different ones. Each slot that is used costs
// `rent`, and an exam may be left out at a price. The relaxation spreads each exam over all slots.
inline Timetable random_timetable(Random& random, std::size_t exams, std::size_t slots) {
  std::vector<std::pair<std::size_t, std::size_t>> clashes;
  MatrixBuilder builder;
  for (std::size_t exam = 0; exam < exams; ++exam) {
    builder.add_item();
    for (std::size_t other = 0; other < exam; ++other) {
      if (random.below(2) == 0) clashes.emplace_back(exam, other);
    }
  }
  const auto rent = static_cast<Cost>(1 + random.below(9));
  const Colour yes{1};
  for (std::size_t slot = 0; slot < slots; ++slot) {
    const ItemId decided = builder.add_item();
    const ItemId used = builder.add_optional_item();
    builder.add_row(std::vector<Entry>{{decided}, {used, yes}}, rent);
    builder.add_row({decided, used});
    std::vector<std::vector<Entry>> sittings;
    sittings.reserve(exams);
    for (std::size_t exam = 0; exam < exams; ++exam)
      sittings.push_back({{item_id(exam)}, {used, yes}});
    for (const auto& [one, other] : clashes) {
      const ItemId clash = builder.add_optional_item();
      sittings[one].push_back({clash});
      sittings[other].push_back({clash});
    }
    for (const std::vector<Entry>& entries : sittings) builder.add_row(entries);
  }
  for (std::size_t exam = 0; exam < exams; ++exam) {
    builder.add_row({item_id(exam)}, static_cast<Cost>(3 + random.below(9)));
  }
  Timetable made{std::move(builder).build()};
  const std::size_t block = exams + 2;
  for (std::size_t slot = 1; slot < slots; ++slot) {
    RowPermutation& swap =
        made.generators.emplace_back(numbers_below<RowId>(made.matrix.row_count()));
    for (std::size_t row = slot * block; row < (slot + 1) * block; ++row)
      std::swap(swap[row], swap[row - block]);
  }
  return made;
}

}  // namespace cover::testing
