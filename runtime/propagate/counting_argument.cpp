#include "runtime/propagate/counting_argument.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <set>
#include <utility>

#include "runtime/base/random.hpp"
#include "runtime/base/vectors.hpp"
#include "runtime/propagate/null_space.hpp"
#include "runtime/propagate/simplex.hpp"

namespace cover {
namespace {

constexpr std::uint32_t large_prime = 2'147'483'647;
constexpr std::int64_t most_multiplier = 360;
constexpr std::int64_t most_weight = 10'000;

// Room beyond this is as good as none, and leaving it out keeps every total within 64 bits.
constexpr std::int64_t most_room = 100'000;

// What is left of an item, or of a class of items together.
struct Account {
  std::int64_t need = 0;
  std::optional<std::int64_t> room = 0;  // nothing if any number of rows may use it

  bool is_exact() const { return room == need; }
};

using Weights = std::vector<std::pair<ItemId, std::int64_t>>;  // ascending, and none of them 0

// The whole-number weights of which `sum` is a multiple modulo the large prime, if they are small.
Weights small_multiple(const NullSpace::Sum& sum) {
  for (std::int64_t multiplier = 1; multiplier <= most_multiplier; ++multiplier) {
    Weights weights;
    for (const auto [unknown, factor] : sum) {
      const std::int64_t weight = (multiplier * factor + most_weight) % large_prime - most_weight;
      if (weight > most_weight) break;
      weights.emplace_back(item_id(unknown), weight);
    }
    if (weights.size() == sum.size()) return weights;
  }
  return {};
}

class WeightSearch {
 public:
  WeightSearch(const Candidates& candidates, Effort effort)
      : matrix_(candidates.matrix()),
        stop_(candidates.stop()),
        budget_((effort == Effort::quick ? 20'000'000 : 1'000'000'000) +
                50 * matrix_.entry_count()),
        accounts_(matrix_.item_count()),
        rows_(candidates.open_rows()) {
    for (std::size_t number = 0; number < accounts_.size(); ++number) {
      const ItemId item = item_id(number);
      if (candidates.open_count(item) == 0) continue;
      const std::int64_t most = matrix_.item(item).most;
      accounts_[number] = {std::min<std::int64_t>(candidates.need(item), most_room),
                           most - candidates.chosen_count(item)};
      if (most > most_room) accounts_[number].room.reset();
    }
    for (const RowId row : rows_) {
      for (const Entry entry : matrix_.entries(row)) {
        if (entry.colour != Colour::none) accounts_[index(entry.item)].room.reset();
      }
    }
  }

  bool has_plain_argument() const { return best_ && best_->is_plain(); }
  std::optional<CountingArgument> result() && { return std::move(best_); }

  void try_balances() {
    const auto is_limited = [](const Account& account) { return account.room > 0; };
    for (const NullSpace::Sum& sum : null_space(large_prime, is_limited)) {
      Weights weights = small_multiple(sum);
      offer(weights);
      for (auto& [item, weight] : weights) weight = -weight;
      offer(weights);
    }
  }

  void try_parity() {
    const auto is_exact = [](const Account& account) {
      return account.need > 0 && account.is_exact();
    };
    for (const NullSpace::Sum& sum : null_space(2, is_exact)) {
      offer_remainder(mapped(sum, [](NullSpace::Term term) { return item_id(term.unknown); }), 2);
    }
  }

  void try_multiples(std::span<const std::uint32_t> classes) {
    const std::vector<Account> totals = class_accounts(classes);
    std::vector<std::int64_t> divisors(totals.size());
    for (const Profile& profile : profiles(classes)) {
      for (const auto& [kind, uses] : profile) divisors[kind] = std::gcd(divisors[kind], uses);
    }
    std::vector<std::vector<ItemId>> members(totals.size());
    for (std::size_t item = 0; item < classes.size(); ++item) {
      if (accounts_[item].need > 0) members[classes[item]].push_back(item_id(item));
    }
    for (std::size_t kind = 0; kind < totals.size(); ++kind) {
      if (totals[kind].is_exact() && divisors[kind] > 1) {
        offer_remainder(std::move(members[kind]), divisors[kind]);
      }
    }
  }

  // Rounding every weight down keeps each row at 0 or below, so the least multiplier that also
  // keeps the shortfall gives the smallest weights.
  void try_inequalities(std::span<const std::uint32_t> classes) {
    const std::vector<double> shares = best_class_weights(classes);
    const double greatest = shares.empty() ? 0 : std::ranges::max(shares);
    constexpr double rounding_error = 1e-6;
    if (greatest < rounding_error) return;
    for (std::int64_t multiplier = 1; multiplier <= most_multiplier; ++multiplier) {
      Weights weights;
      for (std::size_t item = 0; item < classes.size(); ++item) {
        const double weight =
            std::floor(shares[classes[item]] / greatest * multiplier + rounding_error);
        if (weight < -most_weight) return;
        if (weight != 0 && accounts_[item].room != 0) {
          weights.emplace_back(item_id(item), static_cast<std::int64_t>(weight));
        }
      }
      if (offer(weights)) return;
    }
  }

 private:
  // How many items of each class a row uses.
  using Profile = std::vector<std::pair<std::uint32_t, std::int64_t>>;

  std::set<Profile> profiles(std::span<const std::uint32_t> classes) const {
    std::set<Profile> distinct;
    std::vector<std::uint32_t> kinds;
    Profile profile;
    for (const RowId row : rows_) {
      stop_.throw_if_requested();
      kinds.clear();
      for (const Entry entry : matrix_.entries(row)) kinds.push_back(classes[index(entry.item)]);
      std::ranges::sort(kinds);
      profile.clear();
      for (const std::uint32_t kind : kinds) {
        if (profile.empty() || profile.back().first != kind) profile.emplace_back(kind, 0);
        ++profile.back().second;
      }
      distinct.insert(profile);
    }
    return distinct;
  }

  std::vector<Account> class_accounts(std::span<const std::uint32_t> classes) const {
    std::vector<Account> totals(classes.empty() ? 0 : std::ranges::max(classes) + 1);
    for (std::size_t item = 0; item < classes.size(); ++item) {
      Account& total = totals[classes[item]];
      const Account& own = accounts_[item];
      total.need += own.need;
      total.room = total.room && own.room ? std::optional(*total.room + *own.room) : std::nullopt;
    }
    return totals;
  }

  // The program meets as much need as it can with fractions of rows. If some is left over, its
  // prices are the weights. Each limit is loosened by a different trace, which keeps the simplex
  // method from stalling, and keeps items that merely cancel out from getting a weight.
  std::vector<double> best_class_weights(std::span<const std::uint32_t> classes) const {
    const std::vector<Account> totals = class_accounts(classes);
    if (totals.size() > most_simplex_limits / 2) return {};
    Random random(totals.size());
    const auto trace = [&] { return 1e-5 * (1 + random.fraction()); };

    // Class k has the limits 2k, on the need that can be met, and 2k + 1, on its room.
    std::vector<double> limits;
    std::vector<SimplexColumn> columns;
    for (std::uint32_t kind = 0; kind < totals.size(); ++kind) {
      limits.push_back(totals[kind].need * (1 - trace()));
      limits.push_back(totals[kind].room.value_or(0) * (1 + trace()));
      if (totals[kind].need > 0) columns.push_back({-1, {{2 * kind, -1}}});  // a use to spare
    }
    for (const Profile& profile : profiles(classes)) {
      SimplexColumn& column = columns.emplace_back();
      for (const auto& [kind, uses] : profile) {
        if (totals[kind].room) column.takes.emplace_back(2 * kind + 1, uses);
        if (totals[kind].need == 0) continue;
        column.takes.emplace_back(2 * kind, uses);
        column.gain += uses;
      }
    }

    const auto prices = shadow_prices(std::move(columns), std::move(limits), budget_, stop_);
    std::vector<double> weights;
    for (std::size_t kind = 0; prices && kind < totals.size(); ++kind) {
      weights.push_back((totals[kind].need > 0 ? 1 - (*prices)[2 * kind] : 0) -
                        (*prices)[2 * kind + 1]);
    }
    return weights;
  }

  // Only the items that `counts` accepts may have a weight.
  template <class Predicate>
  std::vector<NullSpace::Sum> null_space(std::uint32_t prime, Predicate counts) const {
    constexpr Work work_for_a_term = 10;
    NullSpace space(accounts_.size(), prime);
    NullSpace::Sum sum;
    for (const RowId row : rows_) {
      stop_.throw_if_requested();
      if (space.work() * work_for_a_term > budget_) return {};
      sum.clear();
      for (const Entry entry : matrix_.entries(row)) {
        if (counts(accounts_[index(entry.item)])) sum.push_back({index(entry.item)});
      }
      space.add_equation(sum);
    }
    std::vector<NullSpace::Sum> basis = space.basis();
    std::erase_if(basis,
                  [&](const auto& terms) { return !counts(accounts_[terms.front().unknown]); });
    return basis;
  }

  // Returns whether the weights make an argument.
  bool offer(const Weights& weights) {
    stop_.throw_if_requested();
    std::int64_t divisor = 0;
    for (const auto& [item, weight] : weights) divisor = std::gcd(divisor, weight);
    std::map<std::int64_t, WeightedGroup> needs;
    std::map<std::int64_t, WeightedGroup> rooms;
    for (const auto& [item, weight] : weights) {
      const Account& account = accounts_[index(item)];
      if (weight < 0 && !account.room) return false;
      WeightedGroup& group = (weight > 0 ? needs : rooms)[std::abs(weight)];
      group.items.push_back(item);
      group.weight = std::abs(weight) / divisor;
      group.uses += weight > 0 ? account.need : *account.room;
    }
    CountingArgument argument;
    for (auto& [weight, group] : needs) argument.needs.push_back(std::move(group));
    for (auto& [weight, group] : rooms) argument.rooms.push_back(std::move(group));
    if (total_weight(argument.needs) <= total_weight(argument.rooms)) return false;
    if (!is_simpler(argument)) return true;

    std::vector<std::int64_t> by_item(accounts_.size());
    for (const auto& [item, weight] : weights) by_item[index(item)] = weight;
    argument.balanced = true;
    for (const RowId row : rows_) {
      std::int64_t sum = 0;
      for (const Entry entry : matrix_.entries(row)) sum += by_item[index(entry.item)];
      if (sum > 0) return false;
      if (sum < 0) argument.balanced = false;
    }
    best_ = std::move(argument);
    return true;
  }

  void offer_remainder(std::vector<ItemId> items, std::int64_t modulus) {
    std::int64_t uses = 0;
    for (const ItemId item : items) uses += accounts_[index(item)].need;
    CountingArgument argument{.needs = {{std::move(items), 1, uses}}, .modulus = modulus};
    if (uses % modulus != 0 && is_simpler(argument)) best_ = std::move(argument);
  }

  bool is_simpler(const CountingArgument& argument) const {
    const auto size = [](const CountingArgument& a) {
      std::size_t items = 0;
      for (const WeightedGroup& group : a.needs) items += group.items.size();
      for (const WeightedGroup& group : a.rooms) items += group.items.size();
      return std::pair(a.needs.size() + a.rooms.size(), items);
    };
    return !best_ || size(argument) < size(*best_);
  }

  const Matrix& matrix_;
  const Stop& stop_;
  Work budget_;  // for each method
  std::vector<Account> accounts_;
  std::vector<RowId> rows_;
  std::optional<CountingArgument> best_;
};

}  // namespace

std::int64_t total_weight(std::span<const WeightedGroup> groups) {
  std::int64_t total = 0;
  for (const WeightedGroup& group : groups) total += group.weight * group.uses;
  return total;
}

std::optional<CountingArgument> find_counting_argument(const Candidates& candidates,
                                                       std::span<const std::uint32_t> families,
                                                       Effort effort) {
  WeightSearch search(candidates, effort);
  search.try_balances();
  if (!search.has_plain_argument()) search.try_inequalities(families);
  if (!search.has_plain_argument()) search.try_multiples(families);
  if (!search.has_plain_argument()) search.try_parity();
  if (!search.has_plain_argument() && effort == Effort::thorough) {
    search.try_inequalities(numbers_below(families.size()));
  }
  return std::move(search).result();
}

bool is_refuted_by_counting(const Matrix& matrix, const Query& query, const Stop& stop) {
  const Candidates candidates(matrix, query, stop);
  if (candidates.failed()) return true;
  // With no names to go by, items with the same bounds make a family.
  std::map<std::pair<std::uint32_t, std::uint32_t>, std::uint32_t> numbers;
  const auto families = mapped(matrix.items(), [&](const Item& item) {
    return numbers.emplace(std::pair(item.least, item.most), numbers.size()).first->second;
  });
  return find_counting_argument(candidates, families, Effort::quick).has_value();
}

}  // namespace cover
