"""Addresses of puzz.link, in and out. `pzpr`, the site's own engine, is the judge."""

import ast
import json
import os
import subprocess
from collections.abc import Iterator
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent
Cell = tuple[int, int]
Mark = tuple[int, int, str, int]

# How to generate a puzzle: on an oblong board, so that a swap of the sides would show.
GENERATED = {
    "slitherlink": ("--size", "5x6"),
    "masyu": ("--size", "5x6"),
    "shikaku": ("-D", "height=4", "-D", "width=5"),
    "sudoku": (),
}
# These have a puzzle of their own.
DRAWN = ["fillomino", "hashi", "heyawake", "hitori", "kakuro", "lits", "nurikabe", "yajilin"]
DRAWN += ["light-up", "skyscrapers", "star-battle"]


def in_cell(p: Cell, what: str, value: int) -> Mark:
    return 2 * p[0] - 1, 2 * p[1] - 1, what, value


def between(p: Cell, q: Cell, what: str, value: int) -> Iterator[Mark]:
    """On each side that is crossed on the straight way from p down or right to q."""
    for down in range(2 * p[0] - 1, 2 * q[0]):
        for across in range(2 * p[1] - 1, 2 * q[1]):
            if (down + across) % 2:
                yield down, across, what, value


def walls(owners: dict[Cell, object]) -> Iterator[Mark]:
    for (r, c), owner in owners.items():
        for q in ((r + 1, c), (r, c + 1)):
            if owners.get(q, owner) != owner:
                yield from between((r, c), q, "qans", 1)


def marks_of(genre: str, labels: list[str]) -> Iterator[Mark]:
    owners: dict[Cell, object] = {}
    for label in labels:
        name, _, rest = label.partition("(")
        match genre, name, ast.literal_eval(f"({rest[:-1]},)"):
            case "slitherlink", _, (p, q):
                yield p[0] + q[0] - 2, p[1] + q[1] - 2, "line", 1
            case _, "visit", (p, ends):
                yield from (mark for q in ends if p < q for mark in between(p, q, "line", 1))
            case _, "link", (p, q):
                yield from between(p, q, "line", 1)
            case _, "bridge", (p, q, lanes):
                yield from between(p, q, "line", lanes)
            case (_, "black" | "lamp", (p,)) | (_, "star", p):
                yield in_cell(p, "qans", 1)
            case "lits", _, (_, cells):
                yield from (in_cell(p, "qans", 1) for p in cells)
            case "kakuro", "put", ((r, c), digit):
                yield in_cell((r - 1, c - 1), "anum", digit)
            case "sudoku", _, (r, c, digit):
                yield in_cell((r, c), "anum", digit)
            case "skyscrapers", "build", (p, height):
                yield in_cell(p, "anum", height)
            case "fillomino", _, (p, number):
                owners[p] = number
                yield in_cell(p, "anum", number)
            case "shikaku", _, (cells,):
                owners |= dict.fromkeys(cells, label)
    yield from walls(owners)


@pytest.mark.parametrize("genre", [*GENERATED, *DRAWN])
def test_pzpr_opens_our_address_and_accepts_our_answer(cover, tool, genre):
    if "COVER_CI" not in os.environ and not (cover.root / "node_modules/pzpr").exists():
        pytest.skip("run `npm ci` first")
    request = GENERATED.get(genre)
    model = cover.root / "examples" / f"{genre}.cover"
    made = ("draw", model) if request is None else ("generate", model, "--seed", 1, *request)
    address = cover(*made, "--format", "address").out
    assert address.startswith("https://puzz.link/p?")
    rows = cover("solve", model, "--puzzle", "-", "--unique", "--format", "rows", stdin=address)
    marks = list(marks_of(genre, [label for label in rows.lines if label]))
    run = subprocess.run(
        [tool("node"), HERE / "pzpr_verdict.js"],
        input=json.dumps({"address": address.strip(), "marks": marks}),
        capture_output=True,
        text=True,
        check=True,
    )
    verdicts = json.loads(run.stdout)
    assert verdicts["whole"] == "right"
    assert verdicts["part"] != "right"


def test_a_nonogram_lists_its_columns_and_then_its_rows(cover):
    # By hand: a column has two places and a row one, and the last run comes first.
    address = "https://puzz.link/p?nonogram/2/4/211g1g21\n"
    clues = ("-D", "down=[[1, 2], [1]]", "-D", "across=[[1], [], [2], [1]]")
    assert cover("draw", "picross", *clues, "--format", "address").out == address
    run = cover("solve", "picross", "--puzzle", "-", "--format", "line", stdin=address)
    assert run.lines == ["■...■■■."]


def test_a_model_that_adds_rules_has_no_address(cover):
    plain = cover.write("plain.cover", 'import "sudoku"\nexpect some\n')
    assert "p?sudoku/9/9/" in cover("draw", plain, "--format", "address").out
    run = cover("draw", "diagonal-sudoku", "--format", "address", status=2)
    assert "names no genre" in run.err


@pytest.mark.parametrize(
    ("address", "message"),
    [
        ("numbers(a)", "does not start with a genre"),
        ("g: digits(a)", "unknown encoding `digits`"),
        ("g: row_runs(a)", "no encoding that suits `a`"),
    ],
)
def test_a_faulty_address_is_an_error_of_the_model(cover, address, message):
    model = cover.write("m.cover", f'param a = grid("1")\npuzzle a with address = "{address}"\n')
    run = cover("count", model, status=2)
    assert run.err.startswith("m.cover:2:")
    assert message in run.err
