// Spares a scan such as `for (p, d) in chosen("put") where p == cell` from visiting every row for
// each cell. An index tells which members may pass; the `where` itself still decides.
#include <algorithm>

#include "compiler/open/open_evaluator.hpp"
#include "compiler/resolver/walk.hpp"
#include "runtime/base/vectors.hpp"

namespace cover {
namespace {

constexpr std::size_t fewest_members_indexed = 24;

// The keys under which a side of a probe is filed or sought. False if they are not to be listed.
bool for_each_key(const std::optional<Value>& side, bool spreads, std::size_t most,
                  FunctionRef<void(const Value&)> visit) {
  if (!side || (spreads && (side->kind() < Kind::tuple || side->size() > most))) return false;
  if (!spreads) {
    visit(*side);
  } else {
    for (const Value key : *side) visit(key);
  }
  return true;
}

}  // namespace

// A plain value that is worked out with no doubt, or nothing.
std::optional<Value> OpenEvaluator::attempt(FunctionRef<Open()> work) {
  const std::size_t doubts = doubts_.pending.size();
  std::optional<Value> result;
  try {
    const Open value = work();
    if (value.is_plain() && doubts_.pending.size() == doubts) result = value.plain();
  } catch (const ValueError&) {
    result.reset();
  }
  doubts_.pending.resize(doubts);
  return result;
}

std::vector<OpenEvaluator::Probe> OpenEvaluator::probes_of(const syntax::Clause& clause) {
  std::vector<std::uint32_t> own;
  for_each_name(clause.pattern,
                [&](const syntax::Name& name) { own.push_back(name.binding.slot); });
  const auto is_own = [&](std::uint32_t slot) { return std::ranges::find(own, slot) != own.end(); };
  const auto is_inner = [&](const syntax::Expr& side) {
    return std::ranges::all_of(free_locals(side), is_own);
  };
  const auto is_outer = [&](const syntax::Expr& side) {
    return std::ranges::none_of(free_locals(side), is_own);
  };

  std::vector<Probe> probes;
  for (std::vector<const syntax::Expr*> conditions{clause.where.get()}; !conditions.empty();) {
    const syntax::Expr& condition = *conditions.back();
    conditions.pop_back();
    if (const auto* operation = std::get_if<syntax::Operation>(&condition.node)) {
      const syntax::Operator op = operation->operators.front().op;
      if (op > syntax::Operator::logical_and) return {};
      for (const syntax::Expr& operand : operation->operands) {
        conditions.push_back(&operand);
        if (op == syntax::Operator::logical_and) break;
      }
      continue;
    }
    const auto* const comparison = std::get_if<syntax::Comparison>(&condition.node);
    if (comparison == nullptr) return {};
    const bool is_in = comparison->operators.front().op == syntax::Operator::in;
    if (!is_in && comparison->operators.front().op != syntax::Operator::equal) return {};
    const syntax::Expr& left = comparison->operands[0];
    const syntax::Expr& right = comparison->operands[1];
    if (is_inner(left) && is_outer(right)) {
      probes.push_back({.inner = &left, .outer = &right, .spreads_outer = is_in});
    } else if (is_outer(left) && is_inner(right)) {
      probes.push_back({.inner = &right, .outer = &left, .spreads_inner = is_in});
    } else {
      return {};
    }
  }
  return probes;
}

void OpenEvaluator::build_index(const syntax::Clause& clause, ScanIndex& index) {
  const Open members = algebra.spread(index.collection);
  index.state = ScanIndex::State::useless;
  index.places.assign(index.probes.size(), {});
  for (std::size_t number = 0; number < index.probes.size(); ++number) {
    const Probe& probe = index.probes[number];
    for (std::uint32_t place = 0; place < members_of(members).size(); ++place) {
      const std::optional<Value> side = attempt([&] {
        bind(clause.pattern, members_of(members)[place].value);
        return evaluate(*probe.inner);
      });
      const auto file = [&](const Value& key) {
        logic_.spend(1);
        index.places[number].emplace_back(key, place);
      };
      if (!for_each_key(side, probe.spreads_inner, members_of(members).size(), file)) return;
    }
    std::ranges::sort(index.places[number]);
  }
  index.state = ScanIndex::State::built;
}

// The places of the members that may pass the `where`, ascending; or nothing if all may.
std::optional<std::vector<std::uint32_t>> OpenEvaluator::candidates(const syntax::Clause& clause,
                                                                    const Open& collection) {
  const std::size_t size =
      collection.is_plain() ? collection.plain().size() : members_of(collection).size();
  if (!clause.where || size < fewest_members_indexed) return std::nullopt;
  const auto [known, is_new] = indices_.try_emplace(&clause);
  ScanIndex& index = known->second;
  if (is_new) index.probes = probes_of(clause);
  if (index.probes.empty() || index.is_busy) return std::nullopt;
  if (index.collection != collection) {
    index.collection = collection;
    index.state = ScanIndex::State::seen;
    return std::nullopt;
  }

  // A probe may call the function that this clause is in. After a failure, it stays busy.
  index.is_busy = true;
  if (index.state == ScanIndex::State::seen) build_index(clause, index);
  bool is_listed = index.state == ScanIndex::State::built;
  std::vector<std::uint32_t> places;
  for (std::size_t number = 0; is_listed && number < index.probes.size(); ++number) {
    const Probe& probe = index.probes[number];
    const auto& filed = index.places[number];
    const auto seek = [&](const Value& key) {
      logic_.spend(1);
      auto found =
          std::ranges::partition_point(filed, [&](const auto& entry) { return entry.first < key; });
      for (; found != filed.end() && found->first == key; ++found) places.push_back(found->second);
    };
    is_listed = for_each_key(attempt([&] { return evaluate(*probe.outer); }), probe.spreads_outer,
                             size, seek);
  }
  index.is_busy = false;
  if (!is_listed) return std::nullopt;
  sort_unique(places);
  return places;
}

}  // namespace cover
