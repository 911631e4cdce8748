#include "runtime/puzzle/deduce/names.hpp"

#include <algorithm>
#include <charconv>
#include <map>
#include <numeric>
#include <optional>

#include <fmt/format.h>

#include "runtime/base/vectors.hpp"
#include "runtime/base/wording.hpp"
#include "runtime/picture/lattice.hpp"

namespace cover {
namespace {

// A group is listed in full up to this size, since a reader who would check it needs them all.
constexpr std::size_t most_items_of_a_group = 200;
constexpr std::size_t least_items_to_describe = 4;

using Indices = std::vector<std::int64_t>;

std::string family_name(const std::string& item) { return item.substr(0, item.find('[')); }

// Of a name such as `cell[2, 3]`. Empty unless they are all small integers.
Indices integer_indices(const std::string& item) {
  Indices indices;
  const char* const end = item.data() + item.size();
  for (const char* at = item.data() + std::min(item.find('['), item.size());
       at != end && *at != ']';) {
    std::int32_t value = 0;
    const auto [next, error] =
        std::from_chars(at + (*at == ',' && at[1] == ' ' ? 2 : 1), end, value);
    if (error != std::errc()) return {};
    indices.push_back(value);
    at = next;
  }
  return indices;
}

// A number that can be read off an item's indices, and the words that lead up to it.
struct IndexMeasure {
  std::string words;
  Indices factors;
};

std::vector<IndexMeasure> index_measures(std::size_t count) {
  if (count == 1) return {{"whose index is", {1}}};
  std::vector<IndexMeasure> measures{{"whose indices add up to", Indices(count, 1)}};
  const std::vector<std::string> ordinals = {"first", "second", "third"};
  for (std::size_t i = 0; i < std::min(count, ordinals.size()); ++i) {
    measures.push_back({fmt::format("whose {} index is", ordinals[i]), Indices(count)});
    measures.back().factors[i] = 1;
  }
  if (count == 2) measures.push_back({"whose first index less their second is", {1, -1}});
  return measures;
}

std::string remainder_in_words(std::int64_t remainder, std::int64_t modulus) {
  if (modulus == 2) return remainder == 0 ? "an even number" : "an odd number";
  if (remainder == 0) return fmt::format("a multiple of {}", modulus);
  return fmt::format("{} more than a multiple of {}", remainder, modulus);
}

// A rule that all of `inside` keep and all of `outside` break, like the colourings of a board.
std::optional<std::string> index_rule(const std::vector<Indices>& inside,
                                      const std::vector<Indices>& outside) {
  constexpr std::int64_t most_modulus = 8;
  const std::size_t count = inside.front().size();
  const auto is_odd_one = [&](const Indices& indices) { return indices.size() != count; };
  if (count == 0 || std::ranges::any_of(inside, is_odd_one) ||
      std::ranges::any_of(outside, is_odd_one)) {
    return std::nullopt;
  }
  // The modulus 0 stands for the number itself.
  for (std::int64_t modulus = 0; modulus <= most_modulus; modulus += modulus == 0 ? 2 : 1) {
    for (const IndexMeasure& measure : index_measures(count)) {
      const auto value_of = [&](const Indices& indices) {
        const std::int64_t value = std::inner_product(indices.begin(), indices.end(),
                                                      measure.factors.begin(), std::int64_t{0});
        return modulus == 0 ? value : (value % modulus + modulus) % modulus;
      };
      const std::int64_t wanted = value_of(inside.front());
      const auto keeps = [&](const Indices& indices) { return value_of(indices) == wanted; };
      if (std::ranges::all_of(inside, keeps) && std::ranges::none_of(outside, keeps)) {
        return fmt::format(
            "{} {}", measure.words,
            modulus == 0 ? std::to_string(wanted) : remainder_in_words(wanted, modulus));
      }
    }
  }
  return std::nullopt;
}

// Only those that will be shown are named.
template <class Id, class Name>
std::string join_first_names(std::span<const Id> ids, std::size_t most, Name name) {
  std::vector<std::string> names(ids.size());
  std::transform(ids.begin(), ids.begin() + std::min(ids.size(), most), names.begin(), name);
  return shortened_list(std::move(names), most);
}

}  // namespace

const Clue* ModelNames::demanding_clue(ItemId id) const {
  const std::size_t own = problem_->matrix.item_count();
  return index(id) < own ? nullptr : &demands_[index(id) - own].clue;
}

std::string ModelNames::item(ItemId id) const {
  const Clue* demand = demanding_clue(id);
  return demand ? "the clue " + clue(*demand) : problem_->item_name(id);
}

std::string ModelNames::row(RowId id) const {
  const std::string words = statement({&id, 1}, true, 1);
  return words.empty() ? problem_->row_label(id) : '"' + words + '"';
}

std::string ModelNames::rule(std::optional<std::uint32_t> requirement) const {
  return requirement && problem_->words.rule ? problem_->words.rule(*requirement) : "a `require`";
}

std::string ModelNames::statement(std::span<const RowId> ids, bool are_chosen,
                                  std::size_t most) const {
  bool has_words = true;
  const std::string text = join_first_names(ids, most, [&](RowId id) {
    std::string words = problem_->words.row ? problem_->words.row(id, are_chosen) : "";
    has_words &= !words.empty();
    return words;
  });
  return has_words ? text : "";
}

std::string ModelNames::item_words(ItemId id) const {
  return problem_->words.item && demanding_clue(id) == nullptr ? problem_->words.item(id) : "";
}

std::string ModelNames::clue(Clue clue) const {
  const Artwork& artwork = problem_->artwork;
  return artwork.text(clue.symbol) + " at " + cell_name(artwork.lattice(), artwork.cell(clue.cell));
}

std::string ModelNames::items(std::span<const ItemId> ids, std::size_t most) const {
  return join_first_names(ids, most, [this](ItemId id) { return item(id); });
}

std::string ModelNames::rows(std::span<const RowId> ids, std::size_t most) const {
  return join_first_names(ids, most, [this](RowId id) { return row(id); });
}

std::vector<std::uint32_t> ModelNames::families() const {
  std::map<std::string, std::uint32_t> numbers;
  return mapped(numbers_below<ItemId>(item_count()), [&](ItemId id) {
    return numbers.emplace(family_name(item(id)), numbers.size()).first->second;
  });
}

std::string ModelNames::group(std::span<const ItemId> ids, const Candidates& candidates) const {
  const std::vector<std::uint32_t> family_of = families();
  std::map<std::uint32_t, std::vector<ItemId>> parts;
  for (const ItemId id : ids) parts[family_of[index(id)]].push_back(id);
  std::map<std::uint32_t, std::vector<ItemId>> members;
  for (std::size_t number = 0; number < family_of.size(); ++number) {
    if (parts.contains(family_of[number])) members[family_of[number]].push_back(item_id(number));
  }

  std::vector<std::string> phrases;
  for (const auto& [family, part] : parts) {
    if (std::string phrase = part_of_family(part, members[family], candidates); !phrase.empty()) {
      phrases.push_back(std::move(phrase));
    } else {
      for (const ItemId id : part) phrases.push_back(item(id));
    }
  }
  return shortened_list(std::move(phrases), most_items_of_a_group);
}

std::string ModelNames::whole_family(std::span<const ItemId> ids,
                                     const Candidates& candidates) const {
  const std::string family = family_name(item(ids.front()));
  for (std::size_t number = 0; number < item_count(); ++number) {
    const ItemId id = item_id(number);
    const bool member = family_name(item(id)) == family;
    if (member != std::ranges::binary_search(ids, id) ||
        (member && candidates.matrix().item(id).most != 1))
      return "";
  }
  return ids.size() > 1 ? family : "";
}

// Empty if they are best listed.
std::string ModelNames::part_of_family(std::span<const ItemId> part, std::span<const ItemId> family,
                                       const Candidates& candidates) const {
  if (part.size() < std::min(least_items_to_describe, std::max<std::size_t>(family.size(), 2))) {
    return "";
  }
  const auto is_open = [&](ItemId id) { return candidates.open_count(id) > 0; };
  const std::vector<ItemId> others = sifted(without(family, part), is_open);
  const bool some_are_settled = part.size() + others.size() < family.size();
  std::string subject =
      fmt::format("the {} {}{} items", part.size(), some_are_settled ? "open " : "",
                  family_name(item(part.front())));
  if (others.empty()) return subject;

  const auto indices_of = [this](std::span<const ItemId> ids) {
    return mapped(ids, [this](ItemId id) { return integer_indices(item(id)); });
  };
  if (const auto rule = index_rule(indices_of(part), indices_of(others)))
    return subject + " " + *rule;
  if (2 * others.size() > part.size()) return "";
  return subject + " other than " + items(others, most_items_of_a_group);
}

}  // namespace cover
