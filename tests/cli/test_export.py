"""`export`, and DLX files as input. Every format must have just the covers of the definition."""

import json
import random
import re
import subprocess
from itertools import chain, combinations, product

import pytest

SEEDS = range(40)


def count_by_definition(matrix):
    """`matrix` is as `export --format json` writes it."""
    items, rows = matrix["items"], matrix["rows"]

    def is_cover(chosen):
        uses = [[] for _ in items]
        for row in (rows[number] for number in chosen):
            for place, item in enumerate(row["items"]):
                uses[item].append(row["colours"][place] if "colours" in row else None)
        return all(
            (item["optional"] and len(set(colours)) == 1 and None not in colours)
            or item["least"]
            <= len(colours)
            <= (len(rows) if item["most"] is None else item["most"])
            for item, colours in zip(items, uses, strict=True)
        )

    allowed = [number for number in range(len(rows)) if number not in matrix["forbidden"]]
    subsets = (chosen for size in range(len(rows) + 1) for chosen in combinations(allowed, size))
    return sum(set(matrix["given"]) <= set(chosen) and is_cover(chosen) for chosen in subsets)


def random_model(seed):
    """A model's text, and its count of covers."""
    rng = random.Random(seed)
    bounds = [(1, 1), (1, 1), (0, 1), (0, 2), (2, 2), (1, None), (0, None), (1, 3), (0, 0)]
    needed = [rng.choice(bounds) for _ in range(rng.randint(1, 3))]
    items = [{"least": least, "most": most, "optional": False} for least, most in needed]
    items += [{"least": 0, "most": 1, "optional": True}] * 2
    names = [f'a_long_family["item {number}", -1]' for number in range(len(items))]
    lines = [
        f"optional {name}"
        if item["optional"]
        else f"items {name} times {item['least']}..{'' if item['most'] is None else item['most']}"
        for name, item in zip(names, items, strict=True)
    ]
    rows = []
    for number in range(9):
        used = {rng.randrange(len(needed)), *rng.sample(range(len(items)), rng.randint(0, 2))}
        palette = rng.choice([[None, "1", "2"], ["1", '"1"', "(1, 2)"]])
        colours = [rng.choice(palette) if items[item]["optional"] else None for item in used]
        rows.append({"items": list(used), "colours": colours})
        entries = [names[i] + (f" = {c}" if c else "") for i, c in zip(used, colours, strict=True)]
        lines.append(f'row r({number}, "\\{{\\n") cost {rng.randint(0, 3)}: {", ".join(entries)}')
    given, forbidden = (rng.sample(range(9), rng.randint(0, 1)) for _ in range(2))
    lines += [f'given r({number}, "\\{{\\n")' for number in given]
    lines += [f'forbid r({number}, "\\{{\\n")' for number in forbidden]
    matrix = {"items": items, "rows": rows, "given": given, "forbidden": forbidden}
    return "\n".join(lines), count_by_definition(matrix)


def models_by_clasp(tool, formula):
    command = [tool("clingo"), "--mode=clasp", "--models=0", "--quiet"]
    report = subprocess.run(command, input=formula, capture_output=True, text=True).stdout
    return int(re.search(r"Models\s*: (\d+)\n", report)[1])


def assert_within_knuths_limits(text):
    items, *rows = [line.split() for line in text.splitlines() if not line.startswith("|")]
    assert all(len(word.split("|")[-1].encode()) <= 8 for word in items)
    assert all(len(word.partition(":")[2].encode()) <= 1 for row in rows for word in row)
    assert text.endswith("\n")


def test_the_random_models_are_not_all_unsolvable():
    assert sum(random_model(seed)[1] > 1 for seed in SEEDS) > len(SEEDS) / 3


