"""The parts of a `require` that cannot prune are named, with their place and the reason."""

import json
import signal

import pytest

SHADING = """param n = 3
items x[rect(n, n)] times 0..1
for p in rect(n, n) { row on(p): x[p] }
show on(p): "X" at p
"""
PRUNES = SHADING + 'require len(islands(chosen("on"))) == 1\n'
FILTERS = SHADING + 'require len(chosen("on")) > 1 and len(islands(chosen("on"))) == 2 * n - 1\n'


def test_info_names_the_place_and_the_operation(cover):
    cover.write("m.cover", FILTERS)
    info = json.loads(cover("info", "m.cover", "--format=json").out)
    [named] = info["filters"]
    assert info["estimate"]["covers"] is None
    assert (named["file"], named["line"]) == ("m.cover", 5)
    assert FILTERS.splitlines()[4][named["column"] - 1 :].startswith(named["operation"])
    assert "islands" in named["operation"] and "> 1" not in named["operation"]
    line = "filter:     {file}:{line}:{column}: `{operation}`: {reason}".format(**named)
    assert line in cover("info", "m.cover").lines


def test_a_rule_that_prunes_is_no_filter(cover):
    info = json.loads(cover("info", "-", "--format=json", stdin=PRUNES).out)
    assert (info["filters"], info["constraints"]["connected_graphs"]) == ([], 1)
    assert "filter:" not in cover("count", "-", "--stats", stdin=PRUNES).err


@pytest.mark.parametrize(
    "command", ["count --each n=2..3", "solve --unique", "grade --puzzle p", "count --puzzle r"]
)
def test_stats_names_it_once(cover, command):
    cover.write("m.cover", FILTERS)
    cover.write("p", "X........\n" * 2)
    cover.write("r", '{"params": {"n": "2"}, "puzzle": "X..."}')
    name, *options = command.split()
    assert cover(name, "m.cover", *options, "--stats").err.count("filter:     m.cover:5:") == 1
    assert "filter" not in cover(name, "m.cover", *options).err


def test_a_search_that_drags_on_says_why_while_it_runs(cover):
    process = cover.start("count", cover.write("m.cover", FILTERS), "-D", "n=9", "--timeout=60")
    first = process.stderr.readline().decode()
    process.send_signal(signal.SIGINT)
    rest = process.communicate()[1].decode()
    assert first.startswith("m.cover:5:") and "warning: the search is slow" in first
    assert process.returncode == 130 and "warning" not in rest
