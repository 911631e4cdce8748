"""Checkpoints, shards and merging. Counts of queens are OEIS A000170 and A002562."""

import json
import os
import random
import re
import shutil
import signal
import subprocess
import time
from pathlib import Path
from statistics import mean

import pytest

SAMPLES = Path(__file__).parent / "checkpoints"

# Place the most valuable queens: a search for the cheapest cover that takes a while.
PRICED_QUEENS = """
param n = 8
items rank[1..n], file[1..n]
optional rising[2..2*n], falling[1-n..n-1]
for r in 1..n, c in 1..n {
  row queen(r, c) cost (r * r * 37 + c * c * c * 11 + r * c * 53) % 101: rank[r], file[c],
    rising[r + c], falling[r - c]
}
"""

# A gate is open, or shut with four queens of one solution in place. Nearly all of the search lies
# behind the one path on which every gate is open.
GATED_QUEENS = """
let n = 13
items gate[1..16], rank[1..n], file[1..n]
optional rising[2..2*n], falling[1-n..n-1]
for g in 1..16 {
  row open(g): gate[g]
  row shut(g): gate[g], rank[1..4], file[{2, 4, 6, 8}], rising[{3, 6, 9, 12}], falling[-4..-1]
}
for r in 1..n, c in 1..n { row queen(r, c): rank[r], file[c], rising[r + c], falling[r - c] }
"""


def body_of(path):
    return json.loads(path.read_text().splitlines()[1])


def shard_files(cover, shards, *arguments, prefix=""):
    names = [f"{prefix}{k}.checkpoint" for k in range(1, shards + 1)]
    for k, name in enumerate(names, 1):
        cover(*arguments, "--shard", f"{k}/{shards}", "--checkpoint", name, "-j", k, status=None)
    return names


def saved_covers(path):
    return body_of(path)["covers"] if path.exists() else "0"


def test_a_count_survives_fifty_kills(cover):
    draw = random.Random(1)
    path = cover.folder / "c"
    command = ("count", "queens", "-D", "n=15", "--checkpoint", "c")
    kills = 0
    while kills < 50:
        before = saved_covers(path)
        engine = draw.choice(["links", "bits"])
        with cover.start(*command, "--engine", engine, "-j", draw.randint(1, 3)) as process:
            # Every fifth run lives to save some progress, however slow the machine.
            while kills % 5 == 0 and process.poll() is None and saved_covers(path) == before:
                time.sleep(0.005)
            time.sleep(draw.uniform(0, 0.08))
            process.kill()
            out, _ = process.communicate()
        if process.returncode == -signal.SIGKILL:
            kills += 1
        else:
            assert out == b"2279184\n"
            path.unlink()
    assert cover(*command).out == "2279184\n"


@pytest.mark.parametrize(("options", "answer"), [((), "95815104"), (("--distinct",), "11977939")])
def test_a_stopped_count_resumes_with_other_options(cover, options, answer):
    command = ("count", "queens", "-D", "n=17", *options, "--checkpoint", "c")
    for threads in (1, 3):
        run = cover(*command, "-j", threads, "--timeout", 0.04, status=3)
        assert (run.out, "stopped:" in run.err) == ("", True)
    assert cover(*command, "--no-memo").lines == [answer]
    assert body_of(cover.folder / "c")["pending"] == []
    assert cover(*command).lines == [answer]


@pytest.mark.parametrize(
    ("sample", "command", "answer"),
    [
        ("covers", "count queens -D n=14", "365596"),
        ("classes", "count queens -D n=15 --distinct", "285053"),
        # 1072 is OEIS A003763.
        ("require", "count single-loop", "1072"),
    ],
)
def test_checkpoints_of_format_1_resume(cover, sample, command, answer):
    shutil.copy(SAMPLES / f"1-{sample}.checkpoint", cover.folder / "c")
    assert body_of(cover.folder / "c")["pending"]
    assert cover(*command.split(), "--checkpoint", "c").lines == [answer]


def cost_of(run):
    return json.loads(run.out)["cost"]


