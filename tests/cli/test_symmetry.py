"""Symmetries: those of the board under clues, and those of the matrix itself."""

from math import factorial

import pytest

MONOS = """
param side = 6
param most = 12
let floor = rect(side, side)
items cell[floor], mono times 0..most
for cs in placements(rect(1, 2), floor) { row d(cs): cell[cs] }
for c in floor { row m(c): cell[c], mono }
show d(cs): "d" at cs
show m(c): "m" at c
"""

HALVES = """
items u[1..2], v[1..2]
row x(1): u[1];  row y(1): v[1];  row z(1): u[1];  row w(1): u[1]
{right_rows};  row z(2): u[2];  row w(2): u[2]
fn on(side, cs) = {{(1, if side == 1 then c else 9 - c) for c in cs}}
show x(s): "A" at on(s, {{1, 2}})
show y(s): "A" at on(s, {{1}})
show z(s): "A" at on(s, {{1, 3}})
show w(s): "B" at on(s, {{4}})
"""

DOMINOES = """
items cell[rect(2, 3)]
for cs in placements(rect(1, 2), rect(2, 3)) { row d(cs): cell[cs] }
show d(cs): "D" at cs
"""

STEINER = """
param n = 9
items pair[combinations(1..n, 2)]
for triple in combinations(1..n, 3) { row block(triple): pair[combinations(triple, 2)] }
"""

LATIN = """
param n = 5
items cell[rect(n, n)], row[rect(n, n)], column[rect(n, n)]
for (r, c) in rect(n, n), d in 1..n { row put(r, c, d): cell[r, c], row[r, d], column[c, d] }
"""

CUBIC_GRAPHS = """
param n = 8
items degree[1..n] times 3
for (a, b) in combinations(1..n, 2) { row edge(a, b): degree[a], degree[b] }
"""

GRAPHS = """
param n = 5
items degree[1..n] times 0..n
for (a, b) in combinations(1..n, 2) { row edge(a, b): degree[a], degree[b] }
"""

FACTORISATIONS = """
param n = 8
items edge[combinations(1..n, 2)], meets[rect(n, n - 1)]
for (a, b) in combinations(1..n, 2), f in 1..n - 1 {
  row put(a, b, f): edge[a, b], meets[a, f], meets[b, f]
}
"""


@pytest.mark.parametrize(("side", "most"), [(3, 3), (4, 5), (4, 16)])
def test_a_piece_that_a_symmetry_takes_twice_is_counted_without_a_list(cover, side, most):
    cover.write("monos.cover", MONOS)
    model = ("monos.cover", "-D", f"side={side}", "-D", f"most={most}", "--distinct")
    counted = cover("count", *model, "--stats")
    assert "Burnside" in counted.err
    assert counted.out == cover("count", *model, "--no-symmetry").out


@pytest.mark.parametrize(
    "right_rows", ["row y(2): v[2];  row x(2): u[2]", "row x(2): u[2];  row y(2): v[2]"]
)
def test_mirrored_clues_keep_the_mirror_whatever_the_order_of_the_rows(cover, right_rows):
    cover.write("halves.cover", HALVES.format(right_rows=right_rows))
    # The unordered pairs of a half's three covers.
    run = cover("count", "halves.cover", "--distinct", "--puzzle", "-", stdin="A......A\n")
    assert run.lines == ["6"]


@pytest.mark.parametrize("distinct", ["--distinct", "--distinct=all"])
def test_a_clue_that_removes_no_row_still_breaks_a_symmetry(cover, distinct):
    cover.write("dominoes.cover", DOMINOES)
    assert cover("count", "dominoes.cover", distinct).lines == ["2"]
    run = cover("count", "dominoes.cover", distinct, "--puzzle", "-", stdin="D.....\n")
    assert run.lines == ["3"]


@pytest.mark.parametrize(
    ("model", "n", "covers", "classes"),
    [
        pytest.param(STEINER, 13, 1_197_504_000, 2, id="A001201 and A030129"),
        pytest.param(LATIN, 6, 812_851_200, 12, id="A002860 and A003090"),
        pytest.param(CUBIC_GRAPHS, 10, 11_180_820, 21, id="A002829 and A005638"),
        pytest.param(GRAPHS, 6, 2**15, 156, id="A006125 and A000088"),
        pytest.param(FACTORISATIONS, 8, 6240 * 5040, 6, id="A000438 times 7! and A000474"),
    ],
)
def test_published_counts_and_classes(cover, model, n, covers, classes):
    cover.write("m.cover", model)
    search = ("m.cover", "-D", f"n={n}")
    assert cover("count", *search).lines == [str(covers)]
    assert cover("count", *search, "--distinct=all").lines == [str(classes)]
    listing = ("solve", *search, "--distinct=all", "--all", "--format", "json")
    listed = cover(*listing, "-j", 1).lines
    assert len(set(listed)) == len(listed) == classes
    assert cover(*listing, "-j", 3).lines == listed


