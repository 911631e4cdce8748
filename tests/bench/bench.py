#!/usr/bin/env python3
"""Time `cover count` on the benchmark matrices, on one thread, and check every count.

Times are the CPU seconds of the whole process, the least of the repeats. If the environment
variable COVER_KNUTH names a folder of Knuth's programs (dlx1, ssxcc, ...), each time is also given
as a speed-up over the fastest of them. The exit status is 1 if a count is wrong or a run fails.
"""

import argparse
import csv
import os
import re
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

from matrices import BENCHMARKS, Matrix
from shuffled import UNSHUFFLED, shuffled
from timing import ROOT, children_seconds

HERE = Path(__file__).resolve().parent
SETS = {"standard": "counts.tsv", "shuffled": "shuffled.tsv"}
ENGINES = ["auto", "links", "bits", "lanes", "sweep"]

# Those of Knuth's programs that can count a class of matrices and do not memoise.
FOR_MULTIPLICITIES = ["ssmcc", "ssmcc-frb", "ssmcc-wtd", "dlx3"]
FOR_COLOURS = [
    *("ssxcc" + variant for variant in ["", "-frb", "-frb0", "-wtd", "-wtd0", "-binary"]),
    "dlx2",
    *FOR_MULTIPLICITIES,
]
PEERS = {
    "plain": [*FOR_COLOURS, "dlx1"],
    "optional": [*FOR_COLOURS, "dlx1"],
    "colours": FOR_COLOURS,
    "multiplicities": FOR_MULTIPLICITIES,
}

REFUSED = 2  # the exit status of an engine that cannot take a matrix


@dataclass(frozen=True)
class Benchmark:
    name: str
    kind: str
    covers: int
    best_peer: str

    def matrix(self) -> Matrix:
        if self.name in BENCHMARKS:
            return BENCHMARKS[self.name]()
        return shuffled(UNSHUFFLED[self.name]())


class BadRun(Exception):
    """A program failed, or gave a wrong count."""


def read_set(name: str) -> list[Benchmark]:
    with (HERE / SETS[name]).open() as table:
        return [
            Benchmark(row["name"], row["class"], int(row["covers"]), row["best_peer"])
            for row in csv.DictReader(table, delimiter="\t")
        ]


def time_once(command: Sequence[str], matrix: Path, covers: int, timeout: float) -> float | None:
    """The CPU time of a right answer; None if the program refuses or runs out of time."""
    before = children_seconds()
    with matrix.open() as text:
        try:
            run = subprocess.run(
                command, stdin=text, capture_output=True, text=True, timeout=timeout, check=False
            )
        except subprocess.TimeoutExpired:
            return None
    seconds = children_seconds() - before
    if run.returncode == REFUSED and "cannot" in run.stderr:
        return None
    if run.returncode != 0:
        raise BadRun(f"{' '.join(command)}: status {run.returncode}: {run.stderr.strip()}")
    knuths_total = re.search(r"Altogether (\d+)", run.stderr)
    count = knuths_total[1] if knuths_total else run.stdout.strip()
    if count != str(covers):
        raise BadRun(f"{' '.join(command)}: counted {count!r} in {matrix.stem}, not {covers}")
    return seconds


@dataclass
class Bench:
    options: argparse.Namespace
    knuth: Path | None

    def time(self, command: Sequence[str], matrix: Path, covers: int, limit: float) -> float | None:
        times = []
        for _ in range(self.options.repeats):
            seconds = time_once(command, matrix, covers, limit)
            if seconds is None:
                return None
            times.append(seconds)
        return min(times)

    def time_engine(self, engine: str, matrix: Path, benchmark: Benchmark) -> float | None:
        command = [str(self.options.cover), "count", str(matrix), "-j", "1", "--engine", engine]
        return self.time(command, matrix, benchmark.covers, self.options.timeout)

    def time_peers(self, matrix: Path, benchmark: Benchmark) -> tuple[str, float | None]:
        """The fastest of Knuth's programs, and its time."""
        assert self.knuth is not None
        rivals = PEERS[benchmark.kind] if self.options.all_peers else []
        best = "-"
        least: float | None = None
        for peer in dict.fromkeys([benchmark.best_peer, *rivals]):
            # The limit is on the clock, which runs faster than CPU time on a busy machine.
            limit = self.options.timeout if least is None else 3 * least
            seconds = self.time([str(self.knuth / peer)], matrix, benchmark.covers, limit)
            if seconds is not None and (least is None or seconds < least):
                best, least = peer, seconds
        return best, least

    def measure(self, matrix: Path, benchmark: Benchmark) -> dict[str, float | str | None]:
        """One line of the table. The headings of speed-ups hold a slash."""
        line: dict[str, float | str | None] = {}
        rivals: dict[str, float | None] = {}
        if self.knuth:
            line["peer"], rivals["knuth"] = self.time_peers(matrix, benchmark)
        if self.options.baseline:
            command = [str(self.options.baseline), "count", str(matrix), "-j", "1"]
            rivals["baseline"] = self.time(command, matrix, benchmark.covers, self.options.timeout)
        if self.options.links:
            rivals["links"] = self.time_engine("links", matrix, benchmark)
        times = {
            engine: rivals[engine]
            if engine in rivals
            else self.time_engine(engine, matrix, benchmark)
            for engine in self.options.engines
        }
        named = [seconds for engine, seconds in times.items() if engine != "auto" and seconds]
        if len(set(times) - {"auto"}) > 1:
            times["best"] = min(named, default=None)
        line |= rivals | times
        for rival, theirs in rivals.items():
            for engine, ours in times.items():
                if engine != rival:
                    line[f"{rival}/{engine}"] = theirs / ours if theirs and ours else None
        return line


