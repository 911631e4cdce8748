#include "compiler/open/tables.hpp"

#include <bit>
#include <bitset>
#include <map>
#include <set>
#include <utility>

namespace cover {
namespace {

constexpr std::size_t most_nodes_tabulated = 600;
constexpr std::size_t most_row_sets_tabulated = 63;  // each has a bit, as has each value
constexpr std::size_t most_boxes = 256;
constexpr std::size_t most_growing_boxes = 2048;

using TruthTable = std::bitset<Tables::largest>;

// Which row of some item is chosen, as far as the formula can tell.
struct TableVariable {
  std::vector<Literal> values;
  bool last_is_rest = false;  // it holds where the others do not
  std::size_t stride = 1;     // between the entries for one value and the next

  std::size_t value_at(std::size_t entry) const { return entry / stride % values.size(); }
};

class Tabulation {
 public:
  explicit Tabulation(Logic& logic) : logic_(logic) {}

  // False if it is too large.
  bool survey(std::span<const Literal> disjuncts, std::size_t most_entries) {
    std::vector<Literal> stack(disjuncts.begin(), disjuncts.end());
    std::vector<Literal> row_sets;
    while (!stack.empty()) {
      const Literal literal = stack.back();
      stack.pop_back();
      if (!slots_.try_emplace(literal.variable(), slots_.size()).second) continue;
      if (logic_.is_row_set(literal) || logic_.is_row_set(~literal)) {
        row_sets.push_back(logic_.is_row_set(literal) ? literal : ~literal);
      } else {
        logic_.for_each_input(*logic_.node(literal),
                              [&](Literal input) { stack.push_back(input); });
      }
      if (row_sets.size() > most_row_sets_tabulated ||
          slots_.size() + stack.size() > most_nodes_tabulated) {
        return false;
      }
    }
    const std::vector<Logic::Siblings> families = logic_.siblings_among(row_sets);
    if (families.size() > Tables::most_variables) return false;
    std::vector<std::vector<std::uint64_t>> meanings;
    for (const Logic::Siblings& siblings : families) {
      meanings.push_back(add_variable(siblings));
      entries *= meanings.back().size();
      if (entries > most_entries || meanings.back().size() > most_row_sets_tabulated) return false;
    }
    tables_.resize(slots_.size());
    for (std::size_t place = 0; place < families.size(); ++place) {
      fill(variables[place], families[place].row_sets, meanings[place]);
    }
    return true;
  }

  TruthTable evaluate(std::span<const Literal> disjuncts) {
    // Inputs come before the nodes that use them.
    for (const auto& [variable, slot] : slots_) {
      const Logic::Node* const node = logic_.node(Literal::of(std::size_t{variable}));
      if (node == nullptr || node->is_row_set) continue;
      tables_[slot] = node->kind == Logic::Node::Kind::all ? conjoin(*node) : add_up(*node);
    }
    TruthTable holds;
    for (const Literal literal : disjuncts) holds |= table_of(literal);
    return holds;
  }

  std::vector<TableVariable> variables;
  std::size_t entries = 1;

 private:
  // By value: a bit for each of the row sets that then hold.
  std::vector<std::uint64_t> add_variable(const Logic::Siblings& siblings) {
    TableVariable& variable = variables.emplace_back(TableVariable{.stride = entries});
    if (siblings.row_sets.size() == 1) {
      variable.values = {siblings.row_sets.front(), ~siblings.row_sets.front()};
      variable.last_is_rest = true;
      return {1, 0};
    }
    std::map<Literal, std::uint64_t> meaning_of_row;
    for (std::size_t place = 0; place < siblings.row_sets.size(); ++place) {
      std::vector<Literal> rows;
      logic_.append_rows(siblings.row_sets[place], rows);
      for (const Literal row : rows) meaning_of_row[row] |= std::uint64_t{1} << place;
    }
    std::map<std::uint64_t, std::vector<Literal>> rows_meaning;
    for (const auto& [row, meaning] : meaning_of_row) rows_meaning[meaning].push_back(row);
    std::vector<std::uint64_t> meanings;
    for (auto& [meaning, rows] : rows_meaning) {
      meanings.push_back(meaning);
      variable.values.push_back(logic_.any_of(std::move(rows)));
    }
    variable.last_is_rest = !logic_.exhausts(siblings.item, meaning_of_row.size());
    if (variable.last_is_rest) {
      meanings.push_back(0);
      variable.values.push_back(~logic_.any_of(variable.values));
    }
    return meanings;
  }

  void fill(const TableVariable& variable, std::span<const Literal> row_sets,
            std::span<const std::uint64_t> meanings) {
    std::vector<TruthTable> by_value(meanings.size());
    for (std::size_t entry = 0; entry < entries; ++entry)
      by_value[variable.value_at(entry)].set(entry);
    for (std::size_t place = 0; place < row_sets.size(); ++place) {
      TruthTable& table = tables_[slots_.at(row_sets[place].variable())];
      for (std::size_t value = 0; value < meanings.size(); ++value) {
        if ((meanings[value] >> place & 1) != 0) table |= by_value[value];
      }
      if (row_sets[place].is_negated()) table.flip();
    }
  }

  TruthTable table_of(Literal literal) const {
    const TruthTable& table = tables_[slots_.at(literal.variable())];
    return literal.is_negated() ? ~table : table;
  }

  TruthTable conjoin(const Logic::Node& node) const {
    TruthTable all = ~TruthTable();
    for (const Literal input : node.inputs) all &= table_of(input);
    return all;
  }

