// The parts of `bits` that are compiled for each vector form, each after those that it uses.

namespace bits_kernel {

using bits::Lane;
using bits::Layout;
using Lanes = Vector<Lane>;
using Counts = Vector<std::int32_t>;
using Bytes = Vector<std::uint8_t>;
inline constexpr std::size_t vector_lanes = lanes_of<Lane>;

// clang-format off
#include "runtime/engines/bits/moves.inc"
#include "runtime/engines/bits/stage.inc"
#include "runtime/engines/bits/step.inc"
#include "runtime/engines/bits/flock.inc"
#include "runtime/engines/bits/search.inc"
// clang-format on

}  // namespace bits_kernel