@pytest.mark.parametrize("seed", SEEDS)
def test_every_format_keeps_the_covers(cover, tool, seed):
    model, count = random_model(seed)
    for form in ("cover", "dlx", "cnf", "json"):
        cover("export", "-", "--format", form, "-o", f"m.{form}", stdin=model)
    cover("export", "m.dlx", "-o", "again.cover")
    for name in ("m.cover", "m.dlx", "again.cover"):
        assert cover("count", name).out == f"{count}\n"
        if count:
            assert cover("solve", name, "--best").err.endswith(
                cover("solve", "-", "--best", stdin=model).err.splitlines()[-1] + "\n"
            )
    assert_within_knuths_limits(cover.read("m.dlx"))
    assert count_by_definition(json.loads(cover.read("m.json"))) == count
    assert models_by_clasp(tool, cover.read("m.cnf")) == count


def test_sat_solvers_read_the_formula(cover, tool):
    formula = cover("export", "queens", "--format", "cnf").out
    assert models_by_clasp(tool, formula) == 92
    run = subprocess.run(
        [tool("cadical"), "-q", "--strict"], input=formula, capture_output=True, text=True
    )
    true = {word for line in run.stdout.splitlines() if line[0] == "v" for word in line.split()}
    chosen = [label for number, label in re.findall(r"c row (\d+) (.*)", formula) if number in true]
    given = "".join(f"given {label}\n" for label in chosen)
    assert len(chosen) == 8
    assert cover("count", "-", stdin='import "queens.cover"\n' + given).out == "1\n"


def test_a_flat_model_keeps_its_names_and_exports_to_itself(cover):
    flat = cover("export", "queens", "-D", "n=4").out
    assert "\nrow queen(1, 2): rank[1], file[2], rising[3], falling[-1]\n" in flat
    assert cover("export", "-", stdin=flat).out == flat


def test_more_colours_than_characters(cover):
    model = "items a, b; optional x\nfor c in 1..300 { row p(c): a, x = c; row q(c): b, x = c }"
    text = cover("export", "-", "--format", "dlx", stdin=model).out
    assert_within_knuths_limits(text)
    assert cover("count", cover.write("m.dlx", text)).out == "300\n"


def test_a_model_that_needs_nothing(cover):
    cover("export", "-", "--format", "dlx", "-o", "m.dlx", stdin="optional x")
    assert cover("count", "m.dlx").out == "1\n"


@pytest.mark.parametrize("form", ["cover", "dlx"])
def test_clues_are_exported_even_where_they_force_no_row(cover, form):
    """Of the 4 ways to lay one domino on 5 cells, 2 cover the middle."""
    model = """items d times 0..2; optional cell[1..5]; items count times 1
        for c in 1..4 { row lay(c): d, count, cell[c], cell[c + 1] }
        show lay(c): "D" at {(1, c), (1, c + 1)}"""
    puzzle = cover.write("p.txt", "..D..")
    cover("export", "-", "--puzzle", puzzle, "--format", form, "-o", f"m.{form}", stdin=model)
    assert cover("count", f"m.{form}").out == "2\n"


@pytest.mark.parametrize("form", ["cover", "dlx"])
def test_a_bare_matrix_refuses_a_require(cover, form):
    run = cover("export", "single-loop", "--format", form, status=2)
    assert run.out == "" and "`require`" in run.err and "--format cnf" in run.err


@pytest.mark.parametrize("form", ["cover", "dlx", "cnf", "lp", "json"])
def test_a_require_that_only_filters_is_refused(cover, form):
    model = """items a times 0..; for i in 1..40 { row r(i): a }
        require len("{chosen("r")}") == 7"""
    run = cover("export", "-", "--format", form, stdin=model, status=2)
    assert run.out == "" and "whole covers" in run.err


SHADED = """items cell[rect(3, 3)]
for p in rect(3, 3) { row on(p): cell[p]; row off(p): cell[p] }
"""


def groups_in(graph, holds):
    groups = [{vertex} for vertex, literal in enumerate(graph["vertices"]) if holds(literal)]
    for one, other, literal in graph["edges"]:
        ends = [group for group in groups if one in group or other in group]
        if holds(literal) and len(ends) == 2:
            groups.remove(ends[1])
            ends[0] |= ends[1]
    return groups