def test_a_search_for_the_cheapest_resumes_and_merges(cover):
    model = cover.write("priced.cover", PRICED_QUEENS)
    command = ("solve", model, "-D", "n=12", "--format", "json")
    least = min(json.loads(line)["cost"] for line in cover(*command, "--all").lines)

    shutil.copy(SAMPLES / "1-cheapest.checkpoint", cover.folder / "c")
    assert body_of(cover.folder / "c")["pending"]
    assert cost_of(cover(*command, "--best", "--checkpoint", "c")) == least
    assert cost_of(cover(*command, "--best", "--checkpoint", "c")) == least

    merged = cover("merge", *shard_files(cover, 3, *command, "--best"))
    assert len(merged.lines) == 12
    assert f"cost {least}," in merged.err


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text[: len(text) // 2], "damaged"),
        (lambda text: text.replace('"covers":"', '"covers":"1'), "checksum"),
        (lambda text: text.replace("checkpoint 1", "checkpoint 2"), "newer release"),
        (lambda text: "", "not a checkpoint"),
        (lambda text: "my thesis\n", "not a checkpoint"),
    ],
)
def test_a_damaged_checkpoint_is_refused_and_kept(cover, damage, cause):
    text = damage((SAMPLES / "1-covers.checkpoint").read_text())
    cover.write("c", text)
    assert cause in cover("count", "queens", "-D", "n=14", "--checkpoint", "c", status=2).err
    assert cover.read("c") == text


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("count queens -D n=13", "another model"),
        ("count langford", "another model"),
        ("count queens -D n=14 --distinct", "a count of all covers"),
        ("solve queens -D n=14 --best", "a count of all covers"),
        ("count queens -D n=14 --shard 1/2", "shard 1/1"),
    ],
)
def test_the_checkpoint_of_another_search_is_refused_and_kept(cover, command, cause):
    text = (SAMPLES / "1-covers.checkpoint").read_text()
    cover.write("c", text)
    assert cause in cover(*command.split(), "--checkpoint", "c", status=2).err
    assert cover.read("c") == text


@pytest.mark.parametrize(
    "search",
    [
        "queens -D n=4",
        "queens -D n=30",
        "dominoes -D height=60 -D width=60",
        "dominoes -D height=3 -D width=6000 --engine links",
    ],
)
def test_a_checkpoint_that_cannot_be_written_is_an_error_at_once(cover, search):
    run = cover("count", *search.split(), "--checkpoint", "missing/c", status=2)
    assert "cannot write checkpoint missing/c" in run.err


@pytest.mark.parametrize(
    ("command", "answer"),
    [
        ("queens -D n=12", "14200"),
        ("queens -D n=12 --distinct", "1787"),
        ("queens -D n=12 --engine bits", "14200"),
        ("queens -D n=1", "1"),
        ("pentominoes --distinct", "2339"),
        ("dominoes -D height=10 -D width=10", "258584046368"),  # OEIS A004003
    ],
)
def test_shards_merge_to_the_whole(cover, command, answer):
    names = shard_files(cover, 5, "count", *command.split())
    assert cover("merge", *reversed(names)).lines == [answer]


def counts_and_nodes(cover, shards, *arguments):
    runs = [
        cover("count", *arguments, "--shard", f"{k}/{shards}", "-j", 1, "--stats")
        for k in range(1, shards + 1)
    ]
    nodes = [int(re.search(r"nodes: +(\d+)", run.err)[1]) for run in runs]
    return [int(run.out) for run in runs], nodes


def test_many_shards_are_balanced(cover):
    counts, nodes = counts_and_nodes(cover, 64, "queens", "-D", "n=16")
    assert sum(counts) == 14772512
    assert max(nodes) <= 2 * mean(nodes)


@pytest.mark.parametrize("engine", ["bits", "lanes"])
def test_the_shards_of_a_lopsided_tree_are_balanced(cover, engine):
    model = cover.write("gated.cover", GATED_QUEENS)
    counts, nodes = counts_and_nodes(cover, 8, model, "--engine", engine)
    assert sum(counts) == int(cover("count", model, "--engine", "links").out)
    assert max(nodes) <= 2 * mean(nodes)


def test_shards_that_release_1_0_began_resume_and_merge(cover):
    names = [f"1-shard-{k}.checkpoint" for k in (1, 2)]
    for name in names:
        shutil.copy(SAMPLES / name, cover.folder)
    assert "unfinished" in cover("merge", *names, status=2).err
    cover("count", "queens", "-D", "n=15", "--shard", "2/2", "--checkpoint", names[1])
    assert cover("merge", *names).lines == ["2279184"]


def test_shards_of_a_list_are_disjoint_and_complete(cover):
    command = ("solve", "queens", "-D", "n=9", "--all", "--format", "line")
    parts = [line for k in (1, 2, 3) for line in cover(*command, "--shard", f"{k}/3").lines]
    assert sorted(parts) == sorted(cover(*command).lines)


