#include "compiler/model.hpp"

#include <algorithm>
#include <filesystem>
#include <mutex>
#include <utility>

#include "compiler/lowering/lowering.hpp"
#include "compiler/lowering/parameters.hpp"
#include "compiler/messages.hpp"
#include "compiler/resolver/resolver.hpp"
#include "compiler/values/key_table.hpp"
#include "compiler/values/plain_json.hpp"
#include "runtime/base/vectors.hpp"
#include "runtime/base/wording.hpp"

namespace cover {

struct Program::Defaults {
  std::mutex mutex;
  std::optional<std::vector<Parameter>> parameters;
};

Program::Program(std::shared_ptr<const ResolvedProgram> resolved)
    : resolved_(std::move(resolved)), defaults_(std::make_shared<Defaults>()) {}

Program Program::load(const std::string& path, ExampleLookup examples, const Stop& stop,
                      World& world) {
  const StopScope scope(stop);
  Location location = located({}, [&] { return find_model({&world}, path, examples); });
  auto source = located({}, [&] { return read_source(location, examples); });
  return Program(resolve_program(std::move(location), std::move(source), std::move(examples)));
}

Program Program::from_text(std::string name, std::string bytes, ExampleLookup examples,
                           const Stop& stop, World& world) {
  const StopScope scope(stop);
  located({}, [&] { check_size(bytes.size(), "the model's text"); });
  return Program(resolve_program({&world}, Source::decode(std::move(name), std::move(bytes)),
                                 std::move(examples)));
}

Model Program::compile(const CompileOptions& options) const {
  Model model = lower(resolved_, options);
  for (const LabelForm& form : resolved_->labels) model.label_names.emplace_back(form.name);
  model.problem.row_json = [labels = model.labels, names = model.label_names](RowId row) {
    return label_json(names[labels->group(index(row))], labels->values(index(row)));
  };
  model.default_parameters = [*this, stop = options.stop] { return default_parameters(*stop); };
  return model;
}

std::vector<Parameter> Program::default_parameters(const Stop& stop) const {
  const std::scoped_lock lock(defaults_->mutex);
  try {
    if (!defaults_->parameters)
      defaults_->parameters = lower(resolved_, {.paint = false, .stop = &stop}).parameters;
  } catch (const Diagnostic&) {
    defaults_->parameters.emplace();
  }
  return *defaults_->parameters;
}

std::vector<Setting> Program::each(const std::string& name, std::string expression,
                                   const Stop& stop) const {
  resolved_->settable(name, {});
  const std::string origin = "--each " + name;
  const Value members =
      evaluate_setting({.program = resolved_, .stop = &stop}, origin, std::move(expression));
  if (!members.is_collection()) {
    fail_at({},
            backticked(origin) + " needs a collection, such as `1..8`, not " + describe(members),
            "set one value with `-D`");
  }
  if (members.size() > limits::each) {
    fail_at({}, backticked(origin) + " has too many members: the limit is " +
                    with_commas(limits::each));
  }
  return mapped(members,
                [&](const Value& member) { return Setting{.name = name, .value = member}; });
}

const std::string& Program::name() const { return resolved_->files.front().tree.source->name(); }

bool Program::is_example() const { return resolved_->files.front().location.is_example; }

bool Program::has_genre() const { return !resolved_->set_by_generating.empty(); }

Program::Description Program::description() const {
  const auto is_suite = [](const ResolvedFile& file) {
    return !file.imports.empty() &&
           std::ranges::all_of(file.tree.statements, [](const syntax::Statement& statement) {
             return std::holds_alternative<syntax::Import>(statement.node) ||
                    std::holds_alternative<syntax::Expect>(statement.node);
           });
  };
  const ResolvedFile* file = &resolved_->files.front();
  while (is_suite(*file)) file = file->imports.front();
  std::string rules;
  for (std::string_view line : split_at(file->tree.source->text(), '\n')) {
    if (!line.starts_with('#')) break;
    line.remove_prefix(std::min(line.size(), line.find_first_not_of("# ")));
    rules.append(rules.empty() ? "" : " ").append(line);
  }
  return {std::filesystem::path(file->tree.source->name()).stem().string(), rules,
          file != &resolved_->files.front()};
}

bool Program::has_draws() const {
  return std::any_of(
      resolved_->parameters.begin(), resolved_->parameters.end(),
      [](const ParameterName& parameter) { return parameter.has_draw && !parameter.pin; });
}

}  // namespace cover
