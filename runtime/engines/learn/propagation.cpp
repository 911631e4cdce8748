#include "runtime/engines/learn/propagation.hpp"

#include <algorithm>
#include <utility>

namespace cover {
namespace {

// After a look at a graph that finds no fault, this many times its work goes by before the next.
// Large loop puzzles take a fifth of the time that they take with 0; from 1 to 4 it matters little.
constexpr Work rest_between_looks = 3;

// The words before a clause's literals.
enum Header : std::uint32_t { size_word, note_word, hunt_word, header_words };

}  // namespace

void Propagation::Agenda::add(std::uint32_t number) {
  if (std::exchange(has[number], 1) == 0) numbers.push_back(number);
}

std::uint32_t Propagation::Agenda::take() {
  const std::uint32_t number = numbers.back();
  numbers.pop_back();
  has[number] = 0;
  return number;
}

Propagation::Propagation(const Formula& formula, Effort effort)
    : formula_(formula),
      effort_(effort),
      trail_(formula.variable_count),
      watches_(2 * std::size_t{formula.variable_count}),
      sums_(formula.sums),
      graphs_due_(formula.connected.size()) {
  arena_.reserve(formula.clauses.members().size() + header_words * formula.clauses.size());
  for (std::size_t clause = 0; clause < formula.clauses.size(); ++clause) {
    store(formula.clauses[clause], {});
  }
  watch_all();
  for (const LimitedGroups& groups : formula.groups) groups_.emplace_back(groups);
  for (const Network& network : formula.connected) {
    connected_.emplace_back(network, static_cast<std::uint32_t>(connected_.size()));
  }
  awake_groups_.has.resize(groups_.size());
  awake_connected_.has.resize(connected_.size());
  for (const Literal unit : formula.units) assume(unit);
  charge(500 + 10 * watches_.size());
}

std::uint32_t Propagation::store(std::span<const Literal> literals, ClauseNote note) {
  const auto clause = static_cast<std::uint32_t>(arena_.size());
  arena_.insert(arena_.end(), {Literal::from_code(literals.size()), {}, Literal::from_code(2)});
  arena_.insert(arena_.end(), literals.begin(), literals.end());
  set_note({.owner = clause}, note);
  return clause;
}

std::span<const Literal> Propagation::literals_at(std::uint32_t clause) const {
  return {arena_.data() + clause + header_words, arena_[clause + size_word].code()};
}

void Propagation::watch_all() {
  for (std::uint32_t clause = 0; clause < arena_.size();) {
    const std::span<const Literal> literals = literals_at(clause);
    for (const std::size_t place : {0U, 1U}) {
      std::vector<Watch>& watches = watches_[literals[place].code()];
      if (watches.empty()) watches.reserve(4);
      watches.push_back({clause, literals[1 - place]});
    }
    clause += header_words + static_cast<std::uint32_t>(literals.size());
    charge(60);
  }
}

Propagation::ClauseNote Propagation::note_of(Reason reason) const {
  const std::uint32_t word = arena_[reason.owner + note_word].code();
  return {word / 2, word % 2 != 0};
}

void Propagation::set_note(Reason reason, ClauseNote note) {
  arena_[reason.owner + note_word] = Literal::from_code(2 * note.glue + (note.was_used ? 1 : 0));
}

void Propagation::add_clause(std::span<const Literal> literals, ClauseNote note) {
  const std::uint32_t clause = store(literals, note);
  watches_[literals[0].code()].push_back({clause, literals[1]});
  watches_[literals[1].code()].push_back({clause, literals[0]});
  if (trail_.fails(literals[1])) trail_.imply(literals[0], {Reason::Kind::clause, clause});
}

std::vector<std::uint32_t> Propagation::unused_glues() const {
  std::vector<std::uint32_t> glues;
  for (std::uint32_t clause = 0; clause < arena_.size();) {
    const ClauseNote note = note_of({.owner = clause});
    if (note.glue > 0 && !note.was_used) glues.push_back(note.glue);
    clause += header_words + arena_[clause + size_word].code();
  }
  return glues;
}

void Propagation::forget_clauses(std::uint32_t least_glue) {
  std::vector<Literal> open;
  std::uint32_t end = 0;
  for (std::uint32_t clause = 0; clause < arena_.size();) {
    const std::span<const Literal> literals = literals_at(clause);
    const ClauseNote note = note_of({.owner = clause});
    clause += header_words + static_cast<std::uint32_t>(literals.size());
    if (note.glue >= least_glue && !note.was_used) continue;
    if (std::ranges::any_of(literals, [&](Literal one) { return trail_.holds(one); })) continue;
    open.clear();
    for (const Literal literal : literals) {
      if (trail_.is_open(literal)) open.push_back(literal);
    }
    arena_[end + size_word] = Literal::from_code(open.size());
    arena_[end + hunt_word] = Literal::from_code(2);
    set_note({.owner = end}, {note.glue});
    std::ranges::copy(open, arena_.begin() + end + header_words);
    end += header_words + static_cast<std::uint32_t>(open.size());
  }
  charge(2 * arena_.size() + watches_.size());
  arena_.resize(end);
  for (std::vector<Watch>& watches : watches_) watches.clear();
  watch_all();
}

void Propagation::limit_cost(Cost most) {
  // Costs add up to at most 2^62 in magnitude, so a limit past that is as good as any other.
  constexpr Cost far = (Cost{1} << 62) + 1;
  const Cost offset = formula_.costs ? formula_.costs->offset : 0;
  if (most < offset) {
    is_refuted_ = true;
  } else if (formula_.costs && most < far) {
    sums_.set_limit(formula_.costs->sum, most - std::max(offset, most - far));
  }
}

bool Propagation::assume(Literal literal) {
  if (trail_.imply(literal, {})) return true;
  is_refuted_ = is_refuted_ || trail_.level() == 0;
  return false;
}

bool Propagation::visit_watches(Literal failed) {
  std::vector<Watch>& watches = watches_[failed.code()];
  Watch* kept = watches.data();
  const Watch* next = kept;
  const Watch* const end = next + watches.size();
  Work work = 2 * watches.size();
  bool is_sound = true;
  while (next != end && is_sound) {
    const Watch watch = *kept++ = *next++;
    if (trail_.holds(watch.blocker)) continue;
    Literal* const header = arena_.data() + watch.clause;
    Literal* const literals = header + header_words;
    const Literal other =
        Literal::from_code(literals[0].code() ^ literals[1].code() ^ failed.code());
    kept[-1].blocker = other;
    work += 10;
    if (trail_.holds(other)) continue;

    // Going on from the last hunt keeps an item with many rows from being read again and again.
    const auto is_live = [&](Literal literal) { return !trail_.fails(literal); };
    Literal* const middle = literals + header[hunt_word].code();
    Literal* const last = literals + header[size_word].code();
    Literal* found = middle;
    while (found != last && !is_live(*found)) ++found;
    if (found == last) {
      for (found = literals + 2; found != middle && !is_live(*found);) ++found;
      if (found == middle) found = last;
    }
    if (found == last) {
      literals[0] = other;
      literals[1] = failed;
      work += header[size_word].code();
      is_sound = trail_.imply(other, {Reason::Kind::clause, watch.clause});
      continue;
    }
    header[hunt_word] = Literal::from_code(static_cast<std::size_t>(found - literals));
    if (trail_.holds(*found)) {
      kept[-1].blocker = *found;
      continue;
    }
    literals[0] = other;
    literals[1] = std::exchange(*found, failed);
    watches_[literals[1].code()].push_back({watch.clause, other});
    --kept;
    work += 10;
  }
  while (next != end) *kept++ = *next++;
  watches.resize(static_cast<std::size_t>(kept - watches.data()));
  charge(work);
  return is_sound;
}

void Propagation::wake(Literal literal, const Wake& wake) {
  if (wake.kind == Wake::Kind::addend) {
    sums_.note_failed_term(trail_, wake.owner, wake.part);
  } else if (wake.kind == Wake::Kind::sum) {
    sums_.wake(wake.owner);
  } else if (wake.kind == Wake::Kind::groups) {
    groups_[wake.owner].note(wake.part);
    awake_groups_.add(wake.owner);
  } else if (connected_[wake.owner].is_news(trail_, literal, wake.part)) {
    awake_connected_.add(wake.owner);
  }
}

bool Propagation::follow(Literal literal) {
  const Reason reason = Reason::pair(~literal);
  const std::span<const Literal> implications = formula_.implications[literal.code()];
  for (const Literal implied : implications) {
    if (!trail_.imply(implied, reason)) return false;
  }
  for (const std::uint32_t number : formula_.exclusions_of[literal.code()]) {
    const std::span<const Literal> rivals = formula_.exclusions[number];
    charge(2 * rivals.size());
    for (const Literal rival : rivals) {
      if (rival != literal && !trail_.imply(~rival, reason)) return false;
    }
  }
  if (!watches_[(~literal).code()].empty() && !visit_watches(~literal)) return false;
  const std::span<const Wake> wakes = formula_.wakes[literal.code()];
  for (const Wake& one : wakes) wake(literal, one);
  charge(14 + 2 * (implications.size() + wakes.size()));
  return true;
}

std::optional<std::uint32_t> Propagation::take_due_graph() {
  const bool takes_all = effort_ == Effort::thorough || trail_.level() == 0 ||
                         trail_.size() == formula_.variable_count;
  std::vector<std::uint32_t>& awake = awake_connected_.numbers;
  for (std::size_t place = awake.size(); place-- > 0;) {
    if (!takes_all && trail_.work < graphs_due_[awake[place]]) continue;
    std::swap(awake[place], awake.back());
    return awake_connected_.take();
  }
  return std::nullopt;
}

bool Propagation::look_at_graph(std::uint32_t number) {
  const Work start = trail_.work;
  const bool is_sound = connected_[number].propagate(trail_);
  graphs_due_[number] = trail_.work + (is_sound ? rest_between_looks * (trail_.work - start) : 0);
  // The graph may have another fault, from a level that backtracking will not undo.
  if (!is_sound) awake_connected_.add(number);
  return is_sound;
}

bool Propagation::run_to_fixpoint() {
  while (true) {
    while (followed_ < trail_.size()) {
      if (!follow(trail_[followed_++])) return false;
    }
    if (sums_.is_awake()) {
      if (!sums_.propagate(trail_)) return false;
    } else if (!awake_groups_.numbers.empty()) {
      GroupsPropagator& groups = groups_[awake_groups_.take()];
      if (!groups.propagate(trail_)) {
        groups.sleep();
        return false;
      }
    } else if (const std::optional<std::uint32_t> graph = take_due_graph()) {
      if (!look_at_graph(*graph)) return false;
    } else {
      return true;
    }
  }
}

bool Propagation::propagate() {
  if (is_refuted_) return false;
  if (run_to_fixpoint()) return true;
  is_refuted_ = trail_.level() == 0;
  return false;
}

void Propagation::backtrack(std::uint32_t level) {
  if (level >= trail_.level()) return;
  trail_.backtrack(level);
  followed_ = trail_.size();
  sums_.sleep();
  while (!awake_groups_.numbers.empty()) groups_[awake_groups_.take()].sleep();
  while (effort_ == Effort::thorough && !awake_connected_.numbers.empty()) awake_connected_.take();
}

std::span<const Literal> Propagation::explain(Reason reason, std::size_t position) {
  if (reason.kind == Reason::Kind::clause) return literals_at(reason.owner).subspan(1);
  if (reason.kind == Reason::Kind::groups) return trail_.kept(reason);
  explanation_.clear();
  if (reason.kind == Reason::Kind::pair) {
    explanation_.push_back(Literal::from_code(reason.owner));
  } else if (reason.kind == Reason::Kind::sum) {
    sums_.explain(trail_, reason, position, explanation_);
  } else if (reason.kind == Reason::Kind::connected) {
    connected_[reason.owner].explain(trail_, reason, position, explanation_);
  }
  return explanation_;
}

std::span<const Literal> Propagation::reason_for(Literal literal) {
  return explain(trail_.of(literal).reason, trail_.of(literal).position);
}

std::span<const Literal> Propagation::conflict() {
  const std::span<const Literal> others = explain(trail_.conflict().reason, trail_.size());
  conflict_.assign(others.begin(), others.end());
  conflict_.push_back(trail_.conflict().literal);
  return conflict_;
}

}  // namespace cover