def meets(constraints, values):
    """`values` says which rows are chosen, and gains the gates."""

    def holds(literal):
        return values[abs(literal) - 1] == (literal > 0)

    def is_met(bound):
        total = sum(weight for weight, literal in bound["terms"] if holds(literal))
        return bound["least"] <= total <= bound["most"]

    for gate in constraints["gates"]:
        values.append(all(map(holds, gate["all"])) if "all" in gate else is_met(gate))
    return (
        all(any(map(holds, clause)) for clause in constraints["clauses"])
        and all(map(is_met, constraints["bounds"]))
        and all(len(groups_in(graph, holds)) <= 1 for graph in constraints["connected"])
        and all(
            bound["least"] <= sum(bound["weights"][vertex] for vertex in group) <= bound["most"]
            for groups in constraints["groups"]
            for group in groups_in(groups["graph"], holds)
            for bound in groups["bounds"]
        )
    )


@pytest.mark.parametrize(
    ("rule", "count"),
    [
        ('len(islands(chosen("on"))) == 1', 218),  # OEIS A059525
        ('all(len(g) == 1 for g in islands(chosen("on")))', 63),  # OEIS A006506
        ('len(chosen("on")) == 2 or len(chosen("on")) == 8', 36 + 9),
        ('sum(1000 * r - c for (r, c) in chosen("on")) == 3996', 5),  # 4 pairs and a triple
    ],
)
def test_cnf_and_json_hold_a_require(cover, tool, rule, count):
    model = f"{SHADED}require {rule}"
    assert models_by_clasp(tool, cover("export", "-", "--format", "cnf", stdin=model).out) == count
    constraints = json.loads(cover("export", "-", "--format", "json", stdin=model).out)[
        "constraints"
    ]
    covers = product([(True, False), (False, True)], repeat=9)
    assert sum(meets(constraints, list(chain(*rows))) for rows in covers) == count


def test_dlx_refuses_a_negative_cost(cover):
    run = cover("export", "-", "--format", "dlx", stdin="items x; row r cost -1: x", status=2)
    assert run.out == "" and "negative cost of row `r`" in run.err


MATRIX = "| a comment\np q | x\np x:A\n q  x:A |3\nx\np q\np q\n"


@pytest.mark.parametrize(
    "saved",
    [
        MATRIX.encode(),
        MATRIX.rstrip().encode(),
        MATRIX.replace("\n", "\r\n").encode("utf-8-sig"),
        MATRIX.replace("\n", "\r").encode(),
        MATRIX.replace("\n", "\r\n").encode("utf-16"),
        ("\ufeff" + MATRIX).encode("utf-16-be"),
        MATRIX.replace("comment", "café").encode("latin-1"),
    ],
)
def test_a_dlx_file_however_it_was_saved(cover, saved):
    run = cover("solve", cover.write("M.DLX", saved), "--all", "--format", "rows")
    assert sorted(run.out.rstrip().split("\n\n")) == ["p q", "p q", "p x:A\nq  x:A |3"]
    assert run.err.startswith("M.DLX:5:1: warning: ")


def test_a_line_of_a_dlx_file_has_row_numbers(cover):
    run = cover("solve", "-", "--all", "--format", "line", stdin=MATRIX)
    assert sorted(run.lines) == ["1 2", "3", "4"]


def test_an_error_in_a_dlx_file_shows_its_place(cover):
    run = cover("count", cover.write("m.dlx", "é b\n\né\té\n"), status=2)
    assert run.err.startswith("m.dlx:3:3: error: item `é` stands twice in this row\n")
    assert "^" in run.err


def test_names_that_are_not_utf8(cover):
    name = cover.write("m.dlx", b"\xe9 \xe8\n\xe9\n\xe8\n")
    assert len(json.loads(cover("solve", name, "--format", "json").out)["rows"]) == 2
    for form in ("cover", "dlx"):
        cover("export", name, "--format", form, "-o", f"again.{form}")
        assert cover("count", f"again.{form}").out == "1\n"
