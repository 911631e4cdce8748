// Patterns, loops and blocks.
#include <algorithm>

#include "compiler/evaluator/evaluator.hpp"
#include "compiler/messages.hpp"
#include "runtime/base/wording.hpp"

namespace cover {
namespace {

[[noreturn]] void refuse_match(const syntax::Pattern& pattern, const Value& value) {
  const bool has_parts = value.is(Kind::tuple) || value.is(Kind::list);
  std::string hint = "it matches a tuple or list of " + counted(pattern.parts.size(), "member");
  if (value.is_collection() && !has_parts && value.size() == pattern.parts.size()) {
    hint += "; `tuple(...)` makes one";
  } else if (!has_parts && pattern.parts.size() == 2 && !value.is(Kind::integer)) {
    hint += "; for a map's keys with their values, loop over `pairs(m)`";
  }
  fail_at(pattern.span,
          "the pattern " + backticked(pattern.span.text()) + " does not match " + describe(value),
          hint);
}

}  // namespace

Evaluator::Evaluator(Environment& environment, std::uint32_t locals)
    : environment_(environment), program_(*environment.program) {
  frames_.emplace_back(locals);
  homes_[static_cast<int>(Home::global)] = environment.globals.data();
  enter_frame(0);
}

void Evaluator::enter_frame(std::uint32_t frame) {
  frame_ = frame;
  homes_[static_cast<int>(Home::local)] = frames_[frame].data();
}

void Evaluator::bind(const syntax::Pattern& pattern, Value value) {
  if (pattern.kind == syntax::Pattern::Kind::name) {
    homes_[pattern.name.binding.scope][pattern.name.binding.slot] = std::move(value);
  } else if (pattern.kind == syntax::Pattern::Kind::tuple) {
    if (!(value.is(Kind::tuple) || value.is(Kind::list)) || value.size() != pattern.parts.size()) {
      refuse_match(pattern, value);
    }
    for (std::size_t place = 0; place < pattern.parts.size(); ++place) {
      bind(pattern.parts[place], value[place]);
    }
  }
}

// A `let` clause is a loop of one turn.
void Evaluator::open(const syntax::Clause& clause) {
  Value value = evaluate(clause.value);
  const bool is_loop = clause.kind == syntax::Clause::Kind::each;
  if (is_loop && !value.is_collection()) {
    fail_at(clause.value.span, "cannot loop over " + describe(value),
            value.is(Kind::integer) ? "to count up to it, write " +
                                          backticked("1.." + std::string(clause.value.span.text()))
                                    : "");
  }
  const std::size_t size = is_loop ? value.size() : 1;
  activities_.push_back({.kind = Activity::Kind::clause,
                         .frame = frame_,
                         .clause = &clause,
                         .collection = std::move(value),
                         .size = size});
}

// Binds the innermost clause to its next member that passes its `where`, if there is one.
bool Evaluator::advance() {
  for (;;) {
    Activity& activity = activities_.back();
    if (activity.next == activity.size) return false;
    poll_stop();
    const syntax::Clause& clause = *activity.clause;
    const bool is_loop = clause.kind == syntax::Clause::Kind::each;
    activity.pattern = nullptr;
    bind(clause.pattern, is_loop ? activity.collection[activity.next] : activity.collection);
    activity.pattern = &clause.pattern;
    ++activity.next;
    if (!clause.where || test(*clause.where)) return true;
  }
}

void Evaluator::for_each(std::span<const syntax::Clause> clauses, FunctionRef<void()> body) {
  open(clauses.front());
  for (std::size_t depth = 1; depth > 0;) {
    if (!advance()) {
      activities_.pop_back();
      --depth;
    } else if (depth == clauses.size()) {
      body();
    } else {
      open(clauses[depth++]);
    }
  }
}

void Evaluator::run(const syntax::Block& block, StatementHandler handler) {
  const Span* const outer = running_;
  for (const syntax::Statement& statement : block) {
    running_ = &statement.span;
    execute(statement, handler);
  }
  running_ = outer;
}

void Evaluator::execute(const syntax::Statement& statement, StatementHandler handler) {
  if (const auto* let = std::get_if<syntax::Let>(&statement.node)) {
    poll_stop();
    if (!program_.cover_lets.contains(let)) bind(let->pattern, evaluate(let->value));
  } else if (const auto* loop = std::get_if<syntax::For>(&statement.node)) {
    if (loops_++ == 0) unrehearsed_loop_ = &statement;
    for_each(loop->clauses, [&] { run(loop->body, handler); });
    if (--loops_ == 0) unrehearsed_loop_ = nullptr;
  } else if (const auto* choice = std::get_if<syntax::If>(&statement.node)) {
    const auto taken = std::find_if(choice->branches.begin(), choice->branches.end(),
                                    [&](const auto& branch) { return test(branch.condition); });
    activities_.push_back({.kind = Activity::Kind::branch});
    run(taken == choice->branches.end() ? choice->otherwise : taken->body, handler);
    activities_.pop_back();
  } else if (const auto* assertion = std::get_if<syntax::Assert>(&statement.node)) {
    check(*assertion);
  } else {
    handler(statement);
  }
}

void Evaluator::run_import(const Span& import, const syntax::Block& file,
                           StatementHandler handler) {
  activities_.push_back({.kind = Activity::Kind::import, .span = &import});
  run(file, handler);
  activities_.pop_back();
}

Closure Evaluator::capture() {
  check_growth(++captures_, limits::kept_statements, "statements that wait for the finished rows");
  return {frames_.front(), activities_};
}

void Evaluator::resume(const Closure& closure, const Span& span) {
  std::copy(closure.locals.begin(), closure.locals.end(), frames_.front().begin());
  activities_ = closure.activities;
  running_ = &span;
}

void Evaluator::resume(const Closure& closure, const syntax::LabelPattern& label,
                       std::span<const Value> arguments) {
  resume(closure, label.span);
  for (std::size_t place = 0; place < arguments.size(); ++place) {
    bind(label.arguments[place], arguments[place]);
    activities_.push_back({.kind = Activity::Kind::label, .pattern = &label.arguments[place]});
  }
}

}  // namespace cover
