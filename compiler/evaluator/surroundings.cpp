// What the library asks of the running model: its lattice, its files, its cover, and other models.
#include <algorithm>

#include "compiler/evaluator/evaluator.hpp"
#include "compiler/lowering/lowering.hpp"
#include "compiler/messages.hpp"
#include "compiler/resolver/resolver.hpp"
#include "compiler/values/key_table.hpp"

namespace cover {
namespace {

Location location_of(const ResolvedProgram& program, const Span& span) {
  const ResolvedFile* const file = program.file_of(span);
  return file != nullptr ? file->location : Location{program.files.front().location.world};
}

std::string cache_key(const Location& file) { return (file.is_example ? "e" : "f") + file.path; }

// Its own `draw`s are not run, so this cannot come round to the same mutex again.
Inputs::OtherModel other_model(const ResolvedProgram& program, const Location& file,
                               const Value& parameters) {
  const std::lock_guard lock(program.inputs.mutex);
  Inputs::OtherModel& other = program.inputs.models[cache_key(file)];
  if (!other.program) {
    other.program = resolve_program(file, read_source(file, program.examples), program.examples);
  }
  if (!other.model || other.parameters != parameters || other.stop != &StopScope::current()) {
    CompileOptions options{.paint = false, .stop = &StopScope::current()};
    for (std::size_t place = 0; place < parameters.size(); ++place) {
      options.settings.push_back(Setting::from_value(
          std::string(parameters.keys()[place].as_string()), parameters.values()[place]));
    }
    other.model = std::make_shared<const Model>(lower(other.program, options));
    other.parameters = parameters;
    other.stop = options.stop;
  }
  return other;
}

}  // namespace

Lattice Evaluator::lattice_for(const Span& user) {
  const auto same_file = [&](const Span& use) { return use.source == user.source; };
  if (std::none_of(geometry_uses.begin(), geometry_uses.end(), same_file)) {
    geometry_uses.push_back(user);
  }
  return environment_.lattice;
}

void Evaluator::warn(std::string message, std::string hint) {
  warn(*builtin_call_, std::move(message), std::move(hint));
}

Value Evaluator::read(std::string_view path) {
  const Location file = beside(location_of(program_, *builtin_call_), path);
  const std::lock_guard lock(program_.inputs.mutex);
  std::map<std::string, Value>& texts = program_.inputs.texts;
  if (const auto found = texts.find(cache_key(file)); found != texts.end()) return found->second;
  try {
    Value text = Value::string(read_source(file, program_.examples)->text());
    return texts[cache_key(file)] = std::move(text);
  } catch (Diagnostic& diagnostic) {
    diagnostic.calls.push_back({*builtin_call_, "in the call of `read`"});
    throw;
  }
}

Value Evaluator::chosen(std::string_view label) {
  const auto known = services.chosen.find(label);
  if (known != services.chosen.end()) return known->second;
  std::vector<Value> members;
  members.reserve(services.cover.size());
  for (const RowId row : services.cover) {
    if (program_.labels[services.labels->group(index(row))].name != label) continue;
    const std::span<const Value> arguments = services.labels->values(index(row));
    members.push_back(arguments.size() == 1 ? arguments[0] : Value::tuple(arguments));
  }
  if (members.empty()) program_.check_label_name(label, *builtin_call_);
  return services.chosen[std::string(label)] = Value::set(std::move(members));
}

Value Evaluator::random_cover(std::string_view path, const Value& parameters) {
  const Span& call = *builtin_call_;
  const Location file = find_model(location_of(program_, call), path, program_.examples);
  if (services.sampler == nullptr || !*services.sampler) {
    throw ValueError("`random_cover` is served only by `cover generate`");
  }
  Inputs::OtherModel other;
  try {
    other = other_model(program_, file, parameters);
  } catch (Diagnostic& diagnostic) {
    if (diagnostic.span.source == nullptr) fail_at(call, diagnostic.message, diagnostic.hint);
    diagnostic.calls.push_back({call, "in the call of `random_cover`"});
    throw;
  }
  const std::optional<Cover> cover = (*services.sampler)(other.model, random());
  if (!cover) throw ValueError(backticked(path) + " has no cover with " + brief(parameters));

  std::vector<Value> rows;
  const KeyTable& labels = *other.model->labels;
  for (const RowId row : *cover) {
    std::vector<Value> parts{Value::string(other.program->labels[labels.group(index(row))].name)};
    const std::span<const Value> arguments = labels.values(index(row));
    parts.insert(parts.end(), arguments.begin(), arguments.end());
    rows.push_back(Value::tuple(parts));
  }
  return Value::list(std::move(rows));
}

}  // namespace cover
