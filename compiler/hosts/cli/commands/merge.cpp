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
  const bool as_json = session.arguments.wants_json();
  if (whole.goal != Checkpoint::Goal::cheapest) {
    const std::string count = whole.covers.get_str();
    session.out.write(as_json ? JsonLine().add("count", count).line() : count + '\n');
    return Status::done;
  }
  if (!whole.cheapest) {
    if (as_json) session.out.write(JsonLine().add("verdict", "none").line());
    session.note("no cover");
    return Status::failed;
  }
  const Checkpoint::Cheapest& best = *whole.cheapest;
  std::string lines;
  for (const std::string& label : best.labels)
    lines += printable_lines(label, session.arguments.ascii) + '\n';
  session.out.write(
      as_json ? JsonLine().add_json("rows", json_strings(best.labels)).add("cost", best.cost).line()
              : lines);
  session.note(fmt::format("cost {}, the least possible", best.cost));
  return Status::done;
}

}  // namespace cover
