"""`--puzzle` and `--unique`: files, batches, streams and verdicts."""

import json
import resource
import select
import subprocess
from pathlib import Path

import pytest

FILES = Path(__file__).parent / "puzzle-files"
SMALL = ("sudoku", "-D", "box_height=2", "-D", "box_width=2")
LINES = ("--puzzle", "-", "--format", "line")

# Worked by hand: the blanks of TWO take 1 and 2 either way round.
UNIQUE, ANSWER = ".2343.1221.3432.", "1234341221434321"
TWO = "..343412..434321"
NONE = "11.............."


@pytest.mark.parametrize("answer", sorted(FILES.glob("*.answer")), ids=lambda path: path.stem)
def test_files_as_people_save_them(cover, answer):
    run = cover("solve", "sudoku", "--puzzle", answer.with_suffix(""), "--format", "line")
    assert run.out == answer.read_text()


@pytest.mark.parametrize("error", sorted(FILES.glob("*.error")), ids=lambda path: path.stem)
def test_a_bad_file_is_refused_at_its_line(cover, error):
    path, line = error.with_suffix(".txt"), int(error.read_text())
    run = cover("solve", "sudoku", "--puzzle", path, "--format", "line", status=2)
    assert run.err.startswith(f"{path}:{line}:" if line else f"error: {path}: there is no puzzle")


@pytest.mark.parametrize("threads", [1, 3])
def test_a_batch_keeps_its_order_and_the_highest_status(cover, threads):
    batch = f"{UNIQUE}\n{TWO}\n{NONE}\n" * 700
    run = cover("solve", *SMALL, *LINES, "--unique", "-j", threads, stdin=batch, status=4)
    assert run.lines == [ANSWER, "+", "-"] * 700
    assert run.err == (
        "2,100 puzzles: 700 unique, 700 with several solutions, 700 with no solution\n"
    )
    cover("solve", *SMALL, *LINES, "-j", threads, stdin=batch, status=1)
    counts = cover("count", *SMALL, "--puzzle", "-", "-j", threads, stdin=batch + "." * 16)
    assert counts.lines == ["1", "2", "0"] * 700 + ["288"]


def test_statistics_name_the_engine(cover):
    run = cover("solve", *SMALL, *LINES, "--stats", "--engine", "bits", stdin=UNIQUE)
    assert "bits, prepared once" in run.err


def test_answers_before_a_bad_line_are_printed(cover):
    run = cover("solve", *SMALL, *LINES, "-j", 2, stdin=f"{UNIQUE}\n" * 500 + "123\n", status=2)
    assert run.lines == [ANSWER] * 500
    assert run.err.startswith("<stdin>:501:1: error: ")


@pytest.mark.parametrize("threads", [1, 2])
def test_a_pipe_gets_each_answer_without_more_input(cover, threads):
    grid = "----\n.234\n3.12\n----\n21.3\n432.\n----\n"
    with cover.start("solve", *SMALL, *LINES, "-j", threads) as process:
        for puzzle in (UNIQUE + "\n", grid, UNIQUE + "\r"):
            process.stdin.write(puzzle.encode())
            process.stdin.flush()
            assert select.select([process.stdout], [], [], 30)[0]
            assert process.stdout.readline().decode() == ANSWER + "\n"
        process.stdin.close()
        assert process.wait() == 0


def test_memory_does_not_grow_with_the_batch(cover):
    path = cover.write("many.txt", "[unclosed title\n" + f"{NONE} {'x' * 200}\n" * 300_000)
    limits = {resource.RLIMIT_DATA: 48 << 20}
    run = cover("count", *SMALL, "--puzzle", path, "-j", 1, limits=limits)
    assert run.out == "0\n" * 300_000


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("cat /dev/zero", "not text"),
        ("yes a title", "no puzzle in 100,000 lines"),
        ("yes 1 | tr -d '\\n'", "no puzzle in 16 MB"),
        ("yes '{'", "not valid JSON"),
    ],
)
def test_endless_input_is_refused(cover, source, message):
    script = f"{source} | {cover.program} solve sudoku --puzzle -"
    run = subprocess.run(script, shell=True, capture_output=True, text=True, timeout=60)
    assert run.returncode == 2
    assert message in run.stderr


