#include "compiler/resolver/resolver.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "compiler/messages.hpp"
#include "compiler/resolver/scopes.hpp"
#include "compiler/resolver/walk.hpp"
#include "grammar/parser.hpp"
#include "runtime/base/wording.hpp"
#include "runtime/picture/lattice.hpp"

namespace cover {
namespace {

// What importing a file brings.
struct Exports {
  const ResolvedFile* file = nullptr;
  Names names;
  std::set<std::uint32_t> families;
};

// The part of the work that spans files.
class ProgramResolver {
 public:
  explicit ProgramResolver(ResolvedProgram& resolved) : program(resolved) {}

  const Exports& add_file(Location location, std::shared_ptr<const Source> source);
  const Exports& import(const Location& from, const syntax::Import& statement);

  void bind_family(syntax::Name& name) {
    const auto [place, is_new] = families_.try_emplace(name.text, program.families.size());
    if (is_new) program.families.push_back({name.text});
    name.binding.slot = place->second;
  }

  LabelForm& bind_label(syntax::Name& name, std::size_t arguments) {
    const auto [place, is_new] = labels_.try_emplace({name.text, arguments}, program.labels.size());
    if (is_new) program.labels.push_back({name.text, arguments});
    name.binding.slot = place->second;
    return program.labels[place->second];
  }

  // For the statements that apply to rows wherever those are declared.
  template <class Label>
  void refer_to(Label& label) {
    bind_label(label.name, label.arguments.size());
    references_.push_back({&label.name, label.span});
  }

  void check_references() const;

  ResolvedProgram& program;
  SharedScope shared;
  bool has_lattice = false;

 private:
  std::map<std::string, Exports> finished_;                // by identity
  std::vector<std::pair<std::string, std::string>> open_;  // identity and name, outermost first
  std::map<std::string_view, std::uint32_t> families_;
  std::map<std::pair<std::string_view, std::size_t>, std::uint32_t> labels_;
  std::vector<std::pair<const syntax::Name*, Span>> references_;
};

void check_each_set_once(const std::vector<syntax::Setting>& settings) {
  std::map<std::string_view, Span> seen;
  for (const syntax::Setting& setting : settings) {
    const auto [first, is_new] = seen.try_emplace(setting.name.text, setting.name.span);
    if (!is_new) fail_at(setting.name.span, backticked(first->first) + " is set twice");
  }
}

class FileResolver {
 public:
  FileResolver(ProgramResolver& whole, ResolvedFile& file)
      : whole_(whole),
        program_(whole.program),
        file_(file),
        scopes_(whole.program, whole.shared, file.tree.statements) {}

  Exports run() {
    resolve_all(file_.tree.statements);
    check_families();
    if (&file_ == &program_.files.front()) {
      for (const syntax::Name* name : expected_settings_) program_.settable(name->text, name->span);
    }
    return {&file_, scopes_.top_level(), std::move(families_)};
  }

 private:
  void resolve_all(syntax::Block& block) {
    for (syntax::Statement& statement : block) {
      poll_stop();
      std::visit([&](auto& node) { resolve(node); }, statement.node);
    }
  }

  void resolve_block(syntax::Block& block) {
    scopes_.in_block([&] { resolve_all(block); });
  }

  void resolve(syntax::Param& param) {
    scopes_.resolve(param.value);
    if (param.draw) scopes_.resolve_for(Use::in_draw, *param.draw);
    scopes_.declare(param.pattern);
    for_each_name(param.pattern, [&](const syntax::Name& name) {
      program_.parameters.push_back({name, param.draw != nullptr});
    });
  }

  void resolve(syntax::Let& let) { scopes_.define(let); }
  void resolve(syntax::Function& function) { scopes_.define(function); }

  void resolve(syntax::For& loop) {
    scopes_.in_block([&] {
      scopes_.declare(loop.clauses);
      resolve_block(loop.body);
    });
  }

  void resolve(syntax::If& choice) {
    for (syntax::Branch& branch : choice.branches) {
      scopes_.resolve(branch.condition);
      resolve_block(branch.body);
    }
    resolve_block(choice.otherwise);
  }

