// Runs an expression as the plain Evaluator does, but with `chosen` left open.
//
// Where a condition is open, it runs both ways, each under its guard, and merges the results.
#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "compiler/evaluator/evaluator.hpp"
#include "compiler/open/algebra.hpp"
#include "compiler/values/key_table.hpp"

namespace cover {

class OpenEvaluator final : private Surroundings {
 public:
  OpenEvaluator(const Environment& environment, const KeyTable& labels, Logic& logic,
                Doubts& doubts);

  // Goes back to where a closure was made.
  void resume(const Closure& closure);
  // Both throw ValueError for an error that every cover would meet.
  Open evaluate(const syntax::Expr& expr);
  Literal test(const syntax::Expr& condition);

  Algebra algebra;

 private:
  using Frame = std::vector<Open>;

  // Some code, and the values that its result depends on.
  struct Question {
    const void* code = nullptr;
    std::vector<Open> values;

    friend bool operator==(const Question&, const Question&) = default;
  };
  struct QuestionHash {
    std::size_t operator()(const Question& question) const;
  };
  struct Recollection {
    Open value;
    std::vector<Doubt> doubts;
  };

  // A comparison in a `where`, of something about the member with something from outside.
  struct Probe {
    const syntax::Expr* inner = nullptr;
    const syntax::Expr* outer = nullptr;
    bool spreads_inner = false;  // `outer in inner`
    bool spreads_outer = false;  // `inner in outer`
  };
  // For the last collection that a clause ran over: where to find the members that pass its probes.
  struct ScanIndex {
    std::vector<Probe> probes;  // one of them must hold
    Open collection;
    bool is_busy = false;
    enum class State : std::uint8_t { seen, built, useless } state = State::seen;
    std::vector<std::vector<std::pair<Value, std::uint32_t>>> places;  // by probe; ascending
  };

  struct Recursion {
    std::size_t active = 0;
    std::size_t guards = 0;  // at the innermost call
    bool is_given_up = false;
  };

  // open_evaluator.cpp
  Open value_of(const syntax::Interpolation& interpolation, const syntax::Expr& expr);
  Open value_of(const syntax::Name& name, const syntax::Expr& expr);
  Open value_of(const syntax::Collection& collection, const syntax::Expr& expr);
  Open value_of(const syntax::Range& range, const syntax::Expr& expr);
  Open value_of(const syntax::Unary& unary, const syntax::Expr& expr);
  Open value_of(const syntax::Operation& operation, const syntax::Expr& expr);
  Open value_of(const syntax::Conditional& conditional, const syntax::Expr& expr);
  Open value_of(const syntax::Index& index, const syntax::Expr& expr);
  Open value_of(const syntax::Call& call, const syntax::Expr& expr);
  Literal connect(const syntax::Operation& operation);
  Literal compare(const syntax::Comparison& comparison, const Span& span);
  void bind(const syntax::Pattern& pattern, const Open& value);
  Open chosen_rows(const Value& label);

  // calls.cpp
  Open remembered(Question question, FunctionRef<Open()> work);
  Open remembered(const syntax::Expr& expr, FunctionRef<Open()> work);
  const std::vector<std::uint32_t>& free_locals(const syntax::Expr& expr);
  Open in_frame(Frame& frame, FunctionRef<Open()> work);
  Open call_function(const syntax::Call& call, const Span& span);
  Open run_function(const ResolvedFunction& function, std::span<const Open> arguments);
  Open cover_value(std::uint32_t slot);

  // comprehensions.cpp
  static Kind kind_made_by(syntax::CollectionKind kind);
  Open comprehend(const syntax::Expr& expr, bool of_truths);
  void for_each(std::span<const syntax::Clause> clauses, Literal when,
                FunctionRef<void(Literal)> body);

  // scan_index.cpp
  std::vector<Probe> probes_of(const syntax::Clause& clause);
  void build_index(const syntax::Clause& clause, ScanIndex& index);
  std::optional<std::vector<std::uint32_t>> candidates(const syntax::Clause& clause,
                                                       const Open& collection);
  std::optional<Value> attempt(FunctionRef<Open()> work);

  Lattice lattice() override { return environment_.lattice; }
  void warn(std::string /*message*/, std::string /*hint*/) override {}
  Value read(std::string_view path) override;
  // The resolver lets none of the rest be called in a `require`, but for `chosen_rows`.
  Value chosen(std::string_view label) override { return read(label); }
  Random& random() override { throw NotLowered("it is random"); }
  Value random_cover(std::string_view path, const Value& /*parameters*/) override {
    return read(path);
  }

  const Environment& environment_;
  const ResolvedProgram& program_;
  const KeyTable& labels_;
  Logic& logic_;
  Doubts& doubts_;

  Frame top_level_;
  Frame* frame_ = &top_level_;
  std::size_t depth_ = 0;
  std::size_t open_depth_ = 0;  // calls that recurse under an open condition
  std::uint64_t open_recursion_limit_ = 0;
  std::vector<Recursion> recursions_;
  DeepStack stack_;

  std::map<Value, Open> chosen_;
  std::unordered_map<Question, Recollection, QuestionHash> memory_;
  std::unordered_map<const syntax::Expr*, std::vector<std::uint32_t>> free_locals_;
  std::unordered_map<const syntax::Clause*, ScanIndex> indices_;
};

}  // namespace cover
