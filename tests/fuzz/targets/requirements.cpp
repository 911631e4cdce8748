// The lowering of `require`. Random text seldom gets as far as a rule that runs, so here each byte
// picks a production of a typed grammar. On every cover of a small model, the constraints must
// agree with the plain evaluator, and the engines with the constraints.
#include <algorithm>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "compiler/model.hpp"
#include "runtime/engines/learn.hpp"
#include "runtime/engines/links.hpp"
#include "tests/fuzz/targets/targets.hpp"

namespace cover::fuzz {
namespace {

// Each has rows of its own kind, and from them some cells, cells with numbers, and edges.
constexpr std::array rule_openings{
    R"(let floor = rect(2, 3)
       items cell[floor] times 0..1
       for p in floor { row black(p): cell[p] }
       fn dark() = chosen("black")
       fn digits() = {(p, if p in chosen("black") then 1 else 2) for p in floor}
       fn edges() = [(p, q) for p in dark(), q in neighbours(p) & dark()])",
    R"(let floor = rect(2, 2)
       items cell[floor]
       for p in floor, n in 1..3 { row put(p, n): cell[p] }
       fn dark() = {p for (p, n) in chosen("put") where n == 1}
       fn digits() = chosen("put")
       fn edges() = [(p, q) for (p, n) in digits(), (q, m) in digits() where n == m and p < q])",
    R"(let floor = rect(2, 3)
       items end[floor] times 0..2
       for p in floor, q in neighbours(p) & floor where p < q { row link(p, q): end[p], end[q] }
       fn dark() = {p for edge in chosen("link"), p in edge}
       fn digits() = [(p, len([edge for edge in chosen("link") where p in edge])) for p in floor]
       fn edges() = chosen("link"))",
    R"(let floor = rect(2, 3)
       optional cell[floor]
       items tile times 1..3
       for cells in placements(rect(1, 2), floor) { row lay(cells): tile, cell[cells] }
       let laid = chosen("lay")
       fn dark() = union(laid)
       fn digits() = {(p, k) for cells in laid, (k, p) in enumerate(cells)}
       fn edges() = [tuple(cells) for cells in laid])",
};

// The kinds are Boolean, Number, Cell, Set of cells, List of numbers, Groups, Edges, Map from cells
// to numbers, and Text. `$N` stands for a number. `@` is a new name, of the kind that the
// production binds, and `~N` is a number that may use it. `^` is a second new name, of a number.
struct Production {
  char kind;
  std::string_view text;
  char binds = 0;
};

