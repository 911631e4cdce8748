"""Puzzles that are parameters: `puzzle`, `clue`, `prefer`, `draw`, `change` and `--size`."""

import itertools
import json
import re

import pytest

GENRES = [
    "fillomino",
    "hashi",
    "heyawake",
    "hitori",
    "kakuro",
    "lits",
    "masyu",
    "nurikabe",
    "picross",
    "slitherlink",
    "yajilin",
]

# A genre that the program has never seen: a number counts the black squares in its 3 x 3 block.
MOSAIC = """
param clues = {p: "." for p in rect(3, 3)}
puzzle clues
items square[clues] times 0..1
for p in clues { row black(p): square[p] }
for p in clues { clue clues[p] = len(shift(rect(3, 3), p - (2, 2)) & chosen("black")) }
board set(clues)
for p in clues where clues[p] != "." { mark clues[p] at p }
show black(p): shade p
"""


def records(cover, *arguments):
    run = cover("generate", *arguments, "--seed", 1, "--format", "json")
    return [json.loads(line) for line in run.lines]


def grids(cover, *arguments):
    """Each puzzle as a map from cells to words, without its blanks."""
    text = cover("generate", *arguments, "--seed", 1, "--format", "grid").out
    return [
        {
            (r, c): word
            for r, line in enumerate(puzzle.splitlines()[1:], 1)
            for c, word in enumerate(line.split(), 1)
            if word != "."
        }
        for puzzle in text.split("\n\n")
    ]


def mosaic_solutions(clues, height=3, width=4):
    cells = list(itertools.product(range(1, height + 1), range(1, width + 1)))
    blocks = {
        (r, c): sum(1 << i for i, (y, x) in enumerate(cells) if max(abs(y - r), abs(x - c)) < 2)
        for r, c in clues
    }
    return sum(
        all((black & blocks[p]).bit_count() == int(n) for p, n in clues.items())
        for black in range(1 << len(cells))
    )


def test_one_clue_line_makes_a_generator_of_unique_and_minimal_puzzles(cover):
    made = grids(cover, cover.write("mosaic.cover", MOSAIC), "--size", "3x4", "-n", 4)
    assert len(made) == 4
    for clues in made:
        assert mosaic_solutions(clues) == 1
        for place in clues:
            assert mosaic_solutions({p: n for p, n in clues.items() if p != place}) > 1


def test_a_clue_that_cannot_be_lowered_is_erased_by_compiling(cover):
    model = MOSAIC.replace(
        'len(shift(rect(3, 3), p - (2, 2)) & chosen("black"))',
        'sum(len(part) for part in islands(shift(rect(3, 3), p - (2, 2)) & chosen("black")))',
    )
    (clues,) = grids(cover, cover.write("mosaic.cover", model), "--size", "3x3")
    assert mosaic_solutions(clues, 3, 3) == 1


def test_clues_for_other_numbers_of_solutions(cover):
    model = cover.write("mosaic.cover", MOSAIC)
    made = grids(cover, model, "--size", "3x4", "-n", 6, "--solutions", "0..5")
    counts = [mosaic_solutions(clues) for clues in made]
    assert {min(count, 2) for count in counts} == {0, 1, 2} and max(counts) <= 5


def test_a_symmetric_pattern_of_clues(cover):
    (clues,) = grids(cover, "slitherlink", "--size", "5x6", "--symmetric")
    assert {(6 - r, 7 - c) for r, c in clues} == set(clues)


@pytest.mark.parametrize(
    "wish", ['len(chosen("black")) == 11', 'len(islands(chosen("black"))) == 2']
)
def test_prefer_shapes_new_answers_and_asks_nothing_of_others(cover, wish):
    model = cover.write("mosaic.cover", f"{MOSAIC}prefer {wish}\n")
    assert cover("count", model).lines == ["512"]
    for record in records(cover, model, "--size", "3x4", "-n", 3):
        givens = "".join(f"given {row}\n" for row in record["rows"])
        others = f'require len(chosen("black")) == {len(record["rows"])}\nrequire {wish}\n'
        probe = MOSAIC.replace("rect(3, 3)}", "rect(3, 4)}") + givens + others
        assert cover("count", "-", stdin=probe).lines == ["1"]


