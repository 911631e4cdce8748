// Takes a formula apart into clauses, as far as that makes it no larger.
#pragma once

#include <vector>

#include "compiler/function_ref.hpp"
#include "compiler/open/logic.hpp"

namespace cover {

class ClauseSplitter {
 public:
  using Disjuncts = std::vector<Literal>;

  // `is_atom` tells what is not to be looked into. `take` is offered each disjunction: first with
  // `is_last` false if it can be split further, which is done if `take` returns false.
  ClauseSplitter(Logic& logic, FunctionRef<bool(Literal)> is_atom,
                 FunctionRef<bool(const Disjuncts&, bool is_last)> take)
      : logic_(logic), is_atom_(is_atom), take_(take) {}

  void split(Literal formula);

 private:
  bool is_compound(Literal literal) const;
  Disjuncts flattened(Disjuncts disjuncts) const;
  Disjuncts::iterator conjunction_to_split(Disjuncts& disjuncts) const;

  Logic& logic_;
  FunctionRef<bool(Literal)> is_atom_;
  FunctionRef<bool(const Disjuncts&, bool is_last)> take_;
};

}  // namespace cover
