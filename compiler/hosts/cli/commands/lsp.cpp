// `cover lsp`.
#include "compiler/hosts/cli/commands/commands.hpp"
#include "compiler/hosts/lsp/server.hpp"

namespace cover {

Status run_lsp(Session& session) {
  Input input("-", session.stop);
  return lsp::serve(input, session.out) ? Status::done : Status::failed;
}

}  // namespace cover
