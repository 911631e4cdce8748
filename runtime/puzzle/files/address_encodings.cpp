#include "runtime/puzzle/files/address_encodings.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/format.h>

#include "runtime/base/disjoint_sets.hpp"
#include "runtime/base/wording.hpp"
#include "runtime/formats/input_error.hpp"
#include "runtime/puzzle/files/notation.hpp"

namespace cover {
namespace {

// In reading order.
using AddressCells = std::vector<std::string>;

constexpr std::string_view address_digits = "0123456789abcdefghijklmnopqrstuvwxyz";

[[noreturn]] void refuse_address_data(std::string_view data) {
  throw InputError({data.empty()
                        ? "this address ends before its last cell"
                        : fmt::format("this address cannot be read from {}", quoted_input(data))});
}

// Removes a number of so many digits.
std::size_t take_digits(std::string_view& data, std::size_t count, std::size_t base) {
  std::size_t number = 0;
  for (; count > 0; --count) {
    const std::size_t digit = data.empty() ? base : address_digits.find(data.front());
    if (digit >= base) refuse_address_data(data);
    number = number * base + digit;
    data.remove_prefix(1);
  }
  return number;
}

bool take_sign(std::string_view& data, char sign) {
  if (!data.starts_with(sign)) return false;
  data.remove_prefix(1);
  return true;
}

std::size_t number_in_word(std::string_view word, std::size_t most) {
  if (const auto number = natural_number(word); number && *number <= most) return *number;
  throw InputError(
      {fmt::format("an address of this genre has no way to write {}", quoted_input(word))});
}

AddressCells cells_in_order(const WordGrid& grid, std::size_t margin = 0) {
  AddressCells cells;
  for (const std::vector<std::string>& row : std::span(grid).subspan(margin)) {
    cells.insert(cells.end(), row.begin() + static_cast<std::ptrdiff_t>(margin), row.end());
  }
  return cells;
}

WordGrid cells_as_grid(const AddressCells& cells, const AddressBoard& board) {
  WordGrid grid(board.height);
  for (std::size_t cell = 0; cell < board.cells(); ++cell)
    grid[cell / board.width].push_back(cells[cell]);
  return grid;
}

// Most encodings write a run of one kind of cell as a letter: `first` for one, and on to `z`.
struct LetterRuns {
  char first;
  std::string_view word = ".";

  template <class ReadCell>
  AddressCells read(std::string_view& data, std::size_t count, const ReadCell& read_cell) const {
    AddressCells cells;
    while (cells.size() < count) {
      if (data.empty() || data.front() < first || data.front() > 'z') {
        read_cell(cells);
        continue;
      }
      cells.insert(cells.end(), data.front() - first + 1, std::string(word));
      if (cells.size() > count) refuse_address_data(data);
      data.remove_prefix(1);
    }
    return cells;
  }

