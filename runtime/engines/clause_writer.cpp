// "At most one" is written pair by pair for a few rows, and for more by Chen's product encoding:
// lay the rows out in a square, and allow one line and one column. Other bounds are read off a
// unary counter (Bailleux and Boufkhad's totalizer), or off a binary one where that would be too
// large.
#include "runtime/engines/clause_writer.hpp"

#include <algorithm>
#include <limits>
#include <stdexcept>

namespace cover {
namespace {

constexpr std::size_t most_for_pairs = 12;
// A unary counter takes about four clauses for each row and each value that it tells apart.
constexpr std::size_t most_unary_size = std::size_t{1} << 16;
constexpr std::size_t always_unary_values = 3;

}  // namespace

bool ClauseWriter::suits_unary(std::uint64_t inputs, std::uint64_t values) {
  return values <= always_unary_values || inputs <= most_unary_size / values;
}

void ClauseWriter::add(LiteralSpan clause) {
  for (const int literal : clause) {
    if (literal != 0) clauses_.literals.push_back(literal);
  }
  clauses_.literals.push_back(0);
  ++clauses_.count;
}

int ClauseWriter::any_of(Literals inputs) {
  if (inputs.size() == 1) return inputs.front();
  const int any = new_variable();
  for (const int input : inputs) add({-input, any});
  inputs.push_back(-any);
  add(inputs);
  return any;
}

void ClauseWriter::at_most_one(LiteralSpan inputs) {
  if (inputs.size() <= most_for_pairs) {
    for (std::size_t i = 0; i < inputs.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) add({-inputs[j], -inputs[i]});
    }
    return;
  }
  std::size_t side = 1;
  while (side * side < inputs.size()) ++side;
  std::vector<Literals> lines((inputs.size() + side - 1) / side);
  std::vector<Literals> columns(side);
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    lines[i / side].push_back(inputs[i]);
    columns[i % side].push_back(inputs[i]);
  }
  at_most_one_group(std::move(lines));
  at_most_one_group(std::move(columns));
}

void ClauseWriter::at_most_one_group(std::vector<Literals> groups) {
  if (groups.size() < 2) return;
  Literals used;
  used.reserve(groups.size());
  for (Literals& group : groups) used.push_back(any_of(std::move(group)));
  at_most_one(used);
}

void ClauseWriter::between(LiteralSpan inputs, std::size_t least, std::size_t most) {
  if (least > inputs.size()) return add({});
  // The bounds that single clauses can say; the rest is left to a counter.
  if (least == 1) {
    add(inputs);
    least = 0;
  }
  if (most == 1) {
    at_most_one(inputs);
    most = inputs.size();
  }
  const bool capped = most < inputs.size();
  const std::size_t values = capped ? most + 1 : least;
  if (values == 0) return;

  if (suits_unary(inputs.size(), values)) {
    const Literals more_than = unary_sum(inputs, values);
    if (least > 0) add({more_than[least - 1]});
    if (capped) add({-more_than[most]});
    return;
  }
  Literals digits = binary_sum({std::deque<int>(inputs.begin(), inputs.end())});
  if (capped) at_most(digits, most);
  // A number is at least `least` when its complement is at most the complement of `least`.
  for (int& digit : digits) digit = -digit;
  at_most(digits, ~least);
}

int ClauseWriter::new_variable() {
  if (clauses_.variables == std::numeric_limits<int>::max()) {
    throw std::length_error("too many variables for a formula");
  }
  return ++clauses_.variables;
}

ClauseWriter::Literals ClauseWriter::unary_sum(LiteralSpan inputs, std::size_t values) {
  if (inputs.size() == 1) return {inputs.front()};
  const Literals left = unary_sum(inputs.first(inputs.size() / 2), values);
  const Literals right = unary_sum(inputs.subspan(inputs.size() / 2), values);
  Literals sum(std::min(inputs.size(), values));
  for (int& literal : sum) literal = new_variable();

  const auto more_than = [](const Literals& counter, std::size_t k) {
    return k < counter.size() ? counter[k] : 0;
  };
  const auto fewer_than = [](const Literals& counter, std::size_t k) {
    return k > 0 ? -counter[k - 1] : 0;
  };
  for (std::size_t i = 0; i <= left.size(); ++i) {
    for (std::size_t j = 0; j <= right.size() && i + j <= sum.size(); ++j) {
      if (i + j > 0) add({fewer_than(left, i), fewer_than(right, j), sum[i + j - 1]});
      if (i + j < sum.size()) add({more_than(left, i), more_than(right, j), -sum[i + j]});
    }
  }
  return sum;
}

ClauseWriter::Literals ClauseWriter::binary_sum(std::vector<std::deque<int>> columns) {
  Literals digits;
  for (std::size_t place = 0; place < columns.size(); ++place) {
    std::deque<int> column = std::move(columns[place]);
    if (column.size() > 1 && place + 1 == columns.size()) columns.emplace_back();
    while (column.size() > 1) {
      Literals terms;
      for (; terms.size() < 3 && !column.empty(); column.pop_front()) {
        terms.push_back(column.front());
      }
      const Literals more_than = unary_sum(terms, terms.size());
      column.push_back(parity(more_than));
      columns[place + 1].push_back(more_than[1]);
    }
    digits.push_back(column.empty() ? 0 : column.front());
  }
  return digits;
}

// Whether a unary number is odd.
int ClauseWriter::parity(const Literals& more_than) {
  const int odd = new_variable();
  for (std::size_t value = 0; value <= more_than.size(); ++value) {
    add({value > 0 ? -more_than[value - 1] : 0, value < more_than.size() ? more_than[value] : 0,
         value % 2 == 1 ? odd : -odd});
  }
  return odd;
}

// Where the bound has a 0, the number has one too unless it is smaller in a higher digit.
void ClauseWriter::at_most(const Literals& digits, std::uint64_t bound) {
  Literals clause;
  for (std::size_t place = digits.size(); place-- > 0;) {
    clause.push_back(-digits[place]);
    if ((bound >> place & 1) != 0) continue;
    add(clause);
    clause.pop_back();
  }
}

}  // namespace cover
