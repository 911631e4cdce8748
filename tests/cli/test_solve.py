"""`solve`, `count` and `info`. The counts of queens are OEIS A000170 and A002562."""

import json
import math
from itertools import permutations
from xml.etree import ElementTree

import pytest

STRIP = """
items cell[1..3]
row long cost 5: cell[1..3]
row left cost 1: cell[1..2]
row right cost 2: cell[3]
show long: "L" at rect(1, 3), "one \\"piece\\""
show left: "a" at rect(1, 2)
show right: "b" at (1, 3)
"""


def queens_lines(n):
    return {
        "".join("." * c + "Q" + "." * (n - c - 1) for c in files)
        for files in permutations(range(n))
        if len({c + r for r, c in enumerate(files)})
        == len({c - r for r, c in enumerate(files)})
        == n
    }


def test_the_first_cover_comes_alone(cover):
    run = cover("solve", "seven", "--format", "rows")
    assert (run.out, run.err) == ("B\nD\nF\n", "")


@pytest.mark.parametrize("engine", ["auto", "links", "bits", "lanes", "sweep"])
def test_all_lists_each_cover_once(cover, engine):
    run = cover("solve", "queens", "-D", "n=7", "--all", "--format", "line", "--engine", engine)
    assert sorted(run.lines) == sorted(queens_lines(7))
    assert run.err == "40 covers\n"


@pytest.mark.parametrize("form", ["text", "rows", "line", "json", "svg", "html"])
def test_threads_do_not_change_the_output(cover, form):
    words = ("solve", "queens", "-D", "n=9", "--all", "--format", form)
    assert cover(*words, "-j", 1).out == cover(*words, "-j", 5).out


def test_n_limits_the_covers(cover):
    run = cover("solve", "queens", "-n", 3, "--format", "rows")
    assert [len(block.splitlines()) for block in run.out.split("\n\n")] == [8, 8, 8]
    assert "3 covers; there may be more" in run.err
    assert cover("count", "queens", "-n", 10).out == "10\n"
    assert cover("count", "queens", "-n", 100).out == "92\n"


def test_json(cover):
    lines = cover("solve", "-", "--all", "--format", "json", stdin=STRIP).lines
    covers = sorted(map(json.loads, lines), key=lambda found: found["cost"])
    assert covers[1].pop("row_values") == [{"name": "long", "args": []}]
    assert [row["name"] for row in covers[0].pop("row_values")] == ["left", "right"]
    assert covers == [
        {"rows": ["left", "right"], "picture": ["aab"], "text": [], "cost": 3},
        {"rows": ["long"], "picture": ["LLL"], "text": ['one "piece"'], "cost": 5},
    ]


def test_json_names_the_round_of_each(cover):
    lines = cover("solve", "queens", "--each", "n=4..5", "--format", "json").lines
    assert [json.loads(line)["params"] for line in lines] == [{"n": "4"}, {"n": "5"}]


def test_svg_is_one_document_however_many_rounds(cover):
    run = cover("solve", "queens", "--each", "n=4..5", "--all", "--format", "svg")
    assert "".join(ElementTree.fromstring(run.out).itertext()).count("Q") == 2 * 4 + 10 * 5


def test_a_line_without_a_board_has_the_labels(cover):
    assert cover("solve", "seven", "--format", "line").out == "B, D, F\n"


def test_best(cover):
    run = cover("solve", "-", "--best", "--format", "line", stdin=STRIP)
    assert (run.out, run.err) == ("aab\n", "cost 3, the least possible\n")


@pytest.mark.parametrize("option", ["--all", "--best", "-q"])
def test_no_cover(cover, option):
    assert cover("solve", "queens", "-D", "n=3", option, status=1).out == ""
    assert cover("count", "queens", "-D", "n=3").out == "0\n"


def test_a_batch_ends_with_its_highest_status(cover):
    run = cover("solve", "queens", "--each", "n=[3, 1]", "--format", "line", status=1)
    assert run.out == "Q\n"
    assert "n = 3: no cover" in run.err


def test_the_empty_cover(cover):
    assert cover("count", "-", stdin="# nothing").out == "1\n"
    assert json.loads(cover("solve", "-", "--format", "json", stdin="# nothing").out)["rows"] == []


def test_a_count_beyond_64_bits(cover):
    model = "for i in 1..70 { items x[i]; row a(i): x[i]; row b(i): x[i]; row c(i): x[i] }"
    assert cover("count", "-", stdin=model).out == f"{3**70}\n"


def test_distinct(cover):
    run = cover("count", "queens", "--distinct")
    assert (run.out, run.err) == ("12\n", "12 distinct covers under 8 symmetries\n")
    # Eleven classes have eight members and one has four, and reflection halves each.
    assert cover("count", "queens", "--distinct=rotate").out == "24\n"
    assert len(cover("solve", "queens", "--distinct", "--all", "--format", "line").lines) == 12
    assert "paints nothing" in cover("count", "seven", "--distinct", status=2).err


def test_a_named_engine_refuses_what_it_cannot_take(cover):
    assert "lanes" in cover("count", "queen-domination", "--engine", "lanes", status=2).err


def test_stats_go_to_standard_error(cover):
    run = cover("count", "queens", "--stats", "--engine", "links")
    assert run.out == "92\n"
    facts = dict(
        map(str.strip, line.split(":", 1)) for line in run.err.splitlines() if line[0] != " "
    )
    assert facts["matrix"] == "46 items, 64 rows, 256 entries"
    assert facts["engine"] == "links"
    assert int(facts["nodes"]) > 92 and {"time", "memory"} <= facts.keys()


def test_quiet_drops_summaries_and_warnings(cover):
    model = "items a, b; row r: a"
    assert "warning" in cover("count", "-", stdin=model).err
    assert cover("count", "-", "-q", stdin=model).err == ""
    assert cover("solve", "queens", "--all", "-q").err == ""


@pytest.mark.parametrize("form", ["text", "rows", "line", "json", "svg", "html"])
def test_a_model_cannot_send_control_codes(cover, form):
    cover.write("evil.txt", "\x1b")
    model = 'let s = read("evil.txt"); items x; row r(s): x; show r(t): t at (1, 1), t'
    assert "\x1b" not in cover("solve", "-", "--format", form, stdin=model).out


def test_ascii(cover):
    assert not cover("solve", "pentominoes").out.isascii()
    assert cover("solve", "pentominoes", "--ascii").out.isascii()


def test_info(cover):
    lines = cover("info", "queens", "-D", "n=10").lines
    facts = dict(map(str.strip, line.split(":", 1)) for line in lines if line[0] != " ")
    assert facts["parameters"] == "n = 10"
    assert facts["matrix"] == "58 items, 100 rows, 400 entries"
    assert facts["symmetries"] == "8, or 4 without reflections"
    covers = int(facts["covers"].removeprefix("about ").replace(",", ""))
    assert abs(math.log(covers / 724)) < math.log(3)


def test_info_does_not_search(cover):
    assert "years" in cover("info", "queens", "-D", "n=30", "--timeout", 60).out
