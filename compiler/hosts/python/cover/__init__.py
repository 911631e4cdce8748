"""Write a puzzle's rules as an exact-cover problem; then solve, count, generate and draw it.

>>> import cover
>>> cover.load("queens", n=8).count()
92
"""

from __future__ import annotations

import json
import os
import random
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Literal, NamedTuple, TypeAlias

from cover import _native

__all__ = [
    "Cover",
    "Error",
    "Expression",
    "Message",
    "Model",
    "ModelWarning",
    "Row",
    "examples",
    "from_rows",
    "from_text",
    "load",
]

# A bool, int, str, tuple, list, frozenset or dict. Only the model knows which.
Value: TypeAlias = Any
Distinct: TypeAlias = bool | Literal["rotate", "all"]
Difficulty: TypeAlias = Literal["easy", "medium", "hard", "expert"]


class Expression(str):
    """Text in the language, to be evaluated as a parameter: `Expression("rect(6, 10)")`."""


@dataclass(frozen=True)
class Message:
    """An error, a warning or an unmet expectation. Line and column are 0 if it has no place."""

    text: str
    hint: str
    file: str
    line: int
    column: int
    report: str

    def __str__(self) -> str:
        return self.report.rstrip()


class Error(Exception):
    """A fault in a model, a parameter or a puzzle. The attributes are its first message's."""

    def __init__(self, messages: Sequence[Message]) -> None:
        super().__init__(messages)
        self.messages = list(messages)
        first = self.messages[0]
        self.message, self.hint = first.text, first.hint
        self.file, self.line, self.column = first.file, first.line, first.column

    def __str__(self) -> str:
        return "\n".join(map(str, self.messages))


class ModelWarning(UserWarning):
    """Something that is allowed, but most likely a mistake, or that makes a search slow."""


class Row(NamedTuple):
    """A chosen row. For the label `put(1, 2, 5)`, `name` is "put" and `args` is (1, 2, 5)."""

    name: str
    args: tuple[Value, ...]
    label: str


class Cover:
    """One solution. It prints as a picture, and draws itself in a notebook."""

    def __init__(self, solution: _native.Solution) -> None:
        self._solution = solution

    @cached_property
    def rows(self) -> list[Row]:
        return [Row(*row) for row in self._solution.rows()]

    @property
    def cost(self) -> int:
        return self._solution.cost()

    @property
    def line(self) -> str:
        """The board's cells on one line."""
        return self.draw("line").rstrip("\n")

    def draw(self, format: Literal["text", "rows", "line", "json", "svg", "html"] = "text") -> str:
        return self._solution.draw(format)

    def __str__(self) -> str:
        return self.draw().rstrip("\n")

    def __repr__(self) -> str:
        return f"<Cover: {', '.join(row.label for row in self.rows)}>"

    def _repr_svg_(self) -> str:
        return self.draw("svg")


