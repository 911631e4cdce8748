#include "runtime/engines/learn/sums.hpp"

namespace cover {
namespace {

// The `part` of a reason for the failure of a sum's condition. Otherwise it is the term that goes.
constexpr std::uint32_t the_condition = UINT32_MAX;

}  // namespace

SumPropagator::SumPropagator(const SumTable& table) : table_(table) {
  for (const SumTable::Sum& sum : table.sums) {
    states_.push_back({.most = sum.most});
    if (sum.first_addend == sum.end_addend) continue;
    states_.back().heaviest = table.terms[table.addends[sum.first_addend].last_term].weight;
  }
  for (const SumTable::Slice& addend : table.addends) lightest_.push_back(addend.first_term);
}

void SumPropagator::raise(Trail& trail, std::uint32_t addend) {
  const SumTable::Slice& slice = table_.addends[addend];
  const auto old = static_cast<std::uint32_t>(lightest_[addend]);
  std::uint32_t term = old + 1;
  while (term < slice.last_term && trail.fails(table_.terms[term].literal)) ++term;
  State& state = states_[slice.sum];
  trail.set(lightest_[addend], term);
  trail.set(state.floor, state.floor + table_.terms[term].weight - table_.terms[old].weight);
  trail.work += 10;
  wake(slice.sum);
}

void SumPropagator::wake(std::uint32_t sum) {
  State& state = states_[sum];
  if (state.is_awake || state.most - state.floor >= state.heaviest) return;
  state.is_awake = true;
  awake_.push_back(sum);
}

void SumPropagator::set_limit(std::uint32_t sum, std::int64_t most) {
  states_[sum].most = most;
  wake(sum);
}

void SumPropagator::sleep() {
  for (; is_awake(); ++next_awake_) states_[awake_[next_awake_]].is_awake = false;
  awake_.clear();
  next_awake_ = 0;
}

bool SumPropagator::propagate(Trail& trail) {
  const std::uint32_t number = awake_[next_awake_++];
  if (!is_awake()) sleep();
  const SumTable::Sum& sum = table_.sums[number];
  State& state = states_[number];
  state.is_awake = false;
  const std::int64_t slack = state.most - state.floor;
  if (slack < 0) return trail.imply(~sum.condition, {Reason::Kind::sum, number, the_condition});
  if (!trail.holds(sum.condition)) return true;

  const Term* const terms = table_.terms.data();
  for (std::uint32_t addend = sum.first_addend; addend < sum.end_addend; ++addend) {
    std::uint32_t term = table_.addends[addend].last_term;
    if (terms[term].weight <= slack) break;
    const Term& lightest = terms[lightest_[addend]];
    trail.work += 6;
    if (trail.holds(lightest.literal)) continue;
    for (; terms[term].weight - lightest.weight > slack; --term) {
      if (!trail.imply(~terms[term].literal, {Reason::Kind::sum, number, term})) return false;
    }
  }
  return true;
}

// The lighter terms had failed. As many are left out as the sum can do without.
void SumPropagator::explain(Trail& trail, Reason reason, std::size_t position,
                            std::vector<Literal>& failed) {
  const SumTable::Sum& sum = table_.sums[reason.owner];
  const Term* const terms = table_.terms.data();
  std::int64_t spare = -states_[reason.owner].most - 1;
  if (reason.part != the_condition) {
    failed.push_back(~sum.condition);
    spare += terms[reason.part].weight;
  }
  raised_.clear();
  for (std::uint32_t addend = sum.end_addend; addend-- > sum.first_addend;) {
    const SumTable::Slice& slice = table_.addends[addend];
    if (slice.first_term <= reason.part && reason.part <= slice.last_term) continue;
    std::uint32_t term = slice.first_term;
    while (term < slice.last_term && trail.failed_before(terms[term].literal, position)) ++term;
    spare += terms[term].weight;
    if (term > slice.first_term) raised_.emplace_back(addend, term);
  }
  for (const auto& [addend, lightest] : raised_) {
    std::uint32_t first = table_.addends[addend].first_term;
    std::uint32_t free = first;
    while (free < lightest && trail.of(terms[free].literal).level == 0) ++free;
    std::uint32_t end = lightest;
    while (end > free && terms[lightest].weight - terms[end - 1].weight <= spare) --end;
    spare -= terms[lightest].weight - terms[end].weight;
    for (; first < end; ++first) failed.push_back(terms[first].literal);
  }
  trail.work += 6 * (sum.end_addend - sum.first_addend + failed.size());
}

}  // namespace cover
