// A program after name resolution: its syntax trees, with every Name's binding filled in, and the
// tables that those bindings index.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/model.hpp"
#include "compiler/resolver/files.hpp"
#include "grammar/syntax.hpp"
#include "runtime/picture/cell.hpp"

namespace cover {

// What the slot of a value's binding numbers. Item families and labels have a table each.
enum class Home : std::uint32_t {
  local,     // the running function's variables, or those of the top level's blocks
  global,    // the top-level names of all files
  function,  // ResolvedProgram::functions
  builtin,   // all_builtins()
  cover,     // ResolvedProgram::cover_names
};

inline Home home_of(const syntax::Name& name) { return static_cast<Home>(name.binding.scope); }

struct ResolvedFile {
  Location location;
  syntax::File tree;
  std::vector<const ResolvedFile*> imports;  // directly or not
};

struct ResolvedFunction {
  const syntax::Function* definition = nullptr;
  std::uint32_t locals = 0;  // the first are its arguments
};

// A name from a `let` whose value depends on the cover. That `let` runs only when the name is used,
// in a frame of its own that starts with the variables around it.
struct CoverName {
  const syntax::Let* let = nullptr;
  std::uint32_t outer_locals = 0;
  std::uint32_t local = 0;  // where its pattern leaves this name's value
};

struct ParameterName {
  syntax::Name name;
  bool has_draw = false;
  std::optional<Span> pin;  // where an import pins it
};

struct Family {
  std::string_view name;
  std::optional<Span> declaration;  // the first
  bool is_also_value = false;       // where some row uses it
};

// Labels with one name and different numbers of arguments have nothing to do with each other.
struct LabelForm {
  std::string_view name;
  std::size_t arguments = 0;
  std::optional<Span> row;  // the first `row` statement that has it
};

// What a program gets from other files as it runs, kept so that every compilation sees the same.
struct Inputs {
  struct OtherModel {
    std::shared_ptr<const ResolvedProgram> program;
    Value parameters;
    const Stop* stop = nullptr;
    std::shared_ptr<const Model> model;  // the latest
  };

  std::mutex mutex;
  std::map<std::string, Value> texts;
  std::map<std::string, OtherModel> models;
};

struct ResolvedProgram {
  ExampleLookup examples;
  std::deque<ResolvedFile> files;  // the main one first
  std::map<const syntax::Import*, const ResolvedFile*> imported;

  std::uint32_t globals = 0;
  std::uint32_t top_level_locals = 0;
  std::vector<ResolvedFunction> functions;
  std::vector<CoverName> cover_names;
  std::set<const syntax::Let*> cover_lets;
  std::vector<ParameterName> parameters;
  std::vector<Family> families;
  std::vector<LabelForm> labels;
  Lattice lattice = Lattice::square;  // the first that any file names
  bool has_extends = false;
  // The parameters that `clue`, `draw` and `change` statements set, by their slots.
  std::set<std::uint32_t> set_by_generating;

  // For an item whose family its file never declares. It is thrown only once the model has run,
  // since running into the item gives a better message, with the row and the loop variables.
  std::optional<Diagnostic> unknown_family;

  mutable Inputs inputs;

  // Null for the text of a setting.
  const ResolvedFile* file_of(const Span& span) const;
  // Whether the file of one place imports, directly or not, the file of another.
  bool imports(const Span& importer, const Span& other) const;

  // The parameter that a setting from outside means. `place` may be none.
  const ParameterName& settable(std::string_view name, const Span& place) const;
  // Refuses a name that no `row` statement has.
  void check_label_name(std::string_view name, const Span& place) const;
  // For an item of a family that has none.
  std::string family_hint(std::uint32_t family, const Span& use) const;
};

// Whether an expression has a local variable in it, be it only a comprehension's own.
bool mentions_locals(const syntax::Expr& expr);

}  // namespace cover