// The first of each kind has no parts, and serves once the input has run out.
constexpr auto productions = std::to_array<Production>({
    {'B', "(1, 1) in dark()"},
    {'B', "true"},
    {'B', "false"},
    {'B', "not $B"},
    {'B', "$B and $B"},
    {'B', "$B or $B"},
    {'B', "$B == $B"},
    {'B', "$B != $B"},
    {'B', "if $B then $B else $B"},
    {'B', "$N == $N"},
    {'B', "$N != $N"},
    {'B', "$N < $N"},
    {'B', "$N >= $N"},
    {'B', "$N <= $N <= $N"},
    {'B', "$N in $L"},
    {'B', "$N in ($N, $N)"},
    {'B', "$C in $S"},
    {'B', "$C not in $M"},
    {'B', "$C < $C"},
    {'B', "($C, $N) in digits()"},
    {'B', "($C, $C) in $E"},
    {'B', "$S == $S"},
    {'B', "$S in $G"},
    {'B', "$L == $L"},
    {'B', "$L < $L"},
    {'B', "$M == $M"},
    {'B', "$G == $G"},
    {'B', "$T == $T"},
    {'B', "subset($S, $S)"},
    {'B', "len($G) == 1"},
    {'B', "len($G) <= 1"},
    {'B', "all(~B for @ in $S)", 'C'},
    {'B', "any(~B for @ in $S where ~B)", 'C'},
    {'B', "all(~B for @ in $L)", 'N'},
    {'B', "all(~B for (@, ^) in digits())", 'C'},
    {'B', "all(~B for @ in $G)", 'S'},
    {'B', "any(~B for @ in $G)", 'S'},
    {'B', "all(len(@) == ~N for @ in $G)", 'S'},
    {'B', "all(len(@ & $S) <= $N for @ in $G)", 'S'},
    {'B', "all(len(@) == sum(get($M, ^, 0) for ^ in @) for @ in $G)", 'S'},
    {'N', "1"},
    {'N', "0"},
    {'N', "2"},
    {'N', "3"},
    {'N', "5"},
    {'N', "4611686018427387904"},
    {'N', "-$N"},
    {'N', "$N + $N"},
    {'N', "$N - $N"},
    {'N', "$N * $N"},
    {'N', "$N / $N"},
    {'N', "$N % $N"},
    {'N', "abs($N)"},
    {'N', "min($N, $N)"},
    {'N', "if $B then $N else $N"},
    {'N', "len($S)"},
    {'N', "len($L)"},
    {'N', "len(set($L))"},
    {'N', "len($G)"},
    {'N', "len($E)"},
    {'N', "len($T)"},
    {'N', "sum($L)"},
    {'N', "product($L)"},
    {'N', "min($L)"},
    {'N', "max($L)"},
    {'N', "index($L, $N)"},
    {'N', "$L[$N]"},
    {'N', "$C[$N]"},
    {'N', "$M[$C]"},
    {'N', "get($M, $C, $N)"},
    {'N', "run($C, $S)"},
    {'N', "sum(~N for @ in $S where ~B)", 'C'},
    {'C', "(1, 1)"},
    {'C', "(1, 2)"},
    {'C', "(2, 2)"},
    {'C', "(2, 3)"},
    {'C', "($N, $N)"},
    {'C', "$C + (0, 1)"},
    {'C', "min($S)"},
    {'C', "list($S)[$N]"},
    {'C', "if $B then $C else $C"},
    {'S', "dark()"},
    {'S', "floor"},
    {'S', "floor - dark()"},
    {'S', "{$C, $C}"},
    {'S', "neighbours($C)"},
    {'S', "$S | $S"},
    {'S', "$S & $S"},
    {'S', "$S - $S"},
    {'S', "shift($S, (1, 0))"},
    {'S', "set($M)"},
    {'S', "union($G)"},
    {'S', "$G[$N]"},
    {'S', "if $B then $S else $S"},
    {'S', "{@ for @ in $S where ~B}", 'C'},
    {'S', "{~C for (@, ^) in digits() where ~B}", 'C'},
    {'L', "[n for (_, n) in digits()]"},
    {'L', "[$N, $N, $N]"},
    {'L', "list(1..min($N, 4))"},
    {'L', "$L + $L"},
    {'L', "sorted($L)"},
    {'L', "reversed($L)"},
    {'L', "values($M)"},
    {'L', "$L[$N..$N]"},
    {'L', "if $B then $L else $L"},
    {'L', "[~N for @ in $S]", 'C'},
    {'L', "[~N for @ in $G]", 'S'},
    {'L', "[~N for @ in $L where ~B]", 'N'},
    {'L', "[~N for (@, ^) in zip($L, $L)]", 'N'},
    {'L', "[~N for (^, @) in enumerate($S)]", 'C'},
    {'L', "[~N for (@, ^) in digits() where @ == $C]", 'C'},
    {'L', "[~N for @ in $S, let ^ = $N where ~B]", 'C'},
    {'G', "islands(dark())"},
    {'G', "islands($S)"},
    {'G', "components($E)"},
    {'G', "[$S, $S]"},
    {'G', "if $B then $G else $G"},
    {'G', "[~S for @ in $G where ~B]", 'S'},
    {'E', "edges()"},
    {'E', "[($C, $C)]"},
    {'E', "list($E) + list($E)"},
    {'E', "combinations($S, 2)"},
    {'E', "[(@, ~C) for @ in $S where ~B]", 'C'},
    {'M', "{p: n for (p, n) in digits()}"},
    {'M', "{$C: $N}"},
    {'M', "$M | $M"},
    {'M', "{@: ~N for @ in $S}", 'C'},
    {'T', "\"1\""},
    {'T', "str($N)"},
    {'T', "join($L, \"\")"},
    {'T', "if $B then $T else $T"},
});

class RuleWriter {
 public:
  explicit RuleWriter(std::string_view bytes) : bytes_(bytes) {}

  std::string model() {
    std::string text = rule_openings[pick(rule_openings.size())];
    text += "\nfn run(p, cells) = if p in cells then 1 + run(p + (0, 1), cells) else 0\n";
    for (int statement = 0; statement < 3 && !bytes_.empty(); ++statement) {
      const std::size_t form = pick(4);
      const char kind = std::string_view("BNSLGM")[pick(6)];
      std::vector<Name> names;
      if (form == 0) {
        const std::string value = expression(kind, names, 1);
        names.push_back({kind, fmt::format("known{}", statement)});
        text += fmt::format("let {} = {}\n", names[0].text, value);
      }
      if (form == 1) names.push_back({'C', "each"});
      text += fmt::format("for each in {} {{ require {} }}\n", form == 1 ? "floor" : "[0]",
                          expression('B', names, 0));
    }
    return text;
  }

