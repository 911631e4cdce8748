#include "compiler/open/doubts.hpp"

#include <algorithm>

namespace cover {

bool Doubts::is_ruled_out(Literal condition) {
  const auto clashes_from = [&](std::size_t first) {
    std::vector<Literal> literals(guards_.begin() + static_cast<std::ptrdiff_t>(first),
                                  guards_.end());
    literals.push_back(condition);
    return logic_.clash(std::move(literals));
  };
  if (condition == logic_.truth(false)) return true;
  if (!clashes_from(0)) return false;
  std::size_t first = guards_.size();
  while (!clashes_from(first)) --first;
  guard_relied_on = std::min(guard_relied_on, first);
  return true;
}

void Doubts::raise(Literal where, FilterCause cause) {
  if (!is_ruled_out(where)) pending.push_back({where, std::move(cause)});
}

void Doubts::raise(Literal where, const ValueError& error) {
  raise(where, cause_here("it may fail, as " + error.message));
}

bool Doubts::under(Literal guard, FunctionRef<void()> work) {
  const std::size_t first = pending.size();
  bool is_done = false;
  {
    Guards guards(*this);
    guards.add(guard);
    try {
      work();
      is_done = true;
    } catch (const ValueError& error) {
      if (guards_.empty()) throw;
      raise(logic_.truth(), error);
    } catch (const NotLowered& refusal) {
      raise(logic_.truth(), cause_here(refusal.reason));
    }
  }
  for (std::size_t next = first; next < pending.size(); ++next) {
    // What goes wrong in some group of a loop is doubted wherever the loop runs.
    Literal& where = pending[next].where;
    if (logic_.loop_of(guard) == 0) {
      where = logic_.both(guard, where);
    } else if (logic_.loop_of(where) != 0) {
      where = logic_.truth();
    }
  }
  return is_done;
}

Literal Doubts::settled(FunctionRef<Literal()> work) {
  const std::size_t first = pending.size();
  Literal truth = logic_.truth();
  under(logic_.truth(), [&] { truth = work(); });
  if (pending.size() == first) return truth;

  std::vector<Literal> conditions;
  for (std::size_t next = first; next < pending.size(); ++next) {
    if (pending[next].where != logic_.truth(false)) note(pending[next].cause);
    conditions.push_back(pending[next].where);
  }
  const Literal unknown = logic_.unknown(pending[first].cause);
  pending.resize(first);
  return logic_.branch(logic_.any_of(std::move(conditions)), unknown, truth);
}

void Doubts::note(const FilterCause& cause) {
  if (std::ranges::find(notes, cause.place, &FilterCause::place) == notes.end())
    notes.push_back(cause);
}

}  // namespace cover
