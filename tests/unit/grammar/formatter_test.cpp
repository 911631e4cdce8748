#include "grammar/formatter.hpp"

#include <random>
#include <string>
#include <vector>

#include <doctest/doctest.h>

#include "grammar/lexemes.hpp"
#include "grammar/parser.hpp"
#include "tests/unit/grammar/sample_models.hpp"
#include "tests/unit/grammar/show_tree.hpp"

namespace cover::testing {
namespace {

std::string tidy(const std::string& text) { return formatted(Source::decode("m.cover", text)); }

std::string comments_of(const std::string& text) {
  const syntax::File file = parse_file(Source::decode("m.cover", text));
  std::string comments;
  for (const Span& comment : file.comments) {
    comments += comment.text().substr(0, comment.text().find_last_not_of(" \t") + 1);
    comments += '\n';
  }
  return comments;
}

void check_meaning_and_idempotence(const std::string& text) {
  CAPTURE(text);
  const std::string once = tidy(text);
  CHECK(tree_of(once) == tree_of(text));
  CHECK(comments_of(once) == comments_of(text));
  CHECK(tidy(once) == once);
}

void check_tidies(const std::string& text, const std::string& expected) {
  CHECK(tidy(text) == expected);
  check_meaning_and_idempotence(text);
}

// Changes the space before a few tokens, wherever the result is still a model.
std::string respaced(std::string text, std::mt19937& random) {
  const std::vector<std::string> gaps = {"",    "   ",    "\t",           "\n",      "\n\n\n  ",
                                         " ; ", " #c \n", " #c\n #d\n\t", "\n#e\n\n"};
  const auto source = Source::decode("m.cover", text);
  const std::vector<parsing::Lexeme> tokens = parsing::lexemes_of(*source);
  const auto step = [&] { return 1 + random() % (tokens.size() / 10 + 1); };
  for (std::size_t back = step(); back <= tokens.size(); back += step()) {
    const parsing::Lexeme& token = tokens[tokens.size() - back];
    std::string next = text;
    next.replace(token.offset - token.spaces, token.spaces, gaps[random() % gaps.size()]);
    if (parse(Source::decode("m.cover", next)).mistakes.empty()) text = next;
  }
  return text;
}

}  // namespace

TEST_CASE("operators have a space on each side, and brackets and ranges none") {
  check_tidies("let  a=f (1,- 2)[ 3 .. ]+{ x :-y }**2*( 1, )",
               "let a = f(1, -2)[3..] + {x: -y} ** 2 * (1,)\n");
  check_tidies(
      "for(r,c)in rect(1 .. n-1,{ : })where not(r)not  in[c]{row A (r):cell [r]=-1}",
      "for (r, c) in rect(1..n - 1, {:}) where not (r) not in [c] { row A(r): cell[r] = -1 }\n");
  check_tidies("if a{ }else{items b times 1..}", "if a {} else { items b times 1.. }\n");
  check_tidies("let a = \"{ 1+2 }  #\"", "let a = \"{ 1+2 }  #\"\n");
}

TEST_CASE("space that tells a keyword from a name stays as it is") {
  check_tidies("row A { assert[1], assert [true][1] }", "row A { assert[1], assert [true][1] }\n");
}

TEST_CASE("blocks are indented, and blank lines are single") {
  check_tidies(
      "\n\nfor a in b { row A {\n\n\tx\n\n\n  y\n\n}}\n\n\nfn f() {let a = 1\na}\n\n",
      "for a in b {\n  row A {\n    x\n\n    y\n  }\n}\n\nfn f() {\n  let a = 1\n  a\n}\n");
  check_tidies("if a { given A }\n   else { given B }", "if a { given A }\nelse { given B }\n");
  check_tidies(" \n\n", "");
}

TEST_CASE("a line that goes on is indented, or lined up with its bracket") {
  check_tidies("items a,\nb\nfor a in b,\nc in d {\nrow A:\nx\n}",
               "items a,\n  b\nfor a in b,\n    c in d {\n  row A:\n    x\n}\n");
  check_tidies("let 数 = [1,\n2]\nlet b = {\n1:\n2\n    }",
               "let 数 = [1,\n          2]\nlet b = {\n  1:\n    2\n}\n");
  check_tidies("fn f() =\nif a then [x\nfor x in y,\nz in x]\nelse\nb",
               "fn f() =\n  if a then [x\n             for x in y,\n                 z in x]\n  "
               "else\n    b\n");
}

TEST_CASE("tables keep their columns") {
  check_tidies("let t = [\n[ 1,   2],\n[10, 200],\n]\nlet u = [ 1,   2]\ngiven A;   given B",
               "let t = [\n  [ 1,   2],\n  [10, 200],\n]\nlet u = [1, 2]\ngiven A;   given B\n");
}

TEST_CASE("comments stay with their code") {
  check_tidies(
      "   #top  \nlet a = 1 # one\nlet bcd = 2 # two\n            # more\n  # next\nif a "
      "{#in\n#last\n}",
      "#top\nlet a = 1    # one\nlet bcd = 2  # two\n             # more\n# next\nif a {  #in\n  "
      "#last\n}\n");
}

TEST_CASE("a drawing moves as a whole") {
  check_tidies("if a {\nlet b = f(\"\"\"\n o \n\no o\"\"\")\n}",
               "if a {\n  let b = f(\"\"\"\n     o \n\n    o o\n  \"\"\")\n}\n");
  check_tidies("let a = \"\"\" x\n   y \"\"\"", "let a = \"\"\" x\n   y \"\"\"\n");
  check_tidies("let a = \"\"\"\n \n \n\"\"\"", "let a = \"\"\"\n\n\n\"\"\"\n");
}

TEST_CASE("a text with a mistake is not formatted") {
  CHECK_THROWS_AS(tidy("let a = (1"), Diagnostic);
}

TEST_CASE("formatting keeps the tree and the comments of any model, and is idempotent") {
  std::mt19937 random(16);
  for (const std::string& text : example_texts()) {
    check_meaning_and_idempotence(text);
    check_meaning_and_idempotence(respaced(text, random));
  }
}

}  // namespace cover::testing
