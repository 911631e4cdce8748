"""`cover generate`, its suites, and `check --solver`."""

import json
import os
import re
import select
import subprocess

import pytest

SMALL = ("sudoku", "-D", "box_height=2", "-D", "box_width=2")


def records(cover, *arguments, seed=1):
    run = cover("generate", *arguments, "--seed", seed, "--format", "json")
    return [json.loads(line) for line in run.lines]


def counts(cover, model, puzzles):
    run = cover("count", *model, "--puzzle", "-", "-n", 50, stdin="\n".join(puzzles))
    return [int(line) for line in run.lines]


def clue_count(puzzle):
    return len(puzzle) - puzzle.count(".")


def with_one_clue_hidden(puzzle):
    return [f"{puzzle[:i]}.{puzzle[i + 1 :]}" for i, cell in enumerate(puzzle) if cell != "."]


def has_plain_clash(puzzle):
    units = [
        (digit, unit)
        for i, digit in enumerate(puzzle)
        for unit in (("row", i // 9), ("column", i % 9), ("box", i // 27, i % 9 // 3))
        if digit != "."
    ]
    return len(set(units)) < len(units)


def test_qqwing_finds_our_sudoku_unique_and_minimal(cover, tool):
    made = records(cover, "sudoku", "-n", 20)
    command = [tool("qqwing"), "--solve", "--count-solutions", "--one-line"]

    def ask(puzzles):
        text = "\n".join(puzzles) + "\n"
        return subprocess.run(command, input=text, text=True, capture_output=True).stdout

    answers = ask(record["puzzle"] for record in made)
    assert answers.count("is unique") == 20
    assert re.findall(r"\d{81}", answers) == [record["solution"] for record in made]
    fewer = with_one_clue_hidden(made[0]["puzzle"])
    assert len(re.findall(r"There are \d+ solutions", ask(fewer))) == len(fewer)


@pytest.mark.parametrize(
    "request_",
    [("sudoku",), ("shikaku",), ("sudoku", "--difficulty", "medium"), ("queens", "--clues", 2)],
)
def test_a_seed_gives_the_same_puzzles_on_any_threads(cover, request_):
    one = records(cover, *request_, "-n", 6, "-j", 1)
    assert records(cover, *request_, "-n", 9, "-j", 3)[:6] == one
    assert records(cover, *request_, "-n", 6, seed=2) != one
    lines = cover("generate", *request_, "-n", 6, "--seed", 1, "--format", "line").lines
    assert lines == [record["puzzle"] for record in one]


def test_a_fresh_seed_is_told(cover):
    first = cover("generate", "sudoku")
    seed = re.search(r"--seed (\d+)", first.err)[1]
    assert cover("generate", "sudoku", "--seed", seed).out == first.out


@pytest.mark.parametrize("grade", ["easy", "medium", "hard", "expert"])
def test_difficulty(cover, grade):
    puzzles = [r["puzzle"] for r in records(cover, "sudoku", "-n", 5, "--difficulty", grade)]
    assert cover("grade", "sudoku", "--puzzle", "-", stdin="\n".join(puzzles)).lines == [grade] * 5
    fewer = [each for puzzle in puzzles for each in with_one_clue_hidden(puzzle)]
    assert min(counts(cover, ["sudoku"], fewer)) > 1


def test_few_clues_and_a_symmetric_pattern(cover):
    few = [r["puzzle"] for r in records(cover, "sudoku", "-n", 3, "--clues", 21)]
    assert max(map(clue_count, few)) <= 21
    even = [r["puzzle"] for r in records(cover, "sudoku", "-n", 9, "--symmetric")]
    assert all((a == ".") == (b == ".") for p in even for a, b in zip(p, p[::-1], strict=True))
    assert counts(cover, ["sudoku"], few + even) == [1] * 12
    assert "half-turn" in cover("generate", "calendar", "--symmetric", status=2).err


@pytest.mark.parametrize(("wanted", "allowed"), [("2..5", {2, 3, 4, 5}), ("0..2", {0, 1, 2})])
def test_a_range_of_solutions(cover, wanted, allowed):
    made = records(cover, "sudoku", "-n", 30, "--solutions", wanted)
    found = counts(cover, ["sudoku"], [record["puzzle"] for record in made])
    assert found == [int(record["solutions"]) for record in made]
    assert set(found) == allowed


def test_most_puzzles_with_no_solution_have_no_plain_clash(cover):
    puzzles = [r["puzzle"] for r in records(cover, "sudoku", "-n", 20, "--solutions", 0)]
    assert counts(cover, ["sudoku"], puzzles) == [0] * 20
    assert sum(map(has_plain_clash, puzzles)) <= 4


def test_a_run_that_uses_up_the_puzzles_says_so(cover):
    # Four queens stand in two ways, and any one queen tells which.
    run = cover("generate", "queens", "-D", "n=4", "-n", 9, "--format", "line", status=3)
    assert len(set(run.lines)) == len(run.lines) == 8
    assert "8 of 9 puzzles" in run.err


def test_an_impossible_request_gives_the_nearest(cover):
    run = cover("generate", "queens", "-D", "n=4", "--solutions", 3, "-o", "out.txt", status=3)
    assert "the nearest had 2 solutions and 0 clues" in run.err
    assert not (cover.folder / "out.txt").exists()
    assert "no cover" in cover("generate", "queens", "-D", "n=3", status=3).err
    assert "nothing to make puzzles from" in cover("generate", "seven", status=2).err


@pytest.mark.parametrize(
    "request_",
    [
        (*SMALL, "--solutions", "0..3"),
        ("diagonal-sudoku",),
        ("killer-sudoku",),
        ("shikaku", "-D", "height=5", "--solutions", "1..4"),
        ("queens", "--each", "n=[6, 8]"),
        ("langford",),
        ("pentominoes", "-D", "height=3", "-D", "width=20"),
        ("single-loop", "-D", "height=4"),
        ("calendar",),
        ("word-square",),
        ("soma",),
    ],
    ids=lambda request_: request_[0],
)
def test_suites_pass_and_json_reads_back(cover, request_):
    cover("generate", *request_, "-n", 3, "--seed", 1, "--format", "suite", "-o", "suite.cover")
    made = records(cover, *request_, "-n", 3)
    assert cover("check", "suite.cover").lines[-1] == f"{len(made)} passed, 0 failed"
    lines = "".join(json.dumps(record) + "\n" for record in made)
    found = cover("count", request_[0], "--puzzle", "-", stdin=lines).lines
    assert found == [record["solutions"] for record in made]


def test_a_suite_finds_its_model_and_names_rows_where_symbols_do_not_tell(cover):
    cover.write("models/my rooms.cover", cover("example", "shikaku").out)
    cover.write("suites/deep/keep", "")
    path = "suites/deep/rooms.cover"
    cover("generate", "models/my rooms.cover", "--format", "suite", "-o", path)
    assert 'import "../../models/my rooms.cover"' in cover.read(path)
    assert "expect rows room(" in cover.read(path)
    assert cover("check", path).lines[-1] == "1 passed, 0 failed"
    solver = f"{cover.program} solve shikaku --puzzle - --format rows"
    assert cover("check", path, "--solver", solver).lines[-1] == "1 passed, 0 failed"


def test_drawn_parameters_get_clues_where_they_need_them(cover):
    model = cover.write(
        "five.cover",
        """
        param names = ["L", "N", "P", "U", "X"] draw sorted(sample(pentominoes, 5))
        assert "P" in names
        items piece[names], cell[rect(5, 5)]
        for name in names, cells in placements(pentominoes[name], rect(5, 5)) {
          row put(name, cells): piece[name], cell[cells]
        }
        show put(name, cells): name at cells
        """,
    )
    made = records(cover, model, "-n", 3)
    lines = "".join(json.dumps(record) + "\n" for record in made)
    solved = cover("solve", model, "--puzzle", "-", "--unique", "--format", "line", stdin=lines)
    assert solved.lines == [record["solution"] for record in made]
    assert "names = [" in cover("generate", model).out


def test_a_booklet_holds_every_puzzle_and_its_answer(cover):
    page = cover("generate", *SMALL, "-n", 5, "--format", "html").out
    assert page.count("<svg") == 10


@pytest.fixture
def suite(cover):
    """Two puzzles with no solution, two with one, and two with several."""
    arguments = ("-n", 6, "--solutions", "0..9", "--seed", 1, "--format", "suite")
    cover("generate", "sudoku", *arguments, "-o", "suite.cover")
    return "suite.cover"


@pytest.mark.parametrize("form", ["--one-line", "--readable"])
def test_qqwing_passes_a_suite(cover, tool, suite, form):
    run = cover("check", suite, "--solver", f"{tool('qqwing')} --solve {form}")
    assert run.lines[-1] == "6 passed, 0 failed"


@pytest.mark.parametrize(
    ("solver", "failures", "reason"),
    [
        ("true", 4, "printed no picture, but the puzzle has a solution"),
        ("cat", 6, "it is unfinished"),
        ("cat", 6, "the puzzle has no solution"),
        ("tr . 1", 6, "clashes with"),
        ("tr 1-9 2-91", 6, "changes the clue"),
        ("echo 123", 6, "cannot be read"),
        ("echo broken >&2; exit 7", 6, "status 7, after saying: broken"),
        ("kill -SEGV $$", 6, "crashed with signal 11"),
        ("yes", 6, "MB of output"),
    ],
)
def test_a_bad_solver_fails_with_a_reason(cover, suite, solver, failures, reason):
    run = cover("check", suite, "--solver", solver, status=1)
    assert run.lines[-1] == f"{6 - failures} passed, {failures} failed"
    assert reason in run.out


def test_an_endless_solver_is_killed_with_its_children(cover, suite):
    # The pipe reaches its end only once every process that inherited it is gone.
    reader, writer = os.pipe()
    arguments = ("--solver", "sleep 600 & sleep 600", "--timeout", 0.05)
    run = cover("check", suite, *arguments, status=1, pass_fds=[writer])
    os.close(writer)
    assert run.out.count("timed out") == 6
    assert select.select([reader], [], [], 30)[0]
    os.close(reader)


def test_generating_gives_up_where_require_refuses_every_cover(cover):
    model = cover.write("never.cover", 'import "sudoku"\nrequire false\n')
    assert "no cover" in cover("generate", model, "--seed", 1, status=3).err


def test_a_large_board_sheds_its_needless_clues(cover):
    model = cover.write(
        "board.cover",
        """
        items c[rect(120, 120)]
        for p in rect(120, 120) { row a(p): c[p] }
        row b: c[60, 60]
        show a(p): "A" at p
        show b: "B" at (60, 60)
        """,
    )
    line = cover("generate", model, "--seed", 1, "--format", "line").lines[0]
    assert [cell for cell, symbol in enumerate(line) if symbol != "."] == [59 * 120 + 59]
