// Loops over open collections: the body runs once for each member that there might be.
#include <utility>

#include "compiler/open/open_evaluator.hpp"

namespace cover {

Kind OpenEvaluator::kind_made_by(syntax::CollectionKind kind) {
  if (kind == syntax::CollectionKind::tuple) return Kind::tuple;
  if (kind == syntax::CollectionKind::list) return Kind::list;
  return kind == syntax::CollectionKind::set ? Kind::set : Kind::map;
}

void OpenEvaluator::for_each(std::span<const syntax::Clause> clauses, Literal when,
                             FunctionRef<void(Literal)> body) {
  if (clauses.empty()) return body(when);
  const syntax::Clause& clause = clauses.front();
  const auto turn = [&](const Open& value, Literal is_there) {
    logic_.spend(1);
    doubts_.under(is_there, [&] {
      bind(clause.pattern, value);
      const Literal passes = clause.where ? test(*clause.where) : logic_.truth();
      if (passes == logic_.truth(false)) return;
      const Literal inner = logic_.both(logic_.both(when, is_there), passes);
      if (inner == logic_.truth(false)) return;
      doubts_.under(passes, [&] { for_each(clauses.subspan(1), inner, body); });
    });
  };

  const Open value = evaluate(clause.value);
  if (clause.kind == syntax::Clause::Kind::let) return turn(value, logic_.truth());
  doubts_.place = &clause.value.span;
  if (const auto* groups = value.as<OpenGroups>()) {
    const OpenMember group = algebra.some_group(*groups);
    return turn(group.value, group.when);
  }
  const bool is_plain = value.is_plain() && value.plain().is_collection();
  const Open collection = is_plain ? value : algebra.spread(value);
  const auto visit = [&](std::size_t place) {
    if (is_plain) return turn(collection.plain()[place], logic_.truth());
    turn(members_of(collection)[place].value, members_of(collection)[place].when);
  };
  if (const std::optional<std::vector<std::uint32_t>> places = candidates(clause, collection)) {
    for (const std::uint32_t place : *places) visit(place);
    return;
  }
  const std::size_t size = is_plain ? collection.plain().size() : members_of(collection).size();
  for (std::size_t place = 0; place < size; ++place) visit(place);
}

// With `of_truths`, a member that is not lowered is an unknown truth, and spoils no other.
Open OpenEvaluator::comprehend(const syntax::Expr& expr, bool of_truths) {
  const auto& comprehension = std::get<syntax::Comprehension>(expr.node);
  const Kind kind = kind_made_by(comprehension.kind);
  return remembered(expr, [&] {
    const std::uint32_t first_loop = logic_.next_loop();
    bool is_groupwise = false;
    std::vector<OpenMember> members;
    for_each(comprehension.clauses, logic_.truth(), [&](Literal when) {
      const syntax::Expr& element = *comprehension.element;
      OpenMember member{of_truths ? algebra.of_truth(test(element)) : evaluate(element), when};
      if (comprehension.value) member.mapped = evaluate(*comprehension.value);
      members.push_back(std::move(member));
      is_groupwise = is_groupwise || logic_.loop_of(when) >= first_loop;
    });
    doubts_.place = &expr.span;
    if (!is_groupwise) return algebra.make_collection(kind, std::move(members));
    if (kind == Kind::map) throw NotLowered("it makes a map from groups");
    return Open::of(GroupwiseCollection{kind, std::move(members), first_loop});
  });
}

}  // namespace cover
