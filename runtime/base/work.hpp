// Effort, computed from counts and scaled so that a unit takes about a nanosecond on a current
// core. That makes it comparable between methods.
#pragma once

#include <cstdint>

namespace cover {

using Work = std::uint64_t;
inline constexpr Work unlimited_work = UINT64_MAX;

}  // namespace cover
