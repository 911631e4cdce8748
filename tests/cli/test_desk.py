"""An editor's tools: `review`, drafts, packing cards and booklets."""

import json

import pytest

SMALL = ("sudoku", "-D", "box_height=2", "-D", "box_width=2")
STRIP = ("pentominoes", "-D", "height=3", "-D", "width=20")


def review(cover, model, puzzle):
    return json.loads(
        cover("review", *model, "--puzzle", "-", "--format", "json", stdin=puzzle).out
    )


def test_review_of_a_draft_shows_what_is_settled(cover):
    # The two 1s and 2s of the first two columns can change places.
    found = review(cover, SMALL, "..343412..434321")
    assert found["verdict"] == "several" and found["difficulty"] is None
    assert found["settled"] == "..343412..434321"
    assert found["open_cells"] == ["(1, 1)", "(1, 2)", "(3, 1)", "(3, 2)"]
    assert review(cover, SMALL, "..3.341...43.321")["settled"] == "..343412..434321"
    assert review(cover, SMALL, "11..............")["verdict"] == "none"


def test_review_names_just_the_cells_that_can_be_spared(cover):
    puzzle = "1..4..12.14.4..."
    fewer = {
        f"({i // 4 + 1}, {i % 4 + 1})": f"{puzzle[:i]}.{puzzle[i + 1 :]}"
        for i, cell in enumerate(puzzle)
        if cell != "."
    }
    counts = cover("count", *SMALL, "--puzzle", "-", stdin="\n".join(fewer.values())).lines
    found = review(cover, SMALL, puzzle)
    assert found["verdict"] == "unique" and found["difficulty"] == "easy"
    assert found["spare_clues"] == [cell for cell, n in zip(fewer, counts, strict=True) if n == "1"]
    assert 0 < len(found["spare_clues"]) < len(fewer)


def test_review_names_the_spare_entries_of_a_parameter(cover):
    # The 4 is the whole loop. Without it, the 0 leaves loops round two or three squares.
    found = review(cover, ["slitherlink"], "2 3\n4 . .\n. . 0\n")
    assert found["verdict"] == "unique"
    assert found["spare_clues"] == ["clues[(2, 3)]"]


def test_review_takes_the_models_own_puzzle(cover):
    lines = cover("review", "masyu").lines
    assert lines[0] == "verdict: unique" and lines[-1].startswith("grade: ")


def test_a_draft_picture_keeps_its_clues(cover):
    draft = "12345678" + "." * 73
    run = cover("generate", "sudoku", "--puzzle", "-", "-n", 3, "--format", "line", stdin=draft)
    assert [line[:8] for line in run.lines] == ["12345678"] * 3
    assert cover("count", "sudoku", "--puzzle", "-", stdin=run.out).lines == ["1"] * 3


def test_a_draft_grid_keeps_its_clues(cover):
    draft = "4 5\n3 . . . .\n. . 0 . .\n. . . . .\n. . . . 2\n"
    run = cover("generate", "slitherlink", "--puzzle", "-", "--format", "grid", stdin=draft)
    assert all(a in (".", b) for a, b in zip(draft.split(), run.out.split(), strict=True))
    assert cover("count", "slitherlink", "--puzzle", "-", stdin=run.out).lines == ["1"]


def test_a_draft_with_no_solution_gives_no_puzzle(cover):
    run = cover("generate", *SMALL, "--puzzle", "-", stdin="11" + "." * 14, status=3)
    assert run.out == "" and "no cover" in run.err


def test_a_card_gives_whole_pieces(cover):
    run = cover("generate", "pentominoes", "--pieces", "-n", 2, "--seed", 1, "--format", "line")
    assert {line.count(name) for line in run.lines for name in set(line) - {"."}} == {5}
    assert cover("count", "pentominoes", "--puzzle", "-", stdin=run.out).lines == ["1", "1"]


@pytest.mark.parametrize(("option", "covers"), [((), "1"), (("--distinct",), "2")])
def test_distinct_asks_for_one_solution_up_to_symmetry(cover, option, covers):
    # Four queens stand in two ways, each the mirror image of the other.
    model = ("queens", "-D", "n=4")
    run = cover("generate", *model, *option, "--format", "line")
    assert cover("count", *model, "--puzzle", "-", stdin=run.out).lines == [covers]


def test_a_suite_of_distinct_cards_passes(cover):
    cover("generate", *STRIP, "--distinct", "--pieces", "--format", "suite", "-o", "cards.cover")
    assert "expect 1 distinct" in cover.read("cards.cover")
    assert cover("check", "cards.cover").lines[-1] == "1 passed, 0 failed"


def test_a_booklet_gathers_suites_and_files(cover):
    cover("generate", "hitori", "--size", 5, "-n", 2, "--format", "suite", "-o", "hitori-5.cover")
    mine = cover.write("mine.txt", "2 3\n4 . .\n. . 0\n")
    page = cover("booklet", "hitori-5.cover", "slitherlink", mine, "masyu").out
    puzzles, answers = page.split('id="answers"')
    assert puzzles.count("<svg") == answers.count("<svg") == 4
    assert puzzles.count("<h1>") == 3
    assert "no row or column has a number twice" in puzzles and "Draw one loop along" in puzzles
