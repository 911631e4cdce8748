#include "grammar/slips.hpp"

#include <algorithm>
#include <vector>

#include <fmt/format.h>

#include "grammar/characters.hpp"
#include "grammar/diagnostic.hpp"
#include "grammar/keywords.hpp"
#include "runtime/base/wording.hpp"

namespace cover::parsing {
namespace {

bool among(std::string_view word, std::string_view list) {
  return std::ranges::count(split_words(list), word) > 0;
}

struct Slip {
  std::string_view spellings;
  std::string_view cure;
};

constexpr Slip foreign_symbols[] = {
    {"“ ” „ « » ‘ ’ ' `", "a string stands between plain double quotes, as in \"text\""},
    {"− – —", "write a plain `-`"},
    {"… ... ..= ..<", "a range has two dots and includes both its ends, as in `1..9`"},
    {"×", "write `*`"},
    {"≤ =<", "write `<=`"},
    {"≥", "write `>=`"},
    {"≠ <> /= ~= !==", "write `!=`"},
    {"===", "write `==`"},
    {"，", "write a plain `,`"},
    {"：", "write a plain `:`"},
    {"（ ）", "write plain brackets"},
    {"&&", "write `and`"},
    {"||", "write `or`"},
    {"//", "a comment starts with `#`, and `/` already rounds down"},
    {"/*", "a comment starts with `#` and ends with its line"},
    {"+= -= *= ++", "a value never changes: give the new one a name with `let`"},
    {":=", "write `=`"},
    {"=> ->", "a function is written `fn f(x) = ...`, and a map `{key: value}`"},
    {"^", "a power is written `**`"},
    {"?", "write `if a then b else c`"},
    {"\\", "a line goes on by itself inside brackets, and after a comma or an operator"},
};

constexpr Slip foreign_statements[] = {
    {"def func function fun", "a function starts with `fn`"},
    {"var const int set", "name a value with `let`, or an input with `param`"},
    {"parameter input", "an input starts with `param`"},
    {"elif elsif elseif", "write `else if`"},
    {"while foreach", "the only loop is `for x in xs { ... }`"},
    {"include use from", "write `import \"other.cover\"`"},
    {"option", "a row is written `row LABEL: ITEMS`"},
    {"primary", "items that are used exactly once are declared with `items`"},
    {"secondary", "items that are used at most once are declared with `optional`"},
    {"print", "`show LABEL: \"text\"` prints a line for each chosen row"},
    {"with draw times cost dashed at", "this belongs on the same line as the statement before"},
    {"+ - * / % | & == != < <= > >= ,", "to go on over two lines, end the first one with this"},
    {"{", "a block's `{` stands on the same line as its statement"},
    {"} ) ]", "there is no open bracket for this to close"},
};

bool ends_line(const Scene& scene) { return scene.found.empty() || scene.found == "\n"; }
bool is_word(std::string_view token) { return characters::name_length(token) > 0; }

// The text after `found`, from its next token on that line.
std::string_view following(const Scene& scene) {
  const std::string_view rest = scene.after.substr(scene.found.size());
  return rest.substr(std::min(rest.find_first_not_of(" \t"), rest.size()));
}

// The rules may have taken the first half of `&&` or `..=` for an operator of ours.
bool at_symbol(const Scene& scene, std::string_view symbol) {
  for (std::size_t taken = 0; taken < symbol.size(); ++taken) {
    if (scene.before.ends_with(symbol.substr(0, taken)) &&
        scene.after.starts_with(symbol.substr(taken))) {
      return true;
    }
  }
  return false;
}

std::string cure_character(const Scene& scene) {
  if (ends_line(scene)) return "";
  const char32_t code = characters::first(scene.found).code;
  if (characters::is_space(code)) return "this only looks like a space: type a plain one instead";
  if (characters::is_control(code)) return "an editor may not show this character: delete it";
  for (const auto& [spellings, cure] : foreign_symbols) {
    for (const std::string_view symbol : split_words(spellings)) {
      if (at_symbol(scene, symbol)) return std::string(cure);
    }
  }
  if (scene.found == "!") return "write `not`";
  return "";
}

std::string cure_string(const Scene& scene) {
  if (scene.inside == Bracket::insertion) {
    return "in a string, `{` starts an insertion such as `{r + 1}`; write `\\{` for the brace "
           "itself";
  }
  if (scene.expected.ends_with("to end the string")) {
    return R"(a string of several lines stands between `"""` and `"""`)";
  }
  return "";
}

std::string cure_statement(const Scene& scene) {
  if (!scene.expected.starts_with("a statement") || ends_line(scene)) return "";
  const std::string_view next = following(scene);
  if (is_word(scene.found) && next.starts_with('=') && !next.starts_with("==")) {
    return fmt::format("write `let {0} = ...` for a value, or `param {0} = ...` for an input",
                       shorten(scene.found));
  }
  for (const auto& [spellings, cure] : foreign_statements) {
    if (among(scene.found, spellings)) return std::string(cure);
  }
  if (!is_word(scene.found)) return "";
  const std::vector keywords(std::begin(syntax::statement_words),
                             std::end(syntax::statement_words));
  if (const auto meant = near_miss(scene.found, keywords); !meant.empty()) {
    return fmt::format("did you mean `{}`?", meant);
  }
  if (next.starts_with(':'))
    return fmt::format("a row starts with `row`: `row {}: ...`", shorten(scene.found));
  if (next.starts_with('[') || next.starts_with(',')) {
    return "an item stands in a `row`, which goes on to the next line only after a comma";
  }
  return "a statement starts with a word such as `param`, `let`, `items`, `for`, `row` or `show`";
}

std::string cure_dots(const Scene& scene) {
  if (scene.found == ".") {
    if (!following(scene).empty() && characters::is_digit(following(scene).front())) {
      return "numbers are whole, and a range has two dots, as in `1..9`";
    }
    return "there are no methods or fields: write `len(xs)` or `p[1]`";
  }
  if (scene.found != "..") return "";
  if (scene.expected == "a value") return "a range needs its start, as in `1..3`";
  return "a range has one start and one end, on the same line; it may be left open only as a "
         "value's index, `xs[2..]`, or after `times`";
}

std::string cure_keyword(const Scene& scene) {
  const std::string_view expected = scene.expected;
  const bool in_brackets = scene.inside == Bracket::plain;
  if (expected == "a value" && among(scene.found, "if not")) {
    return fmt::format("after an operator, put `{} ...` in brackets", scene.found);
  }
  if (scene.found == "for" && in_brackets) {
    return "a comprehension stands in `[ ]` or `{ }`, or is a call's only argument";
  }
  if (scene.found == "if" && (in_brackets || expected == "`,` or `{`")) {
    return "filter a loop with `where`, and choose a value with `if a then b else c`";
  }
  if (expected == "an item" && among(scene.found, "for if let")) {
    return "to use this among a row's items, put them in `{ }` instead of after `:`";
  }
  if (expected == "`then`") return "a value is chosen with `if a then b else c`";
  if (expected == "`else`") return "an `if` that gives a value needs both `then` and `else`";
  if (expected == "`{`" && scene.found == "then")
    return "an `if` round statements is written `if a { ... }`";
  const bool name_due = expected.starts_with("a name") || expected.starts_with("an item") ||
                        expected == "a row's label";
  if (name_due && syntax::is_reserved(scene.found)) {
    return fmt::format("`{}` is reserved, so it cannot be a name", scene.found);
  }
  if (scene.found == "else" && !in_brackets) return "this `else` has no `if` before it";
  if (scene.previous == "return") return "a function's last line is its result, with no `return`";
  if (among(scene.found, "elif elsif elseif")) return "write `else if`";
  if (scene.found == "mod") return "write `%`";
  if (scene.found == "is") return "write `==`";
  return "";
}

std::string cure_punctuation(const Scene& scene) {
  const std::string_view expected = scene.expected;
  const bool block_due = expected.find("`{`") != std::string_view::npos;
  if (expected == "`in`" && scene.found == ",") {
    return "give each name its own `in`, or take a pair apart with `(a, b) in ...`";
  }
  if (expected == "`in`" && scene.found == "=") return "write `x in 1..9`, or `let x = ...`";
  if (expected == "`=`" && scene.found == ",") return "take a pair apart with `(a, b) = ...`";
  if (expected == "`=`" && scene.found == "(") return "a function starts with `fn`";
  if (expected == "a name, `,` or `)`" && !ends_line(scene) && !is_word(scene.found)) {
    return "only names, `_` and tuples of them stand here; test their values with `if`";
  }
  if (expected == "`:` or `{`" && scene.found == "[") return "a label's arguments stand in `( )`";
  if (expected == "`:` or `{`" && !ends_line(scene))
    return "a colon comes after the label, as in `row A: x, y`";
  if (block_due && scene.found == ":") return "the body stands in `{ }`";
  if (block_due && scene.found == "\n") return "this has to come before the line ends";
  if (scene.found == "=") return "to compare two values, write `==`";
  if (scene.found == ":" && expected == "`,` or `]`") return "a slice is written `xs[2..4]`";
  if (expected == "the end of the statement" || expected == "`,` or the end of the line") {
    if (scene.found == "(") return "an item's indices stand in `[ ]`";
    if (scene.found == "[")
      return "an item's indices share one pair of brackets, as in `cell[r, c]`";
    if (among(scene.found, ") ]")) return "there is no open bracket for this to close";
    if (syntax::starts_statement(scene.found))
      return "put `;` or a line end between two statements";
    if (const auto meant =
            near_miss(scene.found, split_words("times distinct rotate with dashed draw"));
        !meant.empty()) {
      return fmt::format("did you mean `{}`?", meant);
    }
  }
  const bool goes_on = expected.starts_with("`,` or") || expected == "the end of the statement";
  const bool starts_value = characters::word_length(scene.found) > 0 || scene.found == "\"";
  if (goes_on && starts_value && !block_due && !syntax::is_reserved(scene.found) &&
      !syntax::starts_statement(scene.found)) {
    return "a comma or an operator may be missing before this";
  }
  return "";
}

}  // namespace

std::string guess_cure(const Scene& scene) {
  for (const auto guess :
       {cure_character, cure_string, cure_statement, cure_dots, cure_keyword, cure_punctuation}) {
    if (std::string cure = guess(scene); !cure.empty()) return cure;
  }
  return "";
}

}  // namespace cover::parsing
