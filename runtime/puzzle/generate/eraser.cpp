#include "runtime/puzzle/generate/eraser.hpp"

#include <algorithm>
#include <utility>

namespace cover {
namespace {

// The last few clues of a large board could take hours to decide, and no person could use the
// puzzle that is left without them.
constexpr Work erasing_trial_work = 20'000'000;

// Puts each group to the test, in order, with all the others that still stand.
class ClueWalk {
 public:
  // Takes the group's number and the others' literals, and says whether it still stands.
  using Trial = std::function<bool(std::size_t, std::vector<Literal>&)>;

  ClueWalk(std::span<const ClueGroup> groups, Trial trial)
      : groups_(groups), trial_(std::move(trial)), stands_(groups.size(), true) {}

  std::vector<bool> run() && {
    if (!groups_.empty()) walk(0, groups_.size());
    return std::move(stands_);
  }

 private:
  // Those outside the range are assumed.
  void walk(std::size_t first, std::size_t end) {
    if (end - first == 1) {
      stands_[first] = trial_(first, assumed_);
      return;
    }
    const std::size_t middle = (first + end) / 2;
    const std::size_t outside = assumed_.size();
    assume(middle, end);
    walk(first, middle);
    assumed_.resize(outside);
    assume(first, middle);
    walk(middle, end);
    assumed_.resize(outside);
  }

  void assume(std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < end; ++i) {
      if (stands_[i]) assumed_.insert(assumed_.end(), groups_[i].begin(), groups_[i].end());
    }
  }

  std::span<const ClueGroup> groups_;
  Trial trial_;
  std::vector<Literal> assumed_;
  std::vector<bool> stands_;
};

bool group_follows(Inquiry& inquiry, const ClueGroup& group, std::vector<Literal>& others,
                   Work budget) {
  return std::ranges::all_of(group, [&](Literal clue) {
    others.push_back(~clue);
    const Inquiry::Answer answer = inquiry.find(others, budget);
    others.pop_back();
    return answer == Inquiry::Answer::none;
  });
}

}  // namespace

std::vector<bool> erase_clues(const CoverSpace& space, std::span<const ClueGroup> groups,
                              std::size_t most_solutions, const ClueTest& allows, const Stop& stop,
                              Work& effort) {
  const auto leave_few_solutions = [&](std::span<const Literal> clues) {
    Inquiry counter(space, stop, effort);
    counter.insist_on_all(clues);
    const auto found = list_solutions(counter, most_solutions + 1, 10 * erasing_trial_work);
    return found && found->size() <= most_solutions;
  };
  Inquiry inquiry(space, stop, effort);
  const auto must_stay = [&](std::size_t group, std::vector<Literal>& others) {
    const bool are_enough = group_follows(inquiry, groups[group], others, erasing_trial_work) ||
                            (most_solutions > 1 && leave_few_solutions(others));
    return !are_enough || (allows && !allows(others));
  };
  return ClueWalk(groups, must_stay).run();
}

std::vector<bool> implied_clues(const CoverSpace& space, std::span<const ClueGroup> groups,
                                const Stop& stop) {
  Work effort = 0;
  Inquiry inquiry(space, stop, effort);
  std::vector<bool> implied(groups.size());
  const auto test = [&](std::size_t group, std::vector<Literal>& others) {
    implied[group] = group_follows(inquiry, groups[group], others, unlimited_work);
    return true;
  };
  ClueWalk(groups, test).run();
  return implied;
}

}  // namespace cover
