#!/usr/bin/python3
"""Grades the puzzles that Simon Tatham's programs make at each of their levels, and published ones.

It needs Debian's sgt-puzzles. A file of published puzzles is any that `--puzzle` reads.
"""

import argparse
import subprocess
from pathlib import Path

from grades import GRADES, ROOT, output_of, table_line

# By model: Tatham's program, the side of its board, and the names and codes of its levels.
LEVELS = {
    "slitherlink": (
        "loopy",
        7,
        {"easy": "t0de", "normal": "t0dn", "tricky": "t0dt", "hard": "t0dh"},
    ),
    "masyu": ("pearl", 8, {"easy": "de", "tricky": "dt"}),
    "hitori": ("singles", 8, {"easy": "de", "tricky": "dk"}),
}


def as_grid(game: str, side: int) -> str:
    """In a game's code, a small letter is a run of blanks."""
    runs = ("." * (ord(c) - ord("a") + 1) if c.islower() else c for c in game.partition(":")[2])
    cells = "".join(runs)
    rows = (" ".join(cells[start : start + side]) for start in range(0, side * side, side))
    return f"{side} {side}\n" + "\n".join(rows) + "\n"


def tathams_puzzles(program: str, side: int, level: str, count: int) -> str:
    command = [f"/usr/games/sgt-{program}", "--generate", str(count), f"{side}x{side}{level}#1"]
    games = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    return "\n".join(as_grid(game, side) for game in games)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--cover", default=str(ROOT / "build/cover"), help="the program to run")
    parser.add_argument("-n", type=int, default=20, help="how many of each of Tatham's levels")
    parser.add_argument("published", nargs="*", type=Path, help="files named after their models")
    arguments = parser.parse_args()

    def report(model: str, source: str, puzzles: str) -> None:
        grades = output_of([arguments.cover, "grade", model, "--puzzle", "-"], puzzles).split()
        print(table_line([model, source, *map(grades.count, GRADES)]), flush=True)

    print(table_line(["model", "puzzles", *GRADES]))
    print("|---|---" + "|--:" * len(GRADES) + "|")
    for model, (program, side, levels) in LEVELS.items():
        for name, level in levels.items():
            puzzles = tathams_puzzles(program, side, level, arguments.n)
            report(model, f"{program.title()}, {name}", puzzles)
    for path in arguments.published:
        report(path.stem, "published", path.read_text(encoding="utf-8"))


if __name__ == "__main__":
    main()
