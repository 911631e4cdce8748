#include "compiler/lowering/requirements.hpp"

#include <algorithm>
#include <map>
#include <utility>
#include <variant>

#include "compiler/resolver/walk.hpp"

namespace cover {
namespace {

// Hashes code by its shape, and the names in it by their values. Checkpoints store the result, so
// it, `Value::hash` and the numbering of the syntax tree's nodes must stay as they are.
class Fingerprinter {
 public:
  explicit Fingerprinter(Environment& environment) : environment_(environment) {}

  void add(std::uint64_t number) { hash_ = mix(hash_, number); }
  void add_value(const Value& value) { add(value.hash()); }
  void add_text(std::string_view text) { add_value(Value::string(text)); }

  void add_requirement(const Requirement& requirement) {
    captured_ = requirement.closure.locals;
    add_code(*requirement.condition);
    captured_ = {};
  }

  // The list grows as it is walked; recursing would follow a chain of functions to any depth.
  std::uint64_t finish() {
    for (std::size_t next = 0; next < definitions_.size();) {
      std::visit([&](const auto* one) { add_definition(*one); }, Definition(definitions_[next++]));
    }
    return hash_ | 1;
  }

 private:
  using Definition = std::variant<const syntax::Function*, const syntax::Let*>;

  void add_definition(const syntax::Let& let) {
    add_pattern(let.pattern);
    add_code(let.value);
  }

  void add_definition(const syntax::Function& function) {
    for (const syntax::Pattern& parameter : function.parameters) add_pattern(parameter);
    for (const syntax::Let& let : function.lets) add_definition(let);
    add_code(function.result);
  }

  void add_reference(Definition definition) {
    const auto [place, is_new] = definition_numbers_.try_emplace(definition, definitions_.size());
    if (is_new) definitions_.push_back(definition);
    add(place->second);
  }

  void add_code(const syntax::Expr& expr) {
    add(expr.node.index());
    std::visit([&](const auto& node) { this->add_detail(node, expr); }, expr.node);
    for_each_part(expr, [&](const syntax::Expr& part) { add_code(part); });
    add(countless);  // ends the parts
  }

  void add_pattern(const syntax::Pattern& pattern) {
    add(static_cast<std::uint64_t>(pattern.kind));
    add(pattern.parts.size());
    for (const syntax::Pattern& part : pattern.parts) add_pattern(part);
  }

  void add_name(const syntax::Name& name) {
    const std::uint32_t slot = name.binding.slot;
    add(name.binding.scope);
    if (home_of(name) == Home::local) {
      add(slot);
      if (slot < captured_.size()) add_value(captured_[slot]);
    } else if (home_of(name) == Home::global) {
      add_value(environment_.globals[slot]);
    } else if (home_of(name) == Home::function) {
      add_reference(environment_.program->functions[slot].definition);
    } else if (home_of(name) == Home::cover) {
      const CoverName& named = environment_.program->cover_names[slot];
      add_reference(named.let);
      add(named.local);
      const std::size_t outer = std::min<std::size_t>(named.outer_locals, captured_.size());
      for (const Value& value : captured_.first(outer)) add_value(value);
    } else {
      add_text(name.text);
    }
  }

  // What a node holds besides its parts.
  template <class Node>
  void add_detail(const Node& node, const syntax::Expr& expr) {
    if constexpr (std::is_same_v<Node, syntax::Integer> || std::is_same_v<Node, syntax::Boolean>) {
      add(static_cast<std::uint64_t>(node.value));
    }
    if constexpr (std::is_same_v<Node, syntax::String>) add_text(node.value);
    if constexpr (std::is_same_v<Node, syntax::Name>) add_name(node);
    if constexpr (std::is_same_v<Node, syntax::Call>) add_call(node, expr);
    if constexpr (requires { node.kind; }) add(static_cast<std::uint64_t>(node.kind));
    if constexpr (requires { node.op; }) add(static_cast<std::uint64_t>(node.op));
    if constexpr (requires { node.operators; }) {
      for (const syntax::OperatorUse& use : node.operators) add(static_cast<std::uint64_t>(use.op));
    }
    if constexpr (requires { node.clauses; }) {
      for (const syntax::Clause& clause : node.clauses) {
        add(2 * static_cast<std::uint64_t>(clause.kind) + (clause.where ? 1 : 0));
        add_pattern(clause.pattern);
      }
    }
  }

  void add_call(const syntax::Call& call, const syntax::Expr& expr) {
    add_name(call.function);
    if (home_of(call.function) != Home::builtin || call.function.text != "read") return;
    if (mentions_locals(expr)) return;
    if (const auto text = Evaluator(environment_).attempt(expr)) add_value(*text);
  }

  Environment& environment_;
  std::uint64_t hash_ = 0;
  std::span<const Value> captured_;
  std::vector<Definition> definitions_;
  std::map<Definition, std::size_t> definition_numbers_;
};

}  // namespace

CoverFilter make_filter(std::shared_ptr<Environment> environment,
                        std::shared_ptr<const KeyTable> labels,
                        std::vector<Requirement> requirements) {
  return [environment = std::move(environment), labels = std::move(labels),
          requirements = std::move(requirements)](std::span<const RowId> cover) {
    Evaluator evaluator(*environment);
    evaluator.services = {.labels = labels.get(), .cover = cover};
    bool accepted = false;
    evaluator.guard(requirements.front().condition->span, [&] {
      accepted = std::all_of(requirements.begin(), requirements.end(), [&](const Requirement& one) {
        evaluator.resume(one.closure, one.condition->span);
        return evaluator.test(*one.condition);
      });
    });
    return accepted;
  };
}

std::uint64_t fingerprint(Environment& environment, const KeyTable& labels,
                          const std::vector<Requirement>& requirements) {
  Fingerprinter hash(environment);
  hash.add(static_cast<std::uint64_t>(environment.lattice));
  for (const LabelForm& form : environment.program->labels) hash.add_text(form.name);
  for (std::size_t row = 0; row < labels.size(); ++row) {
    hash.add(labels.group(row));
    for (const Value& argument : labels.values(row)) hash.add_value(argument);
  }
  for (const Requirement& requirement : requirements) hash.add_requirement(requirement);
  return hash.finish();
}

}  // namespace cover
