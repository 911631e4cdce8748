#include "grammar/formatter.hpp"

#include <algorithm>
#include <cstddef>
#include <span>
#include <string_view>
#include <vector>

#include "grammar/characters.hpp"
#include "grammar/lexemes.hpp"
#include "grammar/literals.hpp"
#include "grammar/parser.hpp"
#include "runtime/base/printable.hpp"

namespace cover::parsing {
namespace {

constexpr std::size_t indent_step = 2;
constexpr std::size_t clause_step =
    4;  // the width of `for `, which also sets a header off its block

// Nothing is lined up with a column past these, which would leave it no room.
constexpr std::size_t furthest_bracket = 60;
constexpr std::size_t furthest_comment = 80;

std::size_t columns_of(std::string_view text) {
  std::size_t columns = 0;
  while (!text.empty()) {
    const characters::Character next = characters::first(text);
    columns += display_width(next.code);
    text.remove_prefix(next.bytes);
  }
  return columns;
}

// A drawing moves with the code round it, as long as that leaves its value alone.
std::string indented_drawing(std::string_view literal, std::size_t indentation) {
  const std::string_view inside = literal.substr(3, literal.size() - 6);
  const std::size_t first = inside.find_first_not_of(" \t");
  if (first == std::string_view::npos || inside[first] != '\n') return std::string(literal);

  const std::string value = drop_margins(inside);
  std::string moved = "\n";
  for (std::size_t start = 0; start <= value.size();) {
    const std::size_t end = std::min(value.find('\n', start), value.size());
    if (end > start) moved.append(indentation + indent_step, ' ').append(value, start, end - start);
    moved += '\n';
    start = end + 1;
  }
  moved.append(indentation, ' ');
  if (value.empty() || drop_margins(moved) != value) return std::string(literal);
  return R"(""")" + moved + R"(""")";
}

// A line of the result. A string of several lines stays within one.
struct SetLine {
  std::string code;  // with its indentation
  std::size_t indentation = 0;
  std::size_t columns = 0;     // where the code ends
  std::string_view comment;    // after the code
  bool under_comment = false;  // the comment goes on from the one after the code above

  void add(std::string_view text) {
    code += text;
    const std::size_t last = text.rfind('\n');
    columns = last == std::string_view::npos ? columns + columns_of(text)
                                             : columns_of(text.substr(last + 1));
  }
};

// Comments after the code of neighbouring lines share a column.
std::string join_lines(std::span<const SetLine> lines) {
  const auto lines_up = [](const SetLine& line) {
    return !line.comment.empty() && !line.under_comment && line.columns < furthest_comment &&
           line.code.find('\n') == std::string::npos;
  };
  std::string text;
  std::size_t column = 0;
  for (auto line = lines.begin(); line != lines.end();) {
    const auto end = lines_up(*line) ? std::find_if_not(line, lines.end(), lines_up) : line + 1;
    if (!line->under_comment) {
      column = std::ranges::max_element(line, end, {}, &SetLine::columns)->columns + 2;
    }
    for (; line != end; ++line) {
      text += line->code;
      if (!line->comment.empty()) text.append(column - line->columns, ' ').append(line->comment);
      text += '\n';
    }
  }
  return text;
}

class Typesetter {
 public:
  explicit Typesetter(const Source& source) : source_(source), lexemes_(lexemes_of(source)) {}

  std::string run() {
    for (std::size_t at = 0; at < lexemes_.size(); ++at) {
      const Lexeme& lexeme = lexemes_[at];
      if (lexeme.role == Role::comment) {
        set_comment(at);
      } else {
        set_token(at);
      }
    }
    return join_lines(lines_);
  }

 private:
  // The file, or an open bracket.
  struct Enclosure {
    Role role = Role::opens_block;
    bool spans_lines = true;
    std::size_t outer = 0;     // the indentation of its closing bracket
    std::size_t inner = 0;     // of the lines inside it
    std::size_t going_on = 0;  // what a line adds to that if it goes on with a statement or clause
  };

  void set_token(std::size_t at) {
    const Lexeme& token = lexemes_[at];
    if (breaks_before(token)) {
      start_line(at, indentation_of(token));
      if (token.text == "for" && !in_block()) open_.back().going_on = clause_step;
    } else {
      lines_.back().add(std::string(spaces_before(token), ' '));
    }
    if (token.starts != Starts::nothing) {
      open_.back().going_on = token.starts == Starts::header ? clause_step : indent_step;
    }
    SetLine& line = lines_.back();
    line.add(token.role == Role::raw_string ? indented_drawing(token.text, line.indentation)
                                            : std::string(token.text));
    closed_block_ = token.role == Role::closes && in_block();
    if (token.role == Role::closes) open_.pop_back();
    if (token.opens()) open_.push_back(enclosure_of(token, lexemes_[at + 1]));
    previous_ = &token;
  }

  void set_comment(std::size_t at) {
    const Lexeme& comment = lexemes_[at];
    const std::string_view text = comment.text.substr(0, comment.text.find_last_not_of(" \t") + 1);
    if (at > 0 && comment.line_ends == 0) {
      lines_.back().comment = text;
    } else if (at > 0 && comment.line_ends == 1 && !lines_.back().comment.empty() &&
               source_column(lexemes_[at - 1]) == source_column(comment)) {
      lines_.push_back({.comment = text, .under_comment = true});
    } else {
      // It is indented like the code that it stands over.
      next_token_ = std::max(next_token_, at);
      while (next_token_ < lexemes_.size() && lexemes_[next_token_].role == Role::comment) {
        ++next_token_;
      }
      const bool last =
          next_token_ == lexemes_.size() || lexemes_[next_token_].role == Role::closes;
      start_line(at, last ? open_.back().inner : indentation_of(lexemes_[next_token_]));
      lines_.back().add(text);
    }
  }

  std::size_t source_column(const Lexeme& lexeme) const {
    return columns_of(source_.line_before(lexeme.offset));
  }

  bool in_block() const { return open_.back().role == Role::opens_block; }

  // A block of several lines has its braces on lines of their own.
  bool breaks_before(const Lexeme& token) const {
    if (!previous_ || token.line_ends > 0) return true;
    return in_block() && open_.back().spans_lines &&
           (previous_->role == Role::opens_block || token.role == Role::closes);
  }

  void start_line(std::size_t at, std::size_t indentation) {
    const Lexeme& first = lexemes_[at];
    if (at > 0 && first.line_ends > 1 && !lexemes_[at - 1].opens() && first.role != Role::closes) {
      lines_.emplace_back();
    }
    lines_.push_back({std::string(indentation, ' '), indentation, indentation});
    in_table_ = open_.back().role == Role::opens_members && first.role != Role::closes;
  }

  std::size_t indentation_of(const Lexeme& token) const {
    const Enclosure& around = open_.back();
    if (token.role == Role::closes) return around.outer;
    if (token.starts != Starts::nothing || closed_block_ || token.text == ";") return around.inner;
    const std::string_view last = previous_->text;
    const bool value_due =
        last == "then" || last == "else" || (!in_block() && (last == ":" || last == "="));
    return around.inner + around.going_on + (value_due ? indent_step : 0);
  }

  Enclosure enclosure_of(const Lexeme& bracket, const Lexeme& next) const {
    const SetLine& line = lines_.back();
    const bool block = bracket.role == Role::opens_block;
    const std::size_t outer = block ? open_.back().inner : line.indentation;
    const bool lines_up = !block && next.line_ends == 0 && next.role != Role::comment &&
                          line.columns <= furthest_bracket;
    return {bracket.role, bracket.spans_lines, outer,
            lines_up ? line.columns : outer + indent_step};
  }

  std::size_t spaces_before(const Lexeme& token) const {
    const Lexeme& last = *previous_;
    if (token.role == Role::closes) return in_block() && !last.opens() ? 1 : 0;
    if (token.text == "," || token.text == ":" || token.text == ";" || token.text == ".." ||
        token.role == Role::opens_arguments || last.text == ".." || last.role == Role::sign) {
      return 0;
    }
    // Padding that may make columns is the author's.
    const bool opened = last.opens() && last.role != Role::opens_block;
    const bool in_columns =
        last.text == ";" ||
        (in_table_ && (last.text == "," || last.text == ":" || (opened && !last.spans_lines)));
    return std::max<std::size_t>(opened ? 0 : 1, in_columns ? token.spaces : 0);
  }

  const Source& source_;
  const std::vector<Lexeme> lexemes_;
  std::vector<SetLine> lines_;
  std::vector<Enclosure> open_{Enclosure{}};
  const Lexeme* previous_ = nullptr;  // the last token that was set
  bool closed_block_ = false;         // by that token
  bool in_table_ = false;             // this line starts among the members of a collection
  std::size_t next_token_ = 0;        // after the last comment that stood alone
};

}  // namespace
}  // namespace cover::parsing

namespace cover {

std::string formatted(const std::shared_ptr<const Source>& source) {
  parse_file(source);
  return parsing::Typesetter(*source).run();
}

}  // namespace cover
