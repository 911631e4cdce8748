#include "runtime/puzzle/files/notation.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "runtime/base/printable.hpp"
#include "runtime/base/sort_unique.hpp"
#include "runtime/base/utf8.hpp"
#include "runtime/base/wording.hpp"
#include "runtime/formats/input_error.hpp"

namespace cover {
namespace {

constexpr std::array<std::string_view, 8> blank_spellings{".", "_", "0", "*", "-", "x", "X", "·"};

}  // namespace

std::string quoted_input(std::string_view text) {
  constexpr std::size_t longest = 24;
  std::size_t end = 0;
  while (end < text.size() && end < longest) end += first_character(text.substr(end)).size();
  return fmt::format("`{}{}`", printable(text.substr(0, end)), end < text.size() ? "..." : "");
}

Notation::Notation(const Artwork& artwork) : artwork_(&artwork) {
  for (std::span<const Cell> rest = artwork.board(); !rest.empty();) {
    const auto end = std::ranges::find_if(
        rest, [&](Cell cell) { return cell.row != rest[0].row || cell.layer != rest[0].layer; });
    lines_.emplace_back(rest.begin(), end);
    line_lengths_.push_back(lines_.back().size());
    rest = {end, rest.end()};
  }
  sort_unique(line_lengths_);

  for (std::size_t number = 1; number <= artwork.symbol_count(); ++number) {
    std::string_view text = artwork.text(symbol_id(number));
    cells_.emplace(text, symbol_id(number));
    longest_symbol_ = std::max(longest_symbol_, text.size());
    for (; !text.empty(); text.remove_prefix(symbol_characters_.back().size())) {
      symbol_characters_.push_back(first_character(text));
    }
  }
  sort_unique(symbol_characters_);
  for (const std::string_view blank : blank_spellings) cells_.emplace(blank, SymbolId::none);

  byte_cells_.fill(no_cell);
  for (const auto& [text, symbol] : cells_) {
    if (text.size() == 1) byte_cells_[static_cast<unsigned char>(text[0])] = symbol;
  }
}

bool Notation::has_line_of(std::size_t cells) const {
  return std::ranges::binary_search(line_lengths_, cells);
}

std::optional<SymbolId> Notation::cell(std::string_view text) const {
  if (text.size() == 1) {
    const SymbolId symbol = byte_cells_[static_cast<unsigned char>(text[0])];
    return symbol == no_cell ? std::nullopt : std::optional(symbol);
  }
  const auto found = cells_.find(text);
  return found == cells_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<SymbolId> Notation::padded_cell(std::string_view text) const {
  if (const auto exact = cell(text)) return exact;
  if (text.empty() || text == "null" || text == "None") return SymbolId::none;
  const auto is_number = [](std::string_view digits) {
    return digits.find_first_not_of("0123456789") == std::string_view::npos;
  };
  if (text.size() > 2 && text.ends_with(".0") && is_number(text.substr(0, text.size() - 2))) {
    return cell(text.substr(0, text.size() - 2));
  }
  if (artwork_->has_short_symbols() || text.size() > longest_symbol_) return std::nullopt;
  if (is_number(text)) {
    return cell(text.substr(std::min(text.find_first_not_of('0'), text.size() - 1)));
  }
  const bool is_repeated = text.find_first_not_of(text[0]) == std::string_view::npos;
  if (is_repeated && cell(text.substr(0, 1)) == SymbolId::none) return SymbolId::none;
  return std::nullopt;
}

bool Notation::is_in_symbol(std::string_view character) const {
  return std::ranges::binary_search(symbol_characters_, character);
}

bool Notation::read_bytes(std::string_view bytes, std::span<SymbolId> cells) const {
  std::uint32_t seen = 0;
  for (std::size_t at = 0; SymbolId & cell : cells) {
    cell = byte_cells_[static_cast<unsigned char>(bytes[at++])];
    seen |= index(cell);
  }
  return (seen & index(no_cell)) == 0;
}

Clues Notation::read_picture(std::string_view text) const {
  constexpr std::string_view spaces = " \t\n\r";
  Clues cells;
  for (std::size_t start = text.find_first_not_of(spaces); start != std::string_view::npos;) {
    const std::size_t end = text.find_first_of(spaces, start);
    const std::string_view word = text.substr(start, end - start);
    start = text.find_first_not_of(spaces, end);
    if (const auto whole = cell(word)) {
      cells.push_back(*whole);
      continue;
    }
    for (std::string_view rest = word; !rest.empty();) {
      const std::string_view character = first_character(rest);
      const auto symbol = cell(character);
      if (!symbol) {
        throw InputError(
            {fmt::format("{} is neither a symbol nor a blank",
                         quoted_input(artwork_->has_short_symbols() ? character : word)),
             describe_cells()});
      }
      cells.push_back(*symbol);
      rest.remove_prefix(character.size());
    }
  }
  if (cells.size() != cell_count()) {
    throw InputError(
        {fmt::format("this picture has {}, but the board has {}", number_of(cells.size(), "cell"),
                     cell_count()),
         cell_count() == 0 ? "a model gets a board from `show ... at`, `mark` or `board`" : ""});
  }
  return cells;
}

std::string Notation::write_puzzle(CluesView clues) const {
  const auto blank = std::ranges::find_if(
      blank_spellings, [&](std::string_view text) { return cell(text) == SymbolId::none; });
  std::string line;
  for (std::size_t i = 0; i < cell_count(); ++i) {
    if (i > 0 && !artwork_->has_short_symbols()) line += ' ';
    const bool is_given = !clues.empty() && clues[i] != SymbolId::none;
    const SymbolId symbol = is_given ? clues[i] : artwork_->marks()[i];
    const bool is_blank = symbol == SymbolId::none && blank != blank_spellings.end();
    line += is_blank ? *blank : std::string_view(artwork_->text(symbol));
  }
  return line;
}

bool Notation::matches(CluesView written, std::span<const SymbolId> symbols) const {
  for (std::size_t i = 0; i < cell_count(); ++i) {
    // By text, since a bare cell is written as `.` even where that is a symbol too.
    const std::string& text = artwork_->text(written[i]);
    const bool is_bare = symbols[i] == artwork_->marks()[i];
    if (text != artwork_->text(symbols[i]) && !(is_bare && text == ".")) return false;
  }
  return true;
}

std::string Notation::describe_cells() const {
  constexpr std::size_t most_shown = 30;
  std::vector<std::string_view> symbols;
  for (std::size_t number = 1; number <= artwork_->symbol_count(); ++number) {
    symbols.push_back(artwork_->text(symbol_id(number)));
  }
  std::ranges::sort(symbols, {},
                    [](std::string_view text) { return std::pair(text.size(), text); });
  std::string text = symbols.empty() ? "the model has no symbols" : "the model's symbols are";
  for (std::size_t i = 0; i < std::min(symbols.size(), most_shown); ++i) {
    text += ' ' + printable(symbols[i]);
  }
  if (symbols.size() > most_shown) text += fmt::format(" and {} more", symbols.size() - most_shown);
  text += ", and a blank is one of";
  for (const std::string_view blank : blank_spellings) {
    if (cell(blank) == SymbolId::none) text += fmt::format(" {}", blank);
  }
  return text;
}

}  // namespace cover
