// From a model's file and its settings to compiled models.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "compiler/api/context.hpp"
#include "compiler/model.hpp"
#include "runtime/formats/input_error.hpp"

namespace cover {

// Of a matrix, a checkpoint or a parameter's value.
inline constexpr std::size_t most_file_bytes = 500'000'000;

// A model's text, read once.
struct ModelFile {
  // Refuses a DLX file, which has no such parameter.
  const Program& program_with(const std::string& parameter) const;

  std::string name;                  // for messages
  std::string title;                 // "sudoku"
  std::optional<Program> program;    // of a .cover model
  std::shared_ptr<const Model> dlx;  // or else this, which has only a problem
};

// A .cover or .dlx file or, where there is no such file, a bundled example.
ModelFile open_model(const Context& context, const std::string& path);
// Either kind of text, from a place that has no files beside it.
ModelFile model_from_text(const Context& context, const std::string& name, std::string bytes);

// A model and the settings of its parameters: one round of a command.
struct Variant {
  // Also reports the warnings. The settings in `options` come after these, and its Stop is the
  // context's.
  std::shared_ptr<const Model> compile(CompileOptions options = {}) const;

  // These are empty without `each`.
  std::string prefix() const;   // its values, each followed by a tab
  std::string caption() const;  // "n = 8, k = 2"
  // Says which round a summary is about: "n = 8: "
  std::string summary_prefix() const { return each.empty() ? "" : caption() + ": "; }
  std::string json_member() const;  // `"params": {"n": "8"}, "param_values": {"n": 8}, `

  Context context;
  ModelFile file;
  std::vector<Setting> settings;
  std::vector<Setting> each;  // those of them that differ from round to round
};

// What a reader of the runtime says about the file `name`, to throw or to report.
Diagnostic diagnostic_of(const FileRemark& remark, const std::string& name);

}  // namespace cover
