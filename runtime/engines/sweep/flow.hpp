// The inner loop of the sweep. States wait in a queue for each level, and are expanded hundreds at
// a time: the level's tables stay in the cache, and no branch depends on a single state, where a
// recursive search would mispredict at nearly every node. The price is the depth-first order, which
// walk.cpp wins back.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <gmpxx.h>

#include "runtime/engines/engine.hpp"
#include "runtime/engines/sweep/queues.hpp"
#include "runtime/engines/sweep/tables.hpp"
#include "runtime/engines/sweep/tree.hpp"

namespace cover::sweep {

// What follows the state in a record.
enum class Payload {
  none,
  count,  // of the paths that lead to the state, in as many words as the stride leaves
  link,   // one word: the last step of its path
};

// A step of a path: the number of the step before it, and a move.
constexpr Word make_link(std::uint32_t before, std::uint32_t move) {
  return Word{before} << 32 | move;
}
constexpr std::uint32_t link_before(Word link) { return link >> 32; }
constexpr std::uint32_t link_move(Word link) { return static_cast<std::uint32_t>(link); }

// For one thread.
class Flow {
 public:
  Flow(const Tree& tree, ChunkPool& pool, Payload payload);

  // Expands what waits until nothing does, or `work` has reached `until`.
  void drain(Work until);

  // The two halves of a step. The first gives the records in no trap, and with `with_moves` leaves
  // out those that are quickly seen to have no move; its result lasts until the next call.
  std::span<Fit> viable(std::uint32_t level, Batch batch, bool with_moves);
  void expand(std::uint32_t level, std::span<const Fit> records);

  // All the records, for `expand`.
  std::span<Fit> unsifted(Batch batch);

  void forget_tables() { tables_.forget(); }

  Queues queues;  // by level
  std::uint64_t nodes = 0;
  Work work = 0;

  // What has reached the finish, by payload.
  std::uint64_t covers = 0;
  mpz_class counted;
  std::vector<std::uint32_t> last_steps;

  std::vector<Word> links;  // of every record that was expanded

 private:
  Patterns moves_from(const Level& level, std::uint32_t panel) const;
  std::span<Fit> fitting(const Level& level, std::uint32_t panel, std::span<const Fit> records);
  std::span<const Fit> expand_by_index(std::uint32_t level, std::span<const Fit> records);
  void take_moves(std::uint32_t level, std::uint32_t panel, std::span<Fit> fits);
  void pass_gate(std::uint32_t level, std::span<const Fit> fits);
  void finish(std::span<const Fit> fits);
  void record_links(std::span<const Fit> fits, std::uint32_t first_move);

  const Tree& tree_;
  const Plan& plan_;
  Payload payload_;
  Tables tables_;
  std::vector<Fit> records_;
  std::vector<Fit> fits_;
  std::vector<Fit> unindexed_;
  std::vector<WideFit> wide_fits_;
  std::vector<Word> carried_;  // states on their way through a gate
};

}  // namespace cover::sweep
