#!/usr/bin/env python3
"""Measure what lies above the engines: lists, threads, symmetry, shards, checkpoints, estimates.

Each figure is a ratio of the least times of a few runs, or a time where there is nothing to compare
with; for shards it is the median of several rounds. If COVER_KNUTH names a folder of Knuth's
programs, lists are compared with his counts.
"""

import argparse
import math
import os
import re
import subprocess
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from statistics import mean, median

from matrices import BENCHMARKS
from timing import ROOT, run

QUEENS = {14: 365_596, 15: 2_279_184, 16: 14_772_512, 17: 95_815_104, 18: 666_090_624}  # A000170

MATCHING = """
items left[1..21], right[1..21]
for a in 1..21, b in 1..21 { row pair(a, b): left[a], right[b] }
"""


def domino_tilings(height: int, width: int) -> int:
    """By a transfer matrix over the cells, along the longer side."""
    narrow, long = sorted((height, width))
    ways = {0: 1}
    for cell in range(narrow * long):
        after: dict[int, int] = {}
        for filled, count in ways.items():
            beside = cell % narrow < narrow - 1 and not filled & 2
            placings = [0] if filled & 1 else [1 << narrow, *([2] if beside else [])]
            for placed in placings:
                state = (filled | placed) >> 1
                after[state] = after.get(state, 0) + count
        ways = after
    return ways[0]


