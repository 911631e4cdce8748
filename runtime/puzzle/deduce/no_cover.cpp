#include "runtime/puzzle/deduce/no_cover.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "runtime/base/vectors.hpp"
#include "runtime/base/wording.hpp"
#include "runtime/puzzle/deduce/clash.hpp"

namespace cover {
namespace {

constexpr Work work_for_a_proof = 300'000'000;
constexpr Work work_for_a_glance = 50'000'000;

// In lines: a proof that is better than any unwieldy count, and one that nobody would read.
constexpr std::size_t short_proof = 20;
constexpr std::size_t longest_proof = 400;

constexpr std::size_t most_premises_named = 60;
constexpr const char* counts_differ = "the counts do not match";

void append_lines(Lines& lines, const Lines& more) {
  lines.insert(lines.end(), more.begin(), more.end());
}

// Ends the clause that the lines start with, as a sentence or as the start of its details.
Lines as_sentence(const std::string& opening, Lines lines) {
  lines.front() = opening + lines.front() + (lines.size() > 1 ? ":" : ".");
  return lines;
}

// Why some premises leave no cover.
struct Argument {
  enum class Kind { at_once, counting, steps };

  Kind kind = Kind::at_once;
  Lines lines;
  std::size_t length = 0;
  std::string items;  // that the steps are about; none if they also rest on a `require`
};

class Arguer {
 public:
  Arguer(const Problem& problem, const PosedPuzzle& puzzle, const Stop& stop)
      : constraints_(problem.constraints.get()),
        puzzle_(puzzle),
        names_(problem, puzzle.demands()),
        candidates_(puzzle.matrix(), stop) {}

  std::optional<Argument> at_once() {
    candidates_.start(puzzle_.query());
    if (!candidates_.failed()) return std::nullopt;
    return Argument{Argument::Kind::at_once, tell_failure(candidates_, puzzle_.query(), names_), 1,
                    ""};
  }

  // These two are for when there is no failure at once.
  std::optional<Argument> by_counting(Effort effort, bool only_if_plain) {
    candidates_.start(puzzle_.query());
    const auto count = find_counting_argument(candidates_, names_.families(), effort);
    if (!count || (only_if_plain && !count->is_plain())) return std::nullopt;
    const Lines lines = tell_counting(*count, candidates_, names_);
    return Argument{Argument::Kind::counting, lines, lines.size(), ""};
  }

  std::optional<Argument> by_steps(std::size_t most_steps) {
    Reasoner reasoner(puzzle_.matrix(), constraints_, candidates_.stop());
    reasoner.start(puzzle_.query());
    const auto steps = Deducer(reasoner, work_for_a_proof, longest_proof).refute();
    if (!steps || length_of(*steps) > longest_proof) return std::nullopt;

    Argument argument{Argument::Kind::steps, {}, length_of(*steps), ""};
    const Blame failure = reasoner.blame_of(reasoner.failure());
    std::set<ItemId> items;
    bool uses_rules = false;
    const auto note = [&](const Blame& blame) {
      uses_rules |= blame.kind != Blame::Kind::item;
      items.insert(blame.item);
    };
    note(failure);
    for (std::size_t i = 0; i < steps->size(); ++i) {
      const Deduction& step = (*steps)[i];
      note(step.blame);
      for (const Deduction& link : step.chain) note(link.blame);
      if (i < most_steps)
        add_step(argument.lines, i + 1, tell_deduction(step, puzzle_.matrix(), names_));
    }
    if (steps->size() > most_steps) {
      argument.lines.push_back(
          fmt::format("... and {}.", number_of(steps->size() - most_steps, "more step")));
    } else {
      append_lines(argument.lines, as_sentence("Now ", failure.kind == Blame::Kind::item
                                                           ? tell_failure(reasoner.candidates(),
                                                                          puzzle_.query(), names_)
                                                           : Lines{tell_breach(failure, names_)}));
    }
    candidates_.start(puzzle_.query());
    if (!uses_rules)
      argument.items = names_.group(std::vector(items.begin(), items.end()), candidates_);
    return argument;
  }

  // A count is the better account of a whole model, and steps are of what a few clues lead to.
  std::optional<Argument> simplest(bool has_premises, std::size_t most_steps) {
    if (auto argument = at_once()) return argument;
    if (auto count = has_premises ? std::nullopt : by_counting(Effort::quick, true)) return count;
    std::optional<Argument> steps = by_steps(most_steps);
    if (steps && steps->length <= short_proof) return steps;
    std::optional<Argument> count = by_counting(Effort::thorough, steps.has_value());
    return count ? count : steps;
  }

 private:
  const Constraints* constraints_;
  const PosedPuzzle& puzzle_;
  ModelNames names_;
  Candidates candidates_;
};

class Inquest {
 public:
  Inquest(const PuzzleTables& tables, std::size_t most_steps)
      : tables_(tables), problem_(tables.problem), names_(problem_), most_steps_(most_steps) {}

  NoCoverReport report(const Premises& premises) const {
    const Ending bare = premises.empty() ? Ending::exhausted : search_without_premises();
    if (bare != Ending::satisfied) {
      const std::optional<Argument> argument = argue({});
      if (argument || bare == Ending::exhausted) return blame_model(argument);
    }
    const Premises plainest = plainest_clash(tables_, premises);
    const MinimalClash clash = minimal_clash(tables_, plainest);
    return clash.premises.empty() ? blame_model(argue({})) : blame_premises(clash, plainest);
  }

 private:
  Ending search_without_premises() const {
    return PuzzleSolver(tables_)
        .find({}, [](auto) { return false; }, {.budget = work_for_a_glance})
        .ending;
  }

