"""Questions about all the covers at once: counts by cost, the cheapest, and uniform draws."""

import itertools
import json
from collections import Counter

import pytest

AZTEC = """
param n = 4
let floor = {(r, c) for (r, c) in rect(2*n, 2*n)
             where abs(2*r - 2*n - 1) + abs(2*c - 2*n - 1) <= 2*n}
items cell[floor]
for cells in placements(rect(1, 2), floor) { row d(cells): cell[cells] }
show d(cells): (if max(cells) - min(cells) == (0, 1) then "h" else "v") at cells
"""

SQUARES = """
param n = 8
items cell[rect(n, n)]
for side in 1..n, cells in placements(rect(side, side), rect(n, n)) {
  row square(cells) cost 1: cell[cells]
}
"""

JOBS = """
items worker[1..5], job[1..5]
for (w, j) in rect(5, 5) { row give(w, j) cost (w * j * j + w) % 7 - 2: worker[w], job[j] }
"""
JOB_COSTS = sorted(
    sum((w * j * j + w) % 7 - 2 for w, j in enumerate(jobs, 1))
    for jobs in itertools.permutations(range(1, 6))
)

ENGINES = pytest.mark.parametrize("engine", ["auto", "links", "diagram"])


def table_of(run):
    return [tuple(map(int, line.split("\t"))) for line in run.lines]


def listed_costs(run):
    assert len(set(run.lines)) == len(run.lines)
    return [json.loads(line)["cost"] for line in run.lines]


@ENGINES
def test_costs_are_counted_in_ascending_order(cover, engine):
    run = cover("count", "-", "--by", "cost", "--engine", engine, stdin=JOBS)
    assert table_of(run) == sorted(Counter(JOB_COSTS).items())


def test_costs_are_counted_where_covers_are_too_many_to_list(cover):
    table = table_of(cover("count", "-", "--by", "cost", "-D", "n=10", stdin=SQUARES))
    assert sum(count for _, count in table) == 1_500_957_422_222  # OEIS A045846
    # One square of side 2 among 96 small ones has 81 places.
    assert (table[0], table[-2], table[-1]) == ((1, 1), (97, 81), (100, 1))


@ENGINES
def test_the_cheapest_come_in_order(cover, engine):
    command = ["solve", cover.write("jobs.cover", JOBS), "--best", "--engine", engine]
    command += ["--format", "json"]
    ties = JOB_COSTS.count(JOB_COSTS[0])
    assert listed_costs(cover(*command, "-n", 20)) == JOB_COSTS[:20]
    assert listed_costs(cover(*command, "-n", 999)) == JOB_COSTS
    assert listed_costs(cover(*command, "--all")) == JOB_COSTS[:ties]
    assert cover("count", "jobs.cover", "--best", "--engine", engine).out == f"{ties}\n"


@pytest.mark.parametrize(
    ("command", "status", "out"),
    [
        ("count --by cost", 0, ""),
        ("count --best", 0, "0\n"),
        ("solve --best -n 2", 1, ""),
        ("solve --best --all", 1, ""),
        ("solve --uniform", 1, ""),
    ],
)
def test_a_model_with_no_cover(cover, command, status, out):
    name, *options = command.split()
    model = JOBS + "items spare\n"
    assert cover(name, "-", *options, stdin=model, status=status).out == out


def test_uniform_tilings_of_the_aztec_diamond_have_frozen_corners(cover):
    options = ["--uniform", "-n", 200, "--seed", 1, "-D", "n=10", "--format", "json"]
    run = cover("solve", "-", *options, stdin=AZTEC)
    assert len(set(run.lines)) == 200
    draws = [set(json.loads(line)["rows"]) for line in run.lines]

    def share(*cells):
        return sum(f"d({{{', '.join(map(str, cells))}}})" in rows for rows in draws) / len(draws)

    # A corner is otherwise in one tiling of 2^n, and the middle favours no direction.
    for corner in (
        [(1, 10), (1, 11)],
        [(20, 10), (20, 11)],
        [(10, 1), (11, 1)],
        [(10, 20), (11, 20)],
    ):
        assert share(*corner) > 0.98
    assert 0.15 < share((10, 10), (10, 11)) < 0.35


def test_a_seed_repeats_the_draws_on_any_number_of_threads(cover):
    command = ["solve", "dominoes", "-D", "height=10", "-D", "width=10", "--uniform", "-n", 4]
    first = cover(*command)
    seed = first.err.split()[1].rstrip(";")
    assert cover(*command, "--seed", seed, "-j", 3).out == first.out
    assert cover(*command, "--seed", int(seed) + 1).out != first.out


def test_generated_puzzles_have_uniform_answers(cover):
    # A search would take `plain` about as often as `mixed`, which has a million covers.
    model = """
        items kind, place[1..20]
        row plain: kind, place[1..20]
        row mixed: kind
        for k in 1..20, d in 1..2 { row put(k, d): place[k] }
        show plain: "x" at rect(1, 20)
        show put(k, d): d at (1, k)
    """
    options = ["-n", 100, "--seed", 1, "--format", "line"]
    puzzles = cover("generate", "-", "--uniform", *options, stdin=model).out
    assert "x" not in puzzles
    assert 900 < puzzles.count("1") < 1100
    assert "x" in cover("generate", "-", *options, stdin=model).out


def test_costs_in_json(cover):
    def objects(*options, model=JOBS):
        run = cover("count", "-", *options, "--format", "json", stdin=model)
        return [json.loads(line) for line in run.lines]

    table = [{"cost": cost, "count": str(count)} for cost, count in Counter(JOB_COSTS).items()]
    assert objects("--by", "cost") == table
    assert objects("--best") == table[:1]
    assert objects("--best", model=JOBS + "items spare") == [{"cost": None, "count": "0"}]


@pytest.mark.parametrize("command", ["solve sudoku", "generate sudoku", "generate killer-sudoku"])
def test_a_draw_that_cannot_be_uniform_is_refused(cover, command):
    run = cover(*command.split(), "--uniform", "--memory", "100M", status=2)
    assert run.out == ""
    assert "a uniform draw is out of reach" in run.err


@pytest.mark.parametrize(
    "command",
    [
        "solve rota --uniform --best",
        "solve rota --uniform --all",
        "solve rota --best -n 2 --shard 1/2",
        "count rota --by cost --checkpoint saved",
        "count rota --by cost -n 3",
    ],
)
def test_options_that_make_no_sense_together(cover, command):
    assert "do not go together" in cover(*command.split(), status=2).err
