#include "compiler/lowering/parameters.hpp"

#include <utility>

#include "compiler/messages.hpp"
#include "compiler/resolver/resolver.hpp"
#include "compiler/resolver/walk.hpp"
#include "grammar/parser.hpp"

namespace cover {

ParameterLowering::ParameterLowering(Environment& environment, Evaluator& evaluator,
                                     const CompileOptions& options)
    : environment_(environment), evaluator_(evaluator) {
  for (const Setting& setting : options.settings) {
    settings_[environment.program->settable(setting.name, {}).name.binding.slot] = setting;
  }
  evaluator.services.random = options.draw;
  evaluator.services.sampler = &options.random_cover;
}

void ParameterLowering::declare(const syntax::Param& param) {
  bool all_set = true;
  bool needs_kind = false;
  for_each_name(param.pattern, [&](const syntax::Name& name) {
    const auto setting = settings_.find(name.binding.slot);
    all_set &= setting != settings_.end();
    needs_kind |=
        setting != settings_.end() && (setting->second.checks_kind || !setting->second.value);
  });

  const bool draws = param.draw && evaluator_.services.random != nullptr;
  std::optional<Value> fallback;
  if (!all_set) {
    fallback = evaluator_.evaluate(draws ? *param.draw : param.value);
  } else if (needs_kind) {
    // A default that is overridden may well fail: it may read a file that is not there.
    fallback = evaluator_.attempt(param.value);
  }
  if (fallback) evaluator_.bind(param.pattern, *fallback);

  for_each_name(param.pattern, [&](const syntax::Name& name) {
    const auto setting = settings_.find(name.binding.slot);
    declared_.insert(name.binding.slot);
    if (setting == settings_.end()) return;
    environment_.globals[name.binding.slot] =
        checked_value(setting->second, name, fallback.has_value());
  });
}

Value ParameterLowering::checked_value(const Setting& setting, const syntax::Name& name,
                                       bool has_default) {
  const Value& fallback = environment_.globals[name.binding.slot];
  const std::string origin = "-D " + setting.name;
  Value value;
  if (setting.value) {
    value = *setting.value;
  } else if (has_default && fallback.is(Kind::string)) {
    value = Value::string(Source::decode(origin, setting.text)->text());
  } else {
    value = evaluate_setting(environment_, origin, setting.text);
  }
  if (has_default && setting.checks_kind && value.kind() != fallback.kind()) {
    fail_at(name.span,
            "the parameter " + backticked(name.text) + " must be " +
                std::string(a_kind(fallback.kind())) + ", like its default, but is set to " +
                describe(value),
            value.is(Kind::list) && fallback.is(Kind::integer) && !setting.value
                ? "to try each member in turn, use `--each` in place of `-D`"
                : "");
  }
  return value;
}

bool ParameterLowering::pin(const syntax::Import& import, const ResolvedFile& file) {
  Pins pins;
  for (const auto& [name, value] : import.pins)
    pins[name.binding.slot] = evaluator_.evaluate(value);

  const auto [first, is_new] = imports_.try_emplace(&file, FirstImport{&import, pins});
  if (pins != first->second.pins) {
    fail_at(import.path_span, backticked(import.path) + " is imported again with other pins",
            first->second.statement->path_span, "first imported here",
            "a file runs only once, so every import of it needs the same `with`");
  }
  for (const auto& [name, expr] : import.pins) {
    // The parameter's own file may have run already, through some other import.
    const Value& value = pins[name.binding.slot];
    if (declared_.contains(name.binding.slot) && environment_.globals[name.binding.slot] != value) {
      fail_at(name.span,
              "cannot pin " + backticked(name.text) + ": an earlier import has made it " +
                  brief(environment_.globals[name.binding.slot]),
              "a file runs only once, so every import of it needs the same `with`");
    }
    settings_[name.binding.slot] = Setting::from_value(std::string(name.text), value);
  }
  return is_new;
}

std::vector<Parameter> ParameterLowering::values() const {
  std::vector<Parameter> parameters;
  for (const auto& [name, has_draw, pin] : environment_.program->parameters) {
    if (pin) continue;
    const std::uint32_t slot = name.binding.slot;
    parameters.push_back({std::string(name.text), environment_.globals[slot], has_draw,
                          has_draw || environment_.program->set_by_generating.contains(slot)});
  }
  return parameters;
}

Value evaluate_setting(const Environment& environment, std::string origin, std::string text) {
  const std::shared_ptr<const Source> source = Source::decode(std::move(origin), std::move(text));
  syntax::Expr expr = parse_expression(*source);
  // The parameter may stand above the model's `lattice`.
  const bool is_named = environment.lattice != Lattice::square;
  Environment apart{.program = environment.program,
                    .lattice = is_named ? environment.lattice : environment.program->lattice,
                    .stop = environment.stop};
  Evaluator evaluator(apart, resolve_alone(expr));
  Value value;
  evaluator.guard(expr.span, [&] { value = evaluator.evaluate(expr); });
  return value;
}

}  // namespace cover
