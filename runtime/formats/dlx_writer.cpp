// Writes a problem so that Knuth's programs find the same covers. What their format lacks is said
// in other ways:
//
//   a name of more than 8 bytes    it is shortened, and a comment gives the full one
//   a given row                    it gets an item of its own
//   a forbidden row, `times 0`     the rows are left out
//   no upper bound                 the bound is the number of the item's rows
//   more colours than characters   a colour is written as a numeral, a digit on each of several
//   items
#include <algorithm>
#include <map>
#include <optional>
#include <unordered_set>

#include <fmt/format.h>

#include "cover/options.hpp"
#include "runtime/base/key_numbers.hpp"
#include "runtime/base/printable.hpp"
#include "runtime/formats/export.hpp"
#include "runtime/symmetry/painted_clues.hpp"

namespace cover {
namespace {

constexpr std::size_t longest_dlx_name = 8;
constexpr std::string_view dlx_digits =
    "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

// Hands out names that are all different.
class ShortNames {
 public:
  // `cell[10, 12]` becomes `cel10,12`: the indices stay whole, and the family gives way.
  std::string like(std::string_view full) {
    std::string family = squeezed(full.substr(0, full.find('[')));
    const std::string indices = squeezed(full.substr(std::min(full.find('['), full.size())));
    while (family.size() > 1 && family.size() + indices.size() > longest_dlx_name) {
      while (family.size() > 1 && (family.back() & 0xC0) == 0x80) family.pop_back();
      family.pop_back();
    }
    std::string name = family + indices;
    // At the start of a file, U+FEFF would be taken for a byte-order mark.
    const bool fits =
        !name.empty() && name.size() <= longest_dlx_name && !name.starts_with("\xEF\xBB\xBF");
    return fits && taken_.insert(name).second ? name : fresh();
  }

  std::string fresh() {
    for (;;) {
      std::string name = "#";
      for (std::size_t rest = ++serial_; rest > 0; rest /= dlx_digits.size()) {
        name.insert(1, 1, dlx_digits[rest % dlx_digits.size()]);
      }
      if (taken_.insert(name).second) return name;
    }
  }

 private:
  static std::string squeezed(std::string_view text) {
    std::string name = printable(text);
    std::erase_if(name,
                  [](char c) { return std::string_view(" :|[]\"").find(c) != std::string::npos; });
    return name;
  }

  std::unordered_set<std::string> taken_;
  std::size_t serial_ = 0;
};

class DlxWriter {
 public:
  DlxWriter(const Problem& problem, const TextSink& write, const Stop& stop)
      : problem_(problem), matrix_(problem.matrix), write_(write), stop_(stop) {}

  void write() && {
    refuse_negative_costs();
    number_colours();
    name_items();
    write_items();
    for (const RowId row : rows_) write_row(row);
    if (!filler_.empty()) write_(filler_ + '\n');
  }

 private:
  void refuse_negative_costs() const {
    for (const RowId row : rows_) {
      if (matrix_.cost(row) >= 0) continue;
      throw Unsupported(fmt::format("the DLX format cannot say the negative cost of row `{:.80}`",
                                    problem_.row_label(row)));
    }
  }

  // A colour's own character, if it is a letter or digit, quoted or not.
  std::optional<std::size_t> own_digit(Colour colour) const {
    std::string name = problem_.colour_name(colour);
    std::erase(name, '"');
    const std::size_t digit = name.size() == 1 ? dlx_digits.find(name[0]) : std::string::npos;
    return digit == std::string::npos ? std::nullopt : std::optional(digit);
  }

  // Numbers the colours of each item. They keep their own characters where all of them can.
  void number_colours() {
    colour_counts_.resize(matrix_.item_count());
    for (std::size_t row = 0; matrix_.has_colours() && row < matrix_.row_count(); ++row) {
      stop_.throw_if_requested();
      for (const Entry& entry : matrix_.entries(row_id(row))) {
        if (entry.colour == Colour::none || uses_.add(entry) < numerals_.size()) continue;
        numerals_.push_back(colour_counts_[index(entry.item)]++);
      }
    }
    std::vector<std::size_t> own_digits;
    KeyNumbers<Entry, entry_hash> spelled;
    for (const Entry& use : uses_.keys()) {
      const std::optional<std::size_t> digit = own_digit(use.colour);
      if (!digit || spelled.add(Entry{use.item, static_cast<Colour>(*digit)}) < own_digits.size())
        return;
      own_digits.push_back(*digit);
    }
    numerals_ = std::move(own_digits);
  }