class Model:
    """A model with its parameters, and perhaps clues. It never changes."""

    def __init__(self, puzzle: _native.Puzzle, name: str) -> None:
        self._puzzle = puzzle
        self.name = name

    def with_parameters(self, /, **parameters: object) -> Model:
        """The same model with these parameters changed, and no clues."""
        return Model(self._puzzle.with_parameters(parameters), self.name)

    def with_clues(self, puzzle: str) -> Model:
        """`puzzle` is one picture, grid, address or record, as a file of puzzles may have it."""
        return Model(self._puzzle.with_clues(puzzle), self.name)

    def read_puzzles(self, path: str | os.PathLike[str]) -> list[Model]:
        """Each puzzle of a file, in any form that `--puzzle` takes."""
        puzzles = self._puzzle.read_puzzles(Path(path).read_bytes(), os.fsencode(path))
        return [Model(puzzle, self.name) for puzzle in puzzles]

    def with_search(self, *, threads: int | None = None, seed: int | None = None) -> Model:
        """The number of threads never changes a result. The seed changes which cover is first."""
        if threads is not None and not 1 <= threads <= 4096:
            raise ValueError("threads must be from 1 to 4096")
        return Model(self._puzzle.with_search(threads, _unsigned("seed", seed)), self.name)

    @property
    def parameters(self) -> dict[str, Value]:
        return self._puzzle.parameters()

    @property
    def clues(self) -> str:
        """The puzzle on one line."""
        return self._puzzle.clues()

    def solve(self, *, cheapest: bool = False) -> Cover | None:
        return next(map(Cover, self._puzzle.find(cheapest)), None)

    def best(self, n: int | None = None, *, distinct: Distinct = False) -> list[Cover]:
        """The `n` cheapest covers in order of cost; by default, all those of the least cost."""
        return [*map(Cover, self._puzzle.best(_unsigned("n", n), _classes(distinct)))]

    def sample(
        self, n: int = 1, *, seed: int | None = None, distinct: Distinct = False
    ) -> list[Cover]:
        """`n` independent draws, in which all covers are equally likely."""
        _unsigned("n", n)
        return [*map(Cover, self._puzzle.sample(n, _seed(seed), _classes(distinct)))]

    def count(self, *, distinct: Distinct = False, limit: int | None = None) -> int:
        """`distinct` counts classes under the board's symmetries, or "all" the matrix's."""
        return self._puzzle.count(_classes(distinct), _unsigned("limit", limit))

    def count_by_cost(self, *, distinct: Distinct = False) -> dict[int, int]:
        """How many covers there are of each cost, from the least."""
        return self._puzzle.count_by_cost(_classes(distinct))

    def covers(self, *, distinct: Distinct = False) -> Iterator[Cover]:
        """Searches only as far as the covers are taken."""
        stream = self._puzzle.covers(_classes(distinct))
        try:
            while (found := stream.next()) is not None:
                yield Cover(found)
        finally:
            stream.close()

    def generate(
        self,
        n: int = 1,
        *,
        seed: int | None = None,
        solutions: int | tuple[int, int] = 1,
        difficulty: Difficulty | None = None,
        clues: int | None = None,
        symmetric: bool = False,
        size: tuple[int, int] | None = None,
        pieces: bool = False,
        distinct: Distinct = False,
    ) -> list[Model]:
        """`n` different puzzles, under the options of `cover generate`.

        `solutions` may be the least and the most, `clues` is a limit, and `size` is the height and
        the width.
        """
        options = _generate_options(
            n, seed, solutions, difficulty, clues, symmetric, size, pieces, distinct
        )
        return [Model(puzzle, self.name) for puzzle in self._puzzle.generate(options)]

    def publish(
        self,
        format: Literal["text", "line", "grid", "address", "json", "suite", "html"],
        n: int = 1,
        *,
        seed: int | None = None,
        solutions: int | tuple[int, int] = 1,
        difficulty: Difficulty | None = None,
        clues: int | None = None,
        symmetric: bool = False,
        size: tuple[int, int] | None = None,
        pieces: bool = False,
        distinct: Distinct = False,
    ) -> str:
        """The puzzles of `generate` as one document, such as a booklet in HTML."""
        options = _generate_options(
            n, seed, solutions, difficulty, clues, symmetric, size, pieces, distinct
        )
        return self._puzzle.publish(options, format)

    def grade(self, puzzle: str | None = None) -> str:
        """A difficulty; or "none" or "several", which speak of the solutions."""
        return self._posed(puzzle).grade()

    def explain(self, puzzle: str | None = None, *, steps: int | None = None) -> str:
        """The steps to a solution in words, or why there is none. One step is a hint."""
        return self._posed(puzzle).explain(_unsigned("steps", steps))

    def info(self) -> dict[str, Any]:
        """The object of `cover info --format json`: sizes, filters, the engine and an estimate."""
        facts: dict[str, Any] = json.loads(self._puzzle.describe())
        return facts

    def review(self, puzzle: str | None = None) -> dict[str, Any]:
        """The object of `cover review --format json`: the verdict, spare clues and the grade."""
        facts: dict[str, Any] = json.loads(self._posed(puzzle).review())
        return facts

    def check(self) -> list[Message]:
        """The model's `expect` statements that do not hold."""
        return self._puzzle.check()

    def draw(
        self, format: Literal["text", "line", "grid", "address", "json", "svg", "html"] = "text"
    ) -> str:
        """The puzzle, unsolved."""
        return self._puzzle.draw(format)

    def export(self, format: Literal["cover", "dlx", "cnf", "lp", "json"]) -> str:
        """The matrix, for another program."""
        return self._puzzle.export(format)

    def __repr__(self) -> str:
        return f"<Model {self.name}>"

    def _repr_svg_(self) -> str | None:
        try:
            return self.draw("svg")
        except Error:  # it has no board
            return None

    def _posed(self, puzzle: str | None) -> _native.Puzzle:
        return self._puzzle if puzzle is None else self._puzzle.with_clues(puzzle)


