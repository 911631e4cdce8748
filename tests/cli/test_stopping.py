"""`--timeout`, `--memory` and signals, in each phase of a run."""

import os
import re
import resource
import signal
import time
from pathlib import Path

import pytest

SPINNING = "items x\nfor a in 1..10**9, b in 1..10**9 where a < 0 { row r(a, b): x }"
SWELLING = "items x\nfor i in 1..10_000_000 { row r(i, [i] * 20): x }"
# Too dear to prove cheapest, and never short of a first cover.
PRICED = """items watched[rect(20, 20)] times 1..
for p in rect(20, 20) { row guard(p) cost 1: watched[(neighbours(p) | {p}) & rect(20, 20)] }
"""


@pytest.fixture(params=["opening", "reading", "compiling", "counting", "listing", "writing"])
def endless(request, cover):
    """The words of a run that stays in one phase, if nobody feeds or drains its pipes."""
    os.mkfifo(cover.folder / "pipe")
    return {
        "opening": ("count", "pipe"),
        "reading": ("count", "-"),
        "compiling": ("count", cover.write("m.cover", SPINNING)),
        "counting": ("count", "queens", "-D", "n=30"),
        "listing": ("solve", "queens", "-D", "n=20", "--all", "-o", "/dev/null"),
        "writing": ("export", "queens", "-D", "n=100"),
    }[request.param]


def wait_for_handlers(process):
    """SIGALRM's is the last that the program installs."""
    status = Path(f"/proc/{process.pid}/status")
    while (
        not int(re.search(r"SigCgt:\s*(\w+)", status.read_text())[1], 16) >> signal.SIGALRM - 1 & 1
    ):
        assert process.poll() is None
        time.sleep(0.01)


def test_timeout(cover, endless):
    with cover.start(*endless, "--timeout", 0.2, "-q") as process:
        assert process.wait(30) == 3
        assert re.search("time limit.*partial", process.stderr.read().decode())


@pytest.mark.parametrize("sent", [signal.SIGINT, signal.SIGTERM])
def test_signals(cover, endless, sent):
    with cover.start(*endless) as process:
        wait_for_handlers(process)
        time.sleep(0.1)
        process.send_signal(sent)
        assert process.wait(30) == 130
        assert re.search("interrupted.*partial", process.stderr.read().decode())


def test_a_partial_count_is_never_on_standard_output(cover):
    run = cover("count", "queens", "--each", "n=[8, 20, 4]", "--timeout", 1, status=3)
    assert run.out == "8\t92\n"
    assert re.search(r"partial result: at least [\d,]+ covers", run.err)


def test_a_partial_listing_has_whole_covers_and_counts_them(cover):
    run = cover(
        "solve", "queens", "-Dn=18", "--all", "--format", "line", "--timeout", 0.5, status=3
    )
    assert {len(line) for line in run.lines} <= {18 * 18}
    assert f"partial result: {len(run.lines):,} cover" in run.err


def test_a_partial_best_is_shown_and_marked(cover):
    run = cover("solve", "-", "--best", "--timeout", 1, stdin=PRICED, status=3)
    assert f"partial result: cost {len(run.lines)}, which may not be the least" in run.err


def test_time_runs_out_on_a_line(cover):
    run = cover("count", cover.write("m.cover", SPINNING), "--timeout", 0.3, status=3)
    assert run.err.startswith("m.cover:2:")


def test_memory_runs_out_on_a_line(cover):
    run = cover("count", cover.write("m.cover", SWELLING), "--memory", "50M", status=3)
    assert run.err.startswith("m.cover:2:") and "memory limit" in run.err


def test_the_default_memory_limit_respects_the_process_limit(cover):
    name = cover.write("m.cover", SWELLING)
    run = cover("count", name, limits={resource.RLIMIT_AS: 200 << 20}, status=3)
    assert run.err.startswith("m.cover:2:") and "memory" in run.err


def test_little_memory_slows_a_count_and_keeps_it_right(cover):
    """The domino tilings of 10 by 10, from OEIS A004003."""
    run = cover(
        "count", "dominoes", "-D", "height=10", "-D", "width=10", "--memory", "24M", timeout=20
    )
    assert run.out == "258584046368\n"


def test_many_threads_fit_a_limit_on_address_space(cover):
    run = cover("count", "queens", "-D", "n=12", "-j", 256, limits={resource.RLIMIT_AS: 3 << 30})
    assert run.out == "14200\n"
