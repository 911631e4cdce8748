// A search put down on disk: what it has found, and what is left as queries. It names nothing but
// rows, so any engine on any machine can pick it up. docs/long-runs.md gives the format.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include <gmpxx.h>

#include "cover/matrix.hpp"
#include "runtime/search/search.hpp"
#include "runtime/symmetry/sectors.hpp"

namespace cover {

// The message names the file and the cause.
struct CheckpointError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Checkpoint {
  enum class Goal { covers, classes, cheapest };

  struct Cheapest {
    Cost cost = 0;
    Cover rows;
    std::vector<std::string> labels;  // so that merging needs no model
  };

  // As in sectors.hpp, with each symmetry named by its fingerprint.
  struct Sector {
    Query query;
    mpz_class weight = 1;
    std::vector<std::uint64_t> symmetries;
  };

  Goal goal = Goal::covers;
  std::uint64_t model = 0;      // fingerprints the matrix and the task
  std::uint64_t partition = 0;  // fingerprints the pieces of all the shards
  Shard shard;
  mpz_class covers;
  std::optional<Cheapest> cheapest;
  double share_done = 0;
  std::vector<Sector> sectors;
  std::vector<Piece> pending;  // none once the search is finished
};

std::string format_checkpoint(const Checkpoint& checkpoint);
// `name` is for messages.
Checkpoint parse_checkpoint(std::string_view text, const std::string& name);

// The result of the whole search, as a finished checkpoint of shard 1/1. Refuses anything but one
// finished checkpoint for each shard of one partition.
Checkpoint merge_checkpoints(std::span<const CheckpointFile> shards);

}  // namespace cover
