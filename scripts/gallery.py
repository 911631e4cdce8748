#!/usr/bin/env python3
"""Remake docs/gallery.md and its pictures from the models in examples/.

Usage: scripts/gallery.py [PROGRAM], where PROGRAM is build/cover by default.
"""

import re
import subprocess
import sys
from itertools import takewhile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PICTURES = ROOT / "docs" / "gallery"

INTRODUCTION = """\
# Gallery

Each model in [`examples/`](../examples), with one of its covers as `--format svg` draws it. They
are built into the program, so `cover solve masyu` solves one and `cover example masyu` prints it.
`scripts/gallery.py` makes this page.
"""

# The first cover of these is too regular to show what they are about, so a later one is drawn.
LATER_COVER = {"dominoes": 3300, "lozenges": 100_000, "single-loop": 500}

# These have no puzzle of their own.
GENERATED = {
    "variant-sudoku": ["--seed", "1", "--size", "6", "-D", "rules=thermo arrow whisper kropki"]
}

OPTIONS = {"rota": ["--best"]}

# What a reader may want an example of, and how to spot it in a model.
FEATURES = {
    "`lattice`": r"^lattice ",
    "`import`": r"^import ",
    "`extend`": r"^extend ",
    "`fn`": r"^fn ",
    "`assert`": r"^assert ",
    "`optional`": r"^\s*optional |\{ optional ",
    "`times`": r" times ",
    "colours": r"\] = ",
    "`cost`": r" cost ",
    "`given`": r"^given ",
    "`require`": r"^require ",
    "`puzzle`": r"^puzzle ",
    "`clue`": r"\bclue \w+\[",
    "`draw`": r"\bdraw ",
    "`change`": r"^change ",
    "`read`": r"\bread\(",
    "`placements`": r"\bplacements\(",
    "`mark`": r"\bmark ",
    "`outline`": r"\boutline ",
    "`shade`": r"\bshade ",
    "`stroke`": r"\bstroke ",
    "`note`": r"\bnote ",
}


def run(program: Path, *arguments: str, stdin: str = "") -> str:
    return subprocess.run(
        [program, *arguments, "-q"],
        input=stdin,
        cwd=ROOT / "examples",
        stdout=subprocess.PIPE,
        encoding="utf-8",
        check=True,
    ).stdout


def picture(program: Path, model: Path) -> str:
    solve = ["solve", "--format", "svg", *OPTIONS.get(model.stem, [])]
    if model.stem in LATER_COVER:
        number = str(LATER_COVER[model.stem])
        covers = run(program, "solve", model.name, "-n", number, "--format", "rows")
        givens = "".join(f"given {row}\n" for row in covers.rpartition("\n\n")[2].splitlines())
        return run(program, *solve, "-", stdin=f'import "{model.name}"\n{givens}')
    if model.stem in GENERATED:
        record = run(program, "generate", model.name, *GENERATED[model.stem], "--format", "json")
        return run(program, *solve, model.name, "--puzzle", "-", stdin=record)
    puzzle = re.search(r'with puzzle """(.*?)"""', model.read_text("utf-8"), re.DOTALL)
    if puzzle:
        return run(program, *solve, model.name, "--puzzle", "-", stdin=puzzle[1])
    return run(program, *solve, model.name)


def section(model: Path) -> str:
    text = model.read_text("utf-8")
    opening = takewhile(lambda line: line.startswith("#"), text.splitlines())
    summary = "\n".join(line.lstrip("# ") for line in opening)
    code = re.sub(r"(^| )#.*", "", text, flags=re.MULTILINE)
    uses = [name for name, sign in FEATURES.items() if re.search(sign, code, re.MULTILINE)]
    return (
        f"\n## [{model.stem}](../examples/{model.name})\n\n{summary}\n\n"
        + (f"Uses {', '.join(uses)}.\n\n" if uses else "")
        + f"![A cover of {model.stem}](gallery/{model.stem}.svg)\n"
    )


def main() -> None:
    program = Path(sys.argv[1]).resolve() if len(sys.argv) > 1 else ROOT / "build" / "cover"
    models = sorted((ROOT / "examples").glob("*.cover"), key=lambda model: model.stem)
    pictures = {model.stem: picture(program, model) for model in models}
    PICTURES.mkdir(exist_ok=True)
    for old in PICTURES.glob("*.svg"):
        old.unlink()
    for name, svg in pictures.items():
        (PICTURES / f"{name}.svg").write_text(svg, "utf-8")
    page = INTRODUCTION + "".join(section(model) for model in models)
    (ROOT / "docs" / "gallery.md").write_text(page, "utf-8")


if __name__ == "__main__":
    main()
