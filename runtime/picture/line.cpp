// Listing a million covers must not wait for their pictures. Where each symbol is one byte, a line
// is a copy of the blank board with a few bytes stored into it.
#include "runtime/picture/line.hpp"

#include <cstring>

#include "runtime/base/printable.hpp"
#include "runtime/picture/figure_line.hpp"
#include "runtime/picture/spelling.hpp"

namespace cover {
namespace {

// A dab keeps its cell in 24 bits.
constexpr std::size_t most_dabbed_cells = std::size_t{1} << 24;

// A short spelling is copied as one word, and the next cell's overwrites the excess.
constexpr std::size_t spelling_word = 8;

std::string joined_cells(const Artwork& artwork, std::span<const SymbolId> symbols,
                         std::size_t first, std::size_t last) {
  std::string line;
  for (std::size_t cell = first; cell < last; ++cell) {
    if (cell != first && !artwork.has_short_symbols()) line += ' ';
    const SymbolId symbol = symbols[cell];
    const std::string& text =
        artwork.text(symbol == SymbolId::none ? artwork.marks()[cell] : symbol);
    // Byte by byte beats a call to memcpy on texts this short.
    for (const char byte : text) line += byte;
  }
  return printable(line);
}

}  // namespace

std::string picture_line(const Artwork& artwork, std::span<const SymbolId> symbols) {
  return joined_cells(artwork, symbols, 0, artwork.board().size());
}

std::vector<std::string> picture_lines(const Picture& picture) {
  const std::span<const Cell> board = picture.artwork->board();
  std::vector<std::string> lines;
  for (std::size_t first = 0, last = 0; first < board.size(); first = last) {
    while (last < board.size() && board[last].layer == board[first].layer &&
           board[last].row == board[first].row) {
      ++last;
    }
    lines.push_back(joined_cells(*picture.artwork, picture.symbols, first, last));
  }
  return lines;
}

LineWriter::LineWriter(const Artwork& artwork) : artwork_(&artwork) {
  const Spellings spellings(artwork);
  is_spaced_ = spellings.is_spaced;
  for (const std::string& word : spellings.words) {
    const std::string text = is_spaced_ ? word + ' ' : word;
    spellings_.push_back({letters_.size(), text.size()});
    letters_ += text;
  }
  const bool has_byte_symbols = !is_spaced_ && letters_.size() == spellings_.size();
  letters_.append(spelling_word, ' ');
  if (!has_byte_symbols || artwork.board().size() > most_dabbed_cells) return;

  for (const SymbolId mark : artwork.marks()) blank_line_ += letters_[index(mark)];
  for (std::size_t row = 0; row < artwork.row_limit(); ++row) {
    artwork.figures(row_id(row)).for_each_dab([&](CellId cell, const Figure& piece) {
      dabs_.push(index(cell) << 8 | static_cast<std::uint8_t>(letters_[index(piece.symbol)]));
    });
    dabs_.close();
  }
}

void LineWriter::append(std::span<const RowId> cover, std::string& out) const {
  artwork_->report_clashing_marks();
  if (answers_in_figures(*artwork_)) {
    out += figure_line(*artwork_, cover);
  } else if (blank_line_.empty() || !append_bytes(cover, out)) {
    append_spellings(cover, out);
  }
}

void LineWriter::append_spellings(std::span<const RowId> cover, std::string& out) const {
  std::vector<SymbolId> symbols = painted_symbols(*artwork_, cover);
  const std::span<const SymbolId> marks = artwork_->marks();
  const std::span<const Spelling> spellings = spellings_;
  std::size_t length = 0;
  for (std::size_t cell = 0; cell < symbols.size(); ++cell) {
    symbols[cell] = symbols[cell] == SymbolId::none ? marks[cell] : symbols[cell];
    length += spellings[index(symbols[cell])].size;
  }

  const std::size_t start = out.size();
  out.resize(start + length + spelling_word);
  char* end = out.data() + start;
  const char* const letters = letters_.data();
  for (const SymbolId symbol : symbols) {
    const auto [first, size] = spellings[index(symbol)];
    std::memcpy(end, letters + first, spelling_word);
    if (size > spelling_word) std::memcpy(end, letters + first, size);
    end += size;
  }
  const bool ends_in_separator = length > 0 && is_spaced_;
  out.resize(start + length - (ends_in_separator ? 1 : 0));
}

// Declines a cover with two symbols on a cell, which the slow way then reports.
bool LineWriter::append_bytes(std::span<const RowId> cover, std::string& out) const {
  const std::size_t start = out.size();
  out += blank_line_;
  char* const line = out.data() + start;
  const auto for_each_dab = [&](const auto& visit) {
    for (const RowId row : cover) {
      if (index(row) >= dabs_.size()) continue;
      for (const std::uint32_t dab : dabs_[index(row)])
        visit(line[dab >> 8], static_cast<char>(dab));
    }
  };
  for_each_dab([](char& place, char byte) { place = byte; });
  int overwritten = 0;
  for_each_dab([&](char place, char byte) { overwritten |= place ^ byte; });
  if (overwritten != 0) out.resize(start);
  return overwritten == 0;
}

}  // namespace cover
