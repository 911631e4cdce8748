#include "runtime/diagram/ordering.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <optional>
#include <utility>

#include "runtime/base/vectors.hpp"

namespace cover::diagram {
namespace {

constexpr std::size_t fewest_orders = 6;
constexpr std::size_t unlike_orders = 15;  // those after them are variations
constexpr std::size_t most_orders = 400;
constexpr double usual_density = 0.75;  // a layer has about 2^(this x its open bits) states
constexpr auto bits_of_one = std::bit_cast<std::int64_t>(1.0);

// The rows that each constraint depends on, where they are few enough to be a place on the board.
class Footprints {
 public:
  using Rows = std::vector<RowId>;  // as the outline numbers them, ascending

  Footprints(const Constraints& constraints, std::span<const RowId> rows)
      : most_rows_(std::min<std::size_t>(256, rows.size() / 2)),
        of_variables_(constraints.row_count, Rows{}) {
    for (std::size_t row = 0; row < rows.size(); ++row) {
      of_variables_[index(rows[row])] = Rows{row_id(row)};
    }
    for (const Gate& gate : constraints.gates) {
      of_variables_.push_back(of(gate.bound ? literals_in(*gate.bound) : gate.inputs));
    }
    for (const std::vector<Literal>& clause : constraints.clauses) add(clause, 1);
    for (const LinearBound& bound : constraints.bounds) {
      add(literals_in(bound), static_cast<std::uint32_t>(bound.addends.size()));
    }
    for (const Graph& graph : constraints.connected) add(graph, constraints.truth());
    for (const BoundedGroups& groups : constraints.groups) add(groups.graph, constraints.truth());
  }

  // With how high the constraint may have to count.
  std::map<Rows, std::uint32_t> found;
  Work work = 0;

 private:
  static std::vector<Literal> literals_in(const LinearBound& bound) {
    std::vector<Literal> literals;
    for (const Addend& addend : bound.addends) {
      for (const Term& term : addend.terms) literals.push_back(term.literal);
    }
    return literals;
  }

  std::optional<Rows> of(const std::vector<Literal>& literals) {
    Rows rows;
    for (const Literal literal : literals) {
      const std::optional<Rows>& part = of_variables_[literal.variable()];
      if (!part) return std::nullopt;
      rows.insert(rows.end(), part->begin(), part->end());
    }
    work += 100 + 20 * rows.size();
    sort_unique(rows);
    return rows.size() <= most_rows_ ? std::optional(std::move(rows)) : std::nullopt;
  }

  void add(const std::vector<Literal>& literals, std::uint32_t count) {
    const std::optional<Rows> rows = of(literals);
    if (rows && rows->size() > 1) found[*rows] = std::max(found[*rows], count);
  }

  void add(const Graph& graph, Literal truth) {
    std::vector<std::vector<Literal>> around(graph.vertices.size());
    for (const auto& [from, to, literal] : graph.edges) {
      if (literal == truth) add({graph.vertices[from], graph.vertices[to]}, 1);
      around[from].push_back(literal);
      around[to].push_back(literal);
    }
    for (std::size_t vertex = 0; vertex < around.size(); ++vertex) {
      around[vertex].push_back(graph.vertices[vertex]);
      add(around[vertex], 1);
    }
  }

