#include "runtime/puzzle/deduce/prose.hpp"

#include <algorithm>
#include <iterator>
#include <set>

#include <fmt/format.h>

#include "runtime/base/vectors.hpp"
#include "runtime/base/wording.hpp"

namespace cover {
namespace {

constexpr std::size_t most_rows_named = 9;
constexpr std::size_t most_items_named = 12;
constexpr std::size_t most_losses_told = 16;

// What follows "would".
std::string harm_of(const Blame& blame, const Matrix& matrix, const ModelNames& names) {
  if (blame.kind == Blame::Kind::early_loop) return "close the loop early";
  if (blame.kind == Blame::Kind::cut_off) return "cut one part off from the rest";
  if (blame.kind != Blame::Kind::item) return "break " + names.rule(blame.requirement);
  const std::uint32_t least = matrix.item(blame.item).least;
  if (const std::string words = names.item_words(blame.item); !words.empty()) {
    return least == 1 ? "leave no " + words : "leave one " + words + " too few";
  }
  return least == 1 ? "leave no row for " + names.item(blame.item)
                    : fmt::format("leave {} short of its {} rows", names.item(blame.item), least);
}

// What follows the rows of a step that needs no trial, and a comma.
std::string reason_for(const Blame& blame, const Matrix& matrix, const ModelNames& names) {
  if (blame.kind == Blame::Kind::early_loop) return "since the loop is closed";
  if (blame.kind == Blame::Kind::cut_off) return "since it is cut off from the rest";
  if (blame.kind != Blame::Kind::item) return "by " + names.rule(blame.requirement);
  const bool needs_one = matrix.item(blame.item).least == 1;
  if (const std::string words = names.item_words(blame.item); !words.empty()) {
    return needs_one ? "the only " + words : "with no " + words + " to spare";
  }
  return needs_one ? "the only row left for " + names.item(blame.item)
                   : fmt::format("which {} cannot spare", names.item(blame.item));
}

// Where there are too many to name, an item that they share tells the reader where to look.
std::string many_rows(const std::vector<RowId>& rows, const Matrix& matrix,
                      const ModelNames& names) {
  for (const Entry entry : matrix.entries(rows.front())) {
    if (rows.size() > most_rows_named && !matrix.item(entry.item).optional &&
        std::ranges::all_of(rows, [&](RowId row) {
          return std::ranges::binary_search(matrix.rows_of(entry.item), row);
        })) {
      return fmt::format("{} of the rows for {}, such as {},", rows.size(), names.item(entry.item),
                         names.row(rows.front()));
    }
  }
  return names.rows(rows, most_rows_named);
}

// What a deduction comes to, as a clause.
std::string conclusion_of(const Deduction& step, const Matrix& matrix, const ModelNames& names) {
  const std::size_t most = step.chooses ? step.rows.size() : most_rows_named;
  std::string words = names.statement(step.rows, step.chooses, most);
  if (!words.empty()) return words;
  return fmt::format(
      "{} {} {}", step.chooses ? names.rows(step.rows, most) : many_rows(step.rows, matrix, names),
      step.rows.size() == 1 ? "is" : "are", step.chooses ? "needed" : "ruled out");
}

Lines tell_trial(const Deduction& trial, const Matrix& matrix, const ModelNames& names) {
  const bool has_words = !names.statement(trial.rows, trial.chooses, 1).empty();
  const std::string opening = fmt::format("{}: {} would ", conclusion_of(trial, matrix, names),
                                          trial.chooses           ? "anything else"
                                          : trial.rows.size() > 1 ? "each"
                                          : has_words             ? "that"
                                                                  : "it");
  const std::string harm = harm_of(trial.blame, matrix, names) + ".";
  if (trial.chain.empty()) return {opening + harm};

  // Bare labels can only be forced, and are not worth a clause each.
  const bool is_bare = std::ranges::all_of(trial.chain, [&](const Deduction& link) {
    return link.chooses && names.statement(link.rows, true, 1).empty();
  });
  Lines lines{opening + (is_bare ? "force" : "mean that")};
  for (const Deduction& link : trial.chain) {
    lines.push_back(fmt::format(
        "  {}, {},",
        is_bare ? names.rows(link.rows, most_rows_named) : conclusion_of(link, matrix, names),
        reason_for(link.blame, matrix, names)));
  }
  lines.push_back("and that would " + harm);
  return lines;
}

// The chosen rows that had filled an item by the time it turned `row` away.
std::vector<RowId> rivals_of(RowId row, ItemId item, const Candidates& candidates) {
  return sifted(candidates.matrix().rows_of(item), [&](RowId other) {
    return candidates.is_chosen(other) && candidates.time_of(other) < candidates.time_of(row);
  });
}

// Of a row that an item had no room for.
std::string tell_clash(RowId row, ItemId item, const Candidates& candidates,
                       const ModelNames& names) {
  const Matrix& matrix = candidates.matrix();
  const std::vector<RowId> rivals = rivals_of(row, item, candidates);
  if (rivals.empty()) {
    return fmt::format("{} uses {}, which may not be used at all", names.row(row),
                       names.item(item));
  }
  if (rivals.size() > 1) {
    return fmt::format("{} uses {}, which {} have used up", names.row(row), names.item(item),
                       names.rows(rivals, most_rows_named));
  }
  if (!names.item_words(item).empty()) {
    return fmt::format("{} clashes with {}", names.row(row), names.row(rivals.front()));
  }
  const Colour own = colour_in(matrix, row, item);
  const Colour other = colour_in(matrix, rivals.front(), item);
  if (own != Colour::none && other != Colour::none) {
    return fmt::format("{} makes {} {}, but {} makes it {}", names.row(row), names.item(item),
                       names.colour(own), names.row(rivals.front()), names.colour(other));
  }
  return fmt::format("{} and {} cannot share {}", names.row(row), names.row(rivals.front()),
                     names.item(item));
}

// What became of an item's rows, apart from those that the steps have ruled out.
Lines tell_losses(std::span<const RowId> rows, const Candidates& candidates, const Query& query,
                  const ModelNames& names) {
  const std::set<RowId> removed(query.removed.begin(), query.removed.end());
  const std::size_t unwanted =
      std::ranges::count_if(rows, [&](RowId row) { return removed.contains(row); });
  std::vector<RowId> crowded_out = sifted(
      rows, [&](RowId row) { return candidates.is_ruled_out(row) && candidates.cause_of(row); });

  Lines lines;
  if (unwanted > 0) {
    lines.push_back(fmt::format("{} of its rows would break a clue or a `forbid`",
                                unwanted == rows.size() ? "each" : std::to_string(unwanted)));
  }
  if (crowded_out.size() <= most_losses_told) {
    for (const RowId row : crowded_out)
      lines.push_back(tell_clash(row, *candidates.cause_of(row), candidates, names));
    return lines;
  }
  std::set<ItemId> full;
  for (const RowId row : crowded_out) full.insert(*candidates.cause_of(row));
  lines.push_back(
      fmt::format("{} of its rows find no room on one of {}", crowded_out.size(),
                  names.items(std::vector(full.begin(), full.end()), most_items_named)));
  return lines;
}

Lines tell_too_few_rows(ItemId item, const Matrix& matrix, const ModelNames& names) {
  if (const Clue* clue = names.demanding_clue(item)) return {"no row paints " + names.clue(*clue)};
  if (!matrix.rows_of(item).empty()) {
    return {fmt::format("{} needs {} rows, and has only {}", names.item(item),
                        matrix.item(item).least, matrix.rows_of(item).size())};
  }
  std::vector<ItemId> bare;
  for (ItemId other = item; index(other) < matrix.item_count(); other = item_id(index(other) + 1)) {
    if (matrix.item(other).least > 0 && matrix.rows_of(other).empty()) bare.push_back(other);
  }
  if (bare.size() == 2)
    return {fmt::format("no row can fill {} or {}", names.item(bare[0]), names.item(bare[1]))};
  return {fmt::format("no row can fill {}{}", bare.size() > 1 ? "any of " : "",
                      names.items(bare, most_items_named))};
}

std::string product(const WeightedGroup& group) {
  if (group.weight == 1) return std::to_string(group.uses);
  return fmt::format("{} x {}", group.uses, group.weight);
}

// "7 x 5 + 6 = 41".
std::string sum_of_products(const std::vector<WeightedGroup>& groups) {
  std::string text;
  for (const WeightedGroup& group : groups) text += (text.empty() ? "" : " + ") + product(group);
  const std::string total = std::to_string(total_weight(groups));
  return text == total ? text : text + " = " + total;
}

std::string members(const WeightedGroup& group, const Candidates& candidates,
                    const ModelNames& names) {
  std::string items = names.group(group.items, candidates);
  if (group.uses == std::ssize(group.items)) return items;
  return fmt::format("{} ({} in all)", items, number_of(group.uses, "use"));
}

Lines tell_remainder(const CountingArgument& argument, const Candidates& candidates,
                     const ModelNames& names) {
  const WeightedGroup& group = argument.needs.front();
  const bool parity = argument.modulus == 2;
  const std::string amount =
      parity ? "an even number" : fmt::format("a multiple of {}", argument.modulus);
  return {"  A: " + members(group, candidates, names),
          fmt::format("Every row uses {} from A.", amount),
          fmt::format("But A needs {} in all, which is {}.", group.uses,
                      parity ? "odd" : "not " + amount)};
}

// What follows a number: "cell items", or "uses of A" where an item counts more than once.
std::string units(const WeightedGroup& group, const std::string& name, std::int64_t number) {
  const std::string plural = number == 1 ? "" : "s";
  return group.uses == std::ssize(group.items) ? name + " item" + plural
                                               : "use" + plural + " of " + name;
}

// One of the two weights is 1. Groups that are whole families go by their own names.
Lines tell_two_groups(const CountingArgument& argument, const Candidates& candidates,
                      const ModelNames& names) {
  const WeightedGroup& need = argument.needs.front();
  const WeightedGroup& room = argument.rooms.front();
  std::string a = names.whole_family(need.items, candidates);
  std::string b = names.whole_family(room.items, candidates);
  Lines lines;
  if (a.empty() || b.empty()) {
    lines = {"  A: " + members(need, candidates, names),
             "  B: " + members(room, candidates, names)};
    a = "A";
    b = "B";
  }

  const bool exact = argument.balanced;
  if (need.weight > 1) {
    lines.push_back(fmt::format("Every row uses {}{} {} items for each {} item.",
                                exact ? "" : "at least ", need.weight, b, a));
    lines.push_back(fmt::format("So {} {} would take {} {}, but there {} only {}.", need.uses,
                                units(need, a, need.uses), sum_of_products(argument.needs),
                                units(room, b, 2), room.uses == 1 ? "is" : "are", room.uses));
    return lines;
  }
  if (room.weight > 1) {
    lines.push_back(fmt::format("Every row uses {}{} {} items for each {} item.",
                                exact ? "" : "at most ", room.weight, a, b));
  } else {
    lines.push_back(fmt::format("{} {} items {} {} items.",
                                exact ? "Every row uses as many" : "No row uses more", a,
                                exact ? "as" : "than", b));
  }
  lines.push_back(fmt::format("So {} {} can fill only {} {}, but there are {} to fill.", room.uses,
                              units(room, b, room.uses), sum_of_products(argument.rooms),
                              units(need, a, total_weight(argument.rooms)), need.uses));
  return lines;
}

Lines tell_points(const CountingArgument& argument, const Candidates& candidates,
                  const ModelNames& names) {
  Lines lines;
  const auto add_side = [&](char side, const std::vector<WeightedGroup>& groups) {
    for (const WeightedGroup& group : groups) {
      lines.push_back(fmt::format("  {}, {} each: {}", side, number_of(group.weight, "point"),
                                  members(group, candidates, names)));
    }
  };
  add_side('A', argument.needs);
  add_side('B', argument.rooms);
  lines.emplace_back(argument.balanced ? "Every row uses as many points from A as from B."
                                       : "No row uses more points from A than from B.");
  lines.push_back(fmt::format("B has room for only {} points. But A needs {}.",
                              sum_of_products(argument.rooms), sum_of_products(argument.needs)));
  return lines;
}

}  // namespace

void add_step(Lines& lines, std::size_t number, const Lines& step) {
  std::string margin = fmt::format("{}. ", number);
  for (const std::string& line : step) {
    lines.push_back(margin + line);
    margin.assign(margin.size(), ' ');
  }
}

Lines tell_deduction(const Deduction& deduction, const Matrix& matrix, const ModelNames& names) {
  if (deduction.by_trial) return tell_trial(deduction, matrix, names);
  const Blame& blame = deduction.blame;
  const std::string conclusion = conclusion_of(deduction, matrix, names);
  const std::string reason = reason_for(blame, matrix, names);
  if (blame.kind != Blame::Kind::item || !names.statement(deduction.rows, true, 1).empty()) {
    return {fmt::format("{}, {}.", conclusion, reason)};
  }
  const std::uint32_t least = matrix.item(blame.item).least;
  if (least == 1) return {fmt::format("{} is {}.", names.row(deduction.rows.front()), reason)};
  return {fmt::format("{}: {} takes {} rows, and has none to spare.", conclusion,
                      names.item(blame.item), least)};
}

std::string tell_breach(const Blame& blame, const ModelNames& names) {
  if (blame.kind == Blame::Kind::early_loop) return "the loop has closed early";
  if (blame.kind == Blame::Kind::cut_off) return "one part is cut off from the rest";
  return "there is no way to keep " + names.rule(blame.requirement);
}

Lines tell_failure(const Candidates& candidates, const Query& query, const ModelNames& names) {
  if (const std::optional<RowId> row = candidates.refused_row()) {
    const std::optional<ItemId> item = candidates.cause_of(*row);
    return {item ? tell_clash(*row, *item, candidates, names)
                 : names.row(*row) + " is both needed and ruled out"};
  }
  const Matrix& matrix = candidates.matrix();
  const ItemId item = *candidates.short_item();
  const std::span<const RowId> rows = matrix.rows_of(item);
  const std::uint32_t least = matrix.item(item).least;
  if (rows.size() < least) return tell_too_few_rows(item, matrix, names);

  Lines lines{least == 1
                  ? "no row is left for " + names.item(item)
                  : fmt::format("fewer than {} rows are left for {}", least, names.item(item))};
  if (const std::string words = names.item_words(item); least == 1 && !words.empty()) {
    lines = {"there is no " + words};
  }
  for (const std::string& loss : tell_losses(rows, candidates, query, names))
    lines.push_back("  " + loss);
  return lines;
}

Lines tell_counting(const CountingArgument& argument, const Candidates& candidates,
                    const ModelNames& names) {
  if (argument.modulus != 0) return tell_remainder(argument, candidates, names);
  const bool two_groups = argument.needs.size() == 1 && argument.rooms.size() == 1;
  if (two_groups && std::min(argument.needs.front().weight, argument.rooms.front().weight) == 1) {
    return tell_two_groups(argument, candidates, names);
  }
  return tell_points(argument, candidates, names);
}

}  // namespace cover
