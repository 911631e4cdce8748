// Finds a board in a matrix, from nothing but which items share rows. Replacing each item's value
// by the mean of its rows' means, again and again, leaves the slowest modes of the matrix, and on
// any lattice those are its long axes (Fiedler, 1973).
//
// Some items are nowhere on the board: a piece shares rows with every cell. We call them hubs, and
// know them by rows that are scattered as widely as all rows are.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "cover/matrix.hpp"
#include "cover/stop.hpp"
#include "runtime/base/lists.hpp"
#include "runtime/engines/engine.hpp"

namespace cover::sweep {

// A value for each axis, the longest first.
using Coordinates = std::array<float, 4>;

class Axes {
 public:
  Axes(const Matrix& matrix, const Stop& stop);

  // About what the constructor will take.
  static Work expected_work(const Matrix& matrix);
  Work work() const { return work_; }

  // How far each item lies along `direction`, in lengths of a row. Separate boards come one after
  // the other, and hubs far beyond them all.
  std::vector<float> positions(const Coordinates& direction) const;

 private:
  void gather_rows();
  void find_hubs();
  std::uint32_t measure_parts();
  void spread_from(std::uint32_t source, std::vector<std::uint32_t>& reached,
                   std::vector<std::uint32_t>& distances) const;
  void smooth(std::size_t rounds);
  void orthonormalise();
  void square_up();
  void turn_to_edges(std::size_t first, std::size_t second);
  Coordinates centre_of(std::size_t row) const;

  const Matrix& matrix_;
  const Stop& stop_;
  std::vector<bool> hubs_;
  Lists<std::uint32_t> members_;      // each row's items, less the hubs
  std::vector<float> degrees_;        // rows of each item; 0 for a hub
  std::vector<std::uint32_t> parts_;  // which separate board each item is on
  std::uint32_t part_count_ = 1;
  std::vector<Coordinates> places_;
  Work work_ = 0;
};

}  // namespace cover::sweep
