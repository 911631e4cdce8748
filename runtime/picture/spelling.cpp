#include "runtime/picture/spelling.hpp"

#include <algorithm>
#include <string_view>
#include <unordered_map>

#include "runtime/base/json.hpp"
#include "runtime/base/printable.hpp"

namespace cover {
namespace {

SymbolId symbol_with_text(const Artwork& artwork, std::string_view text) {
  for (std::size_t number = 1; number <= artwork.symbol_count(); ++number) {
    if (artwork.text(symbol_id(number)) == text) return symbol_id(number);
  }
  return SymbolId::none;
}

bool some_row_paints(const Artwork& artwork, SymbolId symbol) {
  for (std::size_t row = 0; row < artwork.row_limit(); ++row) {
    for (const Figure figure : artwork.figures(row_id(row))) {
      if (figure.kind == FigureKind::piece && figure.symbol == symbol) return true;
    }
  }
  return false;
}

}  // namespace

std::string blank_spelling(const Artwork& artwork) {
  const SymbolId dot = symbol_with_text(artwork, ".");
  if (dot == SymbolId::none || !some_row_paints(artwork, dot)) return ".";
  for (const char* blank : {"_", "0", "*", "-", "x", "X", "·"}) {
    if (symbol_with_text(artwork, blank) == SymbolId::none) return blank;
  }
  std::string dots = "..";
  while (symbol_with_text(artwork, dots) != SymbolId::none) dots += '.';
  return dots;
}

Spellings::Spellings(const Artwork& artwork) : words{blank_spelling(artwork)} {
  std::unordered_map<std::string, int> uses{{words[0], 1}};
  for (std::size_t number = 1; number <= artwork.symbol_count(); ++number) {
    ++uses[words.emplace_back(printable(artwork.text(symbol_id(number))))];
  }
  is_spaced = !artwork.has_short_symbols() || words[0].starts_with("..");
  const auto is_stand_in_for_two = [&](std::size_t number) {
    return uses[words[number]] > 1 && words[number] != artwork.text(symbol_id(number));
  };
  for (std::size_t number = 1; number < words.size(); ++number) {
    is_spaced |= is_stand_in_for_two(number);
  }
  if (!is_spaced) return;

  // A line has one reading if no symbol's words start with another symbol.
  std::vector<bool> is_unclear(words.size());
  for (std::size_t number = 1; number < words.size(); ++number) {
    const std::string& word = words[number];
    bool unclear = word.empty() || word.front() == ' ' || word.back() == ' ';
    for (auto end = word.find(' '); end != std::string::npos; end = word.find(' ', end + 1)) {
      unclear |= uses.contains(word.substr(0, end));
    }
    is_unclear[number] = unclear || is_stand_in_for_two(number);
  }
  if (std::ranges::count(is_unclear, true) == 0) return;
  for (std::size_t number = 1; number < words.size(); ++number) {
    if (is_unclear[number] || words[number].starts_with('"')) {
      words[number] = json_string(artwork.text(symbol_id(number)));
    }
  }
}

}  // namespace cover