def test_a_matrix_file_has_symmetries_too(cover):
    cover.write("latin.cover", LATIN)
    cover.write("m.dlx", cover("export", "latin.cover", "-D", "n=6", "--format", "dlx").out)
    counted = cover("count", "m.dlx", "--stats")
    assert counted.lines == ["812851200"]
    assert "shortened by symmetry" in counted.err
    assert f"{6 * 720**3:,} symmetries" in cover("info", "m.dlx").out


@pytest.mark.parametrize(("flags", "answer"), [((), "812851200"), (("--distinct=all",), "12")])
def test_shards_merge_to_the_whole_under_a_large_group(cover, flags, answer):
    cover.write("latin.cover", LATIN)
    names = ["1.checkpoint", "2.checkpoint", "3.checkpoint"]
    for number, name in enumerate(names, 1):
        shard = ("--shard", f"{number}/3", "--checkpoint", name)
        cover("count", "latin.cover", "-D", "n=6", *flags, *shard)
    assert cover("merge", *names).lines == [answer]


def test_a_weight_beyond_64_bits_survives_a_checkpoint(cover):
    cover.write(
        "permutations.cover",
        "items a[1..25], b[1..25]\nfor (i, j) in rect(25, 25) { row p(i, j): a[i], b[j] }\n",
    )
    assert cover("count", "permutations.cover", "--checkpoint", "c").lines == [str(factorial(25))]
    assert cover("merge", "c").lines == [str(factorial(25))]


def test_check_tells_a_wrong_number_of_classes(cover):
    cover.write("right.cover", LATIN + "expect 2 distinct all\n")
    cover("check", "right.cover")
    cover.write("wrong.cover", LATIN + "expect 3 distinct all\n")
    failed = cover("check", "wrong.cover", status=1)
    assert "2 distinct covers" in failed.out + failed.err


@pytest.mark.parametrize(
    ("rule", "classes"),
    [
        pytest.param(
            "len(components({e for e in edges} | {(a, a) for a in 1..n})) == 1", 21, id="A001349"
        ),
        pytest.param(
            "all([len([e for e in edges where a in e]) % 2 == 0 for a in 1..n])", 7, id="A002854"
        ),
        pytest.param(
            "not any([(a, b) in edges and (a, c) in edges and (b, c) in edges"
            " for (a, b, c) in combinations(1..n, 3)])",
            14,
            id="A006785",
        ),
    ],
)
def test_classes_of_graphs_that_meet_a_requirement(cover, rule, classes):
    cover.write("m.cover", f'{GRAPHS}let edges = chosen("edge")\nrequire {rule}\n')
    assert cover("count", "m.cover", "--distinct=all").lines == [str(classes)]
    listed = cover("solve", "m.cover", "--distinct=all", "--all", "--format", "json")
    assert len(listed.lines) == classes


def test_a_requirement_that_names_a_vertex_keeps_it_in_place(cover):
    cover.write("m.cover", GRAPHS + 'require all([1 not in e for e in chosen("edge")])\n')
    counted = cover("count", "m.cover", "--distinct=all")
    assert counted.lines == ["11"]  # the graphs on the other four vertices: A000088
    assert "under 24 symmetries" in counted.err


def test_a_requirement_that_only_filters_is_named_and_leaves_a_plain_count_right(cover):
    cover.write("m.cover", GRAPHS + 'require len(components(chosen("edge"))) == 2\n')
    refused = cover("count", "m.cover", "--distinct=all", status=2)
    assert refused.err.startswith("m.cover:5:")
    assert "whole covers" in refused.err
    # Two edges, or an edge and a path or a triangle.
    assert cover("count", "m.cover").lines == [str(15 + 10 * 4)]


@pytest.mark.parametrize("distinct", ["--distinct", "--distinct=all"])
def test_classes_of_loops_are_counted_without_a_list(cover, distinct):
    counted = cover("count", "single-loop", "-D", "height=8", "-D", "width=8", distinct, "--stats")
    assert counted.lines == ["580717"]  # A209077
    assert "Burnside" in counted.err


def test_a_sum_that_becomes_a_table_keeps_its_symmetries(cover):
    cover.write(
        "m.cover",
        "items cell[1..3]\n"
        "for c in 1..3, d in 1..5 { row put(c, d): cell[c] }\n"
        'let digit = {c: d for (c, d) in chosen("put")}\n'
        "require sum([digit[c] for c in 1..3]) == 8\n",
    )
    assert cover("count", "m.cover", "--distinct=all").lines == ["4"]  # 125, 134, 224 and 233
