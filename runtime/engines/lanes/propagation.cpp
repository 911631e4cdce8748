#include "runtime/engines/lanes/propagation.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

#define COVER_KERNEL "runtime/engines/lanes/propagation.inc"
#include "runtime/engines/vector/each_form.hpp"

namespace cover {

void LanePropagation::use(const LaneTable& lanes, VectorForm form) {
  table = &lanes;
  // Even a table without lanes gets an array to point into.
  calm.resize(std::max<std::size_t>(1, lanes.groups().size()) * LaneTable::plane_bytes);
  COVER_IN_FORM(form, choose_kernels)(*this);
}

}  // namespace cover
