#include "compiler/lowering/lowering.hpp"

#include <utility>

#include "compiler/lowering/expectations.hpp"
#include "compiler/lowering/genre.hpp"
#include "compiler/lowering/items.hpp"
#include "compiler/lowering/painting.hpp"
#include "compiler/lowering/parameters.hpp"
#include "compiler/lowering/puzzle_form.hpp"
#include "compiler/lowering/requirements.hpp"
#include "compiler/lowering/rows.hpp"
#include "compiler/lowering/vocabulary.hpp"
#include "compiler/messages.hpp"
#include "compiler/open/open_lowering.hpp"
#include "runtime/picture/lattice.hpp"

namespace cover {
namespace {

class Lowering {
 public:
  Lowering(const std::shared_ptr<const ResolvedProgram>& program, const CompileOptions& options)
      : program_(*program),
        options_(options),
        start_{program->files.front().tree.source.get()},
        environment_(std::make_shared<Environment>(
            Environment{.program = program,
                        .globals = std::vector<Value>(program->globals),
                        .stop = options.stop})),
        evaluator_(*environment_),
        parameters_(*environment_, evaluator_, options),
        items_(program_, evaluator_, builder_),
        rows_(program_, evaluator_, items_, builder_),
        painting_(program_, evaluator_) {}

  Model run() && {
    evaluator_.guard(start_, [&] {
      evaluator_.run(program_.files.front().tree.statements, [&](const auto& s) { execute(s); });
      finish();
    });
    // A model that adds rules to a genre is another genre, which the site does not have.
    const auto varies = [&](const Span& rule) {
      return program_.imports(rule, *puzzle_statement_);
    };
    if (puzzle_statement_ && std::ranges::any_of(rules_, varies))
      model_.puzzle_form.address.clear();
    model_.warnings = std::move(evaluator_.warnings);
    return std::move(model_);
  }

 private:
  void execute(const syntax::Statement& statement) {
    std::visit([&](const auto& node) { this->execute(node, statement.span); }, statement.node);
    if (states_rule(statement) &&
        (rules_.empty() || rules_.back().source != statement.span.source)) {
      rules_.push_back(statement.span);
    }
  }

  // Functions need no running; the rest are the evaluator's, or stand only inside other statements.
  template <class Other>
  void execute(const Other& /*statement*/, const Span& /*span*/) {}

  void execute(const syntax::Param& param, const Span& /*span*/) { parameters_.declare(param); }
  void execute(const syntax::Items& items, const Span& /*span*/) { items_.declare(items); }
  void execute(const syntax::Row& row, const Span& /*span*/) { rows_.declare(row); }
  void execute(const syntax::Extend& extend, const Span& /*span*/) { rows_.add(extend); }
  void execute(const syntax::Given& given, const Span& /*span*/) { rows_.add(given); }
  void execute(const syntax::Forbid& forbid, const Span& /*span*/) { rows_.add(forbid); }

  void execute(const syntax::Require& require, const Span& /*span*/) {
    requirements_.push_back({&require.condition, evaluator_.capture()});
    vocabulary_.add(require);
  }

  void execute(const syntax::Say& say, const Span& /*span*/) {
    vocabulary_.add(say, evaluator_.capture());
  }

  void execute(const syntax::Puzzle& puzzle, const Span& span) {
    // An import runs where it stands, so the importer's statement may come first.
    if (puzzle_statement_ && puzzle_statement_->source == span.source) {
      fail_at(span, "the puzzle is declared twice", *puzzle_statement_, "first declared here",
              "name all its parameters in one `puzzle`");
    }
    if (puzzle_statement_ && program_.imports(*puzzle_statement_, span)) return;
    puzzle_statement_ = span;
    model_.puzzle_form = evaluate_puzzle_form(*environment_, evaluator_, puzzle);
  }

  void execute(const syntax::Clue& clue, const Span& /*span*/) {
    ClueSite site = evaluate_clue(*environment_, evaluator_, clue);
    if (site.shown) requirements_.push_back({&clue.condition, site.closure});
    vocabulary_.add(clue);
    if (options_.genre) genre_.clues.push_back(std::move(site));
  }
  void execute(const syntax::Prefer& prefer, const Span& /*span*/) {
    if (options_.genre) genre_.preferences.push_back({&prefer.condition, evaluator_.capture()});
  }
  void execute(const syntax::Change& change, const Span& /*span*/) {
    if (!options_.genre) return;
    (change.is_draw ? genre_.draws : genre_.changes).push_back({&change, evaluator_.capture()});
  }

  void execute(const syntax::Import& import, const Span& /*span*/) {
    const ResolvedFile& file = *program_.imported.at(&import);
    if (!parameters_.pin(import, file)) return;
    evaluator_.run_import(import.path_span, file.tree.statements,
                          [&](const auto& statement) { execute(statement); });
  }

