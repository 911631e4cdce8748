#include "runtime/puzzle/files/address.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "runtime/base/wording.hpp"
#include "runtime/formats/input_error.hpp"
#include "runtime/puzzle/files/notation.hpp"

namespace cover {
namespace {

std::vector<std::string_view> genre_names(const PuzzleForm& form) {
  return split_at(stripped(split_at(form.address, ':')[0]), ' ');
}

void respell(WordGrid& grid, std::string_view from, std::string_view to) {
  for (std::vector<std::string>& words : grid) std::ranges::replace(words, from, to);
}

// The site has `?` for a clue with no number, which a model may spell in its own way.
std::string_view unknown_clue(const PuzzleForm& form) {
  const auto spelling = form.spellings.find("?");
  return spelling == form.spellings.end() ? std::string_view("?") : spelling->second;
}

void check_sides(const AddressBoard& board) {
  if (board.height == 0 || board.width == 0) throw InputError({"an address needs a board"});
  if (std::max(board.height, board.width) <= AddressBoard::longest_side) return;
  throw InputError(
      {fmt::format("an address's board may be {0} x {0} at most", AddressBoard::longest_side)});
}

// Removes the first piece, up to a slash.
std::string_view take_piece(std::string_view& address) {
  const std::string_view piece = address.substr(0, address.find('/'));
  address.remove_prefix(std::min(piece.size() + 1, address.size()));
  return piece;
}

}  // namespace

std::vector<AddressStep> address_steps(const PuzzleForm& form) {
  const auto refuse_form = [&](std::string_view why) {
    throw InputError({fmt::format("the model's address {}", why),
                      "it should be like `heyawake: walls(rooms), room_numbers(clues)`"});
  };
  if (form.address.empty()) {
    throw InputError({"the model names no genre of puzz.link",
                      "its `puzzle` statement can, as in `with address = \"lits: walls(rooms)\"`"});
  }
  const std::vector<std::string_view> halves = split_at(form.address, ':');
  if (halves.size() != 2 || stripped(halves[0]).empty()) {
    refuse_form("does not start with a genre and a colon");
  }
  std::vector<AddressStep> steps;
  for (const std::string_view step : split_at(halves[1], ',')) {
    const std::vector<std::string_view> words = split_at(stripped(step, " )"), '(');
    const auto encoding = std::ranges::find(address_encodings(), words[0], &AddressEncoding::name);
    if (encoding == address_encodings().end()) {
      refuse_form("has the unknown encoding " + quoted_input(words[0]));
    }
    steps.push_back({&*encoding, std::string(words.size() > 1 ? stripped(words[1]) : "")});
  }
  for (const PuzzleForm::Part& part : form.parts) {
    const auto step = std::ranges::find(steps, part.name, &AddressStep::parameter);
    if (step == steps.end() || step->encoding->shape != shape_of(part)) {
      refuse_form("has no encoding that suits " + quoted_input(part.name));
    }
  }
  if (std::ranges::count(steps, "", &AddressStep::parameter) > 0 &&
      (steps.size() > 1 || steps[0].encoding->shape != ValueShape::grid)) {
    refuse_form("has an encoding with no parameter");
  }
  return steps;
}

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

bool is_of_genre(const PuzzleForm& form, std::string_view address) {
  // An editor's address starts like `lits_edit/`.
  return std::ranges::count(genre_names(form), address.substr(0, address.find_first_of("_/"))) > 0;
}

PuzzleRecord read_address(const PuzzleForm& form, std::string_view address, std::string_view line,
                          std::size_t number) try {
  const std::vector<AddressStep> steps = address_steps(form);
  if (const std::string_view genre = take_piece(address); !is_of_genre(form, genre)) {
    throw InputError({fmt::format("this address is of the genre {}, but the model's is {}",
                                  quoted_input(genre), quoted_input(genre_names(form)[0]))});
  }
  // This option only changes how the site draws the puzzle.
  if (address.starts_with("b/")) take_piece(address);
  const std::optional<std::size_t> width = natural_number(take_piece(address));
  const std::optional<std::size_t> height = natural_number(take_piece(address));
  if (!width || !height) {
    throw InputError({"this address is not a genre, a width, a height and the puzzle's data",
                      "cover reads no address with options, such as for variant rules"});
  }
  AddressBoard board{*height, *width};
  check_sides(board);

  PuzzleRecord record{.line_text = std::string(line)};
  for (const auto& [encoding, name] : steps) {
    WordGrid grid = encoding->read(address, board);
    respell(grid, "?", unknown_clue(form));
    if (name.empty()) {
      record.puzzle = grid_text(grid);
      continue;
    }
    RecordedParameter parameter = parameter_of(name, encoding->shape, grid);
    const auto earlier = std::ranges::find(record.parameters, name, &RecordedParameter::name);
    if (earlier == record.parameters.end()) {
      record.parameters.push_back(std::move(parameter));
    } else if (*earlier != parameter) {
      throw InputError({fmt::format("this address gives {} two values", quoted_input(name)),
                        "the model may take only square boards"});
    }
  }
  if (!stripped(address, "/").empty()) {
    throw InputError(
        {fmt::format("this address goes on after its last cell, with {}", quoted_input(address))});
  }
  return record;
} catch (const InputError& error) {
  throw InputError(remark_on_line(number, line, error.remark.message, error.remark.hint));
}

std::string write_address(const PuzzleForm& form, std::vector<WordGrid> grids) {
  const std::vector<AddressStep> steps = address_steps(form);
  AddressBoard board;
  for (std::size_t step = 0; step < steps.size(); ++step) {
    if (grids[step].empty()) {
      throw InputError({fmt::format("the encoding {} cannot write the value of {}",
                                    quoted_input(steps[step].encoding->name),
                                    quoted_input(steps[step].parameter))});
    }
    respell(grids[step], unknown_clue(form), "?");
    steps[step].encoding->fit(grids[step], board);
  }
  check_sides(board);
  std::string data;
  for (std::size_t step = 0; step < steps.size(); ++step) {
    data += steps[step].encoding->write(grids[step], board);
  }
  // Programs that find links in text would leave out a last full stop.
  if (data.ends_with('.')) data += '/';
  return fmt::format("https://puzz.link/p?{}/{}/{}/{}", genre_names(form)[0], board.width,
                     board.height, data);
}

}  // namespace cover
