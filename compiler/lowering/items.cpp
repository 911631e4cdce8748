#include "compiler/lowering/items.hpp"

#include <algorithm>
#include <map>

#include "compiler/messages.hpp"
#include "runtime/base/wording.hpp"

namespace cover {
namespace {

// No cover has this many rows, so a larger bound is as good as none.
constexpr std::int64_t largest_bound = INT32_MAX;

constexpr const char* flattened_tuple_hint =
    "; a tuple is flattened into indices, so for one item for each member write `list(...)`";

// For when one side has a word as an index, and the other has one of its characters.
std::string string_index_hint(const std::string& family, std::span<const Value> declared,
                              std::span<const Value> used) {
  const auto spells = [](const Value& word, const Value& character) {
    return word.is(Kind::string) && word.size() > 1 && word.contains(character);
  };
  const auto cure = [](const Value& word) {
    return "a string is one index; for one item for each character, write " +
           backticked("list(" + brief(word) + ")");
  };
  for (std::size_t place = 0; place < used.size(); ++place) {
    if (spells(used[place], declared[place])) return cure(used[place]);
    if (spells(declared[place], used[place])) {
      return cure(declared[place]) + " where " + family + " is declared";
    }
  }
  return {};
}

}  // namespace

void ItemLowering::load(const syntax::ItemRef& reference) {
  spreader_.clear();
  for (const syntax::Expr& index : reference.indices) spreader_.add(evaluator_.evaluate(index));
}

Item ItemLowering::bounds(const syntax::Expr& times) {
  std::int64_t least = 0;
  std::int64_t most = INT64_MAX;
  if (const auto* range = std::get_if<syntax::Range>(&times.node); range && !range->to) {
    least = evaluator_.integer(*range->from, "the start of a range");
  } else if (const Value value = evaluator_.evaluate(times); value.is(Kind::integer)) {
    least = most = value.as_integer();
  } else if (value.counts_up()) {
    least = value[0].as_integer();
    most = value[value.size() - 1].as_integer();
  } else if (value.is(Kind::list) && value.empty()) {
    fail_at(times.span, "the range after `times` is empty",
            "a range that runs backwards has no members; `times 0` rules out an item's rows");
  } else {
    fail_at(times.span, "`times` needs an integer or a range, not " + describe(value));
  }
  if (least < 0) fail_at(times.span, "`times` cannot be negative, and is " + std::to_string(least));
  if (least > largest_bound) {
    fail_at(times.span, "`times` is too large: the limit is " + with_commas(largest_bound));
  }
  return {static_cast<std::uint32_t>(least),
          most > largest_bound ? Item::unbounded : static_cast<std::uint32_t>(most)};
}

void ItemLowering::declare(const syntax::Items& statement) {
  for (const syntax::ItemDeclaration& declared : statement.declarations) {
    located(declared.item.span, [&] { declare(declared, statement.optional); });
  }
}

void ItemLowering::declare(const syntax::ItemDeclaration& declared, bool optional) {
  const syntax::ItemRef& reference = declared.item;
  load(reference);
  const Item item = optional ? Item{0, 1, true} : declared.times ? bounds(*declared.times) : Item{};
  const std::uint64_t more = spreader_.count();
  if (more == 0) return;
  // A loop's later turns are sure to add an item only if no index can be an empty collection.
  if (more > limits::items - count() || spreader_.is_plain()) {
    evaluator_.check_growth(saturating_sum(count(), more), limits::items, "items");
  }
  if (runs_.empty() || runs_.back().declaration != &reference.span) {
    runs_.push_back({static_cast<std::uint32_t>(count()), &reference.span});
  }
  spreader_.for_each([&](std::span<const Value> indices) {
    const auto [number, is_new] = names.add({reference.family.binding.slot, indices});
    if (!is_new) refuse_repeat(item_id(number), reference.span);
    builder_.add_item(item);
    is_optional_.push_back(optional ? 1 : 0);
  });
}

void ItemLowering::refuse_repeat(ItemId item, const Span& span) const {
  const std::string message = "the item " + backticked(text(item)) + " is declared twice";
  const Span& first = declaration(item);
  if (&first != &span) fail_at(span, message, first, "first declared here");
  fail_at(span, message,
          spreader_.is_plain() ? "declare it once, outside the loop, or give it an index"
                               : "a member comes twice, in one index or in two turns of a loop");
}

std::string ItemLowering::text(ItemId item) const {
  return item_text(program_.families[names.group(index(item))].name, names.values(index(item)));
}

const Span& ItemLowering::declaration(ItemId item) const {
  const auto after = std::partition_point(
      runs_.begin(), runs_.end(), [&](const Run& run) { return run.first_item <= index(item); });
  return *std::prev(after)->declaration;
}

std::string ItemLowering::undeclared_hint(const syntax::ItemRef& reference,
                                          std::span<const Value> indices) {
  std::vector<ItemId> family;
  std::vector<ItemId> alike;  // with as many indices
  for (std::uint32_t number = 0; number < count(); ++number) {
    if (names.group(number) != reference.family.binding.slot) continue;
    family.push_back(item_id(number));
    if (names.values(number).size() == indices.size()) alike.push_back(item_id(number));
  }
  if (family.empty()) return program_.family_hint(reference.family.binding.slot, reference.span);
  const std::string name = backticked(reference.family.text);
  const std::string example = backticked(text(alike.empty() ? family.front() : alike.front()));

  if (alike.empty()) {
    const std::size_t wanted = names.values(index(family.front())).size();
    const auto is_tuple = [&](const syntax::Expr& index) {
      return evaluator_.evaluate(index).is(Kind::tuple);
    };
    // A declaration that was given a tuple makes just the one item.
    const bool was_flattened = wanted > indices.size()
                                   ? family.size() == 1 && !indices.empty()
                                   : std::ranges::any_of(reference.indices, is_tuple);
    return name + " has " + (wanted == 0 ? "no index" : counted(wanted, "index", "indices")) +
           ", as in " + example + (was_flattened ? flattened_tuple_hint : "");
  }
  for (const ItemId item : alike) {
    std::string hint = string_index_hint(name, names.values(index(item)), indices);
    if (!hint.empty()) return hint;
  }
  if (alike.size() > 1)
    return name + " runs from " + example + " to " + backticked(text(alike.back()));
  return name + " has only " + example +
         (indices.front().is(Kind::integer) ? "; several are declared with a range, as in `[1..n]`"
                                            : "");
}

void ItemLowering::warn_of_unmet(const Matrix& matrix) {
  std::vector<std::pair<ItemId, std::size_t>>
      unmet;  // for each declaration: the first, and how many
  std::map<const Span*, std::size_t> places;
  for (std::size_t number = 0; number < count(); ++number) {
    const ItemId item = item_id(number);
    if (matrix.item(item).least == 0 || !matrix.rows_of(item).empty()) continue;
    const auto [place, is_new] = places.try_emplace(&declaration(item), unmet.size());
    if (is_new) unmet.emplace_back(item, 0);
    ++unmet[place->second].second;
  }
  for (const auto& [item, number] : unmet) {
    const std::string others =
        number > 1 ? " or " + counted(number - 1, "other") + " declared here" : "";
    evaluator_.warn(declaration(item), "no row uses the item " + backticked(text(item)) + others +
                                           ", so the model has no cover");
  }
}

}  // namespace cover
