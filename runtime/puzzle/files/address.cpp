#include "runtime/puzzle/files/address.hpp"

#include <algorithm>
#include <charconv>
#include <utility>

#include <fmt/format.h>

#include "runtime/base/wording.hpp"
#include "runtime/formats/input_error.hpp"
#include "runtime/puzzle/files/address_encodings.hpp"
#include "runtime/puzzle/files/notation.hpp"

namespace cover {
namespace {

struct AddressPlan {
  struct Step {
    const AddressEncoding* encoding;
    std::size_t part;
  };

  std::vector<std::string_view> genres;
  std::vector<Step> steps;
};

AddressPlan address_plan(const PuzzleForm& form) {
  const auto refuse_form = [&](std::string_view why) {
    throw InputError({fmt::format("the model's address {} {}", quoted_input(form.address), why),
                      "it should be like `heyawake: walls(rooms), room_numbers(clues)`"});
  };
  if (form.address.empty()) {
    throw InputError({"the model names no genre of puzz.link",
                      "its `puzzle` statement can, as in `with address = \"lits: walls(rooms)\"`"});
  }
  const std::vector<std::string_view> halves = split_at(form.address, ':');
  if (halves.size() != 2 || stripped(halves[0]).empty())
    refuse_form("does not start with a genre and a colon");
  AddressPlan plan{split_at(stripped(halves[0]), ' ')};
  for (const std::string_view step : split_at(halves[1], ',')) {
    const std::vector<std::string_view> words = split_at(stripped(step, " )"), '(');
    const auto encoding = std::ranges::find(address_encodings(), words[0], &AddressEncoding::name);
    if (encoding == address_encodings().end())
      refuse_form("has the unknown encoding " + quoted_input(words[0]));
    const auto part = std::ranges::find(form.parts, words.back(), &PuzzleForm::Part::name);
    if (!form.parts.empty() &&
        (part == form.parts.end() || part->kind != PuzzleForm::Part::Kind::grid)) {
      refuse_form("names something that is no grid of the puzzle");
    }
    plan.steps.push_back({&*encoding, static_cast<std::size_t>(part - form.parts.begin())});
  }
  for (std::size_t part = 0; part < std::max<std::size_t>(form.parts.size(), 1); ++part) {
    if (std::ranges::count(plan.steps, part, &AddressPlan::Step::part) != 1) {
      refuse_form("does not give each parameter one encoding");
    }
  }
  return plan;
}

std::size_t address_number(std::string_view text) {
  std::size_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() ? number : 0;
}
}  // namespace

std::string_view find_address(std::string_view line) {
  const std::size_t scheme = line.find("://");
  const std::size_t mark = line.find('?', scheme == std::string_view::npos ? 0 : scheme);
  if (mark == std::string_view::npos || stripped(line).starts_with('#')) return {};
  const std::string_view address =
      line.substr(mark + 1, line.find_first_of(" \t,;\"')>", mark) - mark - 1);
  const bool has_size = std::ranges::count(address, '/') >= 2;
  return has_size && (scheme != std::string_view::npos || line.substr(0, mark).ends_with("/p"))
             ? address
             : "";
}

std::vector<WordGrid> read_address(const PuzzleForm& form, std::string_view address) {
  const AddressPlan plan = address_plan(form);
  std::vector<std::string_view> pieces = split_at(address, '/');
  const std::string_view genre = pieces[0].substr(0, pieces[0].find('_'));  // as in `lits_edit`
  if (std::ranges::count(plan.genres, genre) == 0) {
    throw InputError({fmt::format("this address is of the genre {}, but the model's is {}",
                                  quoted_input(genre), quoted_input(plan.genres[0]))});
  }
  // This option only changes how the site draws the puzzle.
  if (pieces.size() > 1 && pieces[1] == "b") pieces.erase(pieces.begin() + 1);
  while (pieces.size() > 4 && pieces.back().empty()) pieces.pop_back();
  AddressBoard board;
  if (pieces.size() == 4) board = {address_number(pieces[2]), address_number(pieces[1])};
  if (board.height == 0 || board.width == 0) {
    throw InputError({"this address is not a genre, a width, a height and the puzzle's data",
                      "cover reads no address with options, such as for variant rules"});
  }
  if (std::max(board.height, board.width) > AddressBoard::longest_side) {
    throw InputError(
        {fmt::format("an address's board may be {0} x {0} at most", AddressBoard::longest_side)});
  }
  std::string_view data = pieces[3];
  std::vector<WordGrid> grids(plan.steps.size());
  for (const auto& [encoding, part] : plan.steps) grids[part] = encoding->read(data, board);
  if (!data.empty()) {
    throw InputError(
        {fmt::format("this address goes on after its last cell, with {}", quoted_input(data))});
  }
  return grids;
}

std::string write_address(const PuzzleSheet& sheet) {
  const AddressPlan plan = address_plan(sheet.form);
  AddressBoard board;
  std::string data;
  for (const auto& [encoding, part] : plan.steps) {
    const WordGrid& grid = sheet.grids[part];
    const std::size_t margin = encoding->margin;
    if (grid.size() <= margin || grid[0].size() <= margin ||
        (board.height > 0 &&
         (grid.size() != board.height + margin || grid[0].size() != board.width + margin))) {
      throw InputError({"an address needs grids of one size"});
    }
    board.height = grid.size() - margin;
    board.width = grid[0].size() - margin;
    data += encoding->write(grid, board);
  }
  // Programs that find links in text would leave out a last full stop.
  if (data.ends_with('.')) data += '/';
  return fmt::format("https://puzz.link/p?{}/{}/{}/{}", plan.genres[0], board.width, board.height,
                     data);
}

}  // namespace cover