  TruthTable add_up(const Logic::Node& node) const {
    std::vector<std::int64_t> totals(entries);
    for (const Addend& addend : logic_.sum(node).addends) {
      for (const Term& term : addend.terms) {
        const TruthTable holds = table_of(term.literal);
        for (std::size_t entry = 0; entry < entries; ++entry)
          totals[entry] += holds[entry] ? term.weight : 0;
      }
    }
    TruthTable inside;
    for (std::size_t entry = 0; entry < entries; ++entry) {
      inside[entry] = node.range.least <= totals[entry] && totals[entry] <= node.range.most;
    }
    return inside;
  }

  Logic& logic_;
  std::map<std::uint32_t, std::size_t> slots_;  // by variable of the logic
  std::vector<TruthTable> tables_;
};

// Grows each failing entry into boxes that can grow no further, along the variables in every order.
// That favours none of them, so the clauses have all the symmetries of the formula.
class BoxFinder {
 public:
  BoxFinder(const Tabulation& tabulation, const TruthTable& holds)
      : variables_(tabulation.variables), entries_(tabulation.entries), holds_(holds) {
    for (const TableVariable& variable : variables_) {
      std::vector<TruthTable>& slices = slices_.emplace_back(variable.values.size());
      for (std::size_t entry = 0; entry < entries_; ++entry)
        slices[variable.value_at(entry)].set(entry);
    }
  }

  std::optional<std::vector<Tables::Box>> run() const {
    std::vector<Tables::Box> growing = failing_entries();
    std::set<Tables::Box> seen;
    std::vector<Tables::Box> boxes;
    while (!growing.empty()) {
      const Tables::Box box = growing.back();
      growing.pop_back();
      bool is_full = true;
      for (std::size_t place = 0; place < variables_.size(); ++place) {
        const Tables::Box wider = grown(box, place);
        if (wider == box) continue;
        is_full = false;
        if (seen.insert(wider).second) growing.push_back(wider);
      }
      if (is_full) boxes.push_back(box);
      if (boxes.size() > most_boxes || seen.size() > most_growing_boxes) return std::nullopt;
    }
    return boxes;
  }

 private:
  std::vector<Tables::Box> failing_entries() const {
    std::vector<Tables::Box> boxes;
    for (std::size_t entry = 0; entry < entries_; ++entry) {
      if (holds_[entry]) continue;
      Tables::Box& box = boxes.emplace_back();
      for (std::size_t place = 0; place < variables_.size(); ++place) {
        box[place] = std::uint64_t{1} << variables_[place].value_at(entry);
      }
    }
    return boxes;
  }

  // As far as it goes along one variable.
  Tables::Box grown(Tables::Box box, std::size_t place) const {
    TruthTable allowed = holds_;
    for (std::size_t other = 0; other < variables_.size(); ++other) {
      for (std::size_t value = 0; other != place && value < slices_[other].size(); ++value) {
        if ((box[other] >> value & 1) == 0) allowed &= ~slices_[other][value];
      }
    }
    for (std::size_t value = 0; value < slices_[place].size(); ++value) {
      if ((allowed & slices_[place][value]).none()) box[place] |= std::uint64_t{1} << value;
    }
    return box;
  }

  const std::vector<TableVariable>& variables_;
  const std::size_t entries_;
  const TruthTable& holds_;
  std::vector<std::vector<TruthTable>> slices_;  // by variable and value
};

// The variable has none of these values.
Literal avoids_values(Logic& logic, const TableVariable& variable, std::uint64_t values) {
  const std::size_t count = variable.values.size();
  const auto among = static_cast<std::size_t>(std::popcount(values));
  const bool by_others =
      variable.last_is_rest ? (values >> (count - 1) & 1) != 0 : among + 1 >= count && among > 1;
  std::vector<Literal> named;
  for (std::size_t value = 0; value < count; ++value) {
    if (((values >> value & 1) != 0) != by_others) named.push_back(variable.values[value]);
  }
  return by_others ? logic.any_of(std::move(named)) : ~logic.any_of(std::move(named));
}

}  // namespace

std::optional<Tables::Clauses> Tables::clauses_for(std::span<const Literal> disjuncts,
                                                   std::size_t most_entries) {
  Tabulation tabulation(logic_);
  if (!tabulation.survey(disjuncts, most_entries)) return std::nullopt;
  const TruthTable holds = tabulation.evaluate(disjuncts);

  std::string key;
  for (const TableVariable& variable : tabulation.variables)
    key += static_cast<char>(variable.values.size());
  for (std::size_t entry = 0; entry < tabulation.entries; ++entry) key += holds[entry] ? 'y' : 'n';
  const auto [known, is_new] = boxes_.try_emplace(std::move(key));
  if (is_new) known->second = BoxFinder(tabulation, holds).run();
  if (!known->second) return std::nullopt;

  Clauses clauses;
  std::map<std::pair<std::size_t, std::uint64_t>, Literal> literals;
  for (const Box& box : *known->second) {
    std::vector<Literal>& clause = clauses.emplace_back();
    for (std::size_t place = 0; place < tabulation.variables.size(); ++place) {
      const auto [literal, is_first] = literals.try_emplace({place, box[place]});
      if (is_first)
        literal->second = avoids_values(logic_, tabulation.variables[place], box[place]);
      if (literal->second != logic_.truth(false)) clause.push_back(literal->second);
    }
  }
  return clauses;
}

}  // namespace cover