  // `write_cell` may move on past the cells that it takes with it.
  template <class WriteCell>
  std::string write(const AddressCells& cells, const WriteCell& write_cell) const {
    std::string data;
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
      if (cells[cell] != word) {
        data += write_cell(cell);
        continue;
      }
      char letter = first;
      for (; letter < 'z' && cell + 1 < cells.size() && cells[cell + 1] == word; ++cell) ++letter;
      data += letter;
    }
    return data;
  }
};

AddressCells read_hexadecimals(std::string_view& data, std::size_t count) {
  return LetterRuns{'g'}.read(data, count, [&](AddressCells& cells) {
    if (take_sign(data, '.')) return cells.emplace_back("?");
    const std::size_t digits = take_sign(data, '-') ? 2 : take_sign(data, '+') ? 3 : 1;
    return cells.emplace_back(std::to_string(take_digits(data, digits, 16)));
  });
}

std::string write_hexadecimals(const AddressCells& cells) {
  return LetterRuns{'g'}.write(cells, [&](std::size_t cell) -> std::string {
    if (cells[cell] == "?") return ".";
    const std::size_t number = number_in_word(cells[cell], 0xFFF);
    return fmt::format("{}{:x}", number > 0xFF ? "+" : number > 0xF ? "-" : "", number);
  });
}

WordGrid read_numbers(std::string_view& data, AddressBoard& board) {
  return cells_as_grid(read_hexadecimals(data, board.cells()), board);
}

std::string write_numbers(const WordGrid& grid, AddressBoard&) {
  return write_hexadecimals(cells_in_order(grid));
}

// A digit is a number to 4, plus 5 for each of up to two blanks after it, on the board or not.
WordGrid read_small_numbers(std::string_view& data, AddressBoard& board) {
  const auto read_cell = [&](AddressCells& cells) {
    if (take_sign(data, '.')) return cells.push_back("?");
    const std::size_t digit = take_digits(data, 1, 15);
    cells.push_back(std::to_string(digit % 5));
    cells.insert(cells.end(), digit / 5, ".");
  };
  return cells_as_grid(LetterRuns{'g'}.read(data, board.cells(), read_cell), board);
}

std::string write_small_numbers(const WordGrid& grid, AddressBoard&) {
  const AddressCells cells = cells_in_order(grid);
  return LetterRuns{'g'}.write(cells, [&](std::size_t& cell) {
    if (cells[cell] == "?") return '.';
    std::size_t digit = number_in_word(cells[cell], 4);
    for (; digit < 10 && cell + 1 < cells.size() && cells[cell + 1] == "."; ++cell) digit += 5;
    return address_digits[digit];
  });
}

WordGrid read_full_numbers(std::string_view& data, AddressBoard& board) {
  AddressCells cells;
  while (cells.size() < board.cells()) {
    if (take_sign(data, '.')) {
      cells.emplace_back(".");
    } else {
      cells.push_back(std::to_string(take_digits(data, take_sign(data, '-') ? 2 : 1, 36)));
    }
  }
  return cells_as_grid(cells, board);
}

std::string write_full_numbers(const WordGrid& grid, AddressBoard&) {
  std::string data;
  for (const std::string& word : cells_in_order(grid)) {
    const std::size_t number = word == "." ? 0 : number_in_word(word, 36 * 36 - 1);
    if (number >= 36) data += {'-', address_digits[number / 36]};
    data += word == "." ? '.' : address_digits[number % 36];
  }
  return data;
}

// So many values to a digit, the first the most significant; the last digit is filled up with 0.
struct DigitPacking {
  std::size_t values;
  std::size_t per_digit;
  std::size_t base;

  std::vector<std::size_t> read(std::string_view& data, std::size_t count) const {
    std::vector<std::size_t> all;
    while (all.size() < count) {
      const std::size_t digit = take_digits(data, 1, base);
      for (std::size_t unit = base / values; unit > 0; unit /= values)
        all.push_back(digit / unit % values);
    }
    all.resize(count);
    return all;
  }

