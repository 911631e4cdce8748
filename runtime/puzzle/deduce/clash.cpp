#include "runtime/puzzle/deduce/clash.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "runtime/base/vectors.hpp"
#include "runtime/puzzle/deduce/ladder.hpp"
#include "runtime/puzzle/deduce/reasoner.hpp"

namespace cover {
namespace {

constexpr Work work_for_one_test = 200'000'000;
constexpr Work work_for_one_shrinking = 2'000'000'000;

// Drops members while `still_fails` holds of the rest; it also adds its work to `spent`. Returns
// whether it got as far as trying each member alone.
template <class Member, class Test>
bool shrink_while(std::vector<Member>& members, const Work& spent, Test still_fails) {
  const Work limit = spent + work_for_one_shrinking;
  for (std::size_t batch = members.size(); batch > 0; batch /= 2) {
    for (std::size_t start = 0; start < members.size();) {
      if (spent > limit) return false;
      std::vector<Member> rest = members;
      rest.erase(rest.begin() + start, rest.begin() + std::min(start + batch, rest.size()));
      if (still_fails(rest)) {
        members = std::move(rest);
      } else {
        start += batch;
      }
    }
  }
  return true;
}

// A way to deduce: some rounds of forcing, or trials of some length.
using DeductionMethod = std::function<void(Reasoner&)>;

std::vector<DeductionMethod> methods_plainest_first() {
  std::vector<DeductionMethod> methods;
  for (const std::size_t rounds :
       std::initializer_list<std::size_t>{0, 1, 2, 3, 4, 6, 8, all_rounds}) {
    methods.emplace_back([rounds](Reasoner& reasoner) { reasoner.force_rounds(rounds); });
  }
  for (const Rung& rung : ladder(false)) {
    methods.emplace_back([rung](Reasoner& reasoner) { reasoner.settle(rung, work_for_one_test); });
  }
  return methods;
}

// The matrix in which only `needed` must be filled. Rows that help with none of them are left out.
Matrix with_only_needs(const Matrix& matrix, std::span<const ItemId> needed) {
  std::vector<bool> is_needed(matrix.item_count());
  for (const ItemId item : needed) is_needed[index(item)] = true;
  MatrixBuilder builder;
  for (std::size_t number = 0; number < matrix.item_count(); ++number) {
    const Item& item = matrix.item(item_id(number));
    builder.add_item(is_needed[number] ? item : Item{0, item.most, item.most == 1});
  }
  for (std::size_t number = 0; number < matrix.row_count(); ++number) {
    const std::span<const Entry> entries = matrix.entries(row_id(number));
    if (std::ranges::any_of(entries, [&](Entry entry) { return is_needed[index(entry.item)]; })) {
      builder.add_row(entries);
    }
  }
  return std::move(builder).build();
}

}  // namespace

Premises premises_of(const ClueIndex& index, CluesView clues) {
  Premises premises;
  const Query& givens = index.problem().givens;
  for (const RowId row : givens.forced) premises.push_back({Premise::Kind::given, row, {}});
  for (const RowId row : givens.removed) premises.push_back({Premise::Kind::forbid, row, {}});
  for (std::size_t cell = 0; cell < clues.size(); ++cell) {
    const Clue clue{cell_id(cell), clues[cell]};
    if (index.is_clue(clue)) premises.push_back({Premise::Kind::clue, {}, clue});
  }
  return premises;
}

Narrowing narrowing_by(const ClueIndex& index, const Premises& premises) {
  Narrowing narrowing;
  for (const Premise& premise : premises) {
    if (premise.kind == Premise::Kind::given) narrowing.query.forced.push_back(premise.row);
    if (premise.kind == Premise::Kind::forbid) narrowing.query.removed.push_back(premise.row);
    if (premise.kind == Premise::Kind::clue) index.add(premise.clue, narrowing);
  }
  return narrowing;
}

Premises plainest_clash(const PuzzleTables& tables, Premises premises) {
  Work spent = 0;
  for (const DeductionMethod& method : methods_plainest_first()) {
    const auto fails = [&](const Premises& some) {
      tables.options.stop->throw_if_requested();
      const PosedPuzzle posed(tables.problem.matrix, narrowing_by(tables.clues, some));
      Reasoner reasoner(posed.matrix(), tables.problem.constraints.get(), *tables.options.stop);
      reasoner.start(posed.query());
      method(reasoner);
      spent += 2 * reasoner.work();
      return reasoner.failed();
    };
    if (fails(premises)) {
      shrink_while(premises, spent, fails);
      break;
    }
  }
  return premises;
}

MinimalClash minimal_clash(const PuzzleTables& tables, Premises premises) {
  PuzzleSolver solver(tables);
  Work spent = 0;
  Premises in_doubt;  // each of these was kept only because a search without it did not end
  const bool finished = shrink_while(premises, spent, [&](const Premises& some) {
    const Finding finding =
        solver.find(narrowing_by(tables.clues, some), [](std::span<const RowId>) { return false; },
                    {.budget = work_for_one_test});
    spent += finding.work + tables.problem.matrix.entry_count();
    if (finding.ending == Ending::out_of_budget && some.size() + 1 == premises.size()) {
      in_doubt.push_back(*std::ranges::mismatch(premises, some).in1);
    }
    return finding.ending == Ending::exhausted;
  });
  const bool proven = finished && std::ranges::find_first_of(premises, in_doubt) == premises.end();
  return {std::move(premises), proven};
}

std::vector<ItemId> clashing_items(const Matrix& matrix, const SearchOptions& options) {
  constexpr Work work_to_prepare_an_entry = 100;
  auto items = ids_where<ItemId>(matrix.item_count(),
                                 [&](ItemId item) { return matrix.item(item).least > 0; });
  SearchOptions any_engine = options;
  any_engine.engine = EngineKind::automatic;
  Work spent = 0;
  shrink_while(items, spent, [&](const std::vector<ItemId>& some) {
    const Matrix relaxed = with_only_needs(matrix, some);
    const Finding finding = Finder(relaxed, any_engine)
                                .new_search()
                                ->find({}, [](std::span<const RowId>) { return false; },
                                       {.budget = work_for_one_test / 4});
    spent += finding.work + work_to_prepare_an_entry * (matrix.entry_count() + matrix.item_count());
    return finding.ending == Ending::exhausted;
  });
  return items;
}

}  // namespace cover
