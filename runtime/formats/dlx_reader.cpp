// Reads the DLX format in one pass. Names, colours and labels are views into the text, which the
// Problem keeps alive, so reading allocates little besides the matrix itself.
#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <utility>

#include <fmt/format.h>

#include "runtime/base/decoder.hpp"
#include "runtime/base/key_numbers.hpp"
#include "runtime/base/printable.hpp"
#include "runtime/base/wording.hpp"
#include "runtime/formats/dlx.hpp"
#include "runtime/formats/other_matrices.hpp"

namespace cover {
namespace {

using DlxNames = KeyNumbers<std::string_view, text_hash>;

struct DlxFile {
  std::string text;
  DlxNames items;
  DlxNames colours;  // colour c is name c - 1
  std::vector<std::string_view> labels;
};

constexpr bool is_dlx_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
constexpr bool is_dlx_control(char c) { return static_cast<unsigned char>(c) < ' ' || c == 0x7F; }

std::string quote_dlx(std::string_view word) { return quoted_input(word, 40); }

class DlxReader {
 public:
  DlxReader(DlxFile& file, std::vector<FileRemark>* warnings, const Stop& stop)
      : file_(file), warnings_(warnings), stop_(stop), unread_(file.text) {}

  Matrix read() && {
    if (!next_line()) {
      throw InputError({.message = "the file has no line of items",
                        .hint = "the first line that does not start with `|` names the items"});
    }
    read_items();
    while (next_line()) read_row();
    if (warnings_ != nullptr && dropped_rows_ > most_warnings) {
      warnings_->push_back(
          {.message = fmt::format("{} more rows with only optional items are dropped",
                                  dropped_rows_ - most_warnings)});
    }
    return std::move(builder_).build();
  }

 private:
  static constexpr std::size_t most_warnings = 5;

  // Moves to the next line that is neither blank nor a comment.
  bool next_line() {
    while (!unread_.empty()) {
      stop_.throw_if_requested();
      line_ = unread_.substr(0, unread_.find('\n'));
      unread_.remove_prefix(std::min(line_.size() + 1, unread_.size()));
      ++line_number_;
      words_ = line_;
      while (!words_.empty() && is_dlx_space(words_.front())) words_.remove_prefix(1);
      while (!words_.empty() && is_dlx_space(words_.back())) words_.remove_suffix(1);
      if (!words_.empty() && words_.front() != '|') return true;
    }
    return false;
  }

  // Empty at the line's end.
  std::string_view next_word() {
    std::size_t end = 0;
    while (end < words_.size() && words_[end] != ' ' && !is_dlx_control(words_[end])) ++end;
    if (end < words_.size() && !is_dlx_space(words_[end])) {
      fail(words_.substr(end, 1), "this is a control character, not text",
           words_[end] == '\0' ? "save the file as UTF-8" : "");
    }
    const std::string_view word = words_.substr(0, end);
    while (end < words_.size() && is_dlx_space(words_[end])) ++end;
    words_.remove_prefix(end);
    return word;
  }

  void read_items() {
    bool optional = false;
    while (!words_.empty()) {
      stop_.throw_if_requested();
      std::string_view word = next_word();
      if (word.front() == '|') {
        if (std::exchange(optional, true)) fail(word.substr(0, 1), "the items have a second `|`");
        word.remove_prefix(1);
      }
      if (!word.empty()) declare_item(word, optional);
    }
    last_use_.resize(optional_.size());
  }

  void declare_item(std::string_view name, bool optional) {
    Item item = optional ? Item{0, 1, true} : Item{};
    if (const std::size_t bar = name.find('|'); bar != std::string_view::npos) {
      if (optional) fail(name, "an optional item cannot have bounds");
      item = read_bounds(name.substr(0, bar));
      if (bar + 1 == name.size()) fail(name, "an item's name must follow its bounds");
      name.remove_prefix(bar + 1);
    }
    if (const std::size_t at = name.find_first_of(":|"); at != std::string_view::npos) {
      fail(name.substr(at, 1), fmt::format("an item's name cannot hold `{}`", name[at]));
    }
    if (file_.items.add(name) < optional_.size())
      fail(name, fmt::format("item {} is declared twice", quote_dlx(name)));
    optional_.push_back(optional);
    builder_.add_item(item);
  }

  Item read_bounds(std::string_view bounds) const {
    const auto bound = [&](std::string_view digits) {
      return static_cast<std::uint32_t>(read_number(
          digits, Item::unbounded, "bound",
          "write `2|item` or `1:3|item`; a `|` before the optional items needs a space before it"));
    };
    const std::size_t colon = bounds.find(':');
    Item item;
    if (colon == std::string_view::npos) {
      item.least = item.most = bound(bounds);
    } else {
      item.least = colon == 0 ? 0 : bound(bounds.substr(0, colon));
      item.most = bound(bounds.substr(colon + 1));
    }
    if (item.most == 0) fail(bounds, "an item's upper bound cannot be 0");
    if (item.least > item.most) fail(bounds, "the lower bound is above the upper bound");
    return item;
  }