def test_unique_shows_two_solutions_and_where_they_differ(cover):
    run = cover("solve", *SMALL, "--puzzle", "-", "--unique", stdin=TWO, status=4)
    assert run.lines[-1] == "they differ at (1, 1), (1, 2), (3, 1) and (3, 2)"
    assert {"one solution", "another solution"} <= set(run.lines)
    assert "is unique" in cover("solve", *SMALL, "--puzzle", "-", "--unique", stdin=UNIQUE).err


def test_plain_solve_mentions_a_second_solution(cover):
    assert "more than one" in cover("solve", *SMALL, "--puzzle", "-", stdin=TWO).err
    assert cover("solve", *SMALL, "--puzzle", "-", stdin=UNIQUE).err == ""


def test_unique_is_about_pictures_and_count_about_covers(cover):
    twins = 'items a\nrow x: a\nrow y: a\nshow x: "o" at (1, 1)\nshow y: "o" at (1, 1)\n'
    model = cover.write("twins.cover", twins)
    cover("solve", model, "--unique")
    assert cover("count", model, "--puzzle", "-", stdin="o").out == "2\n"
    unseen = cover.write("unseen.cover", "items a\nrow x: a\nrow y: a\n")
    run = cover("solve", unseen, "--unique", status=4)
    assert run.lines[-1] == "they differ: the first has x where the second has y"


def test_a_clue_that_no_query_can_say(cover):
    model = cover.write(
        "gaps.cover",
        """
        items domino times 2
        optional cell[1..6]
        for c in 1..5 { row put(c): domino, cell[c], cell[c + 1] }
        show put(c): "o" at {(1, c), (1, c + 1)}
        """,
    )
    # Of the six ways, those that leave the third cell bare are oo.oo. and oo..oo.
    assert cover("count", model, "--puzzle", "-", stdin="......\n..o...\n").lines == ["6", "4"]
    assert cover("count", model, "--puzzle", "-", "--distinct", stdin="..oo..").out == "2\n"


def test_many_covers_go_to_a_whole_search(cover):
    blank = "." * 36
    assert cover("count", "dominoes", "--puzzle", "-", stdin=blank).out == "6728\n"
    assert cover("count", "dominoes", "--puzzle", "-", "-n", 5, stdin=blank).out == "5\n"
    everything = cover("solve", "dominoes", *LINES, "--all", stdin=blank).lines
    assert len(set(everything)) == 6728
    assert cover("solve", "dominoes", *LINES, "-n", 3, stdin=blank).lines == everything[:3]


def test_marks_are_no_clues_on_a_ragged_board(cover):
    puzzle = "Jan . . . . .\n. . . . . Dec\n" + ". . . . . . .\n" * 4 + "29 . .\n"
    assert cover("count", "calendar", "--puzzle", "-", stdin=puzzle).out == "64\n"


def test_each_json_line_brings_its_parameters(cover):
    def line(n, puzzle):
        return json.dumps({"params": {"n": str(n)}, "puzzle": puzzle}) + "\n"

    lines = line(4, "." * 16) + line(8, "." * 64) + line(4, ".Q" + "." * 14)
    assert cover("count", "queens", "--puzzle", "-", stdin=lines).lines == ["2", "92", "1"]
    for bad, message in [(line(4, "..."), "has 3 cells"), (line("four", ""), "parameters")]:
        run = cover("count", "queens", "--puzzle", "-", stdin=lines + bad, status=2)
        assert run.lines == ["2", "92", "1"]
        assert run.err.startswith("<stdin>:4:1: error: ")
        assert message in run.err


@pytest.mark.parametrize("model", ["sudoku", "langford", "calendar", "tetrahexes"])
@pytest.mark.parametrize("style", [[], ["--ascii"]])
def test_a_drawn_puzzle_reads_back(cover, model, style):
    made = ("generate", model, "--seed", 1)
    record = json.loads(cover(*made, "--format", "json").out)
    picture = cover(*made, *style).out.split("\n", 1)[1]
    assert cover("solve", model, *LINES, stdin=picture).lines == [record["solution"]]
