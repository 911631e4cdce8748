#include <map>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "runtime/search/saving/checkpoint.hpp"

namespace cover {
namespace {

struct ShardFile {
  std::string name;
  Checkpoint checkpoint;
};

void check_same_search(const ShardFile& first, const ShardFile& other) {
  const Checkpoint& a = first.checkpoint;
  const Checkpoint& b = other.checkpoint;
  const auto refuse = [&](std::string_view cause) {
    throw CheckpointError(fmt::format("{} and {} {}", first.name, other.name, cause));
  };
  if (a.goal != b.goal) refuse("answer different questions");
  if (a.model != b.model) refuse("come from different models or parameters");
  if (a.shard.total != b.shard.total) {
    refuse(fmt::format("come from different partitions of the search, into {} and {} shards",
                       a.shard.total, b.shard.total));
  }
  if (a.partition != b.partition) {
    refuse(
        "come from different partitions of the search: run every shard with the same release "
        "and options");
  }
}

// As ranges, in the form that `sbatch --array` takes.
std::vector<std::string> missing_shards(const std::map<std::uint32_t, ShardFile>& files,
                                        std::uint64_t total) {
  std::vector<std::string> ranges;
  std::uint64_t next = 1;
  const auto skip_to = [&](std::uint64_t present) {
    if (present == next + 1) ranges.push_back(std::to_string(next));
    if (present > next + 1) ranges.push_back(fmt::format("{}-{}", next, present - 1));
    next = present + 1;
  };
  for (const auto& [number, file] : files) skip_to(number);
  skip_to(total + 1);
  return ranges;
}

}  // namespace

Checkpoint merge_checkpoints(std::span<const CheckpointFile> shards) {
  if (shards.empty()) throw CheckpointError("there is no checkpoint to merge");
  std::map<std::uint32_t, ShardFile> files;
  for (const CheckpointFile& saved : shards) {
    const ShardFile file{saved.name, parse_checkpoint(saved.read().value_or(""), saved.name)};
    const Shard shard = file.checkpoint.shard;
    if (!files.empty()) check_same_search(files.begin()->second, file);
    if (!file.checkpoint.pending.empty()) {
      throw CheckpointError(fmt::format("{} is unfinished: run shard {}/{} again to resume it",
                                        file.name, shard.number, shard.total));
    }
    if (const auto [earlier, is_new] = files.emplace(shard.number, file); !is_new) {
      throw CheckpointError(fmt::format("shard {}/{} is repeated: {} and {}", shard.number,
                                        shard.total, earlier->second.name, file.name));
    }
  }
  const Checkpoint& first = files.begin()->second.checkpoint;
  if (files.size() < first.shard.total) {
    throw CheckpointError(fmt::format("missing {} of the {} shards: {}",
                                      first.shard.total - files.size(), first.shard.total,
                                      fmt::join(missing_shards(files, first.shard.total), ",")));
  }

  Checkpoint whole{.goal = first.goal, .model = first.model, .share_done = 1};
  for (const auto& [number, file] : files) {
    whole.covers += file.checkpoint.covers;
    const auto& best = file.checkpoint.cheapest;
    if (best && (!whole.cheapest || best->cost < whole.cheapest->cost)) whole.cheapest = best;
  }
  return whole;
}

}  // namespace cover
