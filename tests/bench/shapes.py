#!/usr/bin/env python3
"""Time counts of loops, paths and connected sets on one thread, and check each count.

Times are the CPU seconds of the whole process, the least of the repeats. With --ddpaths, TdZdd's
program of that name counts the same graphs, and skips its final reduction.
"""

import argparse
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from timing import ROOT, run

MODELS = Path(__file__).resolve().parent / "shapes"
STEPS = [(-1, 0), (0, -1), (0, 1), (1, 0)]
JUMPS = [(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)]
TOURS = ["-t", "cycle", "-hamilton"]


def adjacency_lists(height: int, width: int, moves: Sequence[tuple[int, int]]) -> str:
    """A line for each cell in reading order, with the numbers of its neighbours."""
    cells = [(r, c) for r in range(height) for c in range(width)]
    numbers = {cell: str(number) for number, cell in enumerate(cells, 1)}
    around = ([(r + down, c + across) for down, across in moves] for r, c in cells)
    return "".join(" ".join(numbers[p] for p in near if p in numbers) + "\n" for near in around)


@dataclass(frozen=True)
class Case:
    name: str
    model: str | Path
    parameters: dict[str, int]
    count: int
    graph: str = ""  # for the peer, if it can count this
    peer_options: Sequence[str] = ()


CASES = [
    Case(
        "single-loop 14 x 14",
        "single-loop",
        {"height": 14, "width": 14},
        56126499620491437281263608,  # OEIS A003763
        adjacency_lists(14, 14, STEPS),
        TOURS,
    ),
    Case(
        "paths 13 x 13",
        MODELS / "paths.cover",
        {"n": 13},
        64528039343270018963357185158482118,  # OEIS A007764
        adjacency_lists(13, 13, STEPS),
    ),
    Case(
        "knights-tour 8 x 6",
        "knights-tour",
        {"height": 8, "width": 6},
        55488142,  # OEIS A175881
        adjacency_lists(8, 6, JUMPS),
        TOURS,
    ),
    Case(
        "islands 11 x 11",
        MODELS / "islands.cover",
        {"n": 11},
        150730745416633777472365437495914,  # by a separate transfer-matrix program
    ),
]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cover", default=str(ROOT / "build/cover"))
    parser.add_argument("--ddpaths", metavar="PROGRAM")
    parser.add_argument("-r", "--repeats", type=int, default=1, metavar="N")
    options = parser.parse_args()

    for case in CASES:
        settings = [f"-D{name}={value}" for name, value in case.parameters.items()]
        command = [options.cover, "count", case.model, "-j", "1", *settings]
        ours = [run(command) for _ in range(options.repeats)]
        if int(ours[0].output) != case.count:
            raise SystemExit(f"error: {case.name}: counted {ours[0].output.strip()}")
        seconds = min(each.seconds for each in ours)
        line = f"{case.name:<22}{seconds:>8.2f} s"
        if options.ddpaths and case.graph:
            command = [options.ddpaths, *case.peer_options, "-nored", "-"]
            theirs = min(run(command, case.graph).seconds for _ in range(options.repeats))
            line += f"{theirs:>8.2f} s for TdZdd, {theirs / seconds:.1f} times as long"
        print(line, flush=True)


if __name__ == "__main__":
    main()
