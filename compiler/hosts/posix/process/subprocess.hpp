// Runs someone else's program once, and leaves nothing of it running.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "compiler/api/checking.hpp"
#include "cover/stop.hpp"

namespace cover {

struct CommandLimits {
  double seconds = 0;
  std::size_t output_bytes = 0;
};

// Gives `command` to /bin/sh, in a process group of its own, with `input` on its standard input.
// However it ends, the group is killed. Throws Stopped and std::system_error.
SolverRun run_command(const std::string& command, std::string_view input,
                      const CommandLimits& limits, const Stop& stop);

}  // namespace cover