def test_a_clue_may_be_keyed_by_a_pair_of_cells(cover):
    model = cover.write(
        "signs.cover",
        """
        param signs = {:}
        import "sudoku" with box_height = 2, box_width = 2
        fn digit(p) = {(r, c): d for (r, c, d) in chosen("put")}[p]
        for p in rect(4, 4), q in neighbours(p) & rect(4, 4) where p < q {
          clue signs[p, q] = digit(p) - digit(q)
        }
        """,
    )
    (record,) = records(cover, model)
    signs = re.findall(r"\(\((\d), (\d)\), \((\d), (\d)\)\): (-?\d)", record["params"]["signs"])
    assert 0 < len(signs) < 24
    for r, c, y, x, difference in (map(int, sign) for sign in signs):
        digits = record["solution"]
        assert int(digits[4 * r + c - 5]) - int(digits[4 * y + x - 5]) == difference
    assert cover("count", model, "--puzzle", "-", stdin=json.dumps(record)).lines == ["1"]


@pytest.mark.parametrize("genre", GENRES)
def test_a_genre_generates_and_its_suite_tests_a_solver(cover, genre):
    request = (genre, "--size", "5x6", "-n", 2, "--seed", 1)
    cover("generate", *request, "--format", "suite", "-o", "suite.cover")
    assert cover("check", "suite.cover").lines[-1] == "2 passed, 0 failed"
    for form in ("line", "rows"):
        solver = f"{cover.program} solve {genre} --puzzle - --unique --format {form}"
        assert cover("check", "suite.cover", "--solver", solver).lines[-1] == "2 passed, 0 failed"
    run = cover("check", "suite.cover", "--solver", "true", status=1)
    assert run.lines[-1] == "0 passed, 2 failed"


@pytest.mark.parametrize(
    "request_",
    [
        ("variant-sudoku", "--size", 6, "-D", "rules=thermo arrow cage diagonal"),
        ("variant-sudoku", "--size", 6, "-D", "rules=whisper renban kropki xv king"),
        ("futoshiki", "--size", 4),
        ("nonogram", "--size", 5),
        ("star-battle", "--size", 6, "-D", "stars=1"),
        ("thermo-sudoku",),
        ("light-up", "--size", 6),
        ("skyscrapers", "--size", 4),
    ],
    ids=lambda request_: request_[0],
)
def test_other_parameters_reach_a_solver_as_json(cover, request_):
    cover("generate", *request_, "-n", 2, "--seed", 1, "--format", "suite", "-o", "suite.cover")
    assert cover("check", "suite.cover").lines[-1] == "2 passed, 0 failed"
    solver = f"tee given | {cover.program} solve {request_[0]} --puzzle - --unique --format line"
    run = cover("check", "suite.cover", "--solver", solver, "--input", "json")
    assert run.lines[-1] == "2 passed, 0 failed"
    assert json.loads(cover.read("given"))["params"]


@pytest.mark.parametrize("genre", ["slitherlink", "hitori"])
def test_a_seed_gives_the_same_puzzles_on_any_threads(cover, genre):
    request = (genre, "--size", 5, "-n", 4)
    assert records(cover, *request, "-j", 1) == records(cover, *request, "-j", 3)


@pytest.mark.parametrize("grade", ["medium", "hard"])
def test_clues_are_erased_within_a_grade(cover, grade):
    made = records(cover, "slitherlink", "--size", 6, "-n", 2, "--difficulty", grade)
    lines = "".join(json.dumps(record) + "\n" for record in made)
    assert cover("grade", "slitherlink", "--puzzle", "-", stdin=lines).lines == [grade] * 2


