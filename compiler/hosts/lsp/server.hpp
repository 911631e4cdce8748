// The language server: compiler/editing, spoken in the Language Server Protocol.
//
// It has one thread. Requests need no more than parsing, and are answered at once. The models are
// run for their faults only while no message waits, and a run ends as soon as one arrives, so that
// a model that never ends cannot hold an editor up.
#pragma once

#include "compiler/hosts/posix/files.hpp"
#include "compiler/hosts/posix/process/output.hpp"

namespace cover::lsp {

// Until the editor says `exit`, or goes. Returns whether it said `shutdown` first.
bool serve(Input& input, Output& output);

}  // namespace cover::lsp
