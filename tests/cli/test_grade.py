"""`cover grade`."""

import csv
import json
import subprocess

import pytest

GRADES = {"easy", "medium", "hard", "expert"}


@pytest.fixture
def puzzles(cover):
    return cover("generate", "sudoku", "-n", 100, "--seed", 5, "--format", "line").lines


def grades(cover, lines, *options):
    return cover("grade", "sudoku", "--puzzle", "-", *options, stdin="\n".join(lines)).lines


def test_puzzles_without_just_one_solution(cover):
    assert grades(cover, ["77" + "." * 79, "." * 81]) == ["-", "+"]


def test_a_model_with_no_puzzle_is_graded_as_it_stands(cover):
    assert cover("grade", "queens", "--each", "n=1..4").lines == ["1\teasy", "2\t-", "3\t-", "4\t+"]


def test_turning_a_puzzle_or_renaming_its_digits_keeps_its_grade(cover, puzzles):
    expected = grades(cover, puzzles)
    assert set(expected) == GRADES
    turned = ["".join(p[(8 - c) * 9 + r] for r in range(9) for c in range(9)) for p in puzzles]
    renamed = [p.translate(str.maketrans("123456789", "583917264")) for p in puzzles]
    assert grades(cover, turned, "-j", 1) == expected
    assert grades(cover, renamed, "-j", 3) == expected


def test_easy_is_what_qqwing_solves_with_singles(cover, puzzles, tool):
    command = [tool("qqwing"), "--solve", "--stats", "--csv"]
    table = subprocess.run(
        command, input="\n".join(puzzles), capture_output=True, text=True, check=True
    )
    singles = [
        row["Difficulty"] in ("Simple", "Easy") for row in csv.DictReader(table.stdout.splitlines())
    ]
    assert [grade == "easy" for grade in grades(cover, puzzles)] == singles


def test_rows_that_draw_nothing_may_stay_undecided(cover):
    cover.write("m.cover", 'items a, b; row A: a; row B: b; row C: b; show A: "x" at (1, 1)')
    assert cover("grade", "m.cover").lines == ["easy"]


def test_what_a_require_forces_is_easy(cover):
    cover.write("m.cover", 'items a; for i in 1..2 { row A(i): a }; require chosen("A") == {2}')
    assert cover("grade", "m.cover").lines == ["easy"]


def test_a_record_names_the_kinds_of_step_that_its_puzzle_needs(cover):
    run = cover("generate", "sudoku", "-n", 60, "--seed", 5, "--format", "json")
    records = [json.loads(line) for line in run.lines]
    assert [record["difficulty"] for record in records] == grades(cover, run.lines)
    hardest = {(record["difficulty"], record["steps"][-1]) for record in records}
    assert hardest - {("expert", "search")} == {
        ("easy", "single"),
        ("medium", "lookahead"),
        ("hard", "chain"),
        ("expert", "chain"),
    }
