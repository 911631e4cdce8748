// Runs resolved expressions, and the statements that only steer (`let`, `for`, `if`, `assert`), by
// walking the tree. What the other statements mean is up to whoever runs the block.
//
// The loops and calls under way are a stack of Activities on the heap, and the variables lie in
// frames on the heap. An exception unwinds neither, on purpose: code that fails says only what and
// where, and `guard`, at the outside, reads the loop variables and the chain of calls from what is
// left.
//
// One thread uses an Evaluator at a time; several may share an Environment that is complete.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "compiler/evaluator/deep_stack.hpp"
#include "compiler/function_ref.hpp"
#include "compiler/library/library.hpp"
#include "compiler/resolver/resolved.hpp"

namespace cover {

// What one compilation gives to all its code, including that which runs later, during a search.
struct Environment {
  std::shared_ptr<const ResolvedProgram> program;
  std::vector<Value> globals;
  Lattice lattice = Lattice::square;
  const Stop* stop = &never_stop;
};

// One thing that is under way.
struct Activity {
  enum class Kind : std::uint8_t { clause, branch, label, call, import };

  Kind kind = Kind::branch;
  std::uint32_t frame = 0;                   // where its variables are
  const syntax::Pattern* pattern = nullptr;  // of a clause or a label's argument, while it is bound
  const syntax::Clause* clause = nullptr;
  const Span* span = nullptr;  // of a call or an import
  const ResolvedFunction* function = nullptr;
  Value collection;  // a loop's, with how far it has got
  std::size_t next = 0;
  std::size_t size = 0;
};

// The variables and loops around a statement whose work is put off, such as a `show`.
struct Closure {
  std::vector<Value> locals;
  std::vector<Activity> activities;
};

// What the library's restricted functions draw on. Assign a new one for each cover.
struct Services {
  Random* random = nullptr;
  const CoverSampler* sampler = nullptr;
  const KeyTable* labels = nullptr;
  std::span<const RowId> cover;

  // What has been worked out from the cover: by label, and by slot and outer variables.
  std::map<std::string, Value, std::less<>> chosen;
  std::map<std::pair<std::uint32_t, std::vector<Value>>, Value> cover_values;
};

class Evaluator final : private Surroundings {
 public:
  using StatementHandler = FunctionRef<void(const syntax::Statement&)>;

  Evaluator(Environment& environment, std::uint32_t locals);
  explicit Evaluator(Environment& environment)
      : Evaluator(environment, environment.program->top_level_locals) {}

  // Everything else is called inside this. It completes a Diagnostic with its context, and places
  // any other failure at the statement that was running. Afterwards only `warnings` is of use.
  void guard(const Span& start, FunctionRef<void()> work);

  Value evaluate(const syntax::Expr& expr) {
    const Value* const stored = variable(expr);
    return stored != nullptr ? *stored : compute(expr);
  }
  // `role` names the expression in the message that refuses another kind: "a cost".
  Value evaluate(const syntax::Expr& expr, Kind kind, std::string_view role);
  std::int64_t integer(const syntax::Expr& expr, std::string_view role);
  bool test(const syntax::Expr& condition);
  // Nothing if it fails; and it gives no warnings.
  std::optional<Value> attempt(const syntax::Expr& expr);

  void bind(const syntax::Pattern& pattern, Value value);
  void run(const syntax::Block& block, StatementHandler handler);
  void run_import(const Span& import, const syntax::Block& file, StatementHandler handler);

  // Throws ValueError if the thing about to be made, the `count`th of its kind, is past the limit,
  // or if the loops under way are sure to pass it. `what` is like "rows".
  void check_growth(std::uint64_t count, std::uint64_t limit, std::string_view what) const {
    if (count > limit || count % forecast_interval == 0) forecast(count, limit, what);
  }
  // Runs the outermost loop that is under way once more, making nothing, to count its rows. That is
  // several times quicker than making them. It gives up past `limit`, and on a loop that it has
  // seen.
  std::uint64_t rehearse_rows(std::uint64_t limit);

  Closure capture();
  // Goes back to where a closure was made, in order to work on the statement at `span`.
  void resume(const Closure& closure, const Span& span);
  // The same, with the patterns of a `show` or `extend` bound to a row's arguments.
  void resume(const Closure& closure, const syntax::LabelPattern& label,
              std::span<const Value> arguments);

