// Items as clauses, exclusions and sums.
//
// Each colour of an item gets a variable. On its own that only tells rows of other colours to go.
// Most models also have a *witness*: an item, needed once, whose chosen row shows the colour
// whenever any row does. A colour that no row of a witness still offers is then gone for every row,
// which is what carries a deduction from one square to the next.
#include <algorithm>
#include <utility>

#include "runtime/engines/learn/encoder.hpp"

namespace cover {
namespace {

std::vector<Literal> literals_of(std::span<const RowId> rows) {
  std::vector<Literal> literals;
  literals.reserve(rows.size());
  for (const RowId row : rows) literals.push_back(Literal::of(row));
  return literals;
}

class ColourEncoding {
 public:
  ColourEncoding(Encoder& encoder, bool name_colours)
      : encoder_(encoder),
        matrix_(encoder.matrix()),
        name_colours_(name_colours),
        shared_rows_(matrix_.item_count()),
        class_of_(matrix_.row_count(), outside) {
    Lists<Use>::Filed uses;
    for (std::size_t row = 0; row < matrix_.row_count(); ++row) {
      for (const Entry& entry : matrix_.entries(row_id(row))) {
        if (matrix_.item(entry.item).optional) {
          uses.emplace_back(index(entry.item), Use{entry.colour, row_id(row)});
        }
      }
    }
    uses_ = {matrix_.item_count(), uses};
  }

  void encode(ItemId item) {
    find_classes(item);
    if (classes_.size() > 1) {
      const bool is_shared = classes_.size() < matrix_.rows_of(item).size();
      const Witnesses witnesses = is_shared ? find_witnesses(item) : Witnesses();
      const std::vector<Literal> names = name_classes(witnesses.is_always_used);
      for (const ItemId witness : witnesses.items) support(names, matrix_.rows_of(witness));
      // A witness's clauses imply these.
      if (is_shared && (witnesses.items.empty() || name_colours_)) {
        support(names, matrix_.rows_of(item));
      }
    }
    for (const RowId row : matrix_.rows_of(item)) class_of_[index(row)] = outside;
  }

 private:
  using Use = std::pair<Colour, RowId>;
  static constexpr std::uint32_t outside = UINT32_MAX;

  struct Witnesses {
    std::vector<ItemId> items;
    bool is_always_used = false;
  };

  // The rows of one colour are a class, and so is each row that has none.
  void find_classes(ItemId item) {
    sorted_.assign(uses_[index(item)].begin(), uses_[index(item)].end());
    std::ranges::sort(sorted_);
    classes_.clear();
    for (std::size_t first = 0, end = 0; first < sorted_.size(); first = end) {
      const Colour colour = sorted_[first].first;
      do {
        class_of_[index(sorted_[end++].second)] = static_cast<std::uint32_t>(classes_.size());
      } while (colour != Colour::none && end < sorted_.size() && sorted_[end].first == colour);
      classes_.emplace_back(sorted_.data() + first, end - first);
    }
  }

  bool uses(RowId row, ItemId item) const {
    return std::ranges::any_of(matrix_.entries(row),
                               [&](const Entry& entry) { return entry.item == item; });
  }

  // Whether each row of `item` has either the coloured item or `other`.
  bool is_coloured_or_uses(ItemId item, ItemId other) const {
    return std::ranges::all_of(matrix_.rows_of(item), [&](RowId row) {
      return class_of_[index(row)] != outside || uses(row, other);
    });
  }

  // The items needed once that some of these rows use, with how many do.
  template <class Rows>
  std::vector<std::pair<std::uint32_t, ItemId>> shared_items(const Rows& rows) {
    std::vector<std::pair<std::uint32_t, ItemId>> shared;
    for (const RowId row : rows) {
      for (const Entry& entry : matrix_.entries(row)) {
        if (!matrix_.item(entry.item).exactly_once()) continue;
        if (shared_rows_[index(entry.item)]++ == 0) shared.emplace_back(0, entry.item);
      }
    }
    for (auto& [count, item] : shared) count = std::exchange(shared_rows_[index(item)], 0);
    return shared;
  }

  Witnesses find_witnesses(ItemId item) {
    Witnesses witnesses;
    const auto shared = shared_items(matrix_.rows_of(item));
    for (const auto& [count, other] : shared) {
      if (count == matrix_.rows_of(other).size()) witnesses.items.push_back(other);
    }
    witnesses.is_always_used = !witnesses.items.empty();
    if (witnesses.is_always_used || shared.empty()) return witnesses;

    // A colour on the seam between two items is shown by both, unless one row spans the seam.
    const ItemId first = std::ranges::max(shared).second;
    std::vector<RowId> rest;
    for (const RowId row : matrix_.rows_of(item)) {
      if (!uses(row, first)) rest.push_back(row);
    }
    for (const auto& [count, second] : shared_items(rest)) {
      if (count < rest.size()) continue;
      if (is_coloured_or_uses(first, second)) witnesses.items.push_back(first);
      if (is_coloured_or_uses(second, first)) witnesses.items.push_back(second);
      if (!witnesses.items.empty()) break;
    }
    return witnesses;
  }

