"""The installed module, as a user calls it. test_python.py runs these in a fresh environment."""

import itertools
import math
import os
import pickle
import signal
import subprocess
import sys
import threading
import warnings

import cover
import pytest

ECHO = "param value = []\nitems x\nrow r(value): x"


def test_values_come_back_as_they_went_in():
    value = [True, -(2**63), "1 + 1\r\né", (1, (2,)), {(1, 2), (3, 4)}, {"k": [1], (0, 0): {}}]
    model = cover.from_text(ECHO, value=value)
    assert model.parameters == {"value": value}
    assert model.solve().rows[0][:2] == ("r", (value,))
    assert model.with_parameters(value=range(3)).parameters["value"] == [0, 1, 2]
    evaluated = model.with_parameters(value=cover.Expression("[{[1]}]"))
    assert evaluated.parameters["value"] == [{(1,)}]


def test_values_that_the_language_lacks_are_refused():
    endless = []
    endless.append(endless)
    refused = [(1.5, TypeError), (None, TypeError), (2**63, OverflowError), (endless, ValueError)]
    for value, error in refused:
        with pytest.raises(error):
            cover.from_text(ECHO, value=[value])
    with pytest.raises(cover.Error, match="must be an integer"):
        cover.load("queens", n="8")


def test_a_count_is_an_int_of_any_size():
    model = "items x[1..15000] times 0..1\nfor i in 1..15000 { row r(i): x[i] }"
    assert cover.from_text(model).count() == 2**15000
    queens = cover.load("queens")
    assert (queens.count(distinct=True), queens.count(limit=5)) == (12, 5)


def test_rows_of_any_hashable_items():
    rows = [[("rank", r), c] for r in range(5) for c in "abcde"]
    assert cover.from_rows(rows).count() == math.factorial(5)
    assert cover.from_rows(rows, items=["absent"]).solve() is None
    lopsided = cover.from_rows({(0, 1): "ax", (0, 2): "bx", (0, 3): "b"}, optional="xy")
    assert [[row.args for row in found.rows] for found in lopsided.covers()] == [
        [((0, 1),), ((0, 3),)]
    ]
    with pytest.raises(ValueError, match="row 1"):
        cover.from_rows(["a", "x"], optional="x")


def test_a_path_finds_the_files_beside_it(tmp_path):
    (tmp_path / "n.json").write_text('{"n": 6}')
    (tmp_path / "m.cover").write_text('import "queens" with n = parse_json(read("n.json"))["n"]')
    assert cover.load(tmp_path / "m.cover").count() == 4


def test_covers_are_lazy_and_leave_no_thread():
    threads = len(os.listdir("/proc/self/task"))
    covers = cover.load("dominoes", height=12, width=12).covers()
    first = list(itertools.islice(covers, 600))
    covers.close()
    assert len({tuple(found.rows) for found in first}) == 600
    assert first[0]._repr_svg_().startswith("<svg")
    assert len(os.listdir("/proc/self/task")) == threads
    assert len(list(cover.load("queens").covers())) == 92


def test_a_program_may_end_in_the_middle_of_a_listing():
    program = "import cover; covers = cover.load('queens', n=12).covers(); next(covers)"
    subprocess.run([sys.executable, "-c", program], check=True, timeout=60)


def test_an_error_has_its_place_even_from_a_listing():
    model = cover.from_text('items a\nrow A: a\nrequire [1][len(chosen("A")) + 1] == 1')
    with pytest.raises(cover.Error) as caught:
        list(model.covers())
    assert (caught.value.file, caught.value.line) == ("<text>", 3)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_warnings_and_expectations():
    with pytest.warns(cover.ModelWarning, match="<text>:1"):
        model = cover.from_text("items a, b\nrow A: a\nexpect 1")
    assert [(message.line, message.text) for message in model.check()] == [
        (3, "expected 1, found 0 covers")
    ]


def test_a_filter_that_holds_up_a_search_is_named():
    model = cover.from_text("""items x[rect(7, 7)] times 0..1
        for p in rect(7, 7) { row on(p): x[p] }
        require len(islands(chosen("on"))) == 25""")
    assert [one["line"] for one in model.info()["filters"]] == [3]
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        with pytest.raises(cover.ModelWarning, match=r"<text>:3:.* only filters"):
            model.count()


def test_costs_and_samples():
    subsets = cover.from_text("items x[1..4] times 0..1\nfor i in 1..4 { row r(i) cost 1: x[i] }")
    assert subsets.count_by_cost() == {k: math.comb(4, k) for k in range(5)}
    assert [found.cost for found in subsets.best(6)] == [0, 1, 1, 1, 1, 2]
    assert [found.rows for found in subsets.best()] == [[]]
    assert subsets.count(distinct="all") == 5
    draws = [tuple(found.rows) for found in subsets.sample(400, seed=1)]
    assert (len(draws), len(set(draws))) == (400, 16)
    assert [tuple(found.rows) for found in subsets.sample(9, seed=1)] == draws[:9]


def test_a_file_of_puzzles(tmp_path):
    path = tmp_path / "puzzles.jsonl"
    path.write_text(cover.load("queens", n=6).publish("json", 2, seed=1), encoding="utf-16")
    puzzles = cover.load("queens").read_puzzles(path)
    assert [(puzzle.parameters, puzzle.count()) for puzzle in puzzles] == [({"n": 6}, 1)] * 2


def test_a_pencil_puzzle_goes_out_as_a_grid_and_comes_back():
    genre = cover.load("slitherlink")
    [puzzle] = genre.generate(size=(3, 4), seed=1)
    assert puzzle.draw("grid").startswith("3 4\n")
    again = genre.with_clues(puzzle.draw("grid"))
    assert again.solve().rows == puzzle.solve().rows
    assert genre.review(puzzle.draw("address"))["verdict"] == "unique"


def interrupt(work):
    """The timer's thread can send the signal only if the work has released the lock."""
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    with pytest.raises(KeyboardInterrupt):
        threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
        work()


def test_ctrl_c_ends_a_search_and_spares_the_model():
    queens = cover.load("queens", n=30)
    interrupt(queens.count)
    interrupt(lambda: sum(1 for _ in queens.covers()))
    assert len(queens.solve().rows) == 30


def test_ctrl_c_ends_a_models_own_code():
    interrupt(lambda: cover.from_text("for i in 1..10 ** 15 { assert i > 0 }"))
    endless = """items a
        row A: a
        require all(all(i + j > 0 for j in 1..10 ** 6) for i in len(chosen("A"))..10 ** 6)"""
    interrupt(lambda: cover.from_text(endless).solve())
