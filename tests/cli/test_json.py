"""Every command that reports can do so in JSON, with values that need no second parser."""

import json
import re

import pytest

VALUES = r"""
param word = "12"
param pairs = {(1, 2): {3, 4}}
param names = {"a\"b": [true, -5]}
param huge = 1..10 ** 15
items x
row pick(word, pairs, names, (1, "1 + 1")): x
"""
PLAIN = ["12", [[[1, 2], [3, 4]]], {'a"b': [True, -5]}, [1, "1 + 1"]]


@pytest.fixture
def report(cover):
    def lines(*arguments, **options):
        return [json.loads(line) for line in cover(*arguments, "--format=json", **options).lines]

    return lines


def test_each_command_on_a_model_offers_json(cover):
    for name in re.findall(r"(?m)^  (\w+) MODEL ", cover("--help").out):
        assert re.search(r"--format .*\bjson", cover(name, "--help").out), name


def test_rows_and_parameters_are_plain_values(report):
    [found] = report("solve", "-", stdin=VALUES)
    assert found["row_values"] == [{"name": "pick", "args": PLAIN}]
    [row] = report("export", "-", stdin=VALUES)[0]["rows"]
    assert (row["name"], row["args"]) == ("pick", PLAIN)
    [info] = report("info", "-", stdin=VALUES)
    assert list(info["param_values"].values()) == [*PLAIN[:3], None]
    assert info["params"]["word"] == "12"


def test_a_record_has_plain_values_and_still_reads_back(cover, report):
    run = cover("generate", "queens", "-D", "n=5", "--seed=1", "--format=json")
    record = json.loads(run.out)
    assert record["param_values"] == {"n": 5}
    labels = ["{}({}, {})".format(row["name"], *row["args"]) for row in record["row_values"]]
    assert labels == record["rows"]
    assert report("count", "queens", "--puzzle=-", stdin=run.out) == [{"count": "1"}]


def test_count(report):
    assert report("count", "queens", "--each", "n=[6]") == [
        {"params": {"n": "6"}, "param_values": {"n": 6}, "count": "4"}
    ]
    subsets = "items x[1..70] times 0..1\nfor i in 1..70 { row r(i): x[i] }"
    assert report("count", "-", stdin=subsets) == [{"count": str(2**70)}]


def test_grade_explain_and_draw(report):
    puzzles = {"stdin": ".Q..............\nQ...............\n................\n"}
    queens = ("queens", "-D", "n=4", "--puzzle=-")
    grades = report("grade", *queens, **puzzles)
    assert [grade["verdict"] for grade in grades] == ["unique", "none", "several"]
    assert [grade["difficulty"] for grade in grades] == ["easy", None, None]
    told = report("explain", *queens, **puzzles, status=1)
    assert [account["verdict"] for account in told] == ["unique", "none", "several"]
    assert "queen(2, 4)" in told[0]["text"]
    drawn = report("draw", *queens, **puzzles)[0]
    assert (drawn["puzzle"], drawn["picture"][0]) == (".Q" + "." * 14, ".Q..")


def test_check(cover, report):
    cover.write(
        "a.cover", 'import "queens"\nexpect 92\nexpect 41 with n = 7\nexpect 1 with puzzle "Q"'
    )
    [score] = report("check", "a.cover", status=2)
    assert (score["passed"], score["failed"]) == (1, 2)
    places = [(one["kind"], one["file"], one["line"]) for one in score["failures"]]
    assert places == [("not met", "a.cover", 3), ("error", "a.cover", 4)]
    assert score["failures"][0]["message"] == "expected 41, found 40 covers"


def test_info(report):
    [info] = report("info", "queens")
    assert (info["rows"], info["entries"], info["has_require"]) == (64, 256, False)
    assert (info["board"]["symmetries"], info["board"]["rotations"]) == (8, 4)
    assert 60 < info["estimate"]["covers"] < 130


def test_info_does_not_count_what_require_refuses(cover, report):
    model = 'import "queens"\nrequire len(chosen("queen")) == 0'
    assert report("info", "-", stdin=model)[0]["estimate"]["covers"] in (None, 0)
    assert re.search(r"covers: +(unknown|0|about 0)", cover("info", "-", stdin=model).out)


def test_merge_and_example(cover, report):
    cover("count", "queens", "--checkpoint=all")
    assert report("merge", "all") == [{"count": "92"}]
    costs = "items a\nrow dear cost 3: a\nrow cheap cost 2: a"
    cover("solve", "-", "--best", "--checkpoint=best", stdin=costs)
    assert report("merge", "best") == [{"rows": ["cheap"], "cost": 2}]
    assert "queens" in [example["name"] for example in report("example")]
    assert report("example", "queens")[0]["text"] == cover("example", "queens").out
