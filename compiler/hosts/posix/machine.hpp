// What this process may use of the machine, its container's limits included. `root` goes before the
// paths of the kernel's files, so that a test can make up its own.
#pragma once

#include <cstddef>
#include <string>

namespace cover {

unsigned usable_cores(const std::string& root = "");

// Bytes that it can take before the kernel would refuse, throttle or kill it.
std::size_t usable_memory(const std::string& root = "");

// How many threads leave four fifths of a `ulimit` on memory for the work.
unsigned most_threads();

// Bytes that it holds now. Safe in a signal handler.
std::size_t resident_memory();

}  // namespace cover