def print_line(name: str, cells: Sequence[str]) -> None:
    print(f"{name:<22}" + "".join(f"{cell:>13}" for cell in cells), flush=True)


def cell_text(heading: str, value: float | str | None) -> str:
    if isinstance(value, float):
        return f"{value:.2f}x" if "/" in heading else f"{value:.3f}"
    return value or "-"


def run_all(bench: Bench, benchmarks: Sequence[Benchmark], folder: Path) -> None:
    columns: dict[str, list[float | str | None]] = defaultdict(list)
    for benchmark in benchmarks:
        matrix = folder / f"{benchmark.name}.dlx"
        matrix.write_text(benchmark.matrix().text(benchmark.name))
        line = bench.measure(matrix, benchmark)
        if not columns:
            print_line("matrix", list(line))
        print_line(benchmark.name, [cell_text(*cell) for cell in line.items()])
        for heading, value in line.items():
            columns[heading].append(value)

    means = []
    gaps = False
    for heading, values in columns.items():
        numbers = [value for value in values if isinstance(value, float)]
        has_gaps = 0 < len(numbers) < len(values)
        means.append(
            cell_text(heading, geometric_mean(numbers)) + "*" * has_gaps if numbers else ""
        )
        gaps |= has_gaps
    print_line("geometric mean", means)
    if gaps:
        print("* without the matrices that were refused or ran out of time")


def parse_options() -> tuple[argparse.Namespace, list[Benchmark]]:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("names", metavar="NAME", nargs="*", help="a matrix, or a set: standard (default), shuffled")
    add("-e", "--engines", default="auto", help=f"any of {','.join(ENGINES)}; default: auto")
    add("-r", "--repeats", type=int, default=1, metavar="N")
    add("--links", action="store_true", help="also give the speed-up over links")
    add("--baseline", type=Path, metavar="PROGRAM", help="likewise over another build of cover")
    add(
        "--all-peers", action="store_true", help="try all Knuth's programs, not just the known best"
    )
    add("--timeout", type=float, default=60, metavar="SECONDS", help="for each run; default: 60")
    add("--cover", type=Path, default=ROOT / "build/cover", metavar="PROGRAM")
    add("--keep", type=Path, metavar="FOLDER", help="leave the matrices there, as .dlx files")
    options = parser.parse_args()

    options.engines = options.engines.split(",")
    if unknown := set(options.engines) - set(ENGINES):
        parser.error(f"no such engine: {', '.join(sorted(unknown))}")
    if options.repeats < 1:
        parser.error("--repeats must be at least 1")
    choices = {name: read_set(name) for name in SETS}
    choices |= {one.name: [one] for benchmarks in choices.values() for one in benchmarks}
    if unknown := set(options.names) - set(choices):
        parser.error(f"no such matrix: {', '.join(sorted(unknown))}; try {', '.join(choices)}")
    return options, [one for name in options.names or ["standard"] for one in choices[name]]


def main() -> None:
    options, benchmarks = parse_options()
    knuth = os.environ.get("COVER_KNUTH")
    try:
        with tempfile.TemporaryDirectory() as scratch:
            folder = options.keep or Path(scratch)
            folder.mkdir(parents=True, exist_ok=True)
            run_all(Bench(options, Path(knuth).resolve() if knuth else None), benchmarks, folder)
    except (BadRun, OSError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