@pytest.mark.parametrize(("genre", "points"), [("slitherlink", 64), ("masyu", 49)])
def test_a_new_loop_passes_most_points(cover, genre, points):
    for record in records(cover, genre, "--size", 7, "-n", 3):
        assert len(re.findall("[─-╿]", record["solution"])) >= 0.7 * points


def test_a_padded_number_is_spelt_like_a_plain_one(cover):
    drawn = cover("draw", "masyu", "--puzzle", "-", "--format", "line", stdin="02 . 2\n. 01 .\n")
    assert drawn.lines == ["2x3 / ● . ● / . ○ ."]


@pytest.mark.parametrize("form", ["grid", "line"])
@pytest.mark.parametrize("rows", ["a; c\\nd; f", "a, c\\nd, f", "a|b c\\nd f", "red red\\nred red"])
def test_cells_are_written_only_if_the_model_would_read_them_back(cover, form, rows):
    rooms = f'grid("{rows}")'
    record = json.dumps({"params": {"rooms": rooms}})
    words = ("--puzzle", "-", "--format", form)
    assert "would not read back" in cover("draw", "lits", *words, stdin=record, status=2).err
    if ";" not in rows:
        own = cover.write("own.cover", f"param rooms = {rooms}\npuzzle rooms\nboard set(rooms)\n")
        text = cover("draw", own, *words, stdin=record).out
        assert rows.split("\\n")[0].split()[0] in text
        assert cover("draw", own, *words, stdin=text).out == text


def test_a_new_kakuro_gives_no_digits(cover):
    (record,) = records(cover, "kakuro", "--size", 6)
    assert set(record["puzzle"]) == {"."}


LOOP = 'import "masyu"\nexpect 1 with pearls = grid("● . ●\\n. . .\\n. . .")\n'
SHADED = 'import "hitori"\nexpect 1 with clues = grid("1 1 1\\n2 3 4\\n3 4 5")\n'


@pytest.mark.parametrize(
    ("suite", "answer", "fault"),
    [
        (LOOP, "┌─┐│.│└─┘", None),
        (LOOP, "3 3\nse ew sw\nns - ns\nne ew nw", None),
        (LOOP, "┌─┐└─┘...", "it has `└` at (2, 1), where a solution has `│`"),
        (LOOP, "┌─┐", "it has 3 characters, but the answer has 9 places"),
        (LOOP, "no solution", "printed no picture"),
        (SHADED, "x - x\n- - -\n- - -", None),
        (SHADED, "black((1, 1))\nblack((1, 3))", None),
        (SHADED, "black((1, 1))", "it is unfinished: a solution also has black((1, 3))"),
        (SHADED, "black((1, 2))", "no solution has all these rows"),
        (SHADED, "black((1, 1))\nwhite((1, 3))", "line 2: there is no row `white((1, 3))`"),
    ],
)
def test_a_drawn_answer_is_judged(cover, suite, answer, fault):
    cover.write("answer", answer)
    solver = ("--solver", "cat >given; cat answer")
    run = cover("check", cover.write("suite.cover", suite), *solver, status=1 if fault else 0)
    assert (fault or "1 passed") in run.out
    assert cover.read("given").startswith("3 3\n")


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (("slitherlink", "--size", "0x3"), "a height and a width"),
        (("slitherlink", "--size", 201), "from 1 to 200"),
        (("seven", "--size", 3), "has no size to set"),
        (("queens", "--size", "4x5"), "is square"),
        (("hitori", "--symmetric"), "has no `clue`"),
        (("masyu", "--pieces"), "cells of the picture"),
        (
            ("variant-sudoku", "--size", 6, "--format", "grid"),
            "no place for the parameter `extras`",
        ),
    ],
)
def test_a_request_that_makes_no_sense(cover, arguments, reason):
    assert reason in cover("generate", *arguments, "--seed", 1, status=2).err