  void resolve(syntax::Assert& assertion) {
    scopes_.resolve(assertion.condition);
    scopes_.resolve(assertion.message);
  }

  void resolve(syntax::Import& import) {
    check_each_set_once(import.pins);
    for (syntax::Setting& pin : import.pins) scopes_.resolve(pin.value);
    const Exports& exports = whole_.import(file_.location, import);
    program_.imported[&import] = exports.file;

    Names names = exports.names;
    for (syntax::Setting& pin : import.pins) pin_parameter(pin.name, names, import);
    for (const auto& [text, declared] : names) scopes_.adopt(declared, import.path_span);
    families_.insert(exports.families.begin(), exports.families.end());
    add_import(exports.file);
    for (const ResolvedFile* below : exports.file->imports) add_import(below);
  }

  void add_import(const ResolvedFile* other) {
    std::vector<const ResolvedFile*>& all = file_.imports;
    if (std::find(all.begin(), all.end(), other) == all.end()) all.push_back(other);
  }

  void pin_parameter(syntax::Name& pin, Names& names, const syntax::Import& import) {
    std::vector<std::string_view> pinnable;
    for (ParameterName& parameter : program_.parameters) {
      const auto visible = names.find(parameter.name.text);
      if (visible == names.end()) continue;
      Declared& declared = visible->second;
      if (declared.name.text.data() != parameter.name.text.data()) continue;
      if (!declared.is_pinned) pinnable.push_back(declared.name.text);
      if (declared.name.text != pin.text) continue;
      if (declared.is_pinned) {
        fail_at(pin.span, "the parameter " + backticked(pin.text) + " is already pinned",
                *parameter.pin, "this import pins it");
      }
      declared.is_pinned = true;
      parameter.pin = pin.span;
      pin.binding = declared.name.binding;
      return;
    }
    fail_at(pin.span, backticked(import.path) + " has no parameter " + backticked(pin.text),
            suggestion(pin.text, pinnable, "it has "));
  }

  void resolve(syntax::Items& items) {
    for (auto& [item, times] : items.declarations) {
      scopes_.resolve(item.indices);
      scopes_.resolve(times);
      whole_.bind_family(item.family);
      families_.insert(item.family.binding.slot);
      std::optional<Span>& first = program_.families[item.family.binding.slot].declaration;
      if (!first) first = item.span;
    }
  }

  void resolve(syntax::Row& row) {
    scopes_.resolve(row.label.arguments);
    scopes_.resolve(row.cost);
    LabelForm& form = whole_.bind_label(row.label.name, row.label.arguments.size());
    if (!form.row) form.row = row.label.span;
    label_ = row.label.span;
    resolve_block(row.entries);
  }

  void resolve_for_rows(syntax::LabelPattern& label, syntax::Block& entries) {
    whole_.refer_to(label);
    label_ = label.span;
    scopes_.in_block([&] {
      for (syntax::Pattern& argument : label.arguments) scopes_.declare(argument);
      resolve_block(entries);
    });
  }

  void resolve(syntax::Extend& extend) {
    program_.has_extends = true;
    resolve_for_rows(extend.label, extend.entries);
  }

  void resolve(syntax::Use& use) {
    scopes_.resolve(use.item.indices);
    scopes_.resolve(use.colour);
    whole_.bind_family(use.item.family);
    program_.families[use.item.family.binding.slot].is_also_value |=
        scopes_.find(use.item.family.text) != nullptr;
    uses_.emplace_back(&use.item, label_);
  }

  void check_families() {
    for (const syntax::LabelPattern* item : said_items_) {
      const std::uint32_t family = item->name.binding.slot;
      if (families_.contains(family)) continue;
      fail_at(item->span, "no item is called " + backticked(item->name.text),
              program_.family_hint(family, item->span));
    }
    for (const auto& [item, label] : uses_) {
      const std::uint32_t family = item->family.binding.slot;
      if (families_.contains(family) || program_.unknown_family) continue;
      program_.unknown_family =
          Diagnostic{.span = item->span,
                     .message = "row " + backticked(label.text()) + " uses the item " +
                                backticked(item->span.text()) + ", which is not declared",
                     .hint = program_.family_hint(family, item->span)};
    }
  }

