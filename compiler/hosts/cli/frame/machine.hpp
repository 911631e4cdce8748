// What this process may use of the machine, its container's limits included.
#pragma once

#include <cstddef>

namespace cover {

unsigned usable_cores();

// Bytes that it can take before the kernel would refuse or kill it.
std::size_t usable_memory();

// Bytes that it holds now. Safe in a signal handler.
std::size_t resident_memory();

}  // namespace cover