  std::optional<Argument> argue(const Premises& premises) const {
    const PosedPuzzle puzzle(problem_.matrix, narrowing_by(tables_.clues, premises));
    return Arguer(problem_, puzzle, *tables_.options.stop).simplest(!premises.empty(), most_steps_);
  }

  // Whether the matrix has covers, so that it is `require` that turns them all away.
  bool is_down_to_require(const Premises& premises) const {
    if (!problem_.accepts) return false;
    const PosedPuzzle puzzle(problem_.matrix, narrowing_by(tables_.clues, premises));
    return Finder(puzzle.matrix(), {.stop = tables_.options.stop})
        .new_search()
        ->first(puzzle.query())
        .has_value();
  }

  NoCoverReport blame_model(const std::optional<Argument>& argument) const {
    const std::string opening = "There is no cover: ";
    if (!argument) {
      if (is_down_to_require({})) {
        return {
            {opening + "the items can all be filled, but every way to do so fails a `require`."}};
      }
      const Candidates candidates(problem_.matrix, Query{}, *tables_.options.stop);
      return {{opening + "these items cannot all be filled, even if no others have to be.",
               "  " + names_.group(clashing_items(problem_.matrix, tables_.options), candidates),
               "It takes a search to show it."}};
    }
    if (argument->kind == Argument::Kind::at_once) return {as_sentence(opening, argument->lines)};
    if (argument->kind == Argument::Kind::counting)
      return {{opening + counts_differ + "."}, {}, argument->lines};
    if (argument->items.empty()) {
      return {{opening + "the items cannot be filled without failing a `require`."},
              {},
              argument->lines};
    }
    return {{opening + "these items cannot all be filled.", "  " + argument->items},
            {},
            argument->lines};
  }

  // The fewest premises can need a far longer proof than a few more of them do.
  NoCoverReport blame_premises(const MinimalClash& clash, const Premises& plainest) const {
    NoCoverReport report{
        {headline(clash), "  " + list(clash.premises)}, clues_among(clash.premises), {}};
    std::optional<Argument> argument = argue(clash.premises);
    if (plainest.size() > clash.premises.size() && (!argument || argument->length > short_proof)) {
      std::optional<Argument> shorter = argue(plainest);
      if (shorter && (!argument || 2 * shorter->length < argument->length)) {
        Premises extra = plainest;
        std::erase_if(
            extra, [&](const Premise& one) { return std::ranges::count(clash.premises, one) > 0; });
        report.argument = {fmt::format("It is quicker to see with {} as well.", list(extra))};
        argument = std::move(shorter);
      }
    }

    if (!argument) {
      report.argument = {
          is_down_to_require(clash.premises)
              ? "The items can still be filled, but every way to do so fails a `require`."
              : "It takes a search to show it."};
    } else if (argument->kind == Argument::Kind::at_once) {
      const char* opening = report.argument.empty() ? "The reason is that " : "Then ";
      append_lines(report.argument, as_sentence(opening, argument->lines));
    } else {
      if (argument->kind == Argument::Kind::counting) {
        report.argument.push_back(fmt::format("In what is left open, {}.", counts_differ));
      }
      append_lines(report.argument, argument->lines);
    }
    return report;
  }

  static std::string headline(const MinimalClash& clash) {
    const std::size_t size = clash.premises.size();
    const std::size_t clues =
        std::ranges::count(clash.premises, Premise::Kind::clue, &Premise::kind);
    const std::string opening = clues > 0 ? "There is no solution: " : "There is no cover: ";
    if (size == 1)
      return opening + (clues > 0 ? "this clue" : "this statement") + " cannot be kept.";
    return fmt::format("{}these {} {} clash{}.", opening, size,
                       clues == size ? "clues"
                       : clues == 0  ? "statements"
                                     : "clues and statements",
                       clash.proven && size > 2 ? ", and it takes all of them" : "");
  }

  std::string list(const Premises& premises) const {
    const auto words = [&](const Premise& premise) {
      if (premise.kind == Premise::Kind::clue) return names_.clue(premise.clue);
      return (premise.kind == Premise::Kind::given ? "given " : "forbid ") +
             problem_.row_label(premise.row);
    };
    return shortened_list(mapped(premises, words), most_premises_named);
  }

  Clues clues_among(const Premises& premises) const {
    Clues clues;
    for (const Premise& premise : premises) {
      if (premise.kind != Premise::Kind::clue) continue;
      clues.resize(problem_.artwork.board().size());
      clues[index(premise.clue.cell)] = premise.clue.symbol;
    }
    return clues;
  }

  const PuzzleTables& tables_;
  const Problem& problem_;
  ModelNames names_;
  std::size_t most_steps_;
};

}  // namespace

Lines cheap_reason(const Problem& problem, const PosedPuzzle& puzzle, const Stop& stop) {
  const PosedPuzzle whole(problem.matrix, Narrowing{});
  Arguer of_model(problem, whole, stop);
  if (const auto argument = of_model.at_once()) return argument->lines;
  if (const auto argument = Arguer(problem, puzzle, stop).at_once()) return argument->lines;
  Lines lines;
  if (const auto argument = of_model.by_counting(Effort::quick, true)) {
    lines = {counts_differ};
    append_lines(lines, argument->lines);
  }
  return lines;
}

bool has_counting_argument(const Problem& problem, const PosedPuzzle& puzzle, const Stop& stop) {
  Arguer arguer(problem, puzzle, stop);
  return arguer.at_once() || arguer.by_counting(Effort::thorough, false);
}

NoCoverReport why_no_cover(const PuzzleTables& tables, CluesView clues, std::size_t most_steps) {
  return Inquest(tables, most_steps).report(premises_of(tables.clues, clues));
}

}  // namespace cover
