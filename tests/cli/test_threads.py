"""Each command that shares work among threads gives what one thread does.

CI also runs these under ThreadSanitizer, so they are few and small.
"""

import pytest

SMALL = ["sudoku", "-D", "box_height=2", "-D", "box_width=3"]
JUDGED = """
items from[1..6], to[1..6]
for a in 1..6, b in 1..6 { row step(a, b): from[a], to[b] }
require len(components(chosen("step"))) == 1
"""


def same_for_any_threads(cover, *arguments):
    alone = cover(*arguments, "-q", "-j", 1).out
    assert cover(*arguments, "-q", "-j", 4).out == alone
    return alone


@pytest.mark.parametrize("command", ["solve --format line", "solve --unique", "count", "grade"])
def test_a_batch_of_puzzles(cover, command):
    cover("generate", *SMALL, "-n", 40, "--seed", 1, "--format", "line", "-o", "many.txt")
    answers = same_for_any_threads(cover, *command.split(), *SMALL, "--puzzle", "many.txt")
    assert len(answers.splitlines()) >= 40


@pytest.mark.parametrize(
    "model", [SMALL, ["skyscrapers", "-D", "n=4"]], ids=["by erasing", "by drawing"]
)
def test_generating_and_checking(cover, model):
    suite = same_for_any_threads(
        cover, "generate", *model, "-n", 6, "--seed", 2, "--format", "suite"
    )
    assert same_for_any_threads(cover, "check", cover.write("suite.cover", suite)).endswith(
        " passed, 0 failed\n"
    )


def test_a_model_whose_code_runs_during_the_search(cover):
    model = cover.write("cycles.cover", JUDGED)
    assert same_for_any_threads(cover, "count", model) == "120\n"  # 5! cycles of six
    listed = same_for_any_threads(cover, "solve", model, "--all", "--format", "line")
    assert len(listed.splitlines()) == 120
