#include "runtime/puzzle/generate/preferred_cover.hpp"

#include <algorithm>
#include <span>
#include <utility>

namespace cover {
namespace {

constexpr Work wishing_work_per_variable = 3'000;

class Wishing {
 public:
  Wishing(Inquiry& inquiry, std::vector<Literal> assumed, Work budget, std::size_t wishes)
      : inquiry_(inquiry),
        granted_(std::move(assumed)),
        deadline_(inquiry.effort() + budget),
        patience_(std::max(wishing_work_per_variable * inquiry.space().formula.variable_count,
                           budget / (2 * wishes + 1))) {}

  bool try_for(std::span<const Literal> wishes) {
    granted_.insert(granted_.end(), wishes.begin(), wishes.end());
    if (inquiry_.find(granted_, patience_) == Inquiry::Answer::cover) {
      cover = inquiry_.cover();
      return true;
    }
    granted_.resize(granted_.size() - wishes.size());
    return false;
  }

  void try_halves(std::span<const Literal> wishes) {
    if (wishes.size() < 2) return;
    for (const auto half : {wishes.first(wishes.size() / 2), wishes.subspan(wishes.size() / 2)}) {
      if (inquiry_.effort() < deadline_ && !try_for(half)) try_halves(half);
    }
  }

  Cover cover;

 private:
  Inquiry& inquiry_;
  std::vector<Literal> granted_;
  Work deadline_;
  Work patience_;  // for one search
};

}  // namespace

std::optional<Cover> preferred_cover(Inquiry& inquiry, std::vector<Literal> wishes,
                                     std::vector<Literal> assumed, Random& random, Work budget) {
  random.shuffle(wishes);
  Wishing wishing(inquiry, assumed, budget, wishes.size());
  inquiry.shuffle(random);
  if (wishing.try_for(wishes)) return std::move(wishing.cover);
  if (inquiry.find_at_random(random, assumed, budget) != Inquiry::Answer::cover)
    return std::nullopt;
  wishing.cover = inquiry.cover();
  wishing.try_halves(wishes);
  return std::move(wishing.cover);
}

}  // namespace cover
