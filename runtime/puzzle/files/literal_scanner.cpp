#include "runtime/puzzle/files/literal_scanner.hpp"

#include <algorithm>
#include <utility>

#include "runtime/base/json.hpp"
#include "runtime/base/wording.hpp"

namespace cover {
namespace {

constexpr std::string_view word_enders = " \t,:[]{}\"'";

bool is_quote_mark(char c) { return c == '"' || c == '\''; }

bool starts_comment(std::string_view text) {
  const bool is_cell = text.size() > 1 && (text[1] == ',' || text[1] == ']');
  return text.starts_with("//") || (text.starts_with('#') && !is_cell);
}

// Of a text that starts with `[`.
bool opens_list(std::string_view text) {
  std::string_view rest = stripped(text, " \t");
  rest.remove_prefix(std::min(rest.find_first_not_of("[ \t"), rest.size()));
  if (rest.empty() || rest.front() == '{' || starts_comment(rest)) return true;
  const bool is_quoted = is_quote_mark(rest.front());
  const std::size_t end = is_quoted ? rest.find(rest.front(), 1) : rest.find_first_of(word_enders);
  if (end == std::string_view::npos) return false;
  rest = stripped(rest.substr(end + (is_quoted ? 1 : 0)), " \t");
  return rest.starts_with(',') || rest.starts_with("],") ||
         (is_quoted && (rest.empty() || rest.starts_with(']')));
}

bool is_json_integer(std::string_view word) {
  if (word.starts_with('-')) word.remove_prefix(1);
  return are_digits(word) && word.size() < 19 && (word[0] != '0' || word.size() == 1);
}

}  // namespace

std::size_t find_literal(std::string_view line) {
  for (std::size_t at = line.find_first_of("[{"); at != std::string_view::npos;) {
    const std::string_view after = stripped(line.substr(at + 1));
    const bool opens_object =
        after.empty() ? stripped(line).size() == 1 : is_quote_mark(after.front());
    if (line[at] == '[' ? opens_list(line.substr(at)) : opens_object) return at;
    // The brackets that follow at once would fare no better.
    at = line.find_first_of("[{", line[at] == '[' ? line.find_first_not_of("[ \t", at) : at + 1);
  }
  return std::string_view::npos;
}

std::string_view LiteralScanner::scan(std::string_view text, std::size_t line) {
  if (!is_open()) {
    first_line_ = line;
  } else if (text.starts_with('{') &&
             std::string_view(",[:").find(json_[last_token_]) == std::string_view::npos) {
    // A record that was cut short must not swallow all those after it.
    depth_ = 0;
    return text;
  } else {
    json_ += '\n';
  }
  do {
    const std::size_t spaces = std::min(text.find_first_not_of(" \t"), text.size());
    json_ += text.substr(0, spaces);
    text.remove_prefix(spaces);
    if (text.empty() || starts_comment(text)) return {};
    if (is_quote_mark(text.front())) {
      text.remove_prefix(scan_string(text));
    } else if (word_enders.find(text.front()) == std::string_view::npos) {
      text.remove_prefix(scan_word(text));
    } else {
      add_punctuation(text.front());
      text.remove_prefix(1);
    }
    last_token_ = json_.size() - 1;
  } while (is_open());
  return text;
}

void LiteralScanner::add_punctuation(char mark) {
  const char last = json_.empty() ? ' ' : json_[last_token_];
  if (mark == '[' || mark == '{') ++depth_;
  if (mark == ']' || mark == '}') {
    --depth_;
    if (last == ',') json_[last_token_] = ' ';
  }
  if (mark == ',' && (last == ',' || last == '[')) json_ += "null";
  json_ += mark;
}

std::size_t LiteralScanner::scan_string(std::string_view text) {
  json_ += '"';
  for (std::size_t at = 1; at < text.size(); ++at) {
    if (text[at] == text[0]) {
      json_ += '"';
      return at + 1;
    }
    if (text[at] == '\\' && at + 1 < text.size()) {
      if (text[++at] != '\'') json_ += '\\';
    } else if (text[at] == '"') {
      json_ += '\\';
    }
    json_ += text[at];
  }
  depth_ = 0;
  return text.size();
}

// A long number goes in quotes too: it may be a puzzle, all of whose digits count.
std::size_t LiteralScanner::scan_word(std::string_view text) {
  const std::string_view word = text.substr(0, text.find_first_of(word_enders));
  if (word == "None") {
    json_ += "null";
  } else if (word == "null" || word == "true" || word == "false" || is_json_integer(word)) {
    json_ += word;
  } else {
    json_ += json_string(word);
  }
  return word.size();
}

std::string LiteralScanner::take() {
  depth_ = 0;
  return std::exchange(json_, {});
}

}  // namespace cover