  std::string write(const std::vector<std::size_t>& all) const {
    std::string data;
    for (std::size_t first = 0; first < all.size(); first += per_digit) {
      std::size_t digit = 0;
      for (std::size_t i = first; i < first + per_digit; ++i)
        digit = digit * values + (i < all.size() ? all[i] : 0);
      data += address_digits[digit];
    }
    return data;
  }
};

constexpr DigitPacking circle_packing{3, 3, 27};
constexpr DigitPacking wall_packing{2, 5, 32};
constexpr std::array<std::string_view, 3> circle_words{".", "○", "●"};

WordGrid read_circles(std::string_view& data, AddressBoard& board) {
  AddressCells cells;
  for (const std::size_t circle : circle_packing.read(data, board.cells()))
    cells.emplace_back(circle_words[circle]);
  return cells_as_grid(cells, board);
}

std::string write_circles(const WordGrid& grid, AddressBoard&) {
  std::vector<std::size_t> circles;
  for (const std::string& word : cells_in_order(grid)) {
    circles.push_back(std::ranges::find(circle_words, word) - circle_words.begin());
    if (circles.back() == circle_words.size()) {
      throw InputError({fmt::format("{} is neither ○ nor ●", quoted_input(word))});
    }
  }
  return circle_packing.write(circles);
}

// The pairs of neighbours: those side by side, or those one above the other.
std::vector<std::pair<std::size_t, std::size_t>> wall_places(const AddressBoard& board,
                                                             bool across) {
  std::vector<std::pair<std::size_t, std::size_t>> places;
  for (std::size_t cell = 0; cell < board.cells(); ++cell) {
    const std::size_t next = cell + (across ? 1 : board.width);
    if (across ? next % board.width != 0 : next < board.cells()) places.emplace_back(cell, next);
  }
  return places;
}

WordGrid read_walls(std::string_view& data, AddressBoard& board) {
  DisjointSets rooms(board.cells());
  std::vector<std::pair<std::size_t, std::size_t>> walled;
  for (const bool across : {true, false}) {
    const auto places = wall_places(board, across);
    for (std::size_t place = 0;
         const std::size_t is_wall : wall_packing.read(data, places.size())) {
      if (is_wall == 0) rooms.join(places[place].first, places[place].second);
      if (is_wall != 0) walled.push_back(places[place]);
      ++place;
    }
  }
  for (const auto& [one, other] : walled) {
    if (rooms.root(one) != rooms.root(other)) continue;
    throw InputError({fmt::format("this address has a wall inside a room, beside ({}, {})",
                                  one / board.width + 1, one % board.width + 1)});
  }
  std::vector<std::size_t> numbers(board.cells());  // by root, from 1
  std::size_t count = 0;
  AddressCells cells;
  board.rooms.clear();
  for (std::size_t cell = 0; cell < board.cells(); ++cell) {
    std::size_t& number = numbers[rooms.root(cell)];
    if (number == 0) number = ++count;
    board.rooms.push_back(number - 1);
    cells.push_back(std::to_string(number));
  }
  return cells_as_grid(cells, board);
}

std::string write_walls(const WordGrid& grid, AddressBoard& board) {
  const AddressCells cells = cells_in_order(grid);
  std::string data;
  for (const bool across : {true, false}) {
    std::vector<std::size_t> walls;
    for (const auto& [one, other] : wall_places(board, across))
      walls.push_back(cells[one] != cells[other] ? 1 : 0);
    data += wall_packing.write(walls);
  }
  std::string_view written = data;
  read_walls(written, board);
  return data;
}

std::size_t room_count(const AddressBoard& board) {
  if (board.rooms.empty())
    throw InputError({"the model's address needs `walls` before `room_numbers`"});
  return std::ranges::max(board.rooms) + 1;
}

// Each number goes on its room's first cell.
WordGrid read_room_numbers(std::string_view& data, AddressBoard& board) {
  AddressCells numbers = read_hexadecimals(data, room_count(board));
  AddressCells cells;
  for (const std::size_t room : board.rooms) cells.push_back(std::exchange(numbers[room], "."));
  return cells_as_grid(cells, board);
}

std::string write_room_numbers(const WordGrid& grid, AddressBoard& board) {
  AddressCells numbers(room_count(board), ".");
  for (std::size_t cell = 0; const std::string& word : cells_in_order(grid)) {
    std::string& number = numbers[board.rooms[cell++]];
    if (word == ".") continue;
    if (number != "." && number != word)
      throw InputError({"an address has only one number for a room"});
    number = word;
  }
  return write_hexadecimals(numbers);
}

constexpr std::string_view arrow_directions = " nswe";

// A direction and a digit; or the direction plus 5, and two digits.
WordGrid read_arrows(std::string_view& data, AddressBoard& board) {
  const auto read_cell = [&](AddressCells& cells) {
    const std::size_t direction = take_digits(data, 1, 10);
    if (take_sign(data, '.')) return cells.push_back("?");
    const std::size_t number = take_digits(data, direction < 5 ? 1 : 2, 16);
    cells.push_back(
        direction % 5 == 0 ? "?" : fmt::format("{}{}", number, arrow_directions[direction % 5]));
  };
  return cells_as_grid(LetterRuns{'a'}.read(data, board.cells(), read_cell), board);
}

std::string write_arrows(const WordGrid& grid, AddressBoard&) {
  const AddressCells cells = cells_in_order(grid);
  return LetterRuns{'a'}.write(cells, [&](std::size_t cell) -> std::string {
    const std::string_view word = cells[cell];
    const std::size_t direction = word.empty() ? 0 : arrow_directions.find(word.back());
    if (word.size() < 2 || direction == std::string_view::npos) return "0.";
    const std::size_t number = number_in_word(word.substr(0, word.size() - 1), 0xFF);
    return fmt::format("{}{:x}", direction + (number > 0xF ? 5 : 0), number);
  });
}

constexpr std::string_view sum_digits = "0123456789abcdefghijABCDEFGHIJKLMNOPQRSTUVWXYZ";

// Empty for none.
std::string take_sum(std::string_view& data) {
  const std::size_t sum = data.empty() ? std::string_view::npos : sum_digits.find(data.front());
  if (sum == std::string_view::npos) refuse_address_data(data);
  data.remove_prefix(1);
  return sum == 0 ? "" : std::to_string(sum);
}

std::string word_of_sums(const std::string& down, const std::string& across) {
  return down.empty() && across.empty() ? "." : down + ',' + across;
}

// Its sum down, and its sum across.
std::string digits_of_sums(std::string_view word) {
  const std::vector<std::string_view> sums = split_at(word == "." ? "," : word, ',');
  if (sums.size() != 2)
    throw InputError({fmt::format("{} is no pair of sums, as `7,9` is", quoted_input(word))});
  std::string digits;
  for (const std::string_view sum : sums) {
    digits +=
        sum_digits[sum.empty() || sum == "." ? 0 : number_in_word(sum, sum_digits.size() - 1)];
  }
  return digits;
}

// The top row and the left column come last, and only their cells that start a run.
WordGrid read_sums(std::string_view& data, AddressBoard& board) {
  const auto read_cell = [&](AddressCells& cells) {
    if (take_sign(data, '.')) return cells.push_back(".");
    const std::string down = take_sum(data);
    cells.push_back(word_of_sums(down, take_sum(data)));
  };
  WordGrid grid = cells_as_grid(LetterRuns{'k', "0"}.read(data, board.cells(), read_cell), board);
  std::vector<std::string> top{"."};
  for (const std::string& below : grid[0])
    top.push_back(below == "0" ? word_of_sums(take_sum(data), "") : ".");
  for (std::vector<std::string>& row : grid) {
    row.insert(row.begin(), row[0] == "0" ? word_of_sums("", take_sum(data)) : ".");
  }
  grid.insert(grid.begin(), std::move(top));
  return grid;
}

std::string write_sums(const WordGrid& grid, AddressBoard& board) {
  const AddressCells cells = cells_in_order(grid, 1);
  std::string data = LetterRuns{'k', "0"}.write(cells, [&](std::size_t cell) {
    const std::string digits = digits_of_sums(cells[cell]);
    return digits == "00" ? "." : digits;
  });
  for (std::size_t column = 1; column <= board.width; ++column) {
    const std::string digits = digits_of_sums(grid[0][column]);
    if (grid[1][column] == "0") data += digits[0];
  }
  for (const std::vector<std::string>& row : std::span(grid).subspan(1)) {
    const std::string digits = digits_of_sums(row[0]);
    if (row[1] == "0") data += digits[1];
  }
  return data;
}

// A model's drawing has a letter for each room.
WordGrid read_lettered_walls(std::string_view& data, AddressBoard& board) {
  constexpr std::string_view letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
  read_walls(data, board);
  if (room_count(board) > letters.size()) {
    throw InputError({fmt::format("this genre's rooms may be {} at most", letters.size())});
  }
  AddressCells cells;
  for (const std::size_t room : board.rooms) cells.emplace_back(1, letters[room]);
  return cells_as_grid(cells, board);
}

// Above the columns, below them, left of the rows and right of them; the board starts at (1, 1).
std::vector<std::pair<std::size_t, std::size_t>> outside_places(const AddressBoard& board) {
  std::vector<std::pair<std::size_t, std::size_t>> places;
  for (const std::size_t row : {std::size_t{0}, board.height + 1}) {
    for (std::size_t column = 1; column <= board.width; ++column) places.emplace_back(row, column);
  }
  for (const std::size_t column : {std::size_t{0}, board.width + 1}) {
    for (std::size_t row = 1; row <= board.height; ++row) places.emplace_back(row, column);
  }
  return places;
}

WordGrid read_outside_numbers(std::string_view& data, AddressBoard& board) {
  WordGrid grid(board.height + 2, AddressCells(board.width + 2, "."));
  const auto places = outside_places(board);
  const AddressCells numbers = read_hexadecimals(data, places.size());
  for (std::size_t next = 0; const auto& [row, column] : places)
    grid[row][column] = numbers[next++];
  return grid;
}

std::string write_outside_numbers(const WordGrid& grid, AddressBoard& board) {
  AddressCells numbers;
  for (const auto& [row, column] : outside_places(board)) numbers.push_back(grid[row][column]);
  return write_hexadecimals(numbers);
}

// Each line has as many places as it could have runs, and its last run comes first. The columns'
// places and the rows' are one string, in which a run of blanks may pass from these to those.
std::size_t most_runs(std::size_t length) { return (length + 1) / 2; }

WordGrid lists_of_places(std::span<const std::string> places, std::size_t per_line) {
  WordGrid lists(places.size() / per_line);
  for (std::size_t place = places.size(); place-- > 0;) {
    if (places[place] == "." || places[place] == "0") continue;
    if (places[place] == "?") throw InputError({"this address has a run of unknown length"});
    lists[place / per_line].push_back(places[place]);
  }
  return lists;
}

void add_places(AddressCells& places, const WordGrid& lists, std::size_t per_line) {
  for (const std::vector<std::string>& runs : lists) {
    if (runs.size() > per_line) throw InputError({"a line has more runs than it has room for"});
    places.insert(places.end(), runs.rbegin(), runs.rend());
    places.insert(places.end(), per_line - runs.size(), ".");
  }
}

WordGrid read_column_runs(std::string_view& data, AddressBoard& board) {
  const std::size_t down = board.width * most_runs(board.height);
  board.runs = read_hexadecimals(data, down + board.height * most_runs(board.width));
  return lists_of_places(std::span(board.runs).first(down), most_runs(board.height));
}

std::string write_column_runs(const WordGrid& lists, AddressBoard& board) {
  add_places(board.runs, lists, most_runs(board.height));
  return {};
}

void expect_column_runs(const AddressBoard& board) {
  if (!board.runs.empty()) return;
  throw InputError({"the model's address needs `column_runs` before `row_runs`"});
}

WordGrid read_row_runs(std::string_view&, AddressBoard& board) {
  expect_column_runs(board);
  const std::size_t per_line = most_runs(board.width);
  return lists_of_places(std::span(board.runs).last(board.height * per_line), per_line);
}

std::string write_row_runs(const WordGrid& lists, AddressBoard& board) {
  expect_column_runs(board);
  add_places(board.runs, lists, most_runs(board.width));
  return write_hexadecimals(board.runs);
}

template <std::size_t AddressBoard::* Side>
WordGrid read_side(std::string_view&, AddressBoard& board) {
  return {{std::to_string(board.*Side)}};
}

std::string write_no_data(const WordGrid&, AddressBoard&) { return {}; }

// In decimal, with a slash after it.
WordGrid read_count(std::string_view& data, AddressBoard&) {
  const std::size_t end = data.find('/');
  const std::optional<std::size_t> count = natural_number(data.substr(0, end));
  if (end == std::string_view::npos || !count) refuse_address_data(data);
  data.remove_prefix(end + 1);
  return {{std::to_string(*count)}};
}

std::string write_count(const WordGrid& grid, AddressBoard&) { return grid[0][0] + '/'; }

// So many of its lines lie outside the site's board.
void fit_length(std::size_t& side, std::size_t lines, std::size_t margin) {
  if (side == 0 && lines > margin) side = lines - margin;
  if (lines > side + margin) throw InputError({"the puzzle's clues do not fit on one board"});
}

template <std::size_t Margin>
void fit_grid(WordGrid& grid, AddressBoard& board) {
  fit_length(board.height, grid.size(), Margin);
  fit_length(board.width, grid[0].size(), Margin);
  grid.resize(board.height + Margin);
  for (std::vector<std::string>& words : grid) words.resize(board.width + Margin, ".");
}

template <std::size_t AddressBoard::* Side>
void fit_lists(WordGrid& lists, AddressBoard& board) {
  fit_length(board.*Side, lists.size(), 0);
  lists.resize(board.*Side);
}

template <std::size_t AddressBoard::* Side>
void fit_side(WordGrid& number, AddressBoard& board) {
  fit_length(board.*Side, number_in_word(number[0][0], AddressBoard::longest_side), 0);
}

void fit_nothing(WordGrid&, AddressBoard&) {}

}  // namespace

