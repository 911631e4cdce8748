// The compiler's front door: load a Program once, and compile it into a Model for each set of
// parameters.
//
//   const Program program = Program::load("queens.cover", examples);
//   const Model model = program.compile({.settings = {Setting::from_text("n", "10")}});
//
// Everything here throws Diagnostic for a fault in the model or in a setting, OutOfMemory when an
// allocation fails, and Stopped when its Stop is requested. So may the functions of a Problem.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/values/value.hpp"
#include "cover/stop.hpp"
#include "cover/world.hpp"
#include "grammar/diagnostic.hpp"
#include "grammar/syntax.hpp"
#include "runtime/base/random.hpp"
#include "runtime/problem.hpp"
#include "runtime/puzzle/files/puzzle_form.hpp"

namespace cover {

// Two Diagnostics that callers treat apart; catch them first. The model may be fine in the first
// case, and in the second, other parameters may be.
struct OutOfMemory : Diagnostic {};
struct FailedAssertion : Diagnostic {};

// The Stopped that is thrown while a model runs.
struct StoppedAt : Stopped {
  StoppedAt(StopReason why, const Span& running) : Stopped(why), span(running) {}

  KeptSpan span;
};

// A parameter's value, given from outside.
struct Setting {
  // As `-D` has it: an expression that may use the library, or the text itself if the parameter's
  // default is a string. It must be of the default's kind.
  static Setting from_text(std::string name, std::string text) {
    return {std::move(name), std::move(text), std::nullopt, true};
  }
  // As `with` has it: any value.
  static Setting from_value(std::string name, Value value) {
    return {std::move(name), {}, std::move(value), false};
  }

  std::string name;
  std::string text;            // if there is no value
  std::optional<Value> value;  // to_text(*value) is how `-D` would take it
  bool checks_kind = true;

  // Equal settings give equal models, so a list of them can be the key of a map.
  friend auto operator<=>(const Setting&, const Setting&) = default;
};

// One that can be set from outside: those that an import pins are left out.
struct Parameter {
  std::string name;
  Value value;
  bool has_draw = false;
  bool is_generated = false;  // by its own `draw`, or by a `clue`, `draw` or `change` statement

  std::string text() const { return to_text(value); }        // as `-D` takes it
  std::string expression() const { return literal(value); }  // as `with` takes it
};

struct Expectation {
  using Kind = syntax::Expect::Kind;

  Kind kind = Kind::count;
  KeptSpan span;                  // the whole statement
  std::string count;              // of a kind that counts: decimal, of any size
  Cost cost = 0;                  // of `cost`
  std::vector<std::string> rows;  // of `rows`: as Problem::row_label has them, in the order written
  std::string picture;            // of `picture`
  KeptSpan value_span;            // of the count, cost or picture
  std::vector<Setting> settings;  // its `with`, sorted by name: put them after the command line's
  std::optional<std::string> puzzle;
  KeptSpan puzzle_span;
};

// Part of a `require` that prunes nothing, and is tested only on finished covers.
struct Filter {
  KeptSpan span;
  std::string reason;  // like "it has too many cases"
};

class KeyTable;
struct Genre;

// It owns all that it needs, and may outlive its Program.
struct Model {
  Problem problem;
  std::vector<Diagnostic> warnings;
  std::vector<Parameter> parameters;      // in the order of their declaration
  std::vector<Expectation> expectations;  // if they were asked for
  // Changes with the `require`s and whatever they use, but not with comments or layout. It is 0 if
  // there are none.
  std::uint64_t require_fingerprint = 0;
  std::vector<Filter> filters;
  std::shared_ptr<const KeyTable> labels;  // of the rows
  std::vector<std::string> label_names;    // of the groups of `labels`
  PuzzleForm puzzle_form;                  // its `puzzle` statement
  // What `parameters` would be with no settings; none if it cannot be compiled so.
  std::function<std::vector<Parameter>()> default_parameters;
  std::shared_ptr<const Genre> genre;  // how it sets puzzles, if that was asked for
};

// Gives the bytes of a bundled file, such as "sudoku.cover" or "words.txt", if there is one.
using ExampleLookup = std::function<std::optional<std::string>(std::string_view file_name)>;

// Serves `random_cover`: a random cover of the model that keeps to its givens and passes its
// `require`s, or nothing if it has none. The other model is compiled without paint; while its
// parameters stay the same it is the same object, so the pointer can key a prepared engine.
using CoverSampler =
    std::function<std::optional<Cover>(const std::shared_ptr<const Model>&, Random&)>;

struct CompileOptions {
  std::vector<Setting> settings;  // the later of two for one name wins
  bool paint = true;              // if not, there is no artwork or text, and no error from them
  // Evaluates the `expect`s. Ask once for a suite, not again for each of its sets of parameters.
  bool expectations = false;
  bool genre = false;  // prepares the `clue`, `prefer`, `draw` and `change` statements
  // Gives each parameter that has a `draw`, and no setting, a newly drawn value.
  Random* draw = nullptr;
  CoverSampler random_cover;
  const Stop* stop = &never_stop;  // also obeyed by the Problem's functions, so it must last
};

struct ResolvedProgram;

// A model's files, parsed and with their names resolved. Cheap to copy, and any number of threads
// may compile it at once. A file that it `read`s is read once. Its World must outlive it.
class Program {
 public:
  // The file, or where there is no such file the bundled example, with or without its ".cover".
  static Program load(const std::string& path, ExampleLookup examples = {},
                      const Stop& stop = never_stop, World& world = local_world());
  // `name` is for messages, like "<stdin>". Its paths are relative to the current folder.
  static Program from_text(std::string name, std::string bytes, ExampleLookup examples = {},
                           const Stop& stop = never_stop, World& world = local_world());

  Model compile(const CompileOptions& options = {}) const;

  // The settings that `--each name=expression` stands for, one for each member.
  std::vector<Setting> each(const std::string& name, std::string expression,
                            const Stop& stop = never_stop) const;

  // What messages call the main file: its path, or "sudoku.cover" for a bundled example.
  const std::string& name() const;
  bool is_example() const;
  // Whether some parameter that can be set from outside has a `draw`.
  bool has_draws() const;
  // Whether it has a `clue`, `draw` or `change` statement.
  bool has_genre() const;

  // A suite has nothing but imports and expectations, and is described by its first import.
  struct Description {
    std::string name;   // of the file, without its ending
    std::string rules;  // its opening comment
    bool is_suite = false;
  };
  Description description() const;

 private:
  struct Defaults;

  explicit Program(std::shared_ptr<const ResolvedProgram> resolved);
  std::vector<Parameter> default_parameters(const Stop& stop) const;

  std::shared_ptr<const ResolvedProgram> resolved_;
  std::shared_ptr<Defaults> defaults_;
};

}  // namespace cover
