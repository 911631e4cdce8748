// Propagates limits on the weight of each group, looking only round the vertices that changed.
//
// A *part* is a connected set of present vertices, and its *region* is all that it may still reach.
// A limit with no negative weights stops a part from growing or merging too far. Any other needs
// the region to hold enough negative weight: a size of at least 4 is a weight of -1 on each vertex,
// and a limit of -4.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "runtime/engines/learn/formula.hpp"
#include "runtime/engines/learn/trail.hpp"

namespace cover {

class GroupsPropagator {
 public:
  explicit GroupsPropagator(const LimitedGroups& groups);

  // The vertex, or one of its edges, has its value.
  void note(std::uint32_t vertex) { changed_.push_back(vertex); }
  void sleep() { changed_.clear(); }

  // False at a conflict. Its reasons are kept on the trail.
  bool propagate(Trail& trail);

 private:
  using Limit = LimitedGroups::Limit;

  struct Member {
    std::uint32_t vertex = 0;
    Literal edge;  // by which it was reached; for the first, its own literal
  };

  bool look_at(Trail& trail, std::uint32_t vertex);
  void gather(Trail& trail, Member first);
  void drop_members(std::size_t kept);
  std::int64_t weigh(const Limit& limit, std::size_t first_member) const;
  void blame_members(std::size_t count);
  bool imply(Trail& trail, Literal literal);

  bool limit_growth(Trail& trail, const Limit& limit);
  bool force_way_out(Trail& trail, const Limit& limit);
  bool check_region(Trail& trail, const Limit& limit, std::uint32_t start);

  const Network& network_;
  const std::vector<Limit>& limits_;
  std::vector<std::uint32_t> changed_;

  std::vector<Member> members_;  // of the current part
  std::vector<Network::Arc> exits_;
  std::vector<std::uint8_t> is_member_;
  std::vector<std::uint32_t> region_;
  // By vertex: the last flood that met it, and the last round in which it was seen to.
  std::vector<std::uint64_t> flooded_;
  std::vector<std::uint64_t> seen_to_;
  std::uint64_t floods_ = 0;
  std::uint64_t rounds_ = 0;
  std::vector<Literal> failed_;  // the reason in the making
};

}  // namespace cover
