// Builds a Formula from its smallest pieces, each in the cheapest form that propagates as well.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>
#include <unordered_map>
#include <vector>

#include "runtime/engines/learn/formula.hpp"

namespace cover {

class Encoder {
 public:
  explicit Encoder(const Matrix& matrix);

  const Matrix& matrix() const { return matrix_; }
  Literal truth() const { return formula_.truth(); }
  Literal new_variable() { return Literal::of(std::size_t{formula_.variable_count++}); }

  void add_clause(std::span<const Literal> literals);
  void add_clause(std::initializer_list<Literal> literals) {
    add_clause(std::span(literals.begin(), literals.size()));
  }
  void add_exclusion(std::span<const Literal> literals);

  // A literal that holds just where one of these does.
  Literal any_of(std::vector<Literal> literals);
  // Tells `any_of` of such a literal that exists already. The rows are in order.
  void name_any_of(std::vector<Literal> rows, Literal name);

  void add_bound(Literal condition, const LinearBound& bound);
  // A literal that holds just where the bound does.
  Literal meets(const LinearBound& bound);
  void add_costs(const std::vector<Addend>& addends);

  void add_connected(const Graph& graph);
  void add_groups(LimitedGroups groups);

  Formula finish(std::vector<Literal> gates) &&;

 private:
  // Just one term of each addend holds.
  using Sum = std::vector<std::vector<Term>>;

  struct Hash {
    std::size_t operator()(const std::vector<Literal>& literals) const;
  };

  void add_implication(Literal from, Literal to);
  void add_wake(Literal literal, Wake wake);
  std::vector<Literal> other_rows_of_item(std::span<const Literal> literals) const;
  Sum exhaustive(const std::vector<Addend>& addends);
  void add_at_most(Literal condition, Sum sum, std::int64_t most);
  bool add_as_clauses(Literal condition, const Sum& sum, std::int64_t most);
  void add_to_table(Literal condition, Sum sum, std::int64_t most);
  Literal at_most(const Sum& sum, std::int64_t most);

  const Matrix& matrix_;
  Formula formula_;
  Lists<Literal>::Filed implications_;
  Lists<std::uint32_t>::Filed exclusions_;
  Lists<Wake>::Filed wakes_;
  std::unordered_map<std::vector<Literal>, Literal, Hash> any_of_;
  std::vector<Literal> clause_;
};

// `name_colours` is for a formula whose constraints may ask for the rows of one colour.
void encode_matrix(Encoder& encoder, bool name_colours);

// These take graphs whose literals are the formula's.
void encode_groups(Encoder& encoder, const BoundedGroups& groups);

}  // namespace cover
