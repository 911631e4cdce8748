// One run reports each mistake of a file, and no mistake that is only the echo of another.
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

Parse parsed(const std::string& text) { return parse(Source::decode("m.cover", text)); }

std::string lines_of_mistakes(const std::string& text) {
  std::string lines;
  for (const Diagnostic& mistake : parsed(text).mistakes) {
    if (!lines.empty()) lines += ' ';
    lines += std::to_string(mistake.span.source->line_column(mistake.span.begin).line);
  }
  return lines;
}

// Drops a token, doubles it, or puts another before it.
std::string with_slip(std::string text, const parsing::Lexeme& token, std::mt19937& random) {
  const std::vector<std::string> strays = {"(", ")", "[", "]", "{",  "}",   ",",
                                           ":", "=", "x", "1", "\"", "for", "\n"};
  switch (random() % 3) {
    case 0:
      return text.erase(token.offset, token.text.size());
    case 1:
      return text.insert(token.offset, std::string(token.text) + " ");
    default:
      return text.insert(token.offset, strays[random() % strays.size()] + " ");
  }
}

}  // namespace

TEST_CASE("mistakes are reported one after another") {
  CHECK(tree_of("item a\nlet n = 3\nrow A a\n") ==
        R"(m.cover:1:1: error: expected a statement, found `item`
  1 | item a
    | ^~~~
  hint: did you mean `items`?
m.cover:3:7: error: expected `:` or `{`, found `a`
  3 | row A a
    |       ^
  hint: a colon comes after the label, as in `row A: x, y`
)");
}

TEST_CASE("reading goes on in every kind of block") {
  CHECK(lines_of_mistakes("for a in b {\n  row A a\n  row B: b\n  rwo C: c\n}\nlet\n") == "2 4 6");
  CHECK(lines_of_mistakes("row A {\n  a b\n  c\n  d[\n}\ngiven\n") == "2 5 6");
  CHECK(lines_of_mistakes("show A {\n  a b\n  if c {\n    d at 1 2\n  }\n  e f\n}\n") == "2 4 6");
  CHECK(lines_of_mistakes("fn f() {\n  let a 1\n  a\n}\nfn g = 1\n") == "2 5");
  CHECK(lines_of_mistakes("for a in b,\n    c in d {\n  row A a\n  row B b\n}\n") == "3 4");
}

TEST_CASE("a missing or stray bracket is one mistake") {
  CHECK(lines_of_mistakes("let a = f(1\nlet b = 2\nlet c 3\n") == "2 3");
  CHECK(lines_of_mistakes("for a in b\n  row A: a\n}\nlet c 3\n") == "1 4");
  CHECK(lines_of_mistakes("for a in b\n{\n  row A: a\n}\nlet c 3\n") == "1 5");
  CHECK(lines_of_mistakes("for a in b {\n  row A: a\nfn f() = 1\nfn g() = 2\nlet c 3\n") == "3 5");
  CHECK(lines_of_mistakes("for a in b {\n  row A a }\nfn f() = 1\nlet c 3\n") == "2 4");
  CHECK(lines_of_mistakes("row A {\n  a }\n  b\n  c\n}\nlet c 3\n") == "3 6");
  CHECK(lines_of_mistakes("let a = \"\"\"\nx y\nlet b 2\n") == "1");
}

TEST_CASE("code that is not indented is passed over by its brackets") {
  CHECK(lines_of_mistakes("for a in b c {\nrow A: a\n}\nlet c 3\n") == "1 4");
  CHECK(lines_of_mistakes("row A {\na b\nrow[1]\n}\nlet c 3\n") == "2 5");
  CHECK(lines_of_mistakes("items a b,\nc\nlet d = 1 2 +\ne\nlet c 3\n") == "1 3 5");
}

TEST_CASE("drawings, strings and comments hide no statement and no bracket") {
  CHECK(lines_of_mistakes("let a 1 + \"\"\"\nrow (\n\"\"\"\nb c\n") == "1 4");
  CHECK(lines_of_mistakes("let a 1 + \"\\\"(\" # (\nb c\n") == "1 2");
}

TEST_CASE("a parse always gives a tree, of the statements that are sound") {
  const Parse result = parsed(
      "given A\nlet n = 99999999999999999999\nfor a in b {\n  row B b\n  given C\n}\nimport "
      "\"{a}\"");
  CHECK(result.mistakes.size() == 3);
  REQUIRE(result.file.statements.size() == 2);
  const auto& body = std::get<syntax::For>(result.file.statements[1].node).body;
  REQUIRE(body.size() == 1);
  CHECK(body[0].span.text() == "given C");
}

TEST_CASE("a file of nothing but mistakes gets a few") {
  std::string lines;
  for (int line = 0; line < 100'000; ++line) lines += "  a b c\n";
  CHECK(parsed(lines).mistakes.size() == most_mistakes);
  CHECK(parsed("if a {\n" + lines + "}").mistakes.size() == most_mistakes);
}

TEST_CASE("comments are kept, each once") {
  const Parse result =
      parsed("# one\nlet a = \"#\" # two\n\n#three\nshow A {\n  if (a # four\n  ) { b }\n}#");
  std::string comments;
  for (const Span& comment : result.file.comments) comments += std::string(comment.text()) + "|";
  CHECK(comments == "# one|# two|#three|# four|#|");
}

TEST_CASE("a slip in an example is one mistake, and hides none in a later statement") {
  std::mt19937 random(12);
  int slips = 0;
  int echoes = 0;
  int hidden = 0;
  for (const std::string& text : example_texts()) {
    const auto source = Source::decode("m.cover", text);
    const std::vector<parsing::Lexeme> tokens = parsing::lexemes_of(*source);
    for (int round = 0; round < 12; ++round) {
      const std::string broken = with_slip(text, tokens[random() % tokens.size()], random);
      const std::size_t alone = parsed(broken).mistakes.size();
      if (alone == 0) continue;
      ++slips;
      echoes += alone > 1;
      hidden += parsed(broken + "\nlet sound = 1\nlet late 2\n").mistakes.size() <= alone;
    }
  }
  CHECK(slips > 250);
  // A stray bracket or quote can turn what follows into a second, true mistake, or swallow it.
  CHECK(echoes * 100 <= slips);
  CHECK(hidden * 100 <= slips);
}

}  // namespace cover::testing
