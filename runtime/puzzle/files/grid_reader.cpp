#include "runtime/puzzle/files/grid_reader.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "runtime/base/printable.hpp"
#include "runtime/base/utf8.hpp"
#include "runtime/base/wording.hpp"
#include "runtime/puzzle/files/address.hpp"
#include "runtime/puzzle/files/picture_lines.hpp"
#include "runtime/puzzle/files/table.hpp"
#include "runtime/puzzle/files/words.hpp"

namespace cover {
namespace {

using GridKind = PuzzleForm::Part::Kind;

constexpr std::string_view size_hint = "put the height and width above the puzzle, as in `10x12`";
constexpr std::string_view drawing_hint =
    "`--format grid` writes a puzzle so that it can be read back";

bool is_blank_word(std::string_view word) {
  return word.empty() || word == "." || word == "-" || word == "·";
}

// As in `10x12`.
bool spells_size(std::string_view word) {
  const std::vector<std::string_view> sides = split_at(word, 'x');
  return sides.size() == 2 && natural_number(sides[0]) && natural_number(sides[1]);
}

std::string in_lower_case(std::string text) {
  for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return text;
}

}  // namespace

void GridReader::Line::refuse(std::string message, std::string hint) const {
  throw InputError(remark_on_line(number, text, std::move(message), std::move(hint)));
}

GridReader::GridReader(const PuzzleSheet& own, const PuzzleSink& sink)
    : own_(&own), sink_(&sink), grids_(own.form.parts.size()) {
  for (const WordGrid& grid : own.grids) {
    for (const auto& words : grid) known_words_.insert(words.begin(), words.end());
  }
  for (const auto& [written, meant] : own.form.spellings) known_words_.insert({written, meant});
  for (const std::string& word : known_words_) known_characters_ += word;
}

// A border has no words.
GridReader::Line GridReader::cut(std::string_view text, std::size_t number) const {
  Line line{number, std::string(text)};
  const auto is_known = [&](std::string_view character) {
    return known_characters_.find(character) != std::string::npos;
  };
  const bool has_comma_cells = is_known(",") && text.find('"') == std::string_view::npos;
  if (auto table = cut_into_fields(text, has_comma_cells ? ";\t" : ",;\t")) {
    const auto has_space = [](const std::string& field) { return field.find(' ') != field.npos; };
    if (!table->is_unfinished && std::ranges::none_of(table->fields, has_space)) {
      line.words = std::move(table->fields);
      return line;
    }
  }
  if (text.find('+') != text.npos && !is_known("+") &&
      text.find_first_not_of("+-=| \t") == text.npos) {
    return line;
  }
  std::vector<std::string>& words = line.words;
  words.emplace_back();
  while (!text.empty()) {
    const std::string_view colour = colour_code(text);
    const std::string_view character = colour.empty() ? first_character(text) : colour;
    text.remove_prefix(character.size());
    const bool is_space = character == " " || character == "\t" || character == "\u00A0" ||
                          character == "\uFEFF" || character == "\x1A" || !colour.empty();
    const bool is_frame = character == "|" || character == "`" || draws_boxes(character);
    if (!is_space && (!is_frame || is_known(character))) {
      words.back() += character;
      continue;
    }
    if (!words.back().empty()) words.emplace_back();
    if (is_frame && character != "`") line.bars.push_back(words.size() - 1);
  }
  if (words.back().empty()) words.pop_back();
  return line;
}

// A whole puzzle as `--format line` has it: its size and its lines, with slashes between them.
bool GridReader::take_joined(const Line& line) {
  const auto slash = std::ranges::find(line.words, "/");
  if (slash == line.words.end() || slash - line.words.begin() != 1 || !spells_size(line.words[0])) {
    return false;
  }
  finish();
  for (std::string_view rest = line.text; !rest.empty();) {
    const std::size_t end = std::min(rest.find(" / "), rest.size());
    block_.push_back(cut(rest.substr(0, end), line.number));
    rest.remove_prefix(std::min(end + 3, rest.size()));
  }
  finish();
  return true;
}

void GridReader::take(std::string_view text, std::size_t number) {
  Line line = cut(text, number);
  if (const std::string_view address = find_address(text); !address.empty()) {
    finish();
    return sink_->record(read_address(own_->form, address, text, number), number);
  }
  if (stripped(text, " \t\x1A").empty() && line.words.size() < 3) return read_block();
  if (line.words.empty() || take_joined(line)) return;
  // Puzzles with a size may follow one another with no empty line, and should not all wait.
  const bool may_be_size =
      line.words.size() == 2 && natural_number(line.words[0]) && natural_number(line.words[1]);
  if (may_be_size && block_.size() > 2 && block_[0].words.size() == 2 &&
      block_.back().words.size() > 2 && own_->form.parts.back().kind == GridKind::grid &&
      size_at(0)) {
    read_block();
  }
  block_.push_back(std::move(line));
}

void GridReader::finish() {
  read_block();
  if (!first_) return;
  first_->refuse(fmt::format("the puzzle that starts here has nothing for `{}`",
                             own_->form.parts[due_part()].name),
                 "an empty line or a title parts two grids, unless the size stands above them");
}

// A sheet that spells out its blanks has empty fields only to pad its lines.
void GridReader::drop_padding() {
  const auto spells_blank = [](const Line& line) {
    return std::ranges::any_of(line.words,
                               [](const std::string& word) { return word == "." || word == "-"; });
  };
  const bool has_lists = own_->form.parts[due_part()].kind != GridKind::grid;
  if (!has_lists && std::ranges::none_of(block_, spells_blank)) return;
  for (Line& line : block_) {
    while (!line.words.empty() && line.words.back().empty()) line.words.pop_back();
  }
}

// A word that stands alone may be a whole row of letters.
bool GridReader::is_prose(const std::string& word, bool is_alone) const {
  std::size_t run = 0;
  std::size_t longest = 0;
  for (const std::string& character : characters_of(word)) {
    run = is_letter(character) ? run + 1 : 0;
    longest = std::max(longest, run);
  }
  if (longest < 3 || known_words_.contains(word)) return false;
  const auto is_lower = [](unsigned char c) { return std::islower(c) != 0; };
  const bool has_letter_cells = std::ranges::any_of(characters_of(known_characters_), is_letter);
  return !is_alone || !has_letter_cells || word.ends_with(':') ||
         (std::isupper(static_cast<unsigned char>(word[0])) != 0 &&
          std::all_of(word.begin() + 1, word.end(), is_lower));
}

// Whether a row like the neighbour starts or ends the line, as when a line end has been lost.
bool GridReader::holds_row(const Line& line, std::size_t neighbour) const {
  if (neighbour >= block_.size()) return false;
  const auto is_cell = [&](const std::string& word) {
    return is_blank_word(word) || natural_number(word) || known_words_.contains(word);
  };
  const bool is_compact = block_[neighbour].words.size() == 1;
  const std::vector<std::string> row =
      is_compact ? characters_of(block_[neighbour].words[0]) : block_[neighbour].words;
  const std::vector<std::string> own = is_compact ? characters_of(line.text) : line.words;
  const std::ptrdiff_t cells = std::ssize(row) - (is_compact ? 0 : 1);
  return row.size() > 3 && std::ssize(own) > cells && std::ranges::all_of(row, is_cell) &&
         (std::all_of(own.begin(), own.begin() + cells, is_cell) ||
          std::all_of(own.end() - cells, own.end(), is_cell));
}

bool GridReader::is_title(std::size_t at) const {
  const Line& line = block_[at];
  if (line.words.empty() || is_puzzle_heading(line.text)) return true;
  const bool is_alone = line.words.size() == 1;
  const auto is_like = [&](std::size_t other) {
    return other < block_.size() && block_[other].words.size() == line.words.size() &&
           (!is_alone ||
            characters_of(block_[other].words[0]).size() == characters_of(line.words[0]).size());
  };
  const bool is_like_row = is_like(at - 1) || is_like(at + 1);
  const bool is_over_words = at + 1 < block_.size() && block_[at + 1].words.size() > 1;
  const bool names_part =
      std::ranges::count(own_->form.parts, line.words[0], &PuzzleForm::Part::name) > 0;
  const std::size_t prose = std::ranges::count_if(line.words, [&](const std::string& word) {
    return is_prose(word, is_alone && !is_over_words && !names_part);
  });
  const bool is_comment = (line.words[0].starts_with('#') || line.words[0].starts_with('%')) &&
                          known_characters_.find(line.words[0][0]) == std::string::npos;
  if (prose == 0) return is_comment && !is_like_row;
  const std::size_t filled = line.words.size() - std::ranges::count(line.words, "");
  if (is_comment || names_part) return true;
  const bool is_unlike_row = !is_like_row || (!is_alone && 2 * prose >= filled);
  const bool is_padded = filled < line.words.size();
  if (is_unlike_row && (is_padded || (!holds_row(line, at - 1) && !holds_row(line, at + 1)))) {
    return true;
  }
  if (is_alone && own_->form.parts[due_part()].kind != GridKind::grid) return true;
  line.refuse("this line could be a title or a row",
              "start a title with `#`, and leave an empty line under it");
}

// Up to the next title.
std::size_t GridReader::rows_from(std::size_t at) const {
  std::size_t end = at;
  while (end < block_.size() && !is_title(end)) ++end;
  return end - at;
}

std::size_t GridReader::lines_of(std::size_t part, Size size) const {
  return own_->form.parts[part].kind == GridKind::column_lists ? size.width : size.height;
}

std::optional<GridReader::Size> GridReader::size_at(std::size_t at) const {
  const Line& line = block_[at];
  std::vector<std::string_view> words(line.words.begin(), line.words.end());
  const bool is_explicit = words.size() == 1 && spells_size(words[0]);
  if (is_explicit) words = split_at(words[0], 'x');
  const std::optional<std::size_t> height =
      words.empty() ? std::nullopt : natural_number(words.front());
  const std::optional<std::size_t> width =
      words.empty() ? std::nullopt : natural_number(words.back());
  if (words.size() > 2 || height.value_or(0) == 0 || width.value_or(0) == 0) return std::nullopt;
  const Size size{*height, *width};
  const std::size_t next_words = at + 1 < block_.size() ? block_[at + 1].words.size() : 0;
  if (std::max(size.height, size.width) > PuzzleSheet::most_cells) return std::nullopt;
  if (is_explicit) return size;

  const std::size_t part = due_part();
  if (own_->form.parts[part].kind == GridKind::grid) {
    if (words.size() == 1)
      return next_words > 1 && next_words == size.width ? std::optional(size) : std::nullopt;
    if (next_words != 2) return size;
    if (size.width != 2 || rows_from(at + 1) % size.height != 0) return std::nullopt;
    line.refuse("this line could be the size or a row", std::string(size_hint));
  }
  // A list may well be two numbers, so the lines after it must bear it out.
  if (words.size() == 1 || first_ || named_part_) return std::nullopt;
  const std::size_t rows = rows_from(at + 1);
  std::size_t due = 0;
  for (std::size_t each = 0; each < grids_.size(); ++each) {
    if (rows == due) return size;
    due += lines_of(each, size);
  }
  const bool is_followed = rows > due && block_[at + 1 + due].words.size() == 2;
  return rows == due || is_followed ? std::optional(size) : std::nullopt;
}

std::size_t GridReader::due_part() const {
  if (named_part_) return *named_part_;
  return std::ranges::find_if(grids_, &WordGrid::empty) - grids_.begin();
}

void GridReader::name_part(const Line& title) {
  if (title.words.empty() || std::ranges::count(title.words, "") + 1 != std::ssize(title.words))
    return;
  const std::string word = in_lower_case(std::string(stripped(title.words[0], "#[]:")));
  for (std::size_t part = 0; const auto& [name, kind] : own_->form.parts) {
    const bool names_lines = word == (kind == GridKind::row_lists ? "rows" : "columns");
    if (word == name || (kind != GridKind::grid && names_lines)) {
      if (!grids_[part].empty())
        title.refuse(fmt::format("this puzzle already has its `{}`", name));
      named_part_ = part;
    }
    ++part;
  }
}

void GridReader::read_block() {
  if (!block_.empty()) drop_padding();
  for (std::size_t at = 0; at < block_.size();) {
    const Line& line = block_[at];
    if (is_title(at)) {
      name_part(block_[at++]);
      continue;
    }
    const bool awaits_first = size_ && std::ranges::all_of(grids_, &WordGrid::empty);
    const bool may_be_row = size_ && size_->width == line.words.size();
    if (const auto size = awaits_first || may_be_row ? std::nullopt : size_at(at)) {
      size_ = size;
      if (!first_) first_ = line;
      ++at;
      continue;
    }
    const std::size_t count = size_ ? lines_of(due_part(), *size_) : rows_from(at);
    if (at + count > block_.size()) {
      line.refuse(fmt::format("the size asks for {} from here, but there are only {}",
                              number_of(count, "line"), block_.size() - at));
    }
    if (!size_ && at > 0 && std::ranges::count(line.words, "") == std::ssize(line.words)) {
      line.refuse("this empty row could be a gap or a part of the grid", std::string(size_hint));
    }
    const std::span<const Line> lines = std::span(block_).subspan(at, count);
    at += count;
    if (take_one_to_a_line(lines)) continue;
    add_part(lines);
    if (due_part() < grids_.size()) continue;
    const std::vector<WordGrid> whole = std::exchange(grids_, std::vector<WordGrid>(grids_.size()));
    const std::optional<Line> first = std::exchange(first_, std::nullopt);
    if (at < block_.size() && !is_title(at) && !size_at(at)) {
      block_[at].refuse(
          fmt::format("this line is one more than the size on line {} allows", first->number));
    }
    grids_ = whole;
    first_ = first;
    pass_on();
  }
  block_.clear();
}

WordGrid GridReader::grid_of(std::span<const Line> lines) const {
  const bool is_compact =
      (!size_ || size_->width > 1) &&
      std::ranges::all_of(lines, [](const Line& line) { return line.words.size() == 1; });
  WordGrid grid;
  for (const Line& line : lines) {
    std::vector<std::string>& words =
        grid.emplace_back(is_compact ? characters_of(line.words[0]) : line.words);
    // Where blanks are empty fields, only their number shows that a delimiter was gained.
    if (size_ && words.size() > size_->width && line.words.size() == lines.front().words.size() &&
        line.words.size() == lines.back().words.size()) {
      while (words.size() > size_->width && words.back().empty()) words.pop_back();
    }
    const std::size_t width = size_ ? size_->width : grid[0].size();
    if (words.size() != width || width == 0) {
      line.refuse(
          fmt::format("this line has {}, but {} {}", number_of(words.size(), "cell"),
                      size_ ? "the size asks for" : fmt::format("line {} has", lines[0].number),
                      width),
          line.bars.empty() && line.text.find("  ") == std::string::npos
              ? "write `.` for a blank"
              : "a space is no blank: write `.`, as `--format grid` does");
    }
    if (grid.size() * width > PuzzleSheet::most_cells) {
      line.refuse(
          fmt::format("a grid may have {} at most", counted(PuzzleSheet::most_cells, "cell")));
    }
  }
  const auto ends_empty = [](const std::vector<std::string>& words) {
    return words.back().empty();
  };
  if (!size_ && std::ranges::all_of(grid, ends_empty)) {
    lines[0].refuse("the empty last field could be padding or a column of blanks",
                    std::string(size_hint));
  }
  for (std::size_t row = 0; row < grid.size(); ++row) {
    for (std::string& word : grid[row]) {
      if (printable(word) != word || word.find(' ') != std::string::npos) {
        lines[row].refuse(fmt::format("{} cannot be a cell", quoted_input(word)),
                          "save the file as plain text, in UTF-8");
      }
      if (std::ranges::count(word, '.') > 1 && !known_words_.contains(word)) {
        lines[row].refuse(
            fmt::format("{} has several blanks, but stands for one cell", quoted_input(word)));
      }
      // The model gets 02 as 2, so both have one meaning.
      if (const auto number = natural_number(word)) {
        word = std::to_string(*number);
      } else if (are_digits(word)) {
        lines[row].refuse(fmt::format("the number {} overflows 64 bits", quoted_input(word)));
      }
      const auto spelling = own_->form.spellings.find(word);
      if (spelling != own_->form.spellings.end()) {
        word = spelling->second;
      } else if (is_blank_word(word)) {
        word = ".";
      }
    }
  }
  refuse_drawing(lines, grid);
  return grid;
}

// A plain frame is harmless. But walls are clues, and the cells of a drawing do not tell them.
void GridReader::refuse_drawing(std::span<const Line> lines, const WordGrid& grid) {
  const auto is_blank = [](const std::vector<std::string>& words) {
    return std::ranges::count(words, ".") == std::ssize(words);
  };
  const auto is_unlike = [&](const Line& line) { return line.bars != lines[0].bars; };
  if (std::ranges::any_of(lines, is_unlike) ||
      (!lines[0].bars.empty() && std::ranges::all_of(grid, is_blank))) {
    lines[0].refuse("this is a drawing, from which the clues cannot be told",
                    std::string(drawing_hint));
  }
}

// Lines that each have as many cells as the model's own grid are whole puzzles of that shape.
bool GridReader::take_one_to_a_line(std::span<const Line> lines) {
  if (size_ || own_->form.parts[due_part()].kind != GridKind::grid) return false;
  const std::vector<std::string>& words = lines[0].words;
  const std::size_t width = words.size() == 1 ? characters_of(words[0]).size() : words.size();
  const WordGrid& shape = own_->grids[due_part()];
  const bool may_be_whole =
      grids_.size() == 1 && shape.size() > 1 && width == shape.size() * shape[0].size();
  // A grid of 16 x 16 is likelier than 16 puzzles of 4 x 4.
  const bool is_far_wider = width > 40 || (width >= 16 && width > 4 * lines.size());
  if (!is_far_wider && lines.size() > 1) return false;
  if (!may_be_whole) {
    const std::size_t side = std::lround(std::sqrt(width));
    if (lines.size() > 1 && (side * side != width || width <= 4 * lines.size())) return false;
    lines[0].refuse("this line could be a row or a whole puzzle", std::string(size_hint));
  }
  for (const Line& line : lines) {
    const std::vector<std::string> all = grid_of({&line, 1})[0];
    if (all.size() != width) {
      line.refuse(fmt::format("this line has {}, but a puzzle has {}",
                              number_of(all.size(), "cell"), width));
    }
    for (auto start = all.begin(); start != all.end(); start += std::ssize(shape[0])) {
      grids_[0].emplace_back(start, start + std::ssize(shape[0]));
    }
    first_ = line;
    named_part_.reset();
    pass_on();
  }
  return true;
}

void GridReader::add_part(std::span<const Line> lines) {
  const std::size_t part = due_part();
  if (!first_) first_ = lines[0];
  WordGrid grid;
  if (own_->form.parts[part].kind == GridKind::grid) {
    grid = grid_of(lines);
  } else {
    for (const Line& line : lines) {
      std::vector<std::string>& numbers = grid.emplace_back();
      for (const std::string& word : line.words) {
        if (is_blank_word(word) || natural_number(word) == 0U) continue;
        if (!natural_number(word)) line.refuse(fmt::format("{} is no number", quoted_input(word)));
        numbers.push_back(std::to_string(*natural_number(word)));
      }
    }
  }
  grids_[part] = std::move(grid);
  named_part_.reset();
}

void GridReader::pass_on() {
  PuzzleRecord record = record_of(own_->form, grids_);
  record.line_text = first_->text;
  const std::size_t line = first_->number;
  grids_.assign(grids_.size(), {});
  first_.reset();
  size_.reset();
  sink_->record(std::move(record), line);
}

// A list of rows, each a list of cells or a string; or one string of lines.
void GridReader::take_json_part(JsonValue value) {
  std::vector<Line> lines;
  const auto add_text = [&](std::string_view text, std::size_t number) {
    lines.push_back(cut(text, number));
  };
  if (value.kind() == JsonValue::Kind::string) {
    for (const std::string_view text : split_at(stripped(value.text()), '\n'))
      add_text(text, value.line());
  }
  for (const JsonValue row : value.members()) {
    if (row.kind() == JsonValue::Kind::string) {
      add_text(row.text(), row.line());
      continue;
    }
    if (row.kind() != JsonValue::Kind::array) row.refuse("a row is a list or a string");
    Line& line = lines.emplace_back(Line{row.line(), row.excerpt()});
    for (const JsonValue cell : row.members()) {
      if (!cell.is_scalar()) cell.refuse("a cell is a number, a string or null");
      line.words.emplace_back(cell.text().empty() || cell.text() == "-1" ? "." : cell.text());
    }
  }
  if (lines.empty())
    value.refuse(fmt::format("this is no value for `{}`", own_->form.parts[due_part()].name));
  add_part(lines);
  if (due_part() == grids_.size()) pass_on();
}

// False if the object has no puzzle of its own.
bool GridReader::take_json_puzzle(JsonValue value) {
  const auto& parts = own_->form.parts;
  if (std::ranges::all_of(parts,
                          [&](const auto& part) { return value.find(part.name).has_value(); })) {
    for (const auto& part : parts) take_json_part(*value.find(part.name));
    return true;
  }
  const std::vector<JsonValue> members = value.members();
  const auto named = std::ranges::find(members, Naming::puzzle,
                                       [](JsonValue member) { return naming_of(member.key()); });
  if (named != members.end()) take(*named);
  return named != members.end();
}

void GridReader::take(JsonValue value) {
  read_block();
  const std::vector<JsonValue> members = value.members();
  if (value.kind() == JsonValue::Kind::object) {
    finish();
    if (take_json_puzzle(value)) return finish();
    std::vector<std::string_view> names;
    names.reserve(own_->form.parts.size());
    for (const auto& part : own_->form.parts) names.push_back(part.name);
    value.refuse("this object has no puzzle",
                 fmt::format("give it the key `puzzle`, or else {}", spoken_list(names, "and")));
  }
  if (value.kind() == JsonValue::Kind::string && !stripped(value.text()).empty()) {
    for (const std::string_view text : split_at(value.text(), '\n'))
      take(stripped(text, "\r"), value.line());
    return read_block();
  }
  // A collection's members are whole puzzles, where a grid's are rows.
  const auto is_whole = [](JsonValue member) {
    const std::vector<JsonValue> inner = member.members();
    return member.kind() == JsonValue::Kind::object || (!inner.empty() && !inner[0].is_scalar()) ||
           stripped(member.text()).find('\n') != std::string_view::npos ||
           !find_address(member.text()).empty();
  };
  if (std::ranges::none_of(members, is_whole)) return take_json_part(value);
  for (const JsonValue member : members) take(member);
}

}  // namespace cover
