#!/usr/bin/env python3
"""Prints the CPU time that `cover generate` takes for one puzzle of each genre, on one thread."""

import argparse
from statistics import median

from timing import ROOT, run


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("genres", nargs="+")
    parser.add_argument("--cover", default=str(ROOT / "build" / "cover"))
    parser.add_argument("--size", default="10x10")
    parser.add_argument("--seeds", type=int, default=20)
    arguments = parser.parse_args()
    for genre in arguments.genres:
        command = [arguments.cover, "generate", genre, "--size", arguments.size, "-j", "1"]
        times = [
            run([*command, "--format", "grid", "--seed", str(seed)]).seconds
            for seed in range(1, arguments.seeds + 1)
        ]
        print(f"{genre}: median {median(times):.2f} s, slowest {max(times):.2f} s", flush=True)


if __name__ == "__main__":
    main()
