#include <doctest/doctest.h>

#include "tests/unit/grammar/show_tree.hpp"

namespace cover::testing {

TEST_CASE("a file may be empty") {
  CHECK(tree_of("").empty());
  CHECK(tree_of("  # nothing\n;\n\n# at all").empty());
}

TEST_CASE("declarations") {
  CHECK(tree_of("param (h, w) = (6, 10) draw f()") == "(param (tuple h w) (tuple 6 10) (call f))");
  CHECK(tree_of("fn f(a, b) = a; fn g() { let x = 1; let y = 2\n  (x, y)\n}") ==
        "(fn f a b a); (fn g (let x 1) (let y 2) (tuple x y))");
  CHECK(tree_of("import \"a.cover\" with n = n, m = 2") == "(import a.cover n=n m=2)");
  CHECK(tree_of("assert a; assert b, \"no\"") == "(assert a); (assert b 'no')");
}

TEST_CASE("`times` belongs to one item, and may be open") {
  CHECK(tree_of(
            "items a, b[1..n] times 3, c times 0..2, d times 1.., e times 1..\noptional f[1, 2]") ==
        "(items a[] b[(.. 1 n)]x3 c[]x(.. 0 2) d[]x(.. 1) e[]x(.. 1)); (optional f[1 2])");
}

TEST_CASE("rows") {
  CHECK(tree_of("row A: a, b[1] = 2") == "(row A<> {a[]; b[1]=2})");
  CHECK(tree_of("row put(r, c) cost -r {}") == "(row put<r c> (- r) {})");
  CHECK(
      tree_of("row A {\n a, b,\n let x = 1; assert x\n for y in z { c = y }\n if p { d } else { e, "
              "}\n}") ==
      "(row A<> {a[]; b[]; (let x 1); (assert x); (for (each y z) {c[]=y}); (if p {d[]} {e[]})})");
  CHECK(tree_of("extend put(_, (a, b)): x; given put(1); forbid A; require p") ==
        "(extend put<* (tuple a b)> {x[]}); (given put<1>); (forbid A<>); (require p)");
}

TEST_CASE("words for rows, items and rules") {
  CHECK(tree_of("say put(r, c): x, y; say end: x") == "(say put<r c> x y); (say end<> x)");
  CHECK(tree_of("say cell[r, _]: x; say end[]: x") == "(say-item cell<r *> x); (say-item end<> x)");
  CHECK(tree_of("require a, b; let say = 1") == "(require a b); (let say 1)");
}

TEST_CASE("the statements that set puzzles") {
  CHECK(tree_of("puzzle a, b per row, c per column with address = x") ==
        "(puzzle a b/row c/column address=x)");
  CHECK(tree_of("clue m[r, c] = 1; prefer p") == "(clue m (tuple r c) 1); (prefer p)");
  CHECK(tree_of("draw (a, b) = x; change a = y; change a at (r, c) = z") ==
        "(draw (tuple a b) x); (change a y); (change a @(tuple r c) z)");
  CHECK(tree_of("board as as as; note 1 at p as s; outline x dashed as s") ==
        "(board as as); (note 1 p s); (dashed x s)");
  CHECK(tree_of("let clue = change; items prefer") == "(let clue change); (items prefer[])");
}

TEST_CASE("a brace after a complete expression opens a block") {
  CHECK(tree_of("for x in {1} { if x in {2} {} else if y { given A } else {} }") ==
        "(for (each x (set 1)) {(if ?(x in (set 2)) {} y {(given A<>)} {})})");
}

TEST_CASE("most keywords are also names") {
  CHECK(tree_of("items row[1..9], times times times") == "(items row[(.. 1 9)] times[]xtimes)");
  CHECK(tree_of("for row in items { row cost cost cost { row[row], assert, assert[1], show } }") ==
        "(for (each row items) {(row cost<> cost {row[row]; assert[]; assert[1]; show[]})})");
  CHECK(tree_of("param draw = draw draw draw") == "(param draw draw draw)");
  CHECK(tree_of("expect rows * cost with puzzle = 1, puzzle puzzle") ==
        "(count (rows * cost) puzzle=1 puzzle)");
}

TEST_CASE("pictures") {
  CHECK(tree_of(
            "lattice hex; board b; mark 1 at p; outline a; outline a dashed; shade a; stroke a") ==
        "(lattice hex); (board b); (mark 1 p); (outline a); (dashed a); (shade a); (stroke a)");
  CHECK(tree_of("show A: 1 at p, \"t\", note 2 between p, q, note 3 at p") ==
        "(show A<> {(paint 1 p); (print 't'); (between 2 p q); (note 3 p)})");
}

TEST_CASE("in a `show`, what follows a word decides whether it is a keyword") {
  CHECK(tree_of("show A { if a then b else c at p; if a { b } }") ==
        "(show A<> {(paint (choose a : b c) p); (if a {(print b)} {})})");
  CHECK(tree_of("show A { note at p; shade; outline + 1; assert; stroke not in s }") ==
        "(show A<> {(paint note p); (print shade); (print (outline + 1)); (print assert); "
        "(print ?(stroke not in s))})");
  CHECK(tree_of("show A { shade (p); stroke [p]; assert not a }") ==
        "(show A<> {(shade p); (stroke (list p)); (assert (not a))})");
}

TEST_CASE("expectations") {
  CHECK(tree_of("expect 92; expect 12 distinct; expect 24 distinct rotate; expect some; expect "
                "cost -5") == "(count 92); (distinct 12); (rotate 24); (some); (cost (- 5))");
  CHECK(tree_of("expect 3 distinct all with all = all(xs)") == "(all 3 all=(call all xs))");
  CHECK(tree_of("expect 051_090_942_171_709_440_000") == "(count big:51090942171709440000)");
  CHECK(tree_of("expect rows B, D(1) with n = 2") == "(rows B<> D<1> n=2)");
  CHECK(tree_of("expect rows; expect rows with n = 0") == "(rows); (rows n=0)");
  CHECK(tree_of("expect picture p with n = 4, puzzle \"..\", m = 1") == "(picture p n=4 m=1 '..')");
}

TEST_CASE("a line goes on in brackets, after some tokens, and before some words") {
  CHECK(tree_of("let x = [ # one\n1\n+ 2,\n\n{3\n:\n4}\n]") == "(let x (list (1 + 2) (map 3 4)))");
  CHECK(tree_of("let x =\n 1 + # why\n\n 2 in\n y") == "(let x ?((1 + 2) in y))");
  CHECK(tree_of("row A:\n a,\n b =\n 1") == "(row A<> {a[]; b[]=1})");
  CHECK(tree_of("let x = if a then\n b else\n c\nmark x at\n p") ==
        "(let x (choose a : b c)); (mark x p)");
  CHECK(tree_of("let x = if a\n # why\n and b\n or c\n then d\n else e") ==
        "(let x (choose ((a and b) or c) : d e))");
  CHECK(tree_of("for x in y\n where a, z in y where\n b {}") ==
        "(for (each x y a) (each z y b) {})");
  CHECK(tree_of("if a {\n}\nelse\n{\n}") == "(if a {} {})");
}

TEST_CASE("elsewhere a line end ends the statement") {
  CHECK(tree_of("show A { a\n(b)\n[c]\n-d\norder }") ==
        "(show A<> {(print a); (print b); (print (list c)); (print (- d)); (print order)})");
}

}  // namespace cover::testing