def test_merge_refuses_all_but_one_whole_partition(cover):
    command = ("count", "queens", "-D", "n=11")
    a = shard_files(cover, 4, *command)
    halves = shard_files(cover, 2, *command, prefix="half")
    links = shard_files(cover, 4, *command, "--engine", "links", prefix="links")
    other = shard_files(cover, 4, "count", "queens", prefix="other")
    for names, cause in [
        (a[:1] + a[3:], "missing 2 of the 4 shards: 2-3"),
        (a + a[1:2], "shard 2/4 is repeated"),
        (a[:2] + halves[1:], "different partitions"),
        (a[:3] + links[3:], "different partitions"),
        (a[:3] + other[3:], "different models"),
        ([SAMPLES / "1-covers.checkpoint"], "unfinished"),
        (["absent"], "cannot read checkpoint absent"),
    ]:
        run = cover("merge", *names, status=2)
        assert (run.out, cause in run.err) == ("", True), run.err


# A host that is this machine. Like a login, it starts in a home of its own with few variables,
# among them SHELL, without which GNU parallel runs nothing there.
SSH = """#!/bin/sh
while [ "$1" != -- ]; do shift; done
shift
cd "$HOME/far" && exec env -i HOME="$PWD" PATH="$PATH" SHELL=/bin/sh sh -c "$*"
"""


def run_recipe(cover, name, *arguments, **variables):
    """Puts the test's own `bin` on the PATH, and then the program's folder."""
    path = f"{cover.folder / 'bin'}:{cover.program.parent}:{os.environ['PATH']}"
    return subprocess.run(
        [cover.root / "docs" / "recipes" / name, *arguments],
        cwd=cover.folder,
        env={"PATH": path, "HOME": str(cover.folder), **variables},
        capture_output=True,
        text=True,
        timeout=120,
        check=False,
    )


def test_the_parallel_recipe_runs_a_lost_shard_again(cover, tool):
    tool("parallel")
    model = cover.write("my queens.cover", cover("example", "queens").out)
    arguments = ("parallel.sh", ":", "6", model, "-D", "n=len({1, 2}) * 5")
    losing = cover.folder / cover.write(
        "bin/cover", f'#!/bin/sh\ncase "$*" in *4/6*) exit 9;; esac\nexec {cover.program} "$@"\n'
    )
    losing.chmod(0o755)
    failed = run_recipe(cover, *arguments)
    assert (failed.returncode != 0, failed.stdout) == (True, "")
    losing.unlink()
    assert run_recipe(cover, *arguments).stdout == "724\n"


def test_the_slurm_recipe_counts_the_shard_of_its_task(cover):
    for task in "123":
        run = run_recipe(cover, "slurm.sh", "3", "out", "queens", SLURM_ARRAY_TASK_ID=task)
        assert run.returncode == 0, run.stderr
    assert cover("merge", *(f"out/{task}.checkpoint" for task in "123")).out == "92\n"


def test_a_checkpoint_serves_one_puzzle(cover):
    words = ("count", "queens", "-D", "n=4", "--puzzle", "-", "--checkpoint", "saved")
    puzzle = ".Q" + "." * 14 + "\n"
    assert "several puzzles" in cover(*words, stdin=puzzle + "." * 16, status=2).err
    assert cover(*words, stdin=puzzle).out == "1\n"


def test_the_parallel_recipe_carries_every_file_and_sees_each_change(cover, tool):
    tool("parallel")
    (cover.folder / cover.write("bin/ssh", SSH)).chmod(0o755)
    cover.write("far/top.cover", "not ours")
    cover.write(
        "models/top.cover", 'import "../part.cover"\nparam tag = ""\nassert tag == "\\{#\\}"\n'
    )
    arguments = ("parallel.sh", "2/far", "2", "far/../models/top.cover", "-D", "tag={#}")
    for factor, n, count in [(1, 5, 5), (1, 6, 6), (2, 6, 12)]:
        part = f"param n = 1\nitems a\nfor k in 1..{factor} * n {{ row r(k): a }}\n"
        cover.write("part.cover", part)
        cover.write("n.txt", str(n))
        run = run_recipe(cover, *arguments, "-D", f"n=@{cover.folder / 'n.txt'}")
        assert run.stdout == f"{count}\n", run.stderr
    assert [path.read_text() for path in (cover.folder / "far").iterdir()] == ["not ours"]
