// Searching less by symmetry, with nothing but queries, so that it suits every engine and the memo.
//
// A search is cut into sectors such that every class of covers meets exactly one of them. Each
// cover of a sector then stands for `weight` covers of the whole; and two covers of a sector are in
// one class only if a symmetry left to that sector maps one to the other.
#pragma once

#include <cstdint>
#include <vector>

#include <gmpxx.h>

#include "cover/matrix.hpp"
#include "cover/stop.hpp"
#include "runtime/engines/engine.hpp"
#include "runtime/symmetry/symmetry.hpp"

namespace cover {

struct Sector {
  Query query;  // its rows ascending
  mpz_class weight = 1;
  std::vector<std::uint32_t> symmetries;  // places in the group: a subgroup, less the identity
};

// The covers of a sector that also meet a query: the unit in which work is shared and saved.
struct Piece {
  std::uint32_t sector = 0;
  Query query;
};

// All of a query, with all of the group left to it.
Sector whole_sector(const Query& query, const Symmetries& group);

// How the sectors are to be searched.
enum class SectorUse { tree, merged_states };

// Keeps one row from each orbit of an item that every symmetry leaves alone: the X pentomino in one
// quadrant. That makes few sectors, often one, which is what the memo likes. None if no item saves
// enough.
std::vector<Sector> pin_fixed_item(const Matrix& matrix, const Symmetries& group,
                                   const Sector& whole, SectorUse use = SectorUse::tree);

// Splits each sector by the first orbit of rows that a cover meets, and by how it meets it. That
// needs no fixed item, but makes dozens of sectors. It spends about `allowance`.
std::vector<Sector> split_by_orbits(const Matrix& matrix, const Symmetries& group,
                                    const std::vector<Sector>& sectors, Work allowance,
                                    const Stop& stop);

// About how many times less there is to search after `split_by_orbits`; 1 if it is not worth
// trying.
double split_saving(const std::vector<Sector>& sectors);

// The rows that every sector forces, and that every sector removes.
Query shared_query(const std::vector<Sector>& sectors);

}  // namespace cover