  void resolve(syntax::Given& given) { resolve_named_row(given.label); }
  void resolve(syntax::Forbid& forbid) { resolve_named_row(forbid.label); }

  void resolve_named_row(syntax::Label& label) {
    scopes_.resolve(label.arguments);
    whole_.refer_to(label);
  }

  void resolve(syntax::Require& require) {
    scopes_.resolve_for(Use::in_require, require.condition);
    scopes_.resolve(require.words);
  }

  void resolve(syntax::Say& say) {
    if (say.is_item) {
      whole_.bind_family(say.subject.name);
      said_items_.push_back(&say.subject);
    } else {
      whole_.refer_to(say.subject);
    }
    scopes_.in_block([&] {
      for (syntax::Pattern& argument : say.subject.arguments) scopes_.declare(argument);
      scopes_.resolve(say.words);
      scopes_.resolve(say.denial);
    });
  }

  // A use of a name that must be a parameter's. `statement` is its keyword.
  void resolve_parameter(syntax::Name& name, std::string_view statement) {
    syntax::Expr use{name.span, name};
    scopes_.resolve(use);
    name = std::get<syntax::Name>(use.node);
    const auto is_it = [&](const ParameterName& parameter) {
      return home_of(name) == Home::global && parameter.name.binding.slot == name.binding.slot;
    };
    if (std::ranges::any_of(program_.parameters, is_it)) return;
    fail_at(name.span,
            backticked(statement) + " needs a parameter, and " + backticked(name.text) + " is none",
            "declare it with `param`");
  }

  void resolve(syntax::Puzzle& puzzle) {
    std::set<std::string_view> seen;
    for (syntax::Puzzle::Part& part : puzzle.parts) {
      resolve_parameter(part.parameter, "puzzle");
      if (seen.insert(part.parameter.text).second) continue;
      fail_at(part.parameter.span, backticked(part.parameter.text) + " is named twice");
    }
    check_each_set_once(puzzle.settings);
    for (syntax::Setting& setting : puzzle.settings) scopes_.resolve(setting.value);
  }

  void resolve(syntax::Clue& clue) {
    auto& sides = std::get<syntax::Comparison>(clue.condition.node).operands;
    scopes_.resolve(sides[0]);
    syntax::Name parameter = clue.parameter();
    resolve_parameter(parameter, "clue");
    program_.set_by_generating.insert(parameter.binding.slot);
    scopes_.resolve_for(Use::in_require, sides[1]);
  }

  void resolve(syntax::Prefer& prefer) { scopes_.resolve_for(Use::in_require, prefer.condition); }

  void resolve(syntax::Change& change) {
    for_each_name(change.parameters, [&](syntax::Name& name) {
      resolve_parameter(name, change.is_draw ? "draw" : "change");
      program_.set_by_generating.insert(name.binding.slot);
    });
    scopes_.in_block([&] {
      if (change.place) scopes_.declare(*change.place);
      scopes_.resolve_for(Use::in_change, change.value);
    });
  }

  void resolve(syntax::Show& show) { resolve_for_rows(show.label, show.entries); }

  void resolve(syntax::Paint& paint) {
    scopes_.resolve(paint.symbol);
    scopes_.resolve(paint.position);
  }

  void resolve(syntax::Print& print) { scopes_.resolve(print.text); }

  void resolve(syntax::Lattice& lattice) {
    if (!std::exchange(whole_.has_lattice, true))
      program_.lattice = *lattice_named(lattice.name.text);
  }

  void resolve(syntax::Board& board) {
    scopes_.resolve(board.cells);
    scopes_.resolve(board.style);
  }

  void resolve(syntax::Mark& mark) {
    scopes_.resolve(mark.symbol);
    scopes_.resolve(mark.position);
  }

  void resolve(syntax::Decoration& decoration) {
    scopes_.resolve(decoration.value);
    scopes_.resolve(decoration.cells);
    scopes_.resolve(decoration.style);
  }

