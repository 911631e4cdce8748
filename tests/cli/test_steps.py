"""Explanations and grades that use constraints and a model's words, as text, JSON and HTML."""

import json
import re
from html.parser import HTMLParser
from typing import Any

import pytest
from conftest import Cover

# The square at either end could close by itself.
LADDER = """
let dots = rect(2, 4)
items dot[dots] times 2
for p in dots, q in neighbours(p) & dots where p < q { row line(p, q): dot[p], dot[q] }
require len(components(chosen("line"))) == 1
board dots
show line(p, q): stroke [p, q]
"""

PAIR = """
items digit[1..2]
for k in 1..2, d in 1..3 { row put(k, d): digit[k] }
fn digit_of(k) = sum(d for (j, d) in chosen("put") where j == k)
require digit_of(1) != 2
"""


def account(cover: Cover, model: str, *options: object) -> dict[str, Any]:
    told: dict[str, Any] = json.loads(cover("explain", model, "--format", "json", *options).out)
    return told


def texts(cover: Cover, model: str) -> str:
    return "\n".join(
        step["text"] for step in account(cover, cover.write("m.cover", model))["steps"]
    )


class Page(HTMLParser):
    def __init__(self, text: str) -> None:
        super().__init__()
        self.tags: list[str] = []
        self.captions: list[str] = []
        self.feed(text)

    def handle_starttag(self, tag: str, _attributes: object) -> None:
        self.tags.append(tag)

    def handle_data(self, data: str) -> None:
        if self.tags[-1:] == ["figcaption"] and data.strip():
            self.captions.append(data)


def test_closing_the_loop_early_is_a_beginners_step(cover: Cover) -> None:
    steps = account(cover, cover.write("m.cover", LADDER))["steps"]
    (trial,) = (step for step in steps if step["kind"] != "single")
    assert trial["kind"] == "connection"
    assert trial["text"].endswith("would close the loop early.")
    assert cover("grade", "m.cover").lines == ["easy"]


@pytest.mark.parametrize("genre", ["slitherlink", "masyu", "hitori", "nurikabe", "hashi", "kakuro"])
def test_the_steps_choose_the_solution_and_rule_out_none_of_it(cover: Cover, genre: str) -> None:
    solution = set(cover("solve", genre, "--format", "rows").lines)
    told = account(cover, genre)
    assert {row for step in told["steps"] for row in step["chosen"]} == solution
    assert not solution & {row for step in told["steps"] for row in step["ruled_out"]}
    assert [step["number"] for step in told["steps"]] == list(range(1, len(told["steps"]) + 1))
    assert all(step["text"].splitlines()[0] in told["text"] for step in told["steps"])


def test_a_rule_is_called_by_its_words_or_its_line(cover: Cover) -> None:
    text = texts(
        cover, PAIR + 'require digit_of(1) != 3, "the first is small"\nrequire digit_of(2) == 2'
    )
    assert "put(1, 2) is ruled out, by the `require` on line 5." in text
    assert "put(1, 3) is ruled out, by the rule that the first is small." in text
    assert "line 7" in text


def test_a_clue_is_called_by_its_value_and_place(cover: Cover) -> None:
    model = (
        PAIR + 'param seen = {"top": 6}\npuzzle seen\nclue seen["top"] = digit_of(1) + digit_of(2)'
    )
    assert 'by the clue 6 at "top".' in texts(cover, model)


def test_the_last_words_for_a_row_stand(cover: Cover) -> None:
    words = 'say put(k, d): "old"\nsay put(k, d): "#{k} is {d}", "#{k} is not {d}"\n'
    text = texts(cover, PAIR + words + 'say digit[k]: "digit for #{k}"\nforbid put(1, 3)')
    assert text.splitlines()[:2] == [
        "#1 is not 2, by the `require` on line 5.",
        "#1 is 1, the only digit for #1.",
    ]


def test_a_fault_in_the_words_shows_only_in_an_explanation(cover: Cover) -> None:
    cover.write("m.cover", PAIR + 'say put(k, d): "{d / (k - k)}"')
    assert cover("count", "m.cover").lines == ["6"]
    assert "m.cover:6:" in cover("explain", "m.cover", status=2).err


def test_a_page_has_a_picture_for_each_step_and_keeps_words_as_text(cover: Cover) -> None:
    cover.write("m.cover", LADDER + 'say line(p, q): "<b>{p}</b> & {q}"')
    steps = account(cover, "m.cover")["steps"]
    page = Page(cover("explain", "m.cover", "--format", "html").out)
    numbered = [f"{step['number']}. {step['text']}" for step in steps]
    assert page.captions == ["The puzzle", *numbered, "Solved."]
    assert page.tags.count("svg") == len(page.captions)
    assert "<b>" in numbered[0]
    assert "b" not in page.tags


def test_one_page_holds_hints_and_clashes_of_several_puzzles(cover: Cover) -> None:
    options = ("-D", "n=4", "--puzzle", "-", "--format", "html", "-n", 1)
    puzzles = ".Q" + "." * 14 + "\nQQ" + "." * 14 + "\n"
    page = Page(cover("explain", "queens", *options, stdin=puzzles, status=1).out)
    assert page.tags.count("html") == 1
    assert len(page.captions) == 4
    assert page.captions[3].startswith("There is no solution: ")


def test_steps_share_pictures_on_a_large_board(cover: Cover) -> None:
    model = 'items a[rect(20, 20)]; for p in rect(20, 20) { row r(p): a[p] }; show r(p): "x" at p'
    page = Page(cover("explain", cover.write("m.cover", model), "--format", "html").out)
    assert len(re.findall(r"(?m)^\d+\. ", "\n".join(page.captions))) == 400
    assert page.tags.count("svg") * 400 <= 100_000