@dataclass
class Bench:
    cover: Path
    repeats: int
    folder: Path

    def cpu(self, words: str, answer: int | None = None) -> float:
        runs = [run([self.cover, *words.split(), "-j", "1"]) for _ in range(self.repeats)]
        if answer is not None and runs[0].output != f"{answer}\n":
            raise SystemExit(f"error: {words}: {runs[0].output.strip()}, not {answer}")
        return min(one.seconds for one in runs)

    def clock(self, words: str, copies: int = 1) -> float:
        times = []
        for _ in range(self.repeats):
            (self.folder / "checkpoint").unlink(missing_ok=True)
            start = time.perf_counter()
            with ThreadPoolExecutor(copies) as pool:
                list(pool.map(run, [[self.cover, *words.split()]] * copies))
            times.append(time.perf_counter() - start)
        return min(times)

    def over_knuth(self, seconds: float, peer: str, matrix: str) -> str:
        if "COVER_KNUTH" not in os.environ:
            return f"{seconds:.3f} s"
        program = Path(os.environ["COVER_KNUTH"]) / peer
        his = run([program], BENCHMARKS[matrix]().text(matrix)).seconds
        return f"{seconds:.3f} s, {his / seconds:.1f}x {peer}"

    def lists(self) -> None:
        counted = self.cpu("count pentominoes", 9356)
        print("count pentominoes:", self.over_knuth(counted, "ssxcc", "pentominoes-6x10"))
        for model, peer, matrix in [
            ("pentominoes", "ssxcc", "pentominoes-6x10"),
            ("queens -D n=14", "ssxcc-wtd0", "queens-14"),
        ]:
            seconds = self.cpu(f"solve {model} --all --format line -o {os.devnull}")
            print(f"list {model}:", self.over_knuth(seconds, peer, matrix))

    def memo(self) -> None:
        for height, width in [(14, 14), (9, 60), (60, 9)]:
            words = f"count dominoes -D height={height} -D width={width}"
            print(f"{words}: {self.cpu(words, domino_tilings(height, width)):.3f} s")
        model = self.folder / "matching.cover"
        model.write_text(MATCHING)
        print(f"21! matchings: {self.cpu(f'count {model}', math.factorial(21)):.3f} s")

    def threads(self) -> None:
        for words in [
            "count queens -D n=17",
            f"solve queens -D n=15 --all --format line -o {os.devnull}",
            "count dominoes -D height=22 -D width=22",
        ]:
            one, two = (self.clock(f"{words} -j {threads}") for threads in (1, 2))
            pair = self.clock(f"{words} -j 1", copies=2)
            print(
                f"{words}: {one:.2f} s, and {one / two:.2f}x as fast on two threads, "
                f"where two separate runs do {2 * one / pair:.2f}x the work of one"
            )

    def symmetry(self) -> None:
        for model, classes, covers in [
            ("pentominoes", 2339, 9356),
            ("queens -D n=15", 285_053, QUEENS[15]),
        ]:
            whole = self.cpu(f"count {model} --no-symmetry", covers)
            share = self.cpu(f"count {model} --distinct", classes) / whole
            print(f"count {model} --distinct: {share:.2f} of the {whole:.3f} s of --no-symmetry")

    def shard_round(self, words: list[str], covers: int) -> tuple[float, float, float]:
        """One run's seconds, the slowest shard over the mean, and all shards over one run."""
        whole = [run([self.cover, *words]).seconds]
        folder = Path(tempfile.mkdtemp(dir=self.folder))
        times = []
        for number in range(1, 65):
            shard = ["--shard", f"{number}/64", "--checkpoint", str(folder / str(number))]
            times.append(run([self.cover, *words, *shard]).seconds)
        whole.append(run([self.cover, *words]).seconds)
        if run([self.cover, "merge", *folder.iterdir()]).output != f"{covers}\n":
            raise SystemExit(f"error: {' '.join(words)}: the shards do not add up")
        return mean(whole), max(times) / mean(times), sum(times) / mean(whole)

    def shards(self) -> None:
        cases = [(16, "", 15), (16, "--no-symmetry", 5), (17, "", 5), (18, "", 3)]
        for n, options, rounds in cases:
            words = f"count queens -D n={n} -j 1 {options}".split()
            figures = [self.shard_round(words, QUEENS[n]) for _ in range(rounds)]
            whole, slowest, together = map(median, zip(*figures, strict=True))
            print(
                f"{' '.join(words)} in 64 shards: the slowest {slowest:.2f}x the mean, "
                f"and all {together:.2f}x the {whole:.2f} s of one run"
            )

    def checkpoint(self) -> None:
        words = "count queens -D n=17 -j 1"
        ratio = self.clock(f"{words} --checkpoint {self.folder / 'checkpoint'}") / self.clock(words)
        print(f"{words} with a checkpoint: {ratio:.3f}x the time without")

    def nodes(self, *arguments: str | Path) -> int:
        done = subprocess.run([self.cover, *arguments], capture_output=True, text=True, check=True)
        found = re.search(r"nodes: +(?:about )?([\d,]+)", done.stdout + done.stderr)
        assert found
        return int(found[1].replace(",", ""))

    def estimates(self) -> None:
        for options in ((), ("--no-memo",)):
            errors = []
            for name, make in BENCHMARKS.items():
                matrix = self.folder / f"{name}.dlx"
                matrix.write_text(make().text(name))
                real = self.nodes("count", matrix, "--stats", "-j", "1", *options)
                ratio = max(1, self.nodes("info", matrix, *options)) / real
                errors.append(max(ratio, 1 / ratio))
            close = sum(error <= 3 for error in errors)
            print("info", *options, f"is within 3x on {close} of 18; at worst {max(errors):.1f}x")


TOPICS: dict[str, Callable[[Bench], None]] = {
    "lists": Bench.lists,
    "memo": Bench.memo,
    "threads": Bench.threads,
    "symmetry": Bench.symmetry,
    "shards": Bench.shards,
    "checkpoint": Bench.checkpoint,
    "estimates": Bench.estimates,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("topics", nargs="*", help=f"any of {', '.join(TOPICS)}; all by default")
    parser.add_argument("--cover", type=Path, default=ROOT / "build" / "cover")
    parser.add_argument("-r", "--repeats", type=int, default=3)
    options = parser.parse_args()
    if unknown := [topic for topic in options.topics if topic not in TOPICS]:
        parser.error(f"no such topic: {', '.join(unknown)}")
    with tempfile.TemporaryDirectory() as folder:
        for topic in options.topics or TOPICS:
            TOPICS[topic](Bench(options.cover, options.repeats, Path(folder)))


if __name__ == "__main__":
    main()