  // Counts as a use of the geometry.
  Lattice lattice_for(const Span& user);
  // Only the first few at one place, and in all, are kept.
  bool may_warn(const Span& span) const;
  void warn(const Span& span, std::string message, std::string hint = {});

  Services services;
  std::vector<Diagnostic> warnings;
  std::vector<Span> geometry_uses;  // the first in each file

 private:
  static constexpr std::uint64_t forecast_interval = 1 << 12;

  const Value* variable(const syntax::Expr& expr) const {
    const auto* const name = std::get_if<syntax::Name>(&expr.node);
    if (name == nullptr || home_of(*name) > Home::global) return nullptr;
    return &homes_[name->binding.scope][name->binding.slot];
  }
  // Saves counting the owners of a variable that is only looked at.
  const Value& borrow(const syntax::Expr& expr, Value& keeper) {
    const Value* const stored = variable(expr);
    return stored != nullptr ? *stored : keeper = compute(expr);
  }

  // expressions.cpp
  Value compute(const syntax::Expr& expr);
  static Value value_of(const syntax::Integer& integer, const Span& span);
  static Value value_of(const syntax::Boolean& boolean, const Span& span);
  static Value value_of(const syntax::String& string, const Span& span);
  Value value_of(const syntax::Interpolation& interpolation, const Span& span);
  Value value_of(const syntax::Name& name, const Span& span);
  Value value_of(const syntax::Collection& collection, const Span& span);
  Value value_of(const syntax::Comprehension& comprehension, const Span& span);
  Value value_of(const syntax::Range& range, const Span& span);
  Value value_of(const syntax::Unary& unary, const Span& span);
  Value value_of(const syntax::Operation& operation, const Span& span);
  Value value_of(const syntax::Comparison& comparison, const Span& span);
  Value value_of(const syntax::Conditional& conditional, const Span& span);
  Value value_of(const syntax::Call& call, const Span& span);
  Value value_of(const syntax::Index& index, const Span& span);
  void warn_of_bare_cell(const Value& cells, const Value& operand, const Span& span);
  Value call_builtin(const syntax::Name& name, std::span<const Value> arguments, const Span& span);
  Value call_function(const syntax::Call& call, const Span& span);
  Value run_function(const syntax::Function& function);
  Value cover_value(const syntax::Name& name);
  std::uint32_t take_frame(std::uint32_t locals, const syntax::Name& user, const Span& span);
  template <class Work>
  Value in_last_frame(std::uint32_t locals, const Span& span, const Work& work);

  // control.cpp
  void enter_frame(std::uint32_t frame);
  void for_each(std::span<const syntax::Clause> clauses, FunctionRef<void()> body);
  void open(const syntax::Clause& clause);
  bool advance();
  void execute(const syntax::Statement& statement, StatementHandler handler);

  // forecast.cpp
  void forecast(std::uint64_t count, std::uint64_t limit, std::string_view what) const;
  std::uint64_t sure_turns(std::size_t first_activity) const;

  // context.cpp
  void check(const syntax::Assert& assertion);
  void add_context(Diagnostic& diagnostic) const;

  // surroundings.cpp
  Lattice lattice() override { return lattice_for(*builtin_call_); }
  void warn(std::string message, std::string hint) override;
  Value read(std::string_view path) override;
  Value chosen(std::string_view label) override;
  Random& random() override { return *services.random; }
  Value random_cover(std::string_view path, const Value& parameters) override;

  Environment& environment_;
  const ResolvedProgram& program_;
  const std::vector<const Builtin*>& builtins_ = all_builtins();
  Value* homes_[2];  // by Home: the current frame, and the globals

  // A call takes its frame before it evaluates its arguments, which may take further ones. Frames
  // are kept for reuse, and their variables never move.
  std::vector<std::vector<Value>> frames_;
  std::uint32_t frame_ = 0;
  std::uint32_t last_frame_ = 0;

  std::vector<Activity> activities_;
  const syntax::Statement* unrehearsed_loop_ = nullptr;
  std::size_t loops_ = 0;  // `for` statements under way
  std::uint64_t captures_ = 0;
  const Span* running_ = nullptr;
  const Span* builtin_call_ = nullptr;
  DeepStack stack_;
};

// Gives a place to a ValueError from `work`.
template <class Work>
decltype(auto) located(const Span& span, Work&& work) {
  try {
    return work();
  } catch (const ValueError& error) {
    throw Diagnostic{.span = span, .message = error.message, .hint = error.hint};
  }
}

}  // namespace cover