def load(model: str | os.PathLike[str], /, **parameters: object) -> Model:
    """A .cover or .dlx file or, where there is no such file, a bundled example."""
    return _opened(_native.load(os.fsencode(model), False, parameters, True), os.fspath(model))


def from_text(text: str, /, **parameters: object) -> Model:
    """A model in the language, or a matrix in Knuth's DLX format."""
    return _opened(_native.load(text.encode(), True, parameters, True), "from text")


_MATRIX = b"""
param rows = []
param item_count = 0
param optional_count = 0
items item[1..item_count]
optional spare[1..optional_count]
for (key, needed, others) in rows { row option(key): item[needed], spare[others] }
"""


def from_rows(
    rows: Iterable[Iterable[Hashable]] | Mapping[Any, Iterable[Hashable]],
    *,
    items: Iterable[Hashable] = (),
    optional: Iterable[Hashable] = (),
) -> Model:
    """A matrix whose rows list their items. A row's one argument is its key, or its place from 0.

    Each item must be covered once, and those in `optional` at most once. `items` may name some
    that no row has.
    """
    spare = {item: number for number, item in enumerate(dict.fromkeys(optional), 1)}
    needed = {item: number for number, item in enumerate(dict.fromkeys(items), 1)}
    if both := needed.keys() & spare.keys():
        raise ValueError(f"{both.pop()!r} is in both `items` and `optional`")
    numbered = []
    for key, row in (rows if isinstance(rows, Mapping) else dict(enumerate(rows))).items():
        members = list(row)
        own = [needed.setdefault(item, len(needed) + 1) for item in members if item not in spare]
        if not own or len(set(members)) < len(members):
            raise ValueError(f"row {key!r} must have an item that is not optional, and none twice")
        numbered.append((key, own, [spare[item] for item in members if item in spare]))
    sizes = {"item_count": len(needed), "optional_count": len(spare)}
    # A warning would point into a model that the user has never seen.
    return _opened(_native.load(_MATRIX, True, {"rows": numbered, **sizes}, False), "from rows")


def examples() -> list[str]:
    """The names of the bundled examples."""
    return _native.example_names()


def _opened(puzzle: _native.Puzzle, name: str) -> Model:
    return Model(puzzle.with_search(_cores(), None), name)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _classes(distinct: Distinct) -> str:
    return distinct if isinstance(distinct, str) else "board" if distinct else "no"


def _unsigned(name: str, number: int | None) -> int | None:
    if number is not None and not 0 <= number < 2**64:
        raise ValueError(f"{name} must be from 0 to 2**64 - 1")
    return number


def _seed(seed: int | None) -> int:
    _unsigned("seed", seed)
    return random.getrandbits(32) if seed is None else seed


def _generate_options(
    n: int,
    seed: int | None,
    solutions: int | tuple[int, int],
    difficulty: str | None,
    clues: int | None,
    symmetric: bool,
    size: tuple[int, int] | None,
    pieces: bool,
    distinct: Distinct,
) -> _native.GenerateOptions:
    least, most = (solutions, solutions) if isinstance(solutions, int) else solutions
    for name, number in [("n", n), ("solutions", most), ("solutions", least), ("clues", clues)]:
        _unsigned(name, number)
    if size is not None and not all(1 <= side < 2**32 for side in size):
        raise ValueError("size must be a height and a width, each from 1 to 2**32 - 1")
    return _native.GenerateOptions(
        n,
        _seed(seed),
        (least, most),
        difficulty,
        clues,
        symmetric,
        size,
        pieces,
        _classes(distinct),
    )
