"""Every kind of search under a `require` that a filter could never finish."""

import json
from itertools import permutations

import pytest

MAGIC = """
param n = 4
param price = 0
items cell[rect(n, n)], number[1..n*n]
for p in rect(n, n), d in 1..n*n {
  row put(p, d) cost price * d * p[1] * p[2]: cell[p], number[d]
}
show put(p, d): d at p
let value = {p: d for (p, d) in chosen("put")}
fn is_magic(line) = sum(value[p] for p in line) == n * (n * n + 1) / 2
for i in 1..n { require is_magic([(i, j) for j in 1..n]) and is_magic([(j, i) for j in 1..n]) }
require is_magic([(i, i) for i in 1..n]) and is_magic([(i, n + 1 - i) for i in 1..n])
"""
# OEIS A006052 counts the classes, of 8 squares each.
CLASSES = 880
SQUARES = 8 * CLASSES


@pytest.fixture(name="magic")
def magic_model(cover):
    return cover.write("magic.cover", MAGIC)


def test_counts_and_classes(cover, magic):
    assert cover("count", magic).lines == [str(SQUARES)]
    assert cover("count", magic, "--distinct").lines == [str(CLASSES)]


def test_a_list_is_the_same_on_any_number_of_threads(cover, magic):
    one, three = (cover("solve", magic, "-n", 1500, "--format", "line", "-j", j) for j in (1, 3))
    assert one.out == three.out
    assert len(set(one.lines)) == 1500


def test_shards_and_their_checkpoints_add_up(cover, magic):
    for k in (1, 2, 3):
        command = ("count", magic, "--shard", f"{k}/3", "--checkpoint", f"{k}.checkpoint")
        cover(*command, "--timeout", 0.1, status=None)
        cover(*command, "-j", k)
    assert cover("merge", "1.checkpoint", "2.checkpoint", "3.checkpoint").lines == [str(SQUARES)]


@pytest.mark.parametrize("engine", ["auto", "learn", "tree"])
def test_the_cheapest(cover, magic, engine):
    lines = ["012", "345", "678", "036", "147", "258", "048", "246"]
    least = min(
        sum(d * (p // 3 + 1) * (p % 3 + 1) for p, d in enumerate(square))
        for square in permutations(range(1, 10))
        if all(sum(square[int(p)] for p in line) == 15 for line in lines)
    )
    model = (magic, "-D", "n=3", "-D", "price=1")
    run = cover("solve", *model, "--best", "--format", "json", "--engine", engine)
    assert json.loads(run.out)["cost"] == least


@pytest.mark.parametrize("engine", ["auto", "learn", "tree", "sat"])
def test_generated_puzzles_are_unique_in_a_batch(cover, magic, engine):
    puzzles = cover("generate", magic, "-n", 3, "--seed", 1, "--format", "line").out
    batch = ("--puzzle", cover.write("puzzles.txt", puzzles), "--format", "line")
    assert len(cover("solve", magic, *batch, "--unique", "--engine", engine).lines) == 3


@pytest.mark.parametrize("engine", ["auto", "learn", "sat"])
def test_a_first_loop_on_a_large_board(cover, engine):
    board = ("-D", "height=12", "-D", "width=12")
    run = cover("solve", "single-loop", *board, "--engine", engine, "--format", "rows")
    assert len(run.out.strip().splitlines()) == 12 * 12


def test_an_estimate_heeds_the_rules(cover, magic):
    for model, covers in [((magic,), SQUARES), (("single-loop",), 1072)]:  # OEIS A003763
        estimate = json.loads(cover("info", *model, "--format", "json").out)["estimate"]
        assert covers / 3 < estimate["covers"] < 3 * covers