  void name_items() {
    ShortNames short_names;
    const auto explain = [&](const std::string& name, std::string_view meaning) {
      // Knuth's programs refuse a very long line, even a comment.
      write_(fmt::format("| {} is {:.200}\n", name, printable(meaning)));
      return name;
    };
    names_.resize(matrix_.item_count());
    bool has_needed_item = !problem_.givens.forced.empty();
    for (std::size_t number = 0; number < matrix_.item_count(); ++number) {
      const Item& item = matrix_.item(item_id(number));
      if (item.most == 0) continue;
      has_needed_item |= !item.optional;
      const std::string full = problem_.item_name(item_id(number));
      const std::string name = short_names.like(full);
      names_[number].push_back(name == full ? name : explain(name, full));
      for (std::size_t room = dlx_digits.size(); room < colour_counts_[number];
           room *= dlx_digits.size()) {
        names_[number].push_back(explain(short_names.fresh(), "more of the colour of " + full));
      }
    }
    for (const RowId row : problem_.givens.forced) {
      if (given_names_.contains(row)) continue;
      given_names_[row] = explain(short_names.fresh(), "the given row " + problem_.row_label(row));
    }
    // A line of optional items alone would be a comment.
    if (!has_needed_item) filler_ = explain(short_names.fresh(), "there to be covered");
  }

  std::string bounds_of(ItemId id) const {
    const Item& item = matrix_.item(id);
    const std::size_t reachable =
        std::max<std::size_t>({matrix_.rows_of(id).size(), item.least, 1});
    const std::size_t most = std::min<std::size_t>(item.most, reachable);
    if (item.least == most) return most == 1 ? "" : fmt::format("{}|", most);
    return fmt::format("{}:{}|", item.least, most);
  }

  void write_items() {
    std::string needed = filler_.empty() ? "" : ' ' + filler_;
    std::string optional;
    for (std::size_t item = 0; item < matrix_.item_count(); ++item) {
      for (const std::string& name : names_[item]) {
        if (matrix_.item(item_id(item)).optional) {
          optional.append(" ").append(name);
        } else {
          needed.append(" ").append(bounds_of(item_id(item))).append(name);
        }
      }
    }
    for (const auto& [row, name] : given_names_) needed.append(" ").append(name);
    write_(needed.substr(1) + (optional.empty() ? "" : " |") + optional + '\n');
  }

  void write_row(RowId row) {
    line_.clear();
    for (const Entry& entry : matrix_.entries(row)) {
      const std::vector<std::string>& names = names_[index(entry.item)];
      if (entry.colour == Colour::none) {
        line_.append(names.front()).push_back(' ');
        continue;
      }
      std::size_t numeral = numerals_[uses_.find(entry).value()];
      for (const std::string& name : names) {
        line_.append(name).append({':', dlx_digits[numeral % dlx_digits.size()], ' '});
        numeral /= dlx_digits.size();
      }
    }
    if (const auto given = given_names_.find(row); given != given_names_.end()) {
      line_.append(given->second).push_back(' ');
    }
    if (matrix_.cost(row) != 0) line_ += fmt::format("|{} ", matrix_.cost(row));
    line_.back() = '\n';
    write_(line_);
  }

  const Problem& problem_;
  const Matrix& matrix_;
  const TextSink& write_;
  const Stop& stop_;

  std::vector<RowId> rows_ = allowed_rows(problem_);
  // By item: none if it is left out, else one for each digit.
  std::vector<std::vector<std::string>> names_;
  std::vector<std::size_t> colour_counts_;  // by item
  KeyNumbers<Entry, entry_hash> uses_;      // of colours
  std::vector<std::size_t> numerals_;       // by use
  std::map<RowId, std::string> given_names_;
  std::string filler_;
  std::string line_;
};

}  // namespace

void write_dlx(const Problem& problem, const TextSink& write, const Stop& stop) {
  DlxWriter(problem, write, stop).write();
}

}  // namespace cover