  void execute(const syntax::Show& show, const Span& /*span*/) {
    if (options_.paint) painting_.add(show);
  }
  void execute(const syntax::Board& board, const Span& span) {
    if (options_.paint) painting_.add(board, span);
  }
  void execute(const syntax::Mark& mark, const Span& /*span*/) {
    if (options_.paint) painting_.add(mark);
  }
  void execute(const syntax::Decoration& decoration, const Span& /*span*/) {
    if (options_.paint) painting_.add(decoration);
  }

  void execute(const syntax::Expect& expect, const Span& span) {
    if (!options_.expectations || span.source != start_.source) return;
    evaluator_.check_growth(model_.expectations.size() + 1, limits::kept_statements,
                            "expectations");
    model_.expectations.push_back(evaluate_expectation(evaluator_, expect, span));
  }

  void execute(const syntax::Lattice& statement, const Span& span) {
    const Lattice lattice = *lattice_named(statement.name.text);
    const bool changes = lattice != environment_->lattice;
    for (const Span& earlier : lattice_statements_) {
      if (earlier.source == span.source) {
        fail_at(span, "the lattice is named twice", earlier, "first named here");
      }
      if (changes) fail_at(span, "a model has only one lattice", earlier, "another is named here");
    }
    for (const Span& use : evaluator_.geometry_uses) {
      if (!changes && use.source != span.source) continue;
      fail_at(span, "`lattice` must come before any use of the geometry", use, "it is used here",
              "move it to the top of the model");
    }
    lattice_statements_.push_back(span);
    environment_->lattice = lattice;
  }

  void finish() {
    rows_.extend();
    evaluator_.resume({}, start_);
    if (program_.unknown_family) throw Diagnostic(*program_.unknown_family);

    Problem& problem = model_.problem;
    problem.matrix = std::move(builder_).build();
    problem.givens = rows_.givens();
    evaluator_.resume({}, start_);
    items_.warn_of_unmet(problem.matrix);

    model_.parameters = parameters_.values();
    model_.labels = std::make_shared<const KeyTable>(std::move(rows_.labels));
    name_parts();
    if (options_.paint) painting_.finish(environment_, model_.labels, problem);
    evaluator_.resume({}, start_);
    if (options_.genre) {
      genre_.environment = environment_;
      genre_.requirements = requirements_;
      model_.genre = std::make_shared<const Genre>(std::move(genre_));
    }
    if (requirements_.empty()) return;
    model_.require_fingerprint = fingerprint(*environment_, *model_.labels, requirements_);
    lower_requirements();
    problem.accepts = make_filter(environment_, model_.labels, std::move(requirements_));
  }

  void lower_requirements() {
    OpenLowering open(*environment_, *model_.labels, model_.problem.matrix);
    for (const Requirement& requirement : requirements_) {
      evaluator_.resume({}, requirement.condition->span);  // the place to name if it is stopped
      open.require(requirement);
    }
    for (const auto& [place, reason] : open.filters()) model_.filters.push_back({*place, reason});
    model_.problem.constraints = std::move(open).finish();
  }

  void name_parts() {
    const auto program = environment_->program;
    const auto items = std::make_shared<const KeyTable>(std::move(items_.names));
    const auto colours = std::make_shared<const KeyTable>(std::move(rows_.colours));
    Problem& problem = model_.problem;
    if (options_.paint) {
      problem.words =
          std::move(vocabulary_).finish(environment_, model_.labels, items, requirements_);
    }
    problem.item_name = [program, items](ItemId item) {
      return item_text(program->families[items->group(index(item))].name,
                       items->values(index(item)));
    };
    problem.row_label = [program, labels = model_.labels](RowId row) {
      const LabelForm& form = program->labels[labels->group(index(row))];
      return located(*form.row, [&] { return label_text(form.name, labels->values(index(row))); });
    };
    problem.colour_name = [colours, start = KeptSpan(start_)](Colour colour) {
      const Value& value = colours->values(static_cast<std::size_t>(colour) - 1).front();
      return located(start, [&] { return literal(value); });
    };
  }

  const ResolvedProgram& program_;
  const CompileOptions& options_;
  const Span start_;  // of the main file, for what belongs to no one statement
  const std::shared_ptr<Environment> environment_;
  Evaluator evaluator_;
  MatrixBuilder builder_;
  ParameterLowering parameters_;
  ItemLowering items_;
  RowLowering rows_;
  Painting painting_;
  Vocabulary vocabulary_;
  std::vector<Requirement> requirements_;
  Genre genre_;
  std::optional<Span> puzzle_statement_;
  std::vector<Span> rules_;  // at least one from each file that states any
  std::vector<Span> lattice_statements_;
  Model model_;
};

}  // namespace

Model lower(const std::shared_ptr<const ResolvedProgram>& program, const CompileOptions& options) {
  return Lowering(program, options).run();
}

}  // namespace cover