  std::size_t most_rows_;
  std::vector<std::optional<Rows>> of_variables_;
};

// The lower, the better the item serves to gather its rows into a bucket.
int anchor_rank(const Item& item, bool coloured) {
  return coloured ? 3 : item.exactly_once() ? 0 : item.most == 1 ? 1 : 2;
}

}  // namespace

double rough_log2(double value) {
  return static_cast<double>(std::bit_cast<std::int64_t>(value) - bits_of_one) * 0x1p-52;
}

double rough_exp2(double bits) {
  const auto exponent = static_cast<std::int64_t>(std::clamp(bits, 0.0, 900.0) * 0x1p52);
  return std::bit_cast<double>(bits_of_one + exponent);
}

OrderPlanner::OrderPlanner(const Matrix& matrix, std::vector<RowId> rows,
                           const Constraints* constraints, const Stop& stop)
    : stop_(stop),
      rows_(std::move(rows)),
      outline_(draw_outline(matrix, constraints)),
      encoding_(outline_),
      recipes_(encoding_, stop) {
  if (rows_.empty()) proposals_.push_back({.bits = {0}});
}

Matrix OrderPlanner::draw_outline(const Matrix& matrix, const Constraints* constraints) {
  std::vector<Item> items(matrix.items().begin(), matrix.items().end());
  std::vector<std::vector<Entry>> entries(rows_.size());
  std::vector<Footprints::Rows> rows_of(items.size());
  std::vector<std::vector<Colour>> colours(items.size());
  for (std::size_t row = 0; row < rows_.size(); ++row) {
    for (const Entry& entry : matrix.entries(rows_[row])) {
      entries[row].push_back(entry);
      rows_of[index(entry.item)].push_back(row_id(row));
      if (entry.colour != Colour::none) colours[index(entry.item)].push_back(entry.colour);
    }
  }
  for (std::size_t item = 0; item < items.size(); ++item) {
    sort_unique(colours[item]);
    ranges_.push_back(
        {items[item].least, items[item].most, static_cast<std::uint32_t>(colours[item].size())});
  }

  if (constraints != nullptr) {
    Footprints footprints(*constraints, rows_);
    spent_ += footprints.work;
    for (const Footprints::Rows& rows : rows_of) footprints.found.erase(rows);
    for (const auto& [rows, count] : footprints.found) {
      for (const RowId row : rows) entries[index(row)].push_back({item_id(items.size())});
      items.push_back({0, Item::unbounded});
      ranges_.push_back({0, count});
    }
  }

  // A recipe takes the items needed exactly once before all others, wherever they lie. So that is
  // what every item becomes that is the best anchor of some row.
  const auto rank = [&](const Entry& entry) {
    return anchor_rank(items[index(entry.item)], ranges_[index(entry.item)].colours > 0);
  };
  std::vector<bool> anchors(items.size());
  for (const std::vector<Entry>& row : entries) {
    const int best = rank(std::ranges::min(row, {}, rank));
    for (const Entry& entry : row) {
      if (rank(entry) == best) anchors[index(entry.item)] = true;
    }
  }
  MatrixBuilder builder;
  for (std::size_t item = 0; item < items.size(); ++item) {
    builder.add_item(anchors[item] ? Item{} : items[item]);
  }
  for (const std::vector<Entry>& row : entries) builder.add_row(row);
  spent_ += 60 * (matrix.entry_count() + matrix.item_count());
  return std::move(builder).build();
}

std::vector<float> OrderPlanner::bits_along(std::span<const RowId> order) const {
  std::vector<std::int64_t> rows_past(ranges_.size());
  std::vector<double> item_bits(ranges_.size());
  std::vector<float> bits{0};
  double sum = 0;
  for (const RowId row : order) {
    for (const Entry& entry : outline_.entries(row)) {
      const auto [least, most, colours] = ranges_[index(entry.item)];
      const std::int64_t past = ++rows_past[index(entry.item)];
      const std::int64_t ahead = std::ssize(outline_.rows_of(entry.item)) - past;
      // The counts that can still be completed; those that no future can tell apart are one.
      const std::int64_t top = std::min<std::int64_t>(past, most < past + ahead ? most : least + 1);
      const std::int64_t counts = top - std::max<std::int64_t>(0, least - ahead) + 1;
      const std::int64_t values = ahead == 0    ? 1
                                  : colours > 0 ? std::min<std::int64_t>(colours, past) + 1
                                                : std::max<std::int64_t>(1, counts);
      const double now = rough_log2(static_cast<double>(values));
      sum += now - std::exchange(item_bits[index(entry.item)], now);
    }
    bits.push_back(static_cast<float>(sum));
  }
  return bits;
}

void OrderPlanner::improve(Work budget) {
  while (!rows_.empty() && recipes_.served() < most_orders &&
         (recipes_.served() < fewest_orders || spent_ < budget)) {
    stop_.throw_if_requested();
    const sweep::Recipe recipe = recipes_.next(favourite_);
    const sweep::Order order = recipes_.order(recipe, spent_);
    Ordering ordering{.bits = bits_along(order.buckets.members()), .recipe = recipe};
    for (const float open : ordering.bits) ordering.weight += rough_exp2(usual_density * open);
    spent_ += 10 * outline_.entry_count();
    if (recipes_.served() > unlike_orders) {
      if (ordering.weight > 0.9 * favourite_weight_) continue;
      favour(ordering);
    }
    if (!weights_.insert(ordering.weight).second) continue;
    for (std::size_t bucket = 0; bucket < order.size(); ++bucket) {
      std::vector<RowId>& rows = ordering.buckets.emplace_back();
      for (const RowId row : order.buckets[bucket]) rows.push_back(rows_[index(row)]);
    }
    proposals_.push_back(std::move(ordering));
  }
}

std::optional<Ordering> OrderPlanner::next_proposal() {
  std::erase_if(proposals_, [&](const Ordering& ordering) {
    return !weights_.empty() &&
           rough_log2(ordering.weight) > 1.2 * rough_log2(*weights_.begin()) + 1;
  });
  if (proposals_.empty()) return std::nullopt;
  const auto lightest = std::ranges::min_element(proposals_, {}, &Ordering::weight);
  Ordering proposal = std::move(*lightest);
  proposals_.erase(lightest);
  return proposal;
}

void OrderPlanner::favour(const Ordering& ordering) {
  favourite_ = ordering.recipe;
  favourite_weight_ = ordering.weight;
}

}  // namespace cover::diagram
