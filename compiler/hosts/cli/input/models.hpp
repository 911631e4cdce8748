// From MODEL, `-D` and `--each` to compiled models.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "compiler/hosts/cli/frame/session.hpp"
#include "compiler/model.hpp"

namespace cover {

// A model's text, read once: a file, standard input or a bundled example.
struct ModelFile {
  std::string name;                  // for messages
  std::string title;                 // "sudoku"
  std::optional<Program> program;    // of a .cover model
  std::shared_ptr<const Model> dlx;  // or else this, which has only a problem
};

ModelFile open_model(Session& session, const std::string& path);

// The settings of `-D`, with each `@FILE` read.
std::vector<Setting> defined_settings(Session& session);

// One round of a command: the model, `-D`, and one value for each `--each`.
struct Variant {
  const ModelFile& file;
  std::vector<Setting> settings;
  std::vector<Setting> each;  // those of them that --each set

  // Compiles the model and reports its warnings. The settings in `options` come after this round's,
  // and its Stop is the session's.
  std::shared_ptr<const Model> compile(Session& session, CompileOptions options = {}) const;

  // These are empty without --each.
  std::string prefix() const;       // its values, each followed by a tab
  std::string caption() const;      // "n = 8, k = 2"
  std::string json_member() const;  // `"params": {"n": "8"}, `
};

// Opens the session's model and runs `round` once, or once for each combination of --each. Returns
// the highest status, and ends early after a stop.
Status for_each_variant(Session& session, const std::function<Status(const Variant&)>& round);

// A JSON object of the settings' values, as `-D` takes them.
std::string settings_as_json(const std::vector<Setting>& settings);

}  // namespace cover
