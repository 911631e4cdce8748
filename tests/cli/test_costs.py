"""`solve --best` on problems that need a real bound, and `export --format lp` against GLPK."""

import random
import re
import subprocess
from collections.abc import Callable
from itertools import combinations, permutations

import pytest
from conftest import Cover

Tool = Callable[[str], str]

# Exams that clash need different sittings, and each sitting that is held costs 1.
EXAMS = """
param clashes = [(1, 2)]
let exams = {e for pair in clashes, e in pair}
items exam[exams], sitting[1..9]
optional used[1..9], apart[clashes, 1..9]
for s in 1..9 {
  row hold(s) cost 1: sitting[s], used[s] = true
  row skip(s): sitting[s], used[s] = false
  for e in exams {
    row sit(e, s): exam[e], used[s] = true, apart[[pair for pair in clashes where e in pair], s]
  }
}
"""

TOUR = """
param roads = {(1, 2): 1}
items town[{t for road in roads, t in road}] times 2
for (a, b) in roads { row road(a, b) cost roads[a, b]: town[a], town[b] }
require len(components(chosen("road"))) == 1
"""


def least_cost(cover: Cover, *arguments: str) -> int | None:
    run = cover("solve", *arguments, "--best", "--format", "rows", status=None)
    assert run.status in (0, 1), run.err
    found = re.search(r"cost (-?\d+), the least possible", run.err)
    return int(found[1]) if found else None


def least_by_glpk(cover: Cover, tool: Tool, *arguments: str) -> int | None:
    cover("export", *arguments, "--format", "lp", "-o", "m.lp")
    command = [tool("glpsol"), "--lp", "m.lp", "-o", "m.out"]
    subprocess.run(command, cwd=cover.folder, capture_output=True, check=True, timeout=60)
    report = cover.read("m.out")
    if "INTEGER EMPTY" in report:
        return None
    assert "INTEGER OPTIMAL" in report
    return int(re.findall(r"cost = (-?\d+)", report)[0])


def set_cover(items: int, rows: int, size: int) -> str:
    rng = random.Random(items)
    lines = [f"items need[1..{items}] times 1.."]
    for row in range(rows):
        needs = rng.sample(range(1, items + 1), size)
        lines.append(f"row buy({row}) cost {rng.randint(60, 100)}: need[{needs}]")
    return "\n".join(lines)


def mixed_model(seed: int) -> str:
    """Bounds, colours, costs of both signs, a `given`, a `forbid` and two kinds of `require`."""
    rng = random.Random(seed)
    lines = ["items a[1..2], b[1..2] times 1..3, c times 0..2", "optional ink[1..2]"]
    for row in range(14):
        entries = rng.sample(["a[1]", "a[2]", "b[1]", "b[2]", "c"], rng.randint(1, 2))
        entries.append(f"ink[{rng.randint(1, 2)}] = {rng.choice([1, 1, 1, 2])}")
        lines.append(f'row r({row}, "End\\n") cost {rng.randint(-4, 9)}: {", ".join(entries)}')
    lines += ['given r(0, "End\\n")', 'forbid r(1, "End\\n")']
    lines.append(f'require sum(k for (k, _) in chosen("r")) != {rng.randint(15, 30)}')
    lines.append('require len(chosen("r")) > 3 or (5, "End\\n") in chosen("r")')
    return "\n".join(lines)


def mycielski(colours: int) -> list[tuple[int, int]]:
    """A graph with no triangle that needs so many colours (Mycielski, 1955)."""
    edges, size = [(1, 2)], 2
    for _ in range(colours - 2):
        edges += [pair for a, b in edges for pair in ((a, b + size), (b, a + size))]
        edges += [(size + k, 2 * size + 1) for k in range(1, size + 1)]
        size = 2 * size + 1
    return edges


def test_glpk_finds_the_same_least_cost_in_our_export(cover: Cover, tool: Tool) -> None:
    costs = []
    for seed in range(15):
        cover.write("m.cover", mixed_model(seed))
        costs.append(least_cost(cover, "m.cover"))
        assert least_by_glpk(cover, tool, "m.cover") == costs[-1], seed
    assert len(set(costs)) > 5


def test_a_ward_rota(cover: Cover) -> None:
    assert least_cost(cover, str(cover.root / "tests/bench/nurses.cover")) == 1571220  # by HiGHS


def test_a_weighted_set_cover(cover: Cover, tool: Tool) -> None:
    cover.write("m.cover", set_cover(45, 80, 4))
    assert least_cost(cover, "m.cover") == least_by_glpk(cover, tool, "m.cover")


def test_the_cheapest_tour_is_one_loop(cover: Cover, tool: Tool) -> None:
    # Two clusters of towns, where two short loops would be cheaper.
    roads = {
        (a, b): 1 + a * b % 5 + (20 if a <= 3 < b else 0) for a, b in combinations(range(1, 8), 2)
    }
    shortest = min(
        sum(roads[min(pair), max(pair)] for pair in zip((1, *rest), (*rest, 1), strict=True))
        for rest in permutations(range(2, 8))
    )
    model = (cover.write("m.cover", TOUR), "-D", f"roads={roads}")
    assert least_cost(cover, *model) == least_by_glpk(cover, tool, *model) == shortest


def test_a_timetable_whose_relaxation_is_weak(cover: Cover) -> None:
    assert least_cost(cover, cover.write("m.cover", EXAMS), "-D", f"clashes={mycielski(6)}") == 6


def test_a_day_that_is_held_in_part_has_only_part_of_its_room(cover: Cover) -> None:
    # The lengths add up to 601, and 7 days of three talks each are enough.
    model = """
        items talk[1..20], day[1..10]
        optional used[1..10]
        for d in 1..10 {
          row hold(d) cost 1: day[d], used[d] = true
          row skip(d): day[d], used[d] = false
          for t in 1..20 { row put(t, d): talk[t], used[d] = true }
          require sum(if t == 1 then 12 else 20 + t for (t, e) in chosen("put") where e == d) <= 100
        }
        """
    assert least_cost(cover, cover.write("m.cover", model)) == 7


def test_a_stopped_run_gives_a_bound_on_each_side(cover: Cover) -> None:
    cover.write("m.cover", set_cover(300, 1500, 8))
    for seconds in (1, 5, 25):  # a slow build may have no cover yet
        run = cover("solve", "m.cover", "--best", "--timeout", seconds, status=3)
        if run.out:
            break
    found, floor = re.findall(r"cost (\d+), which may not .* costs less than (\d+)", run.err)[0]
    # No row fills more than 8 items, or costs less than 60.
    assert 300 * 60 // 8 <= int(floor) < int(found)


@pytest.mark.parametrize(
    ("rule", "fault"),
    [
        ('all(len(g) == 2 for g in islands(chosen("r")))', "bounds each of its groups"),
        ('len(islands(chosen("r"))) == 3', "whole covers"),
    ],
)
def test_what_the_format_cannot_say_is_refused(cover: Cover, rule: str, fault: str) -> None:
    model = "items a[rect(5, 5)] times 0..1; for p in rect(5, 5) { row r(p): a[p] }; require "
    run = cover("export", cover.write("m.cover", model + rule), "--format", "lp", status=2)
    assert fault in run.err
    assert run.out == ""
