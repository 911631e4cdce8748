"""Whatever cover writes, it reads back: records, lines, grids, drawings and suites."""

import json
import random
import re
from pathlib import Path

import pytest

EXAMPLES = sorted((Path(__file__).parents[2] / "examples").glob("*.cover"))
STYLES = [("--format", "line"), ("--format", "grid"), (), ("--ascii",)]

# Each has a meaning of its own somewhere in a file, a record or a model.
SYMBOLS = [
    *"1279AaxX0_*-+|#%,;:/\\\"'[]{}=·│★世é",
    "10",
    "07",
    "-1",
    "1.0",
    "ab",
    "Ann Lee",
    "null",
]
SYMBOLS += ["NA", "a,b", "--", "{x}", "Puzzle 1", "का"]
VALUES = [
    '"12"',
    '"true"',
    '"[1]"',
    '"a\\"b\\\\"',
    '"\\{x\\}"',
    '"two\\nlines"',
    '""',
    '" x "',
    "-3",
]
VALUES += ["true", '["1", 2]', '{(1, 2): "3"}', "{:}", "{}", "(1,)"]


def quoted(text: str) -> str:
    return '"' + "".join("\\" + c if c in '"\\{}' else c for c in text) + '"'


def random_model(seed: int) -> str:
    """Neighbours differ, on a ragged board. A wrong value of the parameter leaves no cover."""
    chance = random.Random(seed)
    symbols = chance.sample(SYMBOLS, chance.randint(3, 4))
    widths = [chance.randint(1, 4) for _ in range(chance.randint(1, 3))]
    if chance.random() < 0.6:
        widths = [max(*widths, 2)] * len(widths)
    value = chance.choice(VALUES)
    return f"""
        param code = {value}
        let symbols = [{", ".join(map(quoted, symbols))}]
        let floor = {{(r, c) for (r, width) in enumerate({widths}), c in 1..width}}
        items cell[floor]
        optional side[{{p + q for p in floor, q in neighbours(p)}}, 1..len(symbols)]
        for p in floor, k in 1..len(symbols) where code == {value} {{
          row put(p, k): cell[p], side[{{p + q for q in neighbours(p)}}, k]
        }}
        show put(p, k): symbols[k] at p
    """


@pytest.mark.parametrize("seed", range(40))
def test_a_random_model_reads_back_what_it_generates(cover, seed):
    model = cover.write("model.cover", random_model(seed))
    made = ("generate", model, "-n", 2, "--seed", seed, "--solutions", "1..4", "-j", 1)
    records = cover(*made, "--format", "json").out
    puzzles = [json.loads(line)["puzzle"] for line in records.splitlines()]
    counts = [json.loads(line)["solutions"] for line in records.splitlines()]
    assert cover("count", model, "--puzzle", "-", stdin=records).lines == counts
    for style in STYLES:
        text = cover(*made, *style).out
        again = cover("draw", model, "--puzzle", "-", "--format", "line", stdin=text)
        assert again.lines == puzzles, text
    cover(*made, "--format", "suite", "-o", "suite.cover")
    assert cover("check", "suite.cover").lines[-1] == "2 passed, 0 failed"


def examples_with(pattern: str) -> list[str]:
    return [path.stem for path in EXAMPLES if re.search(pattern, path.read_text("utf-8"), re.M)]


GENRES = examples_with(r"^puzzle (?!with)")
PAINTERS = examples_with(r"^import |^show .* at |^show .*\{\n.* at ")


@pytest.mark.parametrize("example", GENRES)
def test_a_genre_reads_back_its_grids(cover, example):
    drawing = cover("draw", example).out
    for style in STYLES:
        text = cover("draw", example, *style).out
        run = cover("draw", example, "--puzzle", "-", stdin=text, status=None)
        # A drawing need not tell the parameters, but must not pass for other ones.
        assert run.out == drawing or (run.status == 2 and "--format" not in style), text + run.err


@pytest.mark.parametrize("example", [name for name in PAINTERS if name not in GENRES])
def test_an_example_reads_back_its_pictures(cover, example):
    def reread(text, *style):
        return cover("draw", example, "--puzzle", "-", *style, stdin=text).out

    answer = cover("solve", example, "--format", "line").out
    for style in STYLES:
        assert reread(reread(answer, *style), "--format", "line") == answer