  std::uint64_t read_number(std::string_view digits, std::uint64_t most, std::string_view what,
                            std::string_view hint) const {
    if (!are_digits(digits))
      fail(digits, fmt::format("a {} is a whole number, 0 or more", what), hint);
    if (const auto value = whole_number(digits); value && *value <= most) return *value;
    fail(digits, fmt::format("this {} is too large; the most is {}", what, most));
  }

  void read_row() {
    const std::string_view label = words_;
    entries_.clear();
    Cost cost = 0;
    while (!words_.empty()) {
      const std::string_view word = next_word();
      if (word.front() == '|') {
        cost += static_cast<Cost>(read_number(word.substr(1), (Cost{1} << 62) - cost, "cost",
                                              "write `|3`; a comment needs a line of its own"));
      } else {
        entries_.push_back(read_entry(word));
      }
    }
    if (std::ranges::all_of(entries_, [&](Entry entry) { return optional_[index(entry.item)]; })) {
      drop_row(label);
      return;
    }
    try {
      builder_.add_row(entries_, cost);
    } catch (const std::overflow_error& error) {
      fail(label, error.what());
    }
    file_.labels.push_back(label);
  }

  Entry read_entry(std::string_view word) {
    const std::string_view name(word.begin(), std::ranges::find(word, ':'));
    const std::optional<std::uint32_t> item = file_.items.find(name);
    if (!item) {
      fail(word, fmt::format("unknown item {}", quote_dlx(name)),
           name.find('|') == std::string_view::npos ? "" : "a cost is a word of its own: `a |3`");
    }
    if (std::exchange(last_use_[*item], line_number_) == line_number_) {
      fail(name, fmt::format("item {} stands twice in this row", quote_dlx(name)));
    }
    if (name.size() == word.size()) return {item_id(*item)};
    if (!optional_[*item]) {
      fail(word, fmt::format("item {} has a colour but is not optional", quote_dlx(name)),
           "the optional items follow a `|` on the line of items");
    }
    return {item_id(*item), read_colour(word.substr(name.size() + 1))};
  }

  Colour read_colour(std::string_view name) {
    if (name.empty()) fail(name, "a colour must follow `:`");
    if (const auto known = file_.colours.find(name)) return static_cast<Colour>(*known + 1);
    if (name.size() > 1 && name.find_first_of(":|") != std::string_view::npos) {
      fail(name, "a colour of several characters cannot hold `:` or `|`");
    }
    return static_cast<Colour>(file_.colours.add(name) + 1);
  }

  void drop_row(std::string_view label) {
    if (++dropped_rows_ > most_warnings || warnings_ == nullptr) return;
    warnings_->push_back(remark(label, "this row has only optional items, and is dropped",
                                "to keep it, declare one of them before the `|`, as `0:1|item`"));
  }

  // `place` is a part of the current line.
  FileRemark remark(std::string_view place, std::string message, std::string_view hint) const {
    return {.message = std::move(message),
            .hint = std::string(hint),
            .line = line_number_,
            .line_text = std::string(line_),
            .offset = static_cast<std::size_t>(place.data() - line_.data()),
            .length = place.size()};
  }

  [[noreturn]] void fail(std::string_view place, std::string message,
                         std::string_view hint = {}) const {
    throw InputError(remark(place, std::move(message), hint));
  }

  DlxFile& file_;
  std::vector<FileRemark>* warnings_;
  const Stop& stop_;

  std::string_view unread_;  // the lines after this one
  std::string_view line_;
  std::string_view words_;  // what is left of the line, trimmed
  std::size_t line_number_ = 0;

  MatrixBuilder builder_;
  std::vector<bool> optional_;         // by item
  std::vector<std::size_t> last_use_;  // by item: the last line that named it
  std::vector<Entry> entries_;
  std::size_t dropped_rows_ = 0;
};

}  // namespace

Problem read_dlx(std::string bytes, std::vector<FileRemark>* warnings, const Stop& stop) {
  const auto file = std::make_shared<DlxFile>();
  file->text = decode_text(std::move(bytes));
  Problem problem;
  try {
    problem.matrix = DlxReader(*file, warnings, stop).read();
  } catch (const InputError& error) {
    const std::optional<FileRemark> form = other_matrix_form(file->text);
    throw form && form->line <= error.remark.line ? InputError(*form) : error;
  }
  problem.item_name = [file](ItemId item) { return std::string(file->items[index(item)]); };
  problem.row_label = [file](RowId row) { return std::string(file->labels[index(row)]); };
  problem.colour_name = [file](Colour colour) {
    return std::string(file->colours[static_cast<std::uint32_t>(colour) - 1]);
  };
  return problem;
}

}  // namespace cover
