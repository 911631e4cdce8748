#include "runtime/propagate/null_space.hpp"

#include <queue>
#include <utility>

namespace cover {

NullSpace::NullSpace(std::size_t unknowns, std::uint32_t prime)
    : prime_(prime), definitions_(unknowns), factors_(unknowns) {}

void NullSpace::add_equation(const Sum& sum) {
  Sum rest = in_free_unknowns(sum);
  if (!rest.empty()) {
    const Term highest = rest.front();
    rest.erase(rest.begin());
    const std::uint32_t scale = prime_ - inverse(highest.factor);
    for (Term& term : rest) term.factor = times(term.factor, scale);
    definitions_[highest.unknown] = std::move(rest);
  }
  // Definitions go stale as the unknowns in them are defined in turn, and are then slow to apply.
  // Refreshing them takes at most about half of the time.
  if (work_ >= next_refresh_) {
    const Work before = work_;
    refresh_definitions();
    next_refresh_ = work_ + (work_ - before);
  }
}

std::vector<NullSpace::Sum> NullSpace::basis() {
  refresh_definitions();
  std::vector<Sum> solutions(definitions_.size());
  for (std::uint32_t unknown = 0; unknown < definitions_.size(); ++unknown) {
    for (const Term term : definitions_[unknown].value_or(Sum{{unknown}})) {
      solutions[term.unknown].push_back({unknown, term.factor});
    }
  }
  std::erase_if(solutions, [](const Sum& solution) { return solution.empty(); });
  return solutions;
}

// The result is in descending order.
NullSpace::Sum NullSpace::in_free_unknowns(const Sum& sum) {
  std::priority_queue<std::uint32_t> pending;
  const auto add = [&](const Sum& terms, std::uint32_t scale) {
    work_ += terms.size();
    for (const Term term : terms) {
      std::uint32_t& factor = factors_[term.unknown];
      if (factor == 0) pending.push(term.unknown);
      factor = (factor + times(term.factor, scale)) % prime_;
    }
  };
  Sum result;
  for (add(sum, 1); !pending.empty();) {
    const std::uint32_t unknown = pending.top();
    pending.pop();
    const std::uint32_t factor = std::exchange(factors_[unknown], 0);
    if (factor == 0) continue;
    if (definitions_[unknown]) {
      add(*definitions_[unknown], factor);
    } else {
      result.push_back({unknown, factor});
    }
  }
  return result;
}

void NullSpace::refresh_definitions() {
  work_ += definitions_.size();
  for (std::optional<Sum>& definition : definitions_) {
    if (definition) definition = in_free_unknowns(*definition);
  }
}

// By Fermat's little theorem.
std::uint32_t NullSpace::inverse(std::uint32_t value) const {
  std::uint32_t result = 1;
  for (std::uint32_t power = prime_ - 2; power > 0; power /= 2, value = times(value, value)) {
    if (power % 2 == 1) result = times(result, value);
  }
  return result;
}

}  // namespace cover