  void resolve(syntax::Expect& expect) {
    scopes_.resolve(expect.value);
    for (syntax::Label& label : expect.rows) scopes_.resolve(label.arguments);
    check_each_set_once(expect.settings);
    for (syntax::Setting& setting : expect.settings) {
      scopes_.resolve(setting.value);
      expected_settings_.push_back(&setting.name);
    }
    scopes_.resolve(expect.puzzle);
  }

  ProgramResolver& whole_;
  ResolvedProgram& program_;
  ResolvedFile& file_;
  Scopes scopes_;
  std::set<std::uint32_t> families_;  // those that the file declares or imports
  Span label_;                        // of the row whose entries are being resolved
  std::vector<std::pair<const syntax::ItemRef*, Span>> uses_;
  std::vector<const syntax::LabelPattern*> said_items_;
  std::vector<const syntax::Name*> expected_settings_;
};

const Exports& ProgramResolver::add_file(Location location, std::shared_ptr<const Source> source) {
  const std::string identity = location.identity();
  open_.emplace_back(identity, source->name());
  ResolvedFile& file =
      program.files.emplace_back(ResolvedFile{std::move(location), parse_file(std::move(source))});
  Exports exports = FileResolver(*this, file).run();
  open_.pop_back();
  return finished_[identity] = std::move(exports);
}

const Exports& ProgramResolver::import(const Location& from, const syntax::Import& statement) try {
  const Location location = find_model(from, statement.path, program.examples);
  const std::string identity = location.identity();
  if (const auto done = finished_.find(identity); done != finished_.end()) return done->second;

  std::string cycle;
  for (const auto& [open_identity, name] : open_) {
    if (!cycle.empty() || open_identity == identity) cycle += backticked(name) + " imports ";
  }
  if (!cycle.empty()) {
    throw ValueError("this import makes a cycle: " + cycle + backticked(location.path),
                     open_.back().first == identity
                         ? "to import the bundled example of the same name, leave out `.cover`"
                         : "move what the files share into a file of its own");
  }
  if (open_.size() > limits::import_depth) {
    throw ValueError("imports are nested too deeply: the limit is " +
                     counted(limits::import_depth, "level"));
  }
  try {
    return add_file(location, read_source(location, program.examples));
  } catch (Diagnostic& diagnostic) {
    diagnostic.calls.push_back({statement.path_span, "in the import"});
    throw;
  }
} catch (const ValueError& error) {
  fail_at(statement.path_span, error.message, error.hint);
}

void ProgramResolver::check_references() const {
  for (const auto& [name, span] : references_) {
    const LabelForm& wanted = program.labels[name->binding.slot];
    if (wanted.row) continue;
    program.check_label_name(wanted.name, span);
    for (const LabelForm& other : program.labels) {
      if (other.name != wanted.name || !other.row) continue;
      fail_at(
          span,
          "no row is labelled " + backticked(wanted.name) + " with " +
              counted(wanted.arguments, "argument"),
          *other.row, "this one has " + std::to_string(other.arguments),
          wanted.arguments > other.arguments
              ? "a tuple is one argument; its pattern has brackets of its own, as in `f((r, c))`"
              : "");
    }
  }
  for (const syntax::Expr* label : shared.chosen_labels) {
    if (const auto* name = std::get_if<syntax::String>(&label->node)) {
      program.check_label_name(name->value, label->span);
    }
  }
}

}  // namespace

std::shared_ptr<const ResolvedProgram> resolve_program(Location location,
                                                       std::shared_ptr<const Source> source,
                                                       ExampleLookup examples) {
  auto program = std::make_shared<ResolvedProgram>();
  program->examples = std::move(examples);
  ProgramResolver resolver(*program);
  resolver.add_file(std::move(location), std::move(source));
  resolver.check_references();
  return program;
}

std::uint32_t resolve_alone(syntax::Expr& expr) {
  ResolvedProgram nothing;
  SharedScope shared;
  const syntax::Block no_statements;
  Scopes(nothing, shared, no_statements).resolve(expr);
  return nothing.top_level_locals;
}

}  // namespace cover
