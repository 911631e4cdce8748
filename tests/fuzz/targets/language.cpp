// A model, from its bytes to a picture of its cover.
//
// The input poses as a bundled example. An example's `import` and `read` see only other examples,
// so no input can reach the disk. As in tests/language, a line `#file NAME` starts another file.
#include <map>

#include "compiler/api/bundle.hpp"
#include "compiler/model.hpp"
#include "grammar/formatter.hpp"
#include "runtime/search/saving/fingerprint.hpp"
#include "tests/fuzz/targets/targets.hpp"

namespace cover::fuzz {
namespace {

// No file can have this path, so loading it falls back on the examples.
const std::string main_file = "/dev/null/model.cover";

ExampleLookup files_in(std::string_view bytes) {
  constexpr std::string_view divider = "\n#file ";
  std::map<std::string, std::string_view, std::less<>> files;
  for (const BundledFile& example : bundled_files())
    files[std::string(example.name)] = example.bytes;
  std::string_view name = "model.cover";
  for (;;) {
    const std::size_t end = bytes.find(divider);
    files[std::string(name)] = bytes.substr(0, end);
    if (end == bytes.npos) break;
    bytes.remove_prefix(end + divider.size());
    name = bytes.substr(0, bytes.find('\n'));
    bytes.remove_prefix(name.size());
  }
  return [files](std::string_view path) -> std::optional<std::string> {
    const auto file = files.find(path.substr(path.rfind('/') + 1));
    return file == files.end() ? std::nullopt : std::optional(std::string(file->second));
  };
}

void show(const Diagnostic& diagnostic) {
  insist(!diagnostic.message.empty(), "a diagnostic has no message");
  insist(render(diagnostic).find('\x1b') == std::string::npos, "a diagnostic holds an escape");
}

// Any rows will do for the evaluator, which only reads their labels.
std::optional<Cover> first_rows(const std::shared_ptr<const Model>& model, Random&) {
  Cover rows;
  while (rows.size() < std::min<std::size_t>(model->problem.matrix.row_count(), 3)) {
    rows.push_back(row_id(rows.size()));
  }
  return rows;
}

void check_layout(const ExampleLookup& files, const Model& model, const Stop& stop) try {
  const std::string once = formatted(Source::decode(main_file, *files(main_file)));
  insist(formatted(Source::decode(main_file, once)) == once, "`fmt` changes its own layout");
  const auto tidied = [&](std::string_view path) {
    return path.ends_with("/model.cover") ? once : files(path);
  };
  const Model after = Program::load(main_file, tidied, stop).compile({.stop = &stop});
  insist(fingerprint(after.problem.matrix) == fingerprint(model.problem.matrix),
         "`fmt` changes the matrix");
} catch (const Diagnostic&) {
  insist(false, "`fmt` breaks the model");
}

}  // namespace

void language(std::string_view bytes, const Stop& stop) {
  try {
    const Program program = Program::load(main_file, files_in(bytes), stop);
    insist(program.is_example(), "the model could read the disk");
    const Model model = program.compile({.expectations = true, .stop = &stop});
    for (const Diagnostic& warning : model.warnings) show(warning);
    check_layout(files_in(bytes), model, stop);
    exercise(model.problem, stop);
    if (program.has_draws()) {
      Random random(bytes.size());
      program.compile({.draw = &random, .random_cover = first_rows, .stop = &stop});
    }
  } catch (const Diagnostic& refusal) {
    show(refusal);
  }
}

}  // namespace cover::fuzz
