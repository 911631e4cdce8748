"""`cover explain`, and the reasons that `solve` gives unasked."""

import re

import pytest

# The puzzle and solution that examples/sudoku.cover expects, from brute force.
PUZZLE = ".54.6.1.....1..4...89....7..9.7.......7895..2...2...6...3.....7....7.8.4...9.1..."
SOLUTION = "254367198376189425189542673492736581617895342835214769563428917921673854748951236"

MUTILATED = """
param n = 8
let floor = rect(n, n) - {(1, 1), (n, n)}
items cell[floor]
for cells in placements(rect(1, 2), floor) { row domino(cells): cell[cells] }
"""


def with_clue(puzzle, r, c, digit):
    at = (r - 1) * 9 + c - 1
    return puzzle[:at] + str(digit) + puzzle[at + 1 :]


def sudoku(cover, command, puzzle, *options, status=0):
    return cover(command, "sudoku", "--puzzle", "-", *options, stdin=puzzle + "\n", status=status)


def explain(cover, model, *options, status=1):
    cover.write("m.cover", model)
    return cover("explain", "m.cover", *options, status=status)


def test_the_steps_fill_each_blank_once_and_rule_out_nothing_true(cover):
    out = sudoku(cover, "explain", PUZZLE).out
    grid = PUZZLE
    for r, c, digit in re.findall(r"(?m)^\d+\. r(\d)c(\d) is (\d), the only ", out):
        assert grid[(int(r) - 1) * 9 + int(c) - 1] == "."
        grid = with_clue(grid, int(r), int(c), digit)
    assert grid == SOLUTION
    ruled_out = re.findall(r"(?m)^\d+\. r(\d)c(\d) is not (\d)", out)
    assert ruled_out
    assert all(with_clue(SOLUTION, int(r), int(c), d) != SOLUTION for r, c, d in ruled_out)


def test_a_hint_is_one_step_and_no_picture(cover):
    run = sudoku(cover, "explain", "." + SOLUTION[1:], "-n", 1)
    assert re.fullmatch(
        r"1\. r1c1 is 2, the only (digit for r1c1|place for 2 in \w+ 1)\.\n", run.out
    )
    assert sudoku(cover, "explain", PUZZLE, "-n", 3).lines[-1].startswith("3. ")


def test_a_choice_among_solutions_is_called_one(cover):
    run = cover("explain", "queens", "-D", "n=5")
    assert run.lines[0].startswith("1. Take queen(")
    assert "more than one solution" in run.err


def test_each_further_puzzle_is_headed_by_its_place(cover):
    cover.write("two.txt", f"{PUZZLE}\n77{'.' * 79}\n")
    run = cover("explain", "sudoku", "--puzzle", "two.txt", "-n", 1, status=1)
    assert run.lines[1:4] == ["", "two.txt:2:", "There is no solution: these 2 clues clash."]


def test_pieces_that_fit_nowhere(cover):
    run = cover("explain", "pentominoes", "-D", "height=2", "-D", "width=30", status=1)
    assert run.out.startswith("There is no cover: no row can fill any of ")
    assert re.findall(r'piece\["(.)"\]', run.out) == list("FTVWXZ")


def test_too_many_cells_for_the_pieces(cover):
    run = cover("explain", "pentominoes", "-D", "height=8", "-D", "width=8", status=1)
    assert run.lines == [
        "There is no cover: the counts do not match.",
        "Every row uses 5 cell items for each piece item.",
        "So 12 piece items can fill only 12 x 5 = 60 cell items, but there are 64 to fill.",
    ]


def test_pieces_of_two_sizes(cover):
    run = explain(
        cover,
        """
        let sizes = {"a": 2, "b": 2, "c": 3}
        items piece[sizes], cell[1..8]
        for k in sizes, cells in combinations(1..8, sizes[k]) {
          row put(k, cells): piece[k], cell[list(cells)]
        }
        """,
    )
    assert run.lines[1:] == [
        "  A, 1 point each: the 8 cell items",
        '  B, 2 points each: piece["a"] and piece["b"]',
        '  B, 3 points each: piece["c"]',
        "Every row uses as many points from A as from B.",
        "B has room for only 2 x 2 + 1 x 3 = 7 points. But A needs 8.",
    ]


@pytest.mark.parametrize(("n", "more", "fewer"), [(8, 32, 30), (40, 800, 798)])
def test_a_chessboard_less_two_corners(cover, n, more, fewer):
    assert explain(cover, MUTILATED, "-D", f"n={n}").lines[1:] == [
        f"  A: the {more} cell items whose indices add up to an odd number",
        f"  B: the {fewer} cell items whose indices add up to an even number",
        "Every row uses as many A items as B items.",
        f"So {fewer} B items can fill only {fewer} A items, but there are {more} to fill.",
    ]


def test_the_count_is_found_without_the_help_of_names(cover):
    cover.write("m.cover", MUTILATED)
    cover("export", "m.cover", "--format", "dlx", "-o", "m.dlx")
    run = cover("explain", "m.dlx", status=1)
    assert run.lines[-1] == "So 30 B items can fill only 30 A items, but there are 32 to fill."


def test_a_count_by_parity(cover):
    run = cover("explain", "langford", "-D", "n=21", status=1)
    assert run.lines[-1] == "But A needs 31 in all, which is odd."


