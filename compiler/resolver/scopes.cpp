#include "compiler/resolver/scopes.hpp"

#include <algorithm>
#include <utility>

#include "compiler/messages.hpp"
#include "compiler/resolver/walk.hpp"
#include "runtime/base/wording.hpp"

namespace cover {
namespace {

std::optional<std::uint32_t> builtin_named(std::string_view name) {
  const std::vector<const Builtin*>& builtins = all_builtins();
  for (std::uint32_t slot = 0; slot < builtins.size(); ++slot) {
    if (builtins[slot]->name == name) return slot;
  }
  return std::nullopt;
}

// Functions that people bring from other languages.
std::string_view foreign_function_hint(std::string_view word) {
  constexpr std::pair<std::string_view, std::string_view> hints[] = {
      {"range", "write a range as `1..n`, which includes both ends"},
      {"length", "the number of members is `len(xs)`"},
      {"size", "the number of members is `len(xs)`"},
      {"count", "count with `len(x for x in xs where ...)`"},
      {"keys", "a map is the collection of its keys: write `for key in m`, or `list(m)`"},
      {"map", "write a comprehension: `[f(x) for x in xs]`, or `{k: v for ...}` for a map"},
      {"dict", "write a map as `{k: v for (k, v) in ...}`"},
      {"filter", "write a comprehension: `[x for x in xs where ...]`"},
      {"mod", "the remainder is `a % b`"},
      {"pow", "a power is `a ** b`"},
      {"print", "to see a value, write `assert false, \"{x}\"`"},
      {"neighbors", "did you mean `neighbours`?"},
  };
  for (const auto& [foreign, hint] : hints) {
    if (foreign == word) return hint;
  }
  return {};
}

// Where a file's top level declares a name.
std::optional<Span> top_level_declaration(const syntax::Block& file, std::string_view wanted) {
  std::optional<Span> found;
  const auto look = [&](const syntax::Name& name) {
    if (!found && name.text == wanted) found = name.span;
  };
  for (const syntax::Statement& statement : file) {
    if (const auto* let = std::get_if<syntax::Let>(&statement.node)) {
      for_each_name(let->pattern, look);
    } else if (const auto* param = std::get_if<syntax::Param>(&statement.node)) {
      for_each_name(param->pattern, look);
    } else if (const auto* function = std::get_if<syntax::Function>(&statement.node)) {
      look(function->name);
    }
  }
  return found;
}

std::string arguments_wanted(const Builtin& builtin) {
  const std::size_t least = builtin.least_arguments;
  if (builtin.most_arguments == least) return counted(least, "argument");
  if (builtin.most_arguments == Builtin::any_number)
    return "at least " + counted(least, "argument");
  return std::to_string(least) + " or " + counted(builtin.most_arguments, "argument");
}

}  // namespace

void Scopes::in_block(FunctionRef<void()> work) {
  const std::uint32_t outer_locals = live_locals_;
  blocks_.emplace_back();
  work();
  for (const auto& [text, declared] : blocks_.back()) ended_[text] = declared.name.span;
  blocks_.pop_back();
  live_locals_ = outer_locals;
}

std::uint32_t Scopes::new_local() {
  std::uint32_t& most = in_function_ ? program_.functions.back().locals : program_.top_level_locals;
  most = std::max(most, live_locals_ + 1);
  return live_locals_++;
}

void Scopes::declare(syntax::Name& name, Home home, std::uint32_t slot) {
  name.binding = {static_cast<std::uint32_t>(home), slot};
  const auto [place, is_new] = blocks_.back().try_emplace(name.text, Declared{name});
  Declared& earlier = place->second;
  if (is_new || earlier.is_pinned) {
    earlier = {name};
    return;
  }
  const bool is_imported = earlier.name.span.source != name.span.source;
  fail_at(name.span, backticked(name.text) + " is declared twice", earlier.name.span,
          "first declared here",
          is_imported ? "choose another name; an imported parameter is set with `import ... with`"
                      : "a name keeps its value, so choose another for the new one");
}

void Scopes::declare(syntax::Pattern& pattern) {
  for_each_name(pattern, [&](syntax::Name& name) {
    if (blocks_.size() == 1) {
      declare(name, Home::global, program_.globals++);
    } else {
      declare(name, Home::local, new_local());
    }
  });
}

void Scopes::declare(std::span<syntax::Clause> clauses) {
  for (syntax::Clause& clause : clauses) {
    resolve(clause.value);
    declare(clause.pattern);
    resolve(clause.where);
  }
}

void Scopes::define(syntax::Let& let) {
  has_used_cover_ = false;
  resolve_for(Use::in_require, let.value);
  if (!has_used_cover_) return declare(let.pattern);
  program_.cover_lets.insert(&let);
  in_block([&] { declare(let.pattern); });
  for_each_name(let.pattern, [&](syntax::Name name) {
    const auto slot = static_cast<std::uint32_t>(program_.cover_names.size());
    program_.cover_names.push_back({&let, live_locals_, name.binding.slot});
    declare(name, Home::cover, slot);
  });
}

void Scopes::define(syntax::Function& function) {
  declare(function.name, Home::function, static_cast<std::uint32_t>(program_.functions.size()));
  program_.functions.push_back({&function});
  shared_.restricted_calls.emplace_back();
  in_function_ = true;
  in_block([&] {
    // Every argument has a slot, even one that is taken apart, so that an error can show the call.
    for (syntax::Pattern& parameter : function.parameters) {
      const std::uint32_t slot = new_local();
      if (parameter.kind == syntax::Pattern::Kind::name) declare(parameter.name, Home::local, slot);
    }
    for (syntax::Pattern& parameter : function.parameters) {
      if (parameter.kind == syntax::Pattern::Kind::tuple) declare(parameter);
    }
    in_block([&] {
      for (syntax::Let& let : function.lets) {
        resolve(let.value);
        declare(let.pattern);
      }
      resolve(function.result);
    });
  });
  in_function_ = false;
}

void Scopes::adopt(const Declared& imported, const Span& import) {
  const auto [place, is_new] = blocks_.front().try_emplace(imported.name.text, imported);
  Declared& ours = place->second;
  if (is_new || ours.name.text.data() == imported.name.text.data()) {
    ours.is_pinned |= imported.is_pinned;
  } else if (ours.is_pinned && !imported.is_pinned) {
    ours = imported;
  } else if (!imported.is_pinned) {
    const std::string name(ours.name.text);
    const bool is_parameter = std::any_of(
        program_.parameters.begin(), program_.parameters.end(), [&](const ParameterName& other) {
          return other.name.text.data() == imported.name.text.data();
        });
    throw Diagnostic{
        .span = import,
        .message = "this import declares " + backticked(name) + ", which is already declared",
        .notes = {{ours.name.span, "first declared here"}, {imported.name.span, "and again here"}},
        .hint = is_parameter ? "to pass yours on, add `with " + name + " = " + name + "`"
                             : "rename one of them"};
  }
}

const Declared* Scopes::find(std::string_view name) const {
  for (std::size_t depth = blocks_.size(); depth-- > 0;) {
    const Names& block = blocks_[depth];
    if (const auto found = block.find(name); found != block.end()) return &found->second;
  }
  return nullptr;
}

void Scopes::bind(syntax::Name& name, bool is_called) {
  if (const Declared* declared = find(name.text)) {
    name.binding = declared->name.binding;
  } else if (const auto slot = builtin_named(name.text)) {
    name.binding = {static_cast<std::uint32_t>(Home::builtin), *slot};
  } else {
    refuse_unknown(name, is_called);
  }
}

void Scopes::refuse_unknown(const syntax::Name& name, bool is_called) const {
  const std::string message =
      (is_called ? "unknown function " : "unknown name ") + backticked(name.text);
  if (const std::optional<Span> later = top_level_declaration(file_, name.text)) {
    fail_at(name.span, message, *later, "it is declared here",
            "a name can be used only after the statement that declares it");
  }
  if (name.text == "_") {
    fail_at(name.span, "`_` has no value",
            "it stands only in a pattern; to name several rows, use a `for` loop");
  }
  for (const Family& family : program_.families) {
    if (family.name != name.text || !family.declaration) continue;
    fail_at(name.span, message, *family.declaration, "this declares items, which are not values",
            "items stand only in a row's entries, with their indices in square brackets");
  }
  if (const auto ended = ended_.find(name.text); ended != ended_.end() && !is_called) {
    fail_at(name.span, message, ended->second, "this one is known only in its own block or loop");
  }
  for (const LabelForm& label : program_.labels) {
    if (label.name != name.text || !label.row) continue;
    fail_at(name.span, message, *label.row, "this is a row's label, which is not a value",
            "in a `require`, `chosen(\"" + std::string(name.text) + "\")` gives the cover's rows");
  }
  for (const ResolvedFile& other : program_.files) {
    const std::optional<Span> unseen = top_level_declaration(other.tree.statements, name.text);
    if (!unseen) continue;
    fail_at(name.span, message, *unseen, "another file declares it",
            "an imported file sees none of its importer's names; make it a `param`, and set that "
            "with `import ... with`");
  }
  if (name.text == "True" || name.text == "False") {
    fail_at(name.span, message, "write `true` and `false` in lower case");
  }
  if (const auto hint = foreign_function_hint(name.text); is_called && !hint.empty()) {
    fail_at(name.span, message, std::string(hint));
  }
  std::vector<std::string_view> names;
  for (std::size_t depth = blocks_.size(); depth-- > 0;) {
    for (const auto& [text, declared] : blocks_[depth]) {
      if ((home_of(declared.name) == Home::function) == is_called) names.push_back(text);
    }
  }
  for (const Builtin* builtin : all_builtins()) {
    if (builtin->is_constant() != is_called) names.push_back(builtin->name);
  }
  std::string hint = suggestion(name.text, names);
  if (hint.empty() && !is_called) {
    hint = "a name is declared by `let`, `param` or `for`; text is written in quotes";
  }
  fail_at(name.span, message, hint);
}

void Scopes::resolve_name(syntax::Name& name) {
  bind(name, false);
  if (home_of(name) == Home::cover) check_use(*all_builtins()[*builtin_named("chosen")], name);
  const Builtin* const builtin =
      home_of(name) == Home::builtin ? all_builtins()[name.binding.slot] : nullptr;
  if (builtin != nullptr ? builtin->is_constant() : home_of(name) != Home::function) return;
  if (builtin != nullptr && top_level_declaration(file_, name.text)) refuse_unknown(name, false);
  fail_at(name.span, backticked(name.text) + " is a function, not a value",
          "call it: " + backticked(builtin != nullptr ? std::string(builtin->usage)
                                                      : std::string(name.text) + "(...)"));
}

void Scopes::resolve_call(syntax::Call& call, const Span& span) {
  syntax::Name& name = call.function;
  bind(name, true);
  const std::size_t given = call.arguments.size();
  const auto takes = [&](const std::string& wanted) {
    return backticked(name.text) + " takes " + wanted + ", not " + std::to_string(given);
  };
  const std::string not_function = backticked(name.text) + " is a value, not a function";
  const std::string to_index = "to index it, use square brackets";

  if (home_of(name) == Home::function) {
    const syntax::Function& function = *program_.functions[name.binding.slot].definition;
    if (given != function.parameters.size()) {
      fail_at(span, takes(counted(function.parameters.size(), "argument")), function.name.span,
              "it is declared here");
    }
    for (const Builtin* builtin : std::vector(shared_.restricted_calls[name.binding.slot])) {
      check_use(*builtin, name);
    }
  } else if (home_of(name) == Home::builtin) {
    const Builtin& builtin = *all_builtins()[name.binding.slot];
    if (builtin.is_constant()) fail_at(name.span, not_function, to_index);
    if (given < builtin.least_arguments || given > builtin.most_arguments) {
      fail_at(span, takes(arguments_wanted(builtin)),
              "it is called as " + backticked(builtin.usage));
    }
    check_use(builtin, name);
    if (builtin.use == Use::in_require) shared_.chosen_labels.push_back(&call.arguments.front());
  } else {
    fail_at(name.span, not_function, find(name.text)->name.span, "it is declared here",
            builtin_named(name.text) ? "it hides the library's function; give it another name"
                                     : to_index);
  }
  resolve(call.arguments);
}

void Scopes::check_use(const Builtin& builtin, const syntax::Name& called) {
  has_used_cover_ = has_used_cover_ || builtin.use == Use::in_require;
  if (builtin.use == Use::anywhere || builtin.use == use_ || use_ == Use::in_change) return;
  if (in_function_) {
    std::vector<const Builtin*>& calls = shared_.restricted_calls.back();
    if (std::find(calls.begin(), calls.end(), &builtin) == calls.end()) calls.push_back(&builtin);
    return;
  }
  std::string subject = backticked(called.text);
  if (home_of(called) == Home::cover) {
    fail_at(called.span, subject + " depends on the cover, and so may be used only in a `require`",
            find(called.text)->name.span, "its value comes from `chosen`",
            "no row has been chosen while the model is still being built");
  }
  if (home_of(called) == Home::function)
    subject += " calls " + backticked(builtin.name) + ", which";
  if (builtin.use == Use::in_require) {
    fail_at(called.span, subject + " may be used only in a `require`",
            "no row has been chosen while the model is still being built");
  }
  fail_at(called.span, subject + " may be used only in a parameter's `draw`",
          "write `param NAME = DEFAULT draw EXPR`, which `cover generate` runs");
}

void Scopes::resolve(syntax::Expr& expr) {
  if (auto* name = std::get_if<syntax::Name>(&expr.node)) {
    resolve_name(*name);
  } else if (auto* call = std::get_if<syntax::Call>(&expr.node)) {
    resolve_call(*call, expr.span);
  } else if (auto* comprehension = std::get_if<syntax::Comprehension>(&expr.node)) {
    in_block([&] {
      declare(comprehension->clauses);
      resolve(comprehension->element);
      resolve(comprehension->value);
    });
  } else {
    for_each_part(expr, [&](syntax::Expr& part) { resolve(part); });
  }
}

void Scopes::resolve(std::span<syntax::Expr> exprs) {
  for (syntax::Expr& expr : exprs) resolve(expr);
}

void Scopes::resolve(const syntax::ExprPtr& expr_or_null) {
  if (expr_or_null) resolve(*expr_or_null);
}

void Scopes::resolve_for(Use use, syntax::Expr& expr) {
  use_ = use;
  resolve(expr);
  use_ = Use::anywhere;
}

}  // namespace cover
