#include "compiler/open/clause_splitter.hpp"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "runtime/base/vectors.hpp"

namespace cover {
namespace {

// Splitting a conjunction repeats the rest of its clause for each of its parts.
constexpr std::size_t most_repeated_disjuncts = 6;
// Flattening repeats what a gate would share.
constexpr std::size_t most_flattened_disjuncts = 64;

}  // namespace

bool ClauseSplitter::is_compound(Literal literal) const {
  return logic_.is_conjunction(literal) && !is_atom_(literal);
}

ClauseSplitter::Disjuncts ClauseSplitter::flattened(Disjuncts disjuncts) const {
  Disjuncts flat;
  while (!disjuncts.empty()) {
    const Literal literal = disjuncts.back();
    disjuncts.pop_back();
    if (is_compound(~literal) && flat.size() + disjuncts.size() < most_flattened_disjuncts) {
      for (const Literal input : logic_.node(literal)->inputs) disjuncts.push_back(~input);
    } else {
      flat.push_back(literal);
    }
  }
  sort_unique(flat);
  return flat;
}

// What no gate can stand for must be brought out. Otherwise it is worth it for a lone conjunction.
ClauseSplitter::Disjuncts::iterator ClauseSplitter::conjunction_to_split(
    Disjuncts& disjuncts) const {
  const auto compound = [&](Literal literal) { return is_compound(literal); };
  const auto inexact = [&](Literal literal) {
    return is_compound(literal) && !logic_.is_exact(literal);
  };
  if (disjuncts.size() > most_flattened_disjuncts) return disjuncts.end();
  if (std::ranges::count_if(disjuncts, inexact) == 1)
    return std::ranges::find_if(disjuncts, inexact);
  if (disjuncts.size() > most_repeated_disjuncts + 1 ||
      std::ranges::count_if(disjuncts, compound) != 1) {
    return disjuncts.end();
  }
  return std::ranges::find_if(disjuncts, compound);
}

void ClauseSplitter::split(Literal formula) {
  std::vector<Disjuncts> stack{{formula}};
  std::unordered_set<std::uint32_t> split_alone;
  while (!stack.empty()) {
    Disjuncts disjuncts = flattened(std::move(stack.back()));
    stack.pop_back();
    poll_stop();
    logic_.effort += disjuncts.size();
    const bool is_alone = disjuncts.size() == 1;
    const auto conjunction = is_alone || logic_.effort < logic_.effort_limit
                                 ? conjunction_to_split(disjuncts)
                                 : disjuncts.end();
    if (conjunction == disjuncts.end()) {
      take_(disjuncts, true);
    } else if (is_alone ? split_alone.insert(conjunction->code()).second
                        : !take_(disjuncts, false)) {
      const std::vector<Literal>& parts = logic_.node(*conjunction)->inputs;
      for (std::size_t next = parts.size(); next-- > 0;) {
        *conjunction = parts[next];
        stack.push_back(disjuncts);
      }
    }
  }
}

}  // namespace cover