def test_two_sevens_in_a_line(cover):
    run = sudoku(cover, "explain", with_clue(PUZZLE, 3, 1, 7), status=1)
    assert run.lines[:2] == [
        "There is no solution: these 2 clues clash.",
        "  7 at (3, 1) and 7 at (3, 8)",
    ]
    assert run.lines[-1] == 'The reason is that "r3c8 is 7" clashes with "r3c1 is 7".'


@pytest.mark.parametrize("wrong", [(2, 6, 2), (7, 5, 4), (1, 1, 7)])
def test_a_clash_that_takes_steps_is_minimal(cover, wrong):
    run = sudoku(cover, "explain", with_clue(PUZZLE, *wrong), status=1)
    assert run.lines[0].endswith("clues clash, and it takes all of them.")
    assert re.search(r"(?ms)^1\. r\dc\d is .*^Now there is no ", run.out)
    clues = [
        (int(r), int(c), int(d)) for d, r, c in re.findall(r"(\d) at \((\d), (\d)\)", run.lines[1])
    ]
    assert wrong in clues

    def puzzle_without(left_out):
        puzzle = "." * 81
        for clue in clues:
            puzzle = puzzle if clue == left_out else with_clue(puzzle, *clue)
        return puzzle

    puzzles = "\n".join(map(puzzle_without, [None, *clues]))
    assert sudoku(cover, "count", puzzles, "-n", 1).lines == ["0"] + ["1"] * len(clues)


def test_a_clue_that_nothing_paints(cover):
    run = cover("explain", "pentominoes", "--puzzle", "-", stdin="X" + "." * 59, status=1)
    assert run.lines[-1] == "The reason is that no row paints X at (1, 1)."


def test_clues_that_one_piece_cannot_reach(cover):
    run = cover("explain", "pentominoes", "--puzzle", "-", stdin="F" + "." * 58 + "F", status=1)
    assert run.lines[-2:] == [
        'The reason is that no row is left for piece["F"]:',
        "  each of its rows would break a clue or a `forbid`",
    ]


def test_givens_that_clash(cover):
    model = """
        items a, b, c
        optional ink
        row A: a, ink = "red"; row A2: a; row B: b, ink = "blue"; row B2: b; row C: c
        given A; given C
        """
    assert explain(cover, model + "given B").lines == [
        "There is no cover: these 2 statements clash.",
        "  given A and given B",
        'The reason is that B makes ink "blue", but A makes it "red".',
    ]
    assert explain(cover, model + "forbid C").lines[:2] == [
        "There is no cover: this statement cannot be kept.",
        "  forbid C",
    ]


def test_three_queens(cover):
    assert cover("explain", "queens", "-D", "n=3", status=1).lines == [
        "There is no cover: these items cannot all be filled.",
        "  rank[1], rank[2] and file[2]",
        "1. queen(2, 2) is ruled out: it would leave no row for rank[1].",
        "2. queen(2, 1) is ruled out: it would leave no row for file[2].",
        "3. queen(2, 3) is the only row left for rank[2].",
        "Now no row is left for file[2]:",
        "  queen(1, 2) and queen(2, 3) cannot share falling[-1]",
        "  queen(3, 2) and queen(2, 3) cannot share rising[5]",
    ]


def test_items_that_only_a_search_shows_to_clash(cover):
    # Five towns that all touch cannot be painted in four colours; the sixth is no part of that.
    run = explain(
        cover,
        """
        items town[1..6]
        optional border[1..5, 1..5, 1..4]
        for t in 1..6, k in 1..4 {
          row paint(t, k) {
            town[t]
            for u in 1..5 where u != t and t <= 5 { border[min(t, u), max(t, u), k] }
          }
        }
        """,
    )
    assert run.lines[1:] == [
        "  the 5 town items other than town[6]",
        "It takes a search to show it.",
    ]


def test_a_require_that_nothing_passes(cover):
    run = explain(cover, "items a; row A: a; require false")
    assert run.lines == [
        "There is no cover: the items cannot be filled without failing a `require`.",
        "Now there is no way to keep the `require` on line 1.",
    ]


def test_names_cannot_drive_the_terminal(cover):
    run = explain(cover, 'items a["\x1b[2J"]')
    assert "a[" in run.out
    assert "\x1b" not in run.out


def test_solve_gives_the_cheap_reasons(cover):
    cover.write("m.cover", MUTILATED)
    run = cover("solve", "m.cover", "-D", "n=4", status=1)
    assert run.out == ""
    assert "So 6 B items can fill only 6 A items, but there are 8 to fill." in run.err
    assert '"r1c5 is 7" clashes with' in sudoku(cover, "solve", "7...7" + "." * 76, status=1).err
    assert "`cover explain` says why" in cover("solve", "queens", "-D", "n=3", status=1).err
    assert cover("solve", "m.cover", "-D", "n=4", "-q", status=1).err == ""


def test_solve_does_not_search_for_what_a_count_rules_out(cover):
    run = cover(
        "solve", "pentominoes", "-D", "height=8", "-D", "width=8", "--timeout", 60, status=1
    )
    assert "12 x 5 = 60 cell items, but there are 64" in run.err