 private:
  struct Name {
    char kind;
    std::string text;
  };

  static constexpr std::size_t most_depth = 5;

  std::size_t pick(std::size_t count) {
    if (bytes_.empty()) return 0;
    const auto byte = static_cast<unsigned char>(bytes_.front());
    bytes_.remove_prefix(1);
    return byte % count;
  }

  std::string expression(char kind, const std::vector<Name>& names, std::size_t depth) {
    std::vector<Production> choices;
    for (const Production& production : productions) {
      const bool is_leaf = production.text.find_first_of("$~") == std::string_view::npos;
      if (production.kind == kind && (is_leaf || depth < most_depth)) choices.push_back(production);
    }
    // A name is as likely as several productions, or few rules would use theirs.
    for (const Name& name : names) {
      if (name.kind == kind)
        choices.insert(choices.end(), 1 + choices.size() / 3, {kind, name.text});
    }
    const Production chosen = choices[pick(choices.size())];
    const std::string first = fmt::format("a{}", depth);
    const std::string second = fmt::format("b{}", depth);
    std::vector<Name> inner = names;
    inner.push_back({chosen.binds, first});
    if (chosen.text.find('^') != std::string_view::npos) inner.push_back({'N', second});

    std::string text = "(";
    for (std::size_t at = 0; at < chosen.text.size(); ++at) {
      const char sign = chosen.text[at];
      if (sign == '$' || sign == '~') {
        text += expression(chosen.text[++at], sign == '$' ? names : inner, depth + 1);
      } else {
        text += sign == '@' ? first : sign == '^' ? second : std::string{sign};
      }
    }
    return text + ')';
  }

  std::string_view bytes_;
};

std::vector<Cover> every_cover(const Engine& engine) {
  std::vector<Cover> covers;
  const std::unique_ptr<Search> search = engine.new_search();
  search->start({});
  const CoverVisitor keep = [&](std::span<const RowId> rows) {
    std::ranges::sort(covers.emplace_back(rows.begin(), rows.end()));
    return true;
  };
  while (!search->list(unlimited_work, keep).finished) continue;
  std::ranges::sort(covers);
  return covers;
}

// Nothing if the rule fails with an error.
std::optional<bool> plain_verdict(const Problem& problem, const Cover& cover) {
  try {
    return problem.accepts(cover);
  } catch (const Diagnostic&) {
    return std::nullopt;
  }
}

void check_lowering(const std::string& text, const Stop& stop) {
  // Whatever a rule does wrong, it does on a cover, so the model itself must compile.
  const Problem problem = Program::from_text("rules", text).compile({.stop = &stop}).problem;
  const Constraints& constraints = *problem.constraints;

  std::vector<Cover> passed;
  for (const Cover& cover : every_cover(*make_links(problem.matrix))) {
    const bool is_met = meets(constraints, cover);
    const std::optional<bool> verdict = plain_verdict(problem, cover);
    insist(is_met || verdict != true, "the constraints refuse a cover that the rule keeps");
    insist(!is_met || !constraints.complete || verdict == true,
           "complete constraints keep a cover that the rule does not");
    if (is_met) passed.push_back(cover);
  }
  for (const auto style : {Style::clauses, Style::tree}) {
    insist(every_cover(*make_learn(problem.matrix, &constraints, style)) == passed,
           "an engine lists other covers than those that meet the constraints");
  }
}

}  // namespace

void requirements(std::string_view bytes, const Stop& stop) {
  if (bytes.size() < 2) return;
  const std::string text = RuleWriter(bytes).model();
  try {
    check_lowering(text, stop);
  } catch (const Diagnostic& fault) {
    // A `let` may turn out not to depend on the cover, and then fails at once.
    const std::string line = text.substr(text.rfind('\n', fault.span.begin) + 1);
    if (!line.starts_with("let known")) throw std::logic_error(render(fault));
  } catch (const std::logic_error& finding) {
    throw std::logic_error(fmt::format("{}:\n{}", finding.what(), text));
  }
}

}  // namespace cover::fuzz
