#include "compiler/lowering/rows.hpp"

#include <algorithm>
#include <stdexcept>

#include "compiler/messages.hpp"
#include "runtime/base/wording.hpp"

namespace cover {
namespace {

// Only a model larger than this pays for a rehearsal of its loops.
constexpr std::size_t rehearsal_interval = 1 << 20;

// A reference to so many items that are the same on every turn shows at once how many rows there is
// room for.
void forecast_entries(const Evaluator& evaluator, const syntax::ItemRef& reference,
                      std::size_t entries) {
  constexpr std::size_t least_entries = 1'000;
  if (entries < least_entries || std::ranges::any_of(reference.indices, mentions_locals)) return;
  located(reference.span, [&] {
    evaluator.check_growth(0, limits::entries / entries,
                           "rows with " + with_commas(entries) + " entries");
  });
}

}  // namespace

void RowLowering::evaluate_arguments(const syntax::Label& label) {
  arguments_.clear();
  for (const syntax::Expr& argument : label.arguments) {
    arguments_.push_back(evaluator_.evaluate(argument));
  }
}

void RowLowering::check_room() {
  std::uint64_t count = labels.size() + 1;
  if (count % rehearsal_interval == 0)
    count = std::max(count, evaluator_.rehearse_rows(limits::rows));
  evaluator_.check_growth(count, limits::rows, "rows");
}

void RowLowering::declare(const syntax::Row& row) {
  located(row.label.span, [&] { check_room(); });
  evaluate_arguments(row.label);
  const auto [number, is_new] = labels.add({row.label.name.binding.slot, arguments_});
  row_ = number;
  if (!is_new) {
    const std::string message = "two rows have the label " + row_name();
    const Span& first = statement_of(number).label.span;
    if (&first != &row.label.span)
      fail_at(row.label.span, message, first, "the first is made here");
    fail_at(row.label.span, message,
            "put the loop variables that tell the rows apart into the label's arguments");
  }
  if (runs_.empty() || runs_.back().statement != &row) runs_.push_back({number, &row});

  const Cost cost = row.cost ? evaluator_.integer(*row.cost, "a cost") : 0;
  entries_.clear();
  run_entries(row.entries);
  if (!program_.has_extends) {
    if (has_only_optional_items()) refuse_only_optional();
    return complete(cost);
  }
  if (has_only_optional_items())
    in_doubt_.emplace_hint(in_doubt_.end(), row_, evaluator_.capture());
  waiting_.add(entries_);
  waiting_costs_.push_back(cost);
}

void RowLowering::run_entries(const syntax::Block& entries) {
  entry_places_.resize(items_.count());
  evaluator_.run(entries,
                 [&](const syntax::Statement& entry) { use(std::get<syntax::Use>(entry.node)); });
}

void RowLowering::use(const syntax::Use& use) {
  Colour colour = Colour::none;
  if (use.colour) {
    const Value value = evaluator_.evaluate(*use.colour);
    colour = static_cast<Colour>(colours.add({0, {&value, 1}}).number + 1);
  }
  const syntax::ItemRef& reference = use.item;
  const std::size_t earlier = entries_.size();
  items_.spread(reference, [&](std::span<const Value> indices) {
    const auto item = items_.names.find({reference.family.binding.slot, indices});
    if (!item) {
      fail_at(reference.span,
              "row " + row_name() + " uses the item " +
                  backticked(item_text(reference.family.text, indices)) + ", which is not declared",
              items_.undeclared_hint(reference, indices));
    }
    add_entry({item_id(*item), colour}, reference.span);
  });
  if (!use.colour) forecast_entries(evaluator_, reference, entries_.size() - earlier);
}

void RowLowering::add_entry(const Entry& entry, const Span& span) {
  if (entry.colour != Colour::none && !items_.is_optional(entry.item)) refuse_colour(entry, span);
  std::uint32_t& place = entry_places_[index(entry.item)];
  if (place < entries_.size() && entries_[place].item == entry.item) {
    return check_repeat(entries_[place].colour, entry, span);
  }
  if (++entry_count_ > limits::entries) {
    fail_at(span, "the rows have too many entries: the limit is " + with_commas(limits::entries));
  }
  place = static_cast<std::uint32_t>(entries_.size());
  entries_.push_back(entry);
}

void RowLowering::refuse_colour(const Entry& entry, const Span& span) const {
  fail_at(span,
          "row " + row_name() + " gives a colour to " + backticked(items_.text(entry.item)) +
              ", which is not optional",
          items_.declaration(entry.item), "it is declared here",
          "only an item declared with `optional` can have a colour");
}

void RowLowering::check_repeat(Colour earlier, const Entry& entry, const Span& span) const {
  if (earlier == entry.colour && earlier != Colour::none) return;
  const auto colour_text = [&](Colour colour) {
    if (colour == Colour::none) return std::string("no colour");
    return "the colour " + brief(colours.values(static_cast<std::size_t>(colour) - 1).front());
  };
  const std::string message =
      "row " + row_name() + " uses the item " + backticked(items_.text(entry.item)) + " twice";
  if (earlier == entry.colour) {
    fail_at(span, message,
            "a row uses an item once at most; `set(...)` drops repeats from an index");
  }
  fail_at(span,
          message + ", with " + colour_text(earlier) + " and with " + colour_text(entry.colour),
          "such a row can be in no cover; leave it out with `where`");
}

bool RowLowering::has_only_optional_items() const {
  return std::all_of(entries_.begin(), entries_.end(),
                     [&](const Entry& entry) { return items_.is_optional(entry.item); });
}

void RowLowering::refuse_only_optional() const {
  const Span& label = statement_of(row_).label.span;
  if (entries_.empty()) {
    fail_at(label, "row " + row_name() + " has no items",
            "leave it out with `where`, or give it an item of its own, declared `times 0..1`");
  }
  const std::string item = backticked(items_.text(entries_.front().item));
  fail_at(
      label,
      "row " + row_name() + " has only optional items" +
          (entries_.size() == 1 ? ": " : ", such as ") + item +
          "; declare one of its items with `items ... times 0..1`",
      "the search picks rows by the items that are not optional, so it would never try this one");
}

void RowLowering::complete(Cost cost) {
  try {
    builder_.add_row(entries_, cost);
  } catch (const std::overflow_error&) {
    fail_at(statement_of(row_).cost->span, "the costs are too large: with that of row " +
                                               row_name() +
                                               ", their sizes add up to more than 2 ** 62");
  }
}

std::string RowLowering::row_name() const {
  const std::string name(program_.labels[labels.group(row_)].name);
  const std::span<const Value> arguments = labels.values(row_);
  return backticked(arguments.empty() ? name : name + brief_arguments(arguments));
}

const syntax::Row& RowLowering::statement_of(std::uint32_t row) const {
  const auto after = std::partition_point(runs_.begin(), runs_.end(),
                                          [&](const Run& run) { return run.first_row <= row; });
  return *std::prev(after)->statement;
}

void RowLowering::add(const syntax::Extend& extend) {
  extensions_[extend.label.name.binding.slot].push_back({&extend, evaluator_.capture()});
}

void RowLowering::extend() {
  entry_places_.resize(items_.count());
  for (row_ = 0; row_ < waiting_.size(); ++row_) {
    poll_stop();
    entries_.clear();
    for (const Entry& entry : waiting_[row_]) {
      entry_places_[index(entry.item)] = static_cast<std::uint32_t>(entries_.size());
      entries_.push_back(entry);
    }
    for (const auto& [statement, closure] : extensions_[labels.group(row_)]) {
      evaluator_.resume(closure, statement->label, labels.values(row_));
      run_entries(statement->entries);
    }
    if (has_only_optional_items()) {
      evaluator_.resume(in_doubt_.at(row_), statement_of(row_).label.span);
      refuse_only_optional();
    }
    complete(waiting_costs_[row_]);
  }
  waiting_ = {};
  waiting_costs_ = std::vector<Cost>();
  in_doubt_.clear();
}

void RowLowering::name_row(const syntax::Label& label, bool is_given) {
  evaluate_arguments(label);
  named_.push_back({&label, arguments_, is_given, evaluator_.capture()});
}

std::string RowLowering::missing_row_hint(std::uint32_t form, std::span<const Value> arguments) {
  const auto run = std::find_if(runs_.begin(), runs_.end(), [&](const Run& one) {
    return labels.group(one.first_row) == form;
  });
  if (run == runs_.end()) return "no row of that name has been made";
  row_ = run->first_row;
  for (std::size_t place = 0; place < arguments.size(); ++place) {
    if (arguments[place].kind() >= Kind::list && labels.values(row_)[place].kind() < Kind::list) {
      return "a collection in a label does not stand for its members; use a `for` loop";
    }
  }
  return "the first row of that name is " + row_name();
}

Query RowLowering::givens() {
  Query query;
  for (const auto& [label, arguments, is_given, closure] : named_) {
    poll_stop();
    const std::uint32_t form = label->name.binding.slot;
    if (const auto row = labels.find({form, arguments})) {
      (is_given ? query.forced : query.removed).push_back(row_id(*row));
      continue;
    }
    if (!is_given && !evaluator_.may_warn(label->span)) continue;
    evaluator_.resume(closure, label->span);
    const std::string missing =
        "there is no row " + backticked(label_text(label->name.text, arguments));
    if (is_given) fail_at(label->span, missing + " to give", missing_row_hint(form, arguments));
    evaluator_.warn(label->span, missing + " to forbid", missing_row_hint(form, arguments));
  }
  return query;
}

}  // namespace cover
