// `cover merge`.
#include <fmt/format.h>

#include "compiler/hosts/cli/commands/commands.hpp"
#include "runtime/base/printable.hpp"
#include "runtime/search/saving/checkpoint.hpp"

namespace cover {

Status run_merge(Session& session) {
  std::vector<CheckpointFile> shards;
  for (const std::string& path : session.arguments.files) {
    if (session.look_up(path) == World::Entry::missing)
      refuse(fmt::format("cannot read checkpoint {}: there is no such file", path));
    shards.push_back(session.checkpoint_at(path));
  }
  const Checkpoint whole = merge_checkpoints(shards);
  if (whole.goal != Checkpoint::Goal::cheapest) {
    session.out.write(whole.covers.get_str() + '\n');
    return Status::done;
  }
  if (!whole.cheapest) {
    session.note("no cover");
    return Status::failed;
  }
  for (const std::string& label : whole.cheapest->labels) {
    session.out.write(printable_lines(label, session.arguments.ascii) + '\n');
  }
  session.note(fmt::format("cost {}, the least possible", whole.cheapest->cost));
  return Status::done;
}

}  // namespace cover
