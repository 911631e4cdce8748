#include "tests/property/models/random_requires.hpp"

#include <map>
#include <string_view>
#include <vector>

#include <fmt/format.h>

namespace cover::testing {
namespace {

// In a form, `$` and a letter is a hole for another expression of that sort.
struct Sort {
  std::vector<std::string_view> leaves;
  std::vector<std::string_view> forms;
};

// A form may bind `p`, `d` and `g`. They are declared outside too, so that any hole may use them.
constexpr std::string_view declarations = R"(
let (p, d, g) = ((1, 2), 2, rect(2, 1))
let digit = {p: d for (p, d) in chosen("put")}
let (black, white) = (chosen("black"), floor - chosen("black"))
fn value(p) = sum(d for (q, d) in chosen("put") where q == p)
fn run(p, cells) = if p in cells then 1 + run(p + (0, 1), cells) else 0
fn is_whole(cells) = len(islands(cells)) == 1
)";

const std::map<char, Sort>& sorts() {
  static const std::map<char, Sort> all{
      {'K', {{"0", "1", "1", "2", "2", "3", "4", "d"}, {}}},
      {'O', {{"==", "!=", "<", "<=", ">", ">="}, {}}},
      {'C', {{"p", "p", "(1, 1)", "(1, 2)", "(1, 3)", "(2, 1)", "(2, 2)", "(2, 3)"}, {}}},
      {'T',  // a truth
       {{"$C in black", "($C, $K) in chosen(\"put\")", "$C not in digit", "value($C) $O $K"},
        {"$N $O $N",
         "$N $O $K",
         "$K $O $N $O $N",
         "$C in $S",
         "$N in $L",
         "$N in 1..$K",
         "not $T",
         "$T and $T",
         "$T or $T",
         "$T == $T",
         "$T != $T",
         "if $T then $T else $T",
         "all($T for p in $S)",
         "any($T for p in $S)",
         "all($T for d in $L where $T)",
         "subset($S, $S)",
         "$S == $S",
         "$S != {}",
         "$L $O $L",
         "$M == $M",
         "($N, $N) $O ($N, $N)",
         "len(set($L)) == len($L)",
         "len(set(values(digit))) $O len(digit)",
         "len({$N, $N, $N}) $O 3",
         "$C in $M",
         "str($N) == \"2\"",
         "\"{$N}\" < \"2\"",
         "len($G) == 1",
         "len($G) $O $K",
         "is_whole($S)",
         "all($B for g in $G)",
         "not any($B for g in $G)",
         "any($B for g in $G)",
         "any($C in g and $B for g in $G)",
         "all($B for g in $G where $B)"}}},
      {'B',  // a truth about the group `g`
       {{"len(g) $O $K", "len(g & rect(2, 1)) $O $K", "$C in g", "len(g & {$C, $C}) == 1"},
        {"$B and $B", "$B or $B", "$B or $T", "len(g & $S) $O $K", "len(g) $O $N",
         "len(g) $O sum(p[2] for p in g & $S)", "sum(value(p) for p in g) $O $K",
         "any(p in $S for p in g)", "min(g) $O $C"}}},
      {'N',  // a number
       {{"value($C)", "get(digit, $C, $K)", "len(black)", "$K", "run($C, black)"},
        {"$N + $N",
         "$N - $N",
         "$K * $N",
         "$N * $N",
         "-$N",
         "$N % 2",
         "$N % 3",
         "$N / 2",
         "6 / $N",
         "abs($N - $N)",
         "min($N, $N)",
         "max($N, $N)",
         "max($L + [0])",
         "min($L)",
         "len($S)",
         "len($L)",
         "len($M)",
         "sum($L)",
         "product($L)",
         "if $T then $N else $N",
         "$M[$C]",
         "get($M, $C, $N)",
         "$L[$K]",
         "[3, 1, 2, 2][$N]",
         "run($C, $S)",
         "index($L + [1], 1)",
         "2 ** value($C)",
         "max($S | {(1, 1)})[2]"}}},
      {'S',  // a set of cells
       {{"black", "white", "set(digit)", "floor", "neighbours($C)", "rect(1, 3)"},
        {"$S | $S", "$S & $S", "$S - $S", "{p for p in $S where $T}", "if $T then $S else $S",
         "{p for (p, d) in chosen(\"put\") where d $O $K}", "union(neighbours(p) for p in $S)",
         "shift($S, (0, 1))", "{(1, $N)}", "{$C for d in $L}", "set($M)"}}},
      {'L',  // a list of numbers
       {{"values(digit)", "[value($C), value($C)]", "[p[2] for p in black]", "[1, 2]"},
        {"[$N for p in $S]", "[d for d in $L where $T]", "$L + $L", "reversed($L)", "sorted($L)",
         "values($M)", "[$N, $N]", "($L + [0])[2..]", "if $T then $L else $L", "list(set($L))",
         "[k * d for (k, d) in enumerate($L)]", "[k - d for (k, d) in zip($L, $L)]",
         "[d for p in $S, let d = $N where d > 0]", "list(1..$N)",
         "[k - d for (k, d) in combinations($L, 2)]", "[k for (k, _) in permutations($L, 2)]"}}},
      {'M',  // a map from cells to numbers
       {{"digit"},
        {"{p: $N for p in $S}", "$M | $M", "{(p[1], 1): d for (p, d) in pairs($M)}",
         "{$C: $N, $C: $N}", "if $T then $M else $M"}}},
      {'G',  // groups
       {{"islands(black)", "islands(white)", "islands(set(digit))"},
        {"islands($S)", "components((p, q) for p in $S, q in neighbours(p) & $S)",
         "components([($C, p) for p in $S where $T])"}}},
  };
  return all;
}

std::string draw(Random& random, char letter, unsigned depth) {
  const Sort& sort = sorts().at(letter);
  const bool is_leaf = sort.forms.empty() || random.below(depth + 1) == 0;
  const std::vector<std::string_view>& choices = is_leaf ? sort.leaves : sort.forms;
  const std::string_view form = choices[random.below(choices.size())];
  std::string text;
  for (std::size_t place = 0; place < form.size(); ++place) {
    if (form[place] == '$') {
      text += draw(random, form[++place], is_leaf ? 0 : depth - 1);
    } else {
      text += form[place];
    }
  }
  return sort.forms.empty() ? text : "(" + text + ")";
}

// Each cell of a 2 x 3 board has a row or two, and may have to choose one.
std::string draw_matrix(Random& random) {
  std::string text = "let floor = rect(2, 3)\noptional seen[1..2, 1..3], tint\n";
  for (int place = 0; place < 6; ++place) {
    const int line = place / 3 + 1;
    const std::string cell = fmt::format("({}, {})", line, place % 3 + 1);
    const bool is_needed = random.below(2) == 0;
    text += fmt::format("items cell[{}] times {}..1\n", place, is_needed ? 1 : 0);
    if (place == 0 || random.below(4) != 0) {
      text += fmt::format("row black({}): cell[{}]\n", cell, place);
    }
    const std::uint64_t first = random.below(3);
    const std::uint64_t digits = random.below(2) + (is_needed || place == 0 ? 1 : 0);
    for (std::uint64_t digit = first; digit < first + digits; ++digit) {
      const std::string extras[] = {"", "", fmt::format(", seen[{}, {}]", line, digit % 3 + 1),
                                    fmt::format(", tint = {}", digit % 2)};
      text += fmt::format("row put({}, {}): cell[{}]{}\n", cell, digit % 3 + 1, place,
                          extras[random.below(std::size(extras))]);
    }
  }
  return text;
}

}  // namespace

std::string random_model_with_requires(Random& random) {
  std::string text = draw_matrix(random) + std::string(declarations);
  for (std::uint64_t left = 1 + random.below(3) / 2; left > 0; --left) {
    const std::string rule = draw(random, 'T', 3);
    if (random.below(5) != 0) {
      text += "require " + rule + "\n";
    } else {
      text += fmt::format("for p in rect(2, 1) {{\nlet rule = {}\nrequire rule\n}}\n", rule);
    }
  }
  return text;
}

}  // namespace cover::testing
