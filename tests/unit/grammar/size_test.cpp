// Long and deep texts, which would overflow the stack or never end if they were parsed naively.
#include <doctest/doctest.h>

#include "grammar/parser.hpp"
#include "tests/unit/grammar/show_tree.hpp"

namespace cover::testing {
namespace {

std::string repeated(const std::string& text, std::size_t times) {
  std::string result;
  while (times-- > 0) result += text;
  return result;
}

bool is_too_deep(const std::string& text) {
  return tree_of(text).find("error: this is nested too deeply: the limit is 200 levels") !=
         std::string::npos;
}

std::size_t statements_in(const std::string& text) {
  return parse_file(Source::decode("m.cover", text)).statements.size();
}

}  // namespace

TEST_CASE("every kind of nesting works up to the limit and is refused past it") {
  const std::pair<std::string, std::string> kinds[] = {{"(", ")"},
                                                       {"[", "]"},
                                                       {"{", "}"},
                                                       {"{1: ", "}"},
                                                       {"f(", ")"},
                                                       {"x[", "]"},
                                                       {"-", ""},
                                                       {"not ", ""},
                                                       {"2 ** ", ""},
                                                       {"\"{", "}\""},
                                                       {"", "[1]"},
                                                       {"if ", " then 1 else 2"},
                                                       {"if a then ", " else 2"},
                                                       {"[1 for a in ", "]"}};
  for (const auto& kind : kinds) {
    const auto nest = [&](std::size_t depth) {
      return "let x = " + repeated(kind.first, depth) + "y" + repeated(kind.second, depth);
    };
    CHECK(statements_in(nest(max_nesting)) == 1);
    CHECK(is_too_deep(nest(max_nesting + 1)));
    CHECK(is_too_deep(nest(20'000)));
  }
  CHECK(is_too_deep("let " + repeated("(", 20'000)));
  CHECK(is_too_deep(repeated("if a {", 20'000)));
  CHECK(is_too_deep("row A {" + repeated("for a in b {", 20'000)));
  CHECK(statements_in("show A {" + repeated("if a {", 150) + repeated("}", 151)) == 1);
}

TEST_CASE("indices cannot pile up round brackets") {
  CHECK(is_too_deep("let x = " + repeated("(", 100) + "y" +
                    repeated(repeated("[1]", 100) + ")", 100)));
}

TEST_CASE("long runs do not nest") {
  CHECK(statements_in("let x = 1" + repeated(" + 1 * 2", 10'000)) == 1);
  CHECK(statements_in("let x = " + repeated("if a then 1 else ", 10'000) + "2") == 1);
  CHECK(statements_in("if a {}" + repeated(" else if a {}", 10'000)) == 1);
  CHECK(statements_in(repeated("\n", 100'000) + "given A" + repeated("\n # x", 100'000)) == 1);
  CHECK(statements_in(repeated("expect 1 with puzzle \"1..4\"\n", 20'000)) == 20'000);
}

}  // namespace cover::testing
