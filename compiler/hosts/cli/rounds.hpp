// From MODEL, `-D` and `--each` to the rounds of a command.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "compiler/api/models.hpp"
#include "compiler/hosts/cli/session.hpp"

namespace cover {

// A file, a bundled example, or `-` for standard input.
ModelFile open_operand(Session& session, const std::string& path);

// The settings of `-D`, with each `@FILE` read.
std::vector<Setting> defined_settings(Session& session);

// Opens the session's model and runs `round` once, or once for each combination of --each. Returns
// the highest status, and ends early after a stop.
Status for_each_variant(Session& session, const std::function<Status(const Variant&)>& round);

}  // namespace cover