std::span<const AddressEncoding> address_encodings() {
  using enum ValueShape;
  constexpr auto height = &AddressBoard::height;
  constexpr auto width = &AddressBoard::width;
  static constexpr auto all = std::to_array<AddressEncoding>({
      {"numbers", grid, read_numbers, write_numbers, fit_grid<0>},
      {"small_numbers", grid, read_small_numbers, write_small_numbers, fit_grid<0>},
      {"full_numbers", grid, read_full_numbers, write_full_numbers, fit_grid<0>},
      {"circles", grid, read_circles, write_circles, fit_grid<0>},
      {"walls", grid, read_walls, write_walls, fit_grid<0>},
      {"room_numbers", grid, read_room_numbers, write_room_numbers, fit_grid<0>},
      {"arrows", grid, read_arrows, write_arrows, fit_grid<0>},
      {"sums", grid, read_sums, write_sums, fit_grid<1>},
      {"lettered_walls", drawing, read_lettered_walls, write_walls, fit_grid<0>},
      {"outside_numbers", rim, read_outside_numbers, write_outside_numbers, fit_grid<2>},
      {"column_runs", lists, read_column_runs, write_column_runs, fit_lists<width>},
      {"row_runs", lists, read_row_runs, write_row_runs, fit_lists<height>},
      {"height", number, read_side<height>, write_no_data, fit_side<height>},
      {"width", number, read_side<width>, write_no_data, fit_side<width>},
      {"count", number, read_count, write_count, fit_nothing},
  });
  return all;
}

}  // namespace cover
