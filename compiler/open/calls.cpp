// Calls, their budgets, and remembering what has been worked out before.
#include <algorithm>
#include <utility>

#include "compiler/open/open_evaluator.hpp"
#include "compiler/resolver/walk.hpp"
#include "runtime/base/vectors.hpp"

namespace cover {
namespace {

constexpr std::size_t most_calls_under_way = 4000;
// Recursion under an open condition may have no end, as both ways are followed.
constexpr std::size_t most_open_recursions = 400;
constexpr std::uint64_t most_steps_of_open_recursion = 1'500'000;

// Gives a variable another value for a while.
template <class Type>
class Borrowed {
 public:
  Borrowed(Type& variable, Type value)
      : variable_(variable), own_(std::exchange(variable, value)) {}
  ~Borrowed() { variable_ = own_; }
  Borrowed(const Borrowed&) = delete;
  Borrowed& operator=(const Borrowed&) = delete;

 private:
  Type& variable_;
  const Type own_;
};

}  // namespace

std::size_t OpenEvaluator::QuestionHash::operator()(const Question& question) const {
  std::uint64_t hash = std::hash<const void*>()(question.code);
  for (const Open& value : question.values) hash = scramble(hash + value.hash());
  return static_cast<std::size_t>(hash);
}

Open OpenEvaluator::remembered(Question question, FunctionRef<Open()> work) {
  if (const auto known = memory_.find(question); known != memory_.end()) {
    for (const Doubt& doubt : known->second.doubts) doubts_.raise(doubt.where, doubt.cause);
    return known->second.value;
  }
  const auto first_doubt = static_cast<std::ptrdiff_t>(doubts_.pending.size());
  const std::size_t outer_reliance = std::exchange(doubts_.guard_relied_on, SIZE_MAX);
  const auto restore = [&] {
    doubts_.guard_relied_on = std::min(doubts_.guard_relied_on, outer_reliance);
  };
  Open value;
  try {
    value = work();
  } catch (...) {
    restore();
    throw;
  }
  if (doubts_.guard_relied_on >= doubts_.guard_count()) {
    logic_.effort += 4;
    memory_.emplace(
        std::move(question),
        Recollection{value, {doubts_.pending.begin() + first_doubt, doubts_.pending.end()}});
  }
  restore();
  return value;
}

Open OpenEvaluator::remembered(const syntax::Expr& expr, FunctionRef<Open()> work) {
  Question question{&expr};
  for (const std::uint32_t slot : free_locals(expr)) question.values.push_back((*frame_)[slot]);
  return remembered(std::move(question), work);
}

// The slots of the variables that it takes from outside, ascending.
const std::vector<std::uint32_t>& OpenEvaluator::free_locals(const syntax::Expr& expr) {
  if (const auto known = free_locals_.find(&expr); known != free_locals_.end())
    return known->second;
  std::vector<std::uint32_t> slots;
  if (const auto* name = std::get_if<syntax::Name>(&expr.node)) {
    if (home_of(*name) == Home::local) slots.push_back(name->binding.slot);
    if (home_of(*name) == Home::cover) {
      const std::uint32_t count = program_.cover_names[name->binding.slot].outer_locals;
      for (std::uint32_t slot = 0; slot < count; ++slot) slots.push_back(slot);
    }
  }
  for_each_part(expr, [&](const syntax::Expr& part) {
    const std::vector<std::uint32_t>& inner = free_locals(part);
    slots.insert(slots.end(), inner.begin(), inner.end());
  });
  sort_unique(slots);
  if (const auto* comprehension = std::get_if<syntax::Comprehension>(&expr.node)) {
    for (const syntax::Clause& clause : comprehension->clauses) {
      for_each_name(clause.pattern,
                    [&](const syntax::Name& own) { std::erase(slots, own.binding.slot); });
    }
  }
  return free_locals_[&expr] = std::move(slots);
}

Open OpenEvaluator::in_frame(Frame& frame, FunctionRef<Open()> work) {
  const Borrowed<Frame*> inner_frame(frame_, &frame);
  const Borrowed<std::size_t> inner_depth(depth_, depth_ + 1);
  if (depth_ > most_calls_under_way || (stack_.is_low() && stack_.is_spent())) {
    throw NotLowered("it recurses too deeply");
  }
  if (!stack_.is_low()) return work();
  Open result;
  stack_.on_fresh_stack([&] { result = work(); });
  return result;
}

Open OpenEvaluator::run_function(const ResolvedFunction& function,
                                 std::span<const Open> arguments) {
  Frame frame(function.locals);
  std::ranges::copy(arguments, frame.begin());
  return in_frame(frame, [&] {
    const syntax::Function& definition = *function.definition;
    for (std::size_t place = 0; place < arguments.size(); ++place) {
      bind(definition.parameters[place], arguments[place]);
    }
    for (const syntax::Let& let : definition.lets) bind(let.pattern, evaluate(let.value));
    return evaluate(definition.result);
  });
}

Open OpenEvaluator::call_function(const syntax::Call& call, const Span& span) {
  const ResolvedFunction& function = program_.functions[call.function.binding.slot];
  std::vector<Open> arguments;
  arguments.reserve(call.arguments.size());
  for (const syntax::Expr& argument : call.arguments) arguments.push_back(evaluate(argument));

  return remembered(Question{&function, arguments}, [&] {
    Recursion& recursion = recursions_[call.function.binding.slot];
    const bool is_open = recursion.active > 0 && doubts_.guard_count() > recursion.guards;
    const Borrowed<std::size_t> active(recursion.active, recursion.active + 1);
    const Borrowed<std::size_t> guards(recursion.guards, doubts_.guard_count());
    if (!is_open) return run_function(function, arguments);

    doubts_.place = &span;
    recursion.is_given_up = recursion.is_given_up || open_depth_ == most_open_recursions;
    if (recursion.is_given_up || doubts_.is_ruled_out(logic_.truth())) {
      throw NotLowered("it recurses too far under conditions on the cover");
    }
    const Borrowed<std::size_t> depth(open_depth_, open_depth_ + 1);
    if (open_depth_ == 1) open_recursion_limit_ = logic_.effort + most_steps_of_open_recursion;
    recursion.is_given_up = logic_.effort > open_recursion_limit_;
    return run_function(function, arguments);
  });
}

Open OpenEvaluator::cover_value(std::uint32_t slot) {
  const CoverName& name = program_.cover_names[slot];
  const Frame outer(top_level_.begin(), top_level_.begin() + name.outer_locals);
  const auto run = [&] {
    Frame frame = outer;
    frame.resize(top_level_.size());
    return in_frame(frame, [&] {
      bind(name.let->pattern,
           remembered(Question{name.let, outer}, [&] { return evaluate(name.let->value); }));
      return frame[name.local];
    });
  };
  return remembered(Question{&name, outer}, run);
}

}  // namespace cover
