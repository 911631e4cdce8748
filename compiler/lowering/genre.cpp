#include "compiler/lowering/genre.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "compiler/library/cells.hpp"
#include "compiler/messages.hpp"
#include "compiler/open/open_lowering.hpp"
#include "compiler/resolver/walk.hpp"
#include "runtime/base/wording.hpp"

namespace cover {
namespace {

// Pairs each name of a pattern with its part of the value.
void take_apart(const syntax::Pattern& pattern, const Value& value,
                std::vector<std::pair<std::string_view, Value>>& named) {
  if (pattern.kind == syntax::Pattern::Kind::name) named.emplace_back(pattern.name.text, value);
  if (pattern.parts.empty()) return;
  if ((!value.is(Kind::tuple) && !value.is(Kind::list)) || value.size() != pattern.parts.size()) {
    fail_at(pattern.span, "this needs a tuple of " + counted(pattern.parts.size(), "value") +
                              ", not " + describe(value));
  }
  for (std::size_t i = 0; i < value.size(); ++i) take_apart(pattern.parts[i], value[i], named);
}

// The model's constraints, with whatever gates `add` asks for.
std::shared_ptr<const Constraints> lowered_with(const Model& model, const Span& place,
                                                FunctionRef<void(OpenLowering&)> add) {
  const Genre& genre = *model.genre;
  std::shared_ptr<const Constraints> constraints;
  Evaluator(*genre.environment).guard(place, [&] {
    OpenLowering lowering(*genre.environment, *model.labels, model.problem.matrix);
    for (const Requirement& requirement : genre.requirements) lowering.require(requirement);
    add(lowering);
    constraints = std::move(lowering).finish();
  });
  return constraints;
}

Value value_in(const Model& model, const syntax::Expr& expr, const Closure& closure,
               const Cover& cover) {
  Evaluator evaluator(*model.genre->environment);
  evaluator.services = {.labels = model.labels.get(), .cover = cover};
  Value value;
  evaluator.guard(expr.span, [&] {
    evaluator.resume(closure, expr.span);
    value = evaluator.evaluate(expr);
  });
  return value;
}

}  // namespace

OpenClues lower_open_clues(const Model& model) {
  OpenClues open{.constraints = model.problem.constraints};
  for (const ClueSite& site : model.genre->clues) {
    const std::string_view name = site.statement->parameter().text;
    if (!site.shown && std::ranges::count(model.parameters, name, &Parameter::name) > 0) {
      open.clues.push_back({&site});
    }
  }
  if (open.clues.empty()) return open;
  const Span& place = open.clues.front().site->statement->condition.span;
  open.constraints = lowered_with(model, place, [&](OpenLowering& lowering) {
    for (auto& [site, cases] : open.clues) {
      const auto found = lowering.cases_of(site->statement->value(), site->closure);
      if (!found) continue;
      for (const OpenCase& one : *found) cases.push_back({one.value, one.when});
    }
  });
  return open;
}

Preferences lower_preferences(const Model& model) {
  const std::vector<Requirement>& wishes = model.genre->preferences;
  Preferences lowered{.constraints = model.problem.constraints};
  if (wishes.empty()) return lowered;
  lowered.constraints =
      lowered_with(model, wishes.front().condition->span, [&](OpenLowering& lowering) {
        for (const Requirement& wish : wishes) {
          const auto cases = lowering.cases_of(*wish.condition, wish.closure);
          const auto is_truth = [](const OpenCase& one) { return one.value.is(Kind::boolean); };
          if (!cases || !std::ranges::all_of(*cases, is_truth)) {
            lowered.others.push_back(&wish);
            continue;
          }
          for (const OpenCase& one : *cases) {
            if (one.value == Value::boolean(true)) lowered.literals.push_back(one.when);
          }
        }
      });
  return lowered;
}

Value clue_in(const Model& model, const ClueSite& site, const Cover& cover) {
  return value_in(model, site.statement->value(), site.closure, cover);
}

bool is_granted(const Model& model, const Requirement& preference, const Cover& cover) {
  const Value verdict = value_in(model, *preference.condition, preference.closure, cover);
  if (!verdict.is(Kind::boolean)) {
    fail_at(preference.condition->span, "a `prefer` needs true or false, not " + describe(verdict));
  }
  return verdict == Value::boolean(true);
}

bool needs_cover(const Model& model, const ChangeSite& change) {
  const ResolvedProgram& program = *model.genre->environment->program;
  std::vector<const syntax::Expr*> pending{&change.statement->value};
  std::set<std::uint32_t> seen;
  while (!pending.empty()) {
    const syntax::Expr& expr = *pending.back();
    pending.pop_back();
    for_each_part(expr, [&](const syntax::Expr& part) { pending.push_back(&part); });
    const auto* const name = std::get_if<syntax::Name>(&expr.node);
    if (name != nullptr && home_of(*name) == Home::cover) return true;
    const auto* const call = std::get_if<syntax::Call>(&expr.node);
    if (call == nullptr) continue;
    const std::uint32_t slot = call->function.binding.slot;
    if (home_of(call->function) == Home::builtin) {
      if (all_builtins()[slot]->use == Use::in_require) return true;
    } else if (seen.insert(slot).second) {
      const syntax::Function& function = *program.functions[slot].definition;
      for (const syntax::Let& let : function.lets) pending.push_back(&let.value);
      pending.push_back(&function.result);
    }
  }
  return false;
}

std::vector<std::pair<std::string_view, Value>> evaluate_change(
    const Model& model, const ChangeSite& change, const Cover& cover, std::optional<Cell> place,
    Random& random, const CoverSampler& sampler) {
  const syntax::Change& statement = *change.statement;
  if (statement.place && !place) return {};
  Environment& environment = *model.genre->environment;
  Evaluator evaluator(environment);
  evaluator.services = {
      .random = &random, .sampler = &sampler, .labels = model.labels.get(), .cover = cover};
  std::vector<std::pair<std::string_view, Value>> named;
  evaluator.guard(statement.value.span, [&] {
    evaluator.resume(change.closure, statement.value.span);
    if (statement.place) evaluator.bind(*statement.place, to_value(*place, environment.lattice));
    take_apart(statement.parameters, evaluator.evaluate(statement.value), named);
  });
  return named;
}

Value blank_clue() { return Value::string("."); }

ClueSite evaluate_clue(const Environment& environment, Evaluator& evaluator,
                       const syntax::Clue& clue) {
  const syntax::Name& name = clue.parameter();
  const Value& map = environment.globals[name.binding.slot];
  if (!map.is(Kind::map)) {
    fail_at(name.span,
            "a `clue` needs a map, but " + backticked(name.text) + " is " + describe(map),
            map.is(Kind::set) && map.empty() ? "the empty map is `{:}`" : "");
  }
  ClueSite site{.statement = &clue, .key = evaluator.evaluate(clue.key())};
  site.closure = evaluator.capture();
  const std::optional<std::size_t> place = map.find(site.key);
  if (place && map.values()[*place] != blank_clue()) site.shown = map.values()[*place];
  return site;
}

}  // namespace cover
