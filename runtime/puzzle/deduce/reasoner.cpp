#include "runtime/puzzle/deduce/reasoner.hpp"

#include <algorithm>
#include <limits>
#include <set>
#include <utility>

namespace cover {
namespace {

// What an addend can still come to.
struct AddendRange {
  AddendRange(const Addend& addend, Knowledge known) {
    for (const auto& [literal, weight] : addend.terms) {
      if (known[literal.code()]) {
        lowest = highest = weight;
        open_terms = 0;
        return;
      }
      if (known[(~literal).code()]) continue;
      const bool is_first = open_terms++ == 0 && addend.exhaustive;
      lowest = is_first ? weight : std::min(lowest, weight);
      highest = is_first ? weight : std::max(highest, weight);
    }
  }

  std::int64_t lowest = 0;
  std::int64_t highest = 0;
  std::size_t open_terms = 0;
};

}  // namespace

Reasoner::Reasoner(const Matrix& matrix, const Constraints* constraints, const Stop& stop)
    : candidates_(matrix, stop), harmless_in_(2 * matrix.row_count()) {
  if (constraints == nullptr) return;
  rules_.emplace(*constraints);
  known_.resize(2 * constraints->variable_count());
  records_.resize(constraints->variable_count());
  is_sum_due_.resize(rules_->sums.size());
  for (const RuleBook::Network& network : rules_->networks) watches_.push_back({Scout(network)});
}

Work Reasoner::work() const {
  Work work = work_ + candidates_.work();
  for (const Watch& watch : watches_) work += watch.scout.work();
  return work;
}

void Reasoner::start(const Query& query, std::span<const Literal> assumed) {
  candidates_.start(query);
  failed_trials_.clear();
  std::ranges::fill(harmless_in_, 0);
  forget_after({});
  if (!rules_) return;
  catch_up();
  for (const Literal literal : assumed) imply(literal, {});
  for (std::uint32_t number = 0; number < rules_->clauses.size(); ++number) {
    if (rules_->clauses[number].literals.size() <= 1) review_clause(number);
  }
  for (std::uint32_t number = 0; number < rules_->sums.size(); ++number) {
    is_sum_due_[number] = 1;
    due_sums_.push_back(number);
  }
  for (Watch& watch : watches_) {
    watch.is_due = true;
    watch.whole_since = never;
  }
  draw_consequences();
}

void Reasoner::spare_trials_of(std::span<const RowId> solution) {
  for (std::size_t row = 0; row < candidates_.matrix().row_count(); ++row) {
    harmless_in_[(~Literal::of(row_id(row))).code()] = std::numeric_limits<std::uint64_t>::max();
  }
  for (const RowId row : solution) {
    std::swap(harmless_in_[Literal::of(row).code()], harmless_in_[(~Literal::of(row)).code()]);
  }
}

void Reasoner::undo_to(Moment moment) {
  candidates_.undo_to(moment.rows);
  forget_after(moment);
}

void Reasoner::forget_after(Moment moment) {
  for (; trail_.size() > moment.literals; trail_.pop_back()) known_[trail_.back().code()] = 0;
  rows_seen_ = moment.rows;
  reviewed_ = moment.literals;
  for (const std::uint32_t number : due_sums_) is_sum_due_[number] = 0;
  due_sums_.clear();
  for (Watch& watch : watches_) {
    watch.is_due = false;
    watch.bereft.clear();
    if (watch.whole_since > moment.literals) watch.whole_since = never;
  }
  needs_.clear();
  next_need_ = 0;
  broken_.reset();
}

void Reasoner::push(Literal literal, Cause cause) {
  known_[literal.code()] = 1;
  records_[literal.variable()] = {static_cast<std::uint32_t>(trail_.size()), cause};
  trail_.push_back(literal);
}

// Takes in what the candidates have decided.
void Reasoner::catch_up() {
  for (const RowId row : candidates_.history().subspan(rows_seen_)) {
    if (is_free(Literal::of(row)))
      push(candidates_.is_chosen(row) ? Literal::of(row) : ~Literal::of(row), {});
  }
  rows_seen_ = candidates_.history().size();
}

void Reasoner::imply(Literal literal, Cause cause) {
  if (holds(literal) || broken_) return;
  const bool is_row = literal.variable() < candidates_.matrix().row_count();
  if (holds(~literal)) {
    broken_ = cause;
  } else if (is_row && !literal.is_negated()) {
    needs_.push_back({row_id(literal.variable()), cause});
  } else {
    push(literal, cause);
    if (is_row) candidates_.rule_out(row_id(literal.variable()));
  }
}

// The cheaper kinds of constraint come first.
void Reasoner::draw_consequences() {
  if (!rules_) return;
  catch_up();
  while (!failed()) {
    if (reviewed_ < trail_.size()) {
      const std::vector<Cause>& watchers = rules_->watchers[trail_[reviewed_++].code()];
      work_ += 5 + 5 * watchers.size();
      for (const auto& [kind, number, vertex] : watchers) {
        if (kind == Cause::Kind::clause) {
          review_clause(number);
        } else if (kind == Cause::Kind::sum) {
          if (!std::exchange(is_sum_due_[number], 1)) due_sums_.push_back(number);
        } else {
          watches_[number].is_due = true;
          if (vertex != RuleBook::no_vertex) watches_[number].bereft.push_back(vertex);
        }
      }
    } else if (!due_sums_.empty()) {
      const std::uint32_t number = due_sums_.back();
      due_sums_.pop_back();
      is_sum_due_[number] = 0;
      review_sum(number);
    } else if (const auto due = std::ranges::find(watches_, true, &Watch::is_due);
               due != watches_.end() && !are_graphs_put_off_) {
      review_network(static_cast<std::uint32_t>(due - watches_.begin()));
    } else {
      return;
    }
  }
}

void Reasoner::review_clause(std::uint32_t number) {
  std::optional<Literal> last_hope;
  for (const Literal literal : rules_->clauses[number].literals) {
    if (holds(~literal) || literal == last_hope) continue;
    if (holds(literal) || last_hope) return;
    last_hope = literal;
  }
  const Cause cause{Cause::Kind::clause, number};
  if (last_hope) {
    imply(*last_hope, cause);
  } else if (!broken_) {
    broken_ = cause;
  }
}

void Reasoner::review_sum(std::uint32_t number) {
  const RuleBook::Sum& sum = rules_->sums[number];
  const LinearBound& bound = *sum.bound;
  const Cause cause{Cause::Kind::sum, number};
  std::int64_t lowest = 0;
  std::int64_t highest = 0;
  for (const Addend& addend : bound.addends) {
    const AddendRange range(addend, known_);
    lowest += range.lowest;
    highest += range.highest;
    work_ += 2 * addend.terms.size();
  }
  const auto must_hold = [&](std::int64_t low, std::int64_t high) {
    return bound.least <= low && high <= bound.most;
  };
  const auto cannot_hold = [&](std::int64_t low, std::int64_t high) {
    return std::max(low, bound.least) > std::min(high, bound.most);
  };
  if (must_hold(lowest, highest) || cannot_hold(lowest, highest)) {
    imply(must_hold(lowest, highest) ? sum.holds : ~sum.holds, cause);
    return;
  }
  if (is_free(sum.holds)) return;

  const std::size_t length = trail_.size();
  for (const Addend& addend : bound.addends) {
    const AddendRange range(addend, known_);
    if (range.open_terms == 0) continue;
    const auto is_excluded = [&](std::int64_t weight) {
      const std::int64_t low = lowest - range.lowest + weight;
      const std::int64_t high = highest - range.highest + weight;
      return holds(sum.holds) ? cannot_hold(low, high) : must_hold(low, high);
    };
    const bool needs_its_term = range.open_terms == 1 && (addend.exhaustive || is_excluded(0));
    for (const auto& [literal, weight] : addend.terms) {
      if (!is_free(literal)) continue;
      if (is_excluded(weight)) {
        imply(~literal, cause);
      } else if (needs_its_term) {
        imply(literal, cause);
      }
    }
    // The totals are out of date, and the change will bring this sum back.
    if (trail_.size() > length) return;
  }
}

void Reasoner::review_network(std::uint32_t number) {
  Watch& watch = watches_[number];
  const RuleBook::Network& network = rules_->networks[number];
  watch.is_due = false;
  if (watch.is_glancing && network.bounds == nullptr) {
    const auto strikes_eye = [&](std::uint32_t vertex) {
      return watch.scout.is_walled_in(known_, vertex) || watch.scout.is_closed_ring(known_, vertex);
    };
    work_ += 10 * watch.bereft.size();
    if (std::ranges::none_of(watch.bereft, strikes_eye)) {
      watch.bereft.clear();
      return;
    }
  }
  const bool is_whole = watch.whole_since != never && watch.scout.may_join(known_, watch.bereft);
  watch.bereft.clear();
  if (network.bounds != nullptr) {
    if (watch.scout.has_hopeless_group(known_)) broken_ = {Cause::Kind::graph, number};
    return;
  }
  if (is_whole) return;

  const std::vector<Literal>& vertices = network.graph->vertices;
  const auto present =
      std::ranges::find_if(vertices, [&](Literal vertex) { return holds(vertex); });
  work_ += vertices.size();
  if (present == vertices.end()) return;
  watch.scout.reach(known_, static_cast<std::uint32_t>(present - vertices.begin()));
  for (std::uint32_t vertex = 0; vertex < vertices.size() && !broken_; ++vertex) {
    if (!watch.scout.has_reached(vertex) && holds(vertices[vertex]))
      broken_ = {Cause::Kind::graph, number, vertex};
  }
  bool is_pruned = true;
  for (std::uint32_t vertex = 0; vertex < vertices.size() && !broken_; ++vertex) {
    if (watch.scout.has_reached(vertex)) continue;
    imply(~vertices[vertex], {Cause::Kind::graph, number, vertex});
    is_pruned &= holds(~vertices[vertex]);
  }
  if (!is_pruned) {
    watch.whole_since = never;
  } else if (watch.whole_since == never) {
    watch.whole_since = trail_.size();
  }
}

void Reasoner::decide(Literal literal) {
  const RowId row = row_id(literal.variable());
  if (literal.is_negated()) {
    candidates_.rule_out(row);
  } else {
    candidates_.choose(row);
  }
  draw_consequences();
}

// One that has been ruled out meanwhile breaks its constraint, which will show.
void Reasoner::choose(Need need) {
  if (!is_open(need.row)) return;
  catch_up();
  push(Literal::of(need.row), need.cause);
  candidates_.choose(need.row);
}

void Reasoner::force(ItemId item) {
  candidates_.force(item);
  draw_consequences();
}

Cause Reasoner::cause_of_need(RowId needed_row) const {
  return std::ranges::find(needs_, needed_row, &Need::row)->cause;
}

void Reasoner::force(RowId needed_row) {
  choose({needed_row, cause_of_need(needed_row)});
  draw_consequences();
}

std::vector<RowId> Reasoner::needed_rows() const {
  std::vector<RowId> rows;
  for (const Need& need : std::span(needs_).subspan(next_need_)) {
    if (is_open(need.row)) rows.push_back(need.row);
  }
  return rows;
}

bool Reasoner::force_next() {
  if (const std::optional<ItemId> item = candidates_.next_forcing_item()) {
    force(*item);
    return true;
  }
  while (next_need_ < needs_.size() && !is_open(needs_[next_need_].row)) ++next_need_;
  if (next_need_ == needs_.size()) return false;
  choose(needs_[next_need_]);
  draw_consequences();
  return true;
}

void Reasoner::force_rounds(std::size_t rounds) {
  for (; rounds > 0 && !failed(); --rounds) {
    const std::size_t length = candidates_.history().size();
    candidates_.force_rounds(1);
    while (next_need_ < needs_.size() && !failed()) choose(needs_[next_need_++]);
    if (candidates_.history().size() == length) break;
    draw_consequences();
  }
}

bool Reasoner::is_yes_or_no(RowId row) const {
  const Matrix& matrix = candidates_.matrix();
  return std::ranges::none_of(matrix.entries(row),
                              [&](Entry entry) { return matrix.item(entry.item).exactly_once(); });
}

bool Reasoner::trial_fails(Literal literal, const Rung& rung, Failures& failures) {
  if (harmless_in_[literal.code()] >= state_) return false;
  const Moment before = now();
  const bool goes_to_the_end = rung.rounds == all_rounds;
  for (Watch& watch : watches_) watch.is_glancing = rung.is_glance;
  // Where rounds are not counted, a graph need not be looked at after each.
  are_graphs_put_off_ = goes_to_the_end;
  decide(literal);
  force_rounds(rung.rounds);
  if (std::exchange(are_graphs_put_off_, false)) {
    draw_consequences();
    force_rounds();
  }
  for (Watch& watch : watches_) watch.is_glancing = false;
  const bool fails = failed();
  if (fails)
    (failure().kind == Cause::Kind::graph ? failures.in_graphs : failures.elsewhere) = true;
  if (!fails && goes_to_the_end) {
    // The trial of anything that followed would get no further.
    for (const RowId row : candidates_.history().subspan(before.rows)) {
      const Literal followed = candidates_.is_chosen(row) ? Literal::of(row) : ~Literal::of(row);
      harmless_in_[followed.code()] = std::max(harmless_in_[followed.code()], state_);
    }
  }
  undo_to(before);
  return fails;
}

bool Reasoner::refutes(Literal literal, const Rung& rung, Failures& failures) {
  if (!trial_fails(literal, rung, failures)) return false;
  failed_trials_.push_back(literal);
  ++state_;
  decide(~literal);
  force_rounds();
  return true;
}

void Reasoner::try_each(std::span<const Literal> trials, const Rung& rung) {
  force_rounds();
  ++state_;
  Failures failures;
  for (const Literal literal : trials) {
    const RowId row = row_id(literal.variable());
    if (!failed() && is_open(row) && (!literal.is_negated() || is_yes_or_no(row)))
      refutes(literal, rung, failures);
  }
}

// A trial that fails still fails when more is known. So this reaches the same state whichever row
// it starts from, and it may go round and round instead of starting again after each success.
Reasoner::Failures Reasoner::settle(const Rung& rung, Work work_limit) {
  force_rounds();
  ++state_;
  Failures failures;
  const std::size_t rows = candidates_.matrix().row_count();
  for (std::size_t number = 0, untried = rows; untried > 0 && !failed();) {
    const RowId row = row_id(number);
    if (++number == rows) number = 0;
    --untried;
    if (!is_open(row)) continue;
    if (work() > work_limit) break;
    candidates_.stop().throw_if_requested();
    if (refutes(Literal::of(row), rung, failures) ||
        (is_yes_or_no(row) && refutes(~Literal::of(row), rung, failures))) {
      untried = rows;
    }
  }
  return failures;
}

Cause Reasoner::cause_of(RowId row) const {
  if (const std::optional<ItemId> item = candidates_.cause_of(row))
    return {Cause::Kind::item, index(*item)};
  return rules_ ? records_[index(row)].cause : Cause{};
}

Cause Reasoner::failure() const {
  if (candidates_.refused_row()) return {};
  if (const std::optional<ItemId> item = candidates_.short_item())
    return {Cause::Kind::item, index(*item)};
  return *broken_;
}

// Those that held before that length of the trail. They may be more than it takes.
void Reasoner::add_premises(Cause cause, std::size_t before, std::vector<Literal>& premises) {
  const auto add = [&](Literal literal) {
    if (!is_free(literal) && records_[literal.variable()].time < before)
      premises.push_back(literal);
  };
  if (cause.kind == Cause::Kind::clause)
    std::ranges::for_each(rules_->clauses[cause.number].literals, add);
  if (cause.kind == Cause::Kind::sum) {
    add(rules_->sums[cause.number].holds);
    for (const Addend& addend : rules_->sums[cause.number].bound->addends) {
      for (const Term& term : addend.terms) add(term.literal);
    }
  }
  if (cause.kind != Cause::Kind::graph) return;

  const RuleBook::Network& network = rules_->networks[cause.number];
  const std::vector<Literal>& vertices = network.graph->vertices;
  if (network.bounds != nullptr) {
    std::ranges::for_each(vertices, add);
    for (const Graph::Edge& edge : network.graph->edges) add(edge.literal);
    return;
  }
  // The wall round the part that is cut off, and a vertex on each side of it.
  std::vector<std::uint8_t> known(known_.size());
  for (const Literal literal : std::span(trail_).first(before)) known[literal.code()] = 1;
  work_ += known.size();
  Scout& scout = watches_[cause.number].scout;
  for (const std::uint32_t vertex : scout.reach(known, cause.vertex)) {
    for (const auto& [to, literal] : network.arcs[vertex]) {
      if (!scout.has_reached(to)) add(known[(~literal).code()] ? literal : vertices[to]);
    }
  }
  add(vertices[cause.vertex]);
  for (std::uint32_t vertex = 0; vertex < vertices.size(); ++vertex) {
    if (scout.has_reached(vertex) || !known[vertices[vertex].code()]) continue;
    add(vertices[vertex]);
    break;
  }
}

// It looks through the gates, back to rows. The requirement to blame is the nearest on the way.
Reasoner::Grounds Reasoner::grounds_of(Cause cause, std::optional<RowId> row) {
  Grounds grounds{.blame = {Blame::Kind::rule}};
  std::set<std::uint32_t> seen;
  std::vector<std::pair<Cause, std::size_t>> pending{
      {cause, row ? records_[index(*row)].time : trail_.size()}};
  std::vector<Literal> premises;
  for (std::size_t next = 0; next < pending.size(); ++next) {
    const auto [one, before] = pending[next];
    if (!grounds.blame.requirement && grounds.blame.kind == Blame::Kind::rule)
      grounds.blame = blame_for(one);
    premises.clear();
    add_premises(one, before, premises);
    work_ += 20 * premises.size();
    for (const Literal premise : premises) {
      const std::uint32_t variable = premise.variable();
      if (!seen.insert(variable).second) continue;
      if (variable < candidates_.matrix().row_count()) {
        grounds.rows.push_back(row_id(variable));
      } else {
        pending.emplace_back(records_[variable].cause, records_[variable].time);
      }
    }
  }
  return grounds;
}

Blame Reasoner::blame_of(Cause cause, std::optional<RowId> row) {
  return cause.is_rule() ? grounds_of(cause, row).blame : Blame{.item = item_id(cause.number)};
}

Blame Reasoner::blame_for(Cause cause) const {
  if (cause.kind == Cause::Kind::clause)
    return {Blame::Kind::rule, {}, rules_->clauses[cause.number].requirement};
  if (cause.kind == Cause::Kind::sum)
    return {Blame::Kind::rule, {}, rules_->sums[cause.number].requirement};
  if (cause.kind != Cause::Kind::graph) return {Blame::Kind::rule};
  const RuleBook::Network& network = rules_->networks[cause.number];
  if (network.bounds != nullptr) return {Blame::Kind::group, {}, network.requirement};
  for (std::uint32_t vertex = 0; vertex < network.arcs.size(); ++vertex) {
    if (watches_[cause.number].scout.is_closed_ring(known_, vertex))
      return {Blame::Kind::early_loop, {}, network.requirement};
  }
  return {Blame::Kind::cut_off, {}, network.requirement};
}

}  // namespace cover