  std::vector<Literal> name_classes(bool is_always_used) {
    std::vector<Literal> names;
    const bool is_two_way = is_always_used && classes_.size() == 2;
    for (const std::span<const Use> members : classes_) {
      if (is_two_way && !names.empty()) {
        names.push_back(~names[0]);
      } else {
        names.push_back(members.size() == 1 ? Literal::of(members[0].second)
                                            : encoder_.new_variable());
      }
      for (const auto& [colour, row] : members) {
        encoder_.add_clause({~Literal::of(row), names.back()});
      }
    }
    if (is_two_way) return names;
    encoder_.add_exclusion(names);
    if (is_always_used) encoder_.add_clause(names);
    return names;
  }

  // Each class needs one of its rows among these.
  void support(const std::vector<Literal>& names, std::span<const RowId> rows) {
    offers_.resize(std::max(offers_.size(), names.size()));
    for (const RowId row : rows) {
      const std::uint32_t number = class_of_[index(row)];
      if (number != outside) offers_[number].push_back(Literal::of(row));
    }
    for (std::size_t number = 0; number < names.size(); ++number) {
      std::vector<Literal>& offers = offers_[number];
      if (name_colours_ && offers.size() > 1) encoder_.name_any_of(offers, names[number]);
      offers.push_back(~names[number]);
      encoder_.add_clause(offers);
      offers.clear();
    }
  }

  Encoder& encoder_;
  const Matrix& matrix_;
  bool name_colours_;
  Lists<Use> uses_;                         // by item
  std::vector<std::uint32_t> shared_rows_;  // by item; 0 between uses

  // These are about the current item.
  std::vector<Use> sorted_;
  std::vector<std::span<const Use>> classes_;
  std::vector<std::uint32_t> class_of_;  // by row
  std::vector<std::vector<Literal>> offers_;
};

// The rows' costs, gathered by items that are needed once as far as those do not overlap.
std::vector<Addend> cost_addends(const Matrix& matrix) {
  std::vector<Addend> addends;
  std::vector<bool> is_placed(matrix.row_count());
  const auto place = [&](RowId row) {
    is_placed[index(row)] = true;
    return Term{Literal::of(row), matrix.cost(row)};
  };
  for (std::size_t item = 0; item < matrix.item_count(); ++item) {
    const std::span<const RowId> rows = matrix.rows_of(item_id(item));
    if (!matrix.item(item_id(item)).exactly_once() || rows.empty()) continue;
    if (std::ranges::any_of(rows, [&](RowId row) { return is_placed[index(row)]; })) continue;
    addends.push_back({.exhaustive = true});
    for (const RowId row : rows) addends.back().terms.push_back(place(row));
  }
  for (std::size_t row = 0; row < matrix.row_count(); ++row) {
    if (!is_placed[row] && matrix.cost(row_id(row)) != 0) addends.push_back({{place(row_id(row))}});
  }
  return addends;
}

void encode_bounds(Encoder& encoder, const Item& item, const std::vector<Literal>& rows) {
  if (item.least == 1) encoder.add_clause(rows);
  if (item.most == 1) encoder.add_exclusion(rows);
  const auto size = static_cast<std::int64_t>(rows.size());
  LinearBound bound{.least = item.least == 1 ? 0 : item.least,
                    .most = item.most == 1 ? size : item.most};
  if (bound.least == 0 && bound.most >= size) return;
  for (const Literal row : rows) bound.addends.push_back({{{row, 1}}});
  encoder.add_bound(encoder.truth(), bound);
}

}  // namespace

void encode_matrix(Encoder& encoder, bool name_colours) {
  const Matrix& matrix = encoder.matrix();
  std::optional<ColourEncoding> colours;
  if (matrix.has_colours()) colours.emplace(encoder, name_colours);
  for (std::size_t number = 0; number < matrix.item_count(); ++number) {
    const ItemId item = item_id(number);
    if (colours && matrix.item(item).optional) {
      colours->encode(item);
    } else {
      encode_bounds(encoder, matrix.item(item), literals_of(matrix.rows_of(item)));
    }
  }
  if (matrix.has_costs()) encoder.add_costs(cost_addends(matrix));
}

}  // namespace cover
