"""The command line itself: help, bad usage, and how a model and its parameters are found."""

import os
import re

import pytest

COMMANDS = "solve count check generate draw grade explain info export merge fmt lsp example".split()


def test_version(cover):
    assert re.fullmatch(r"cover \d+\.\d+\.\d+\n", cover("--version").out)


@pytest.mark.parametrize("command", COMMANDS)
def test_help_is_complete_and_the_manual_has_every_option(cover, command):
    assert f"\n  {command} " in cover("--help").out
    text = cover(command, "--help").out
    assert text == cover("help", command).out
    assert max(map(len, text.splitlines())) <= 80
    manual = (cover.root / "docs/command-line.md").read_text()
    options = re.findall(r"^  (-[-\w]+)", text, re.MULTILINE)
    assert "-o" in options
    assert [option for option in options if f"`{option}" not in manual] == []


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("", "no command"),
        ("slove queens", "did you mean `solve`?"),
        ("queens.cover", "cover solve queens.cover"),
        ("-q solve queens", "the command comes first"),
        ("solve", "needs a model"),
        ("check", "at least one file"),
        ("solve quens", "did you mean the bundled example `queens`?"),
        ("example quens", "did you mean the bundled example `queens`?"),
        ("solve queens n=4", "did you mean `-D n=4`?"),
        ("count queens --distinct rotate", "--distinct=rotate"),
        ("count queens --distinct=flip", "`--distinct` takes"),
        ("count queens --distnct", "did you mean `--distinct`?"),
        ("count queens --all", "`cover count` does not take `--all`"),
        ("export queens --format svg", "cover, dlx, cnf, lp or json"),
        ("count queens --format svg", "text or json"),
        ("solve queens --all=no", "no value"),
        ("solve queens --all -n 2", "do not go together"),
        ("solve queens --best --unique", "do not go together"),
        ("solve queens --checkpoint c", "for `count` and `solve --best`"),
        ("count queens --checkpoint c --each n=1..2", "do not go together"),
        ("export queens --each n=1..2", "--format json"),
        ("solve queens -n", "`-n` needs a value"),
        ("solve queens -o -q", "a file's name"),
        ("solve queens -n 0", "whole number"),
        ("solve queens -n -1", "whole number"),
        ("solve queens -n 18446744073709551616", "whole number"),
        ("solve queens -j 0", "whole number"),
        ("solve queens --seed 1e3", "whole number"),
        ("solve queens --timeout 0", "seconds"),
        ("solve queens --timeout nan", "seconds"),
        ("solve queens --timeout 5m", "seconds"),
        ("solve queens --memory lots", "500M"),
        ("solve queens --engine dlx", "auto, links"),
        ("count queens --shard 0/4", "K/N"),
        ("count queens --shard 5/4", "K/N"),
        ("count queens --shard 4", "K/N"),
        ("generate sudoku --solutions 5..2", "range"),
        ("solve queens -D n", "NAME=VALUE"),
        ("solve queens -D m=4", "`m`"),
        ("solve pentominoes -D hieght=4", "height"),
        ("solve queens -D n=true", "boolean"),
        ("solve queens -D n=@missing", "cannot read `missing`"),
        ("count queens --each n=5..1", "no members"),
        ("count queens --each n=1..2 -D n=3", "already set"),
        ("solve - --puzzle -", "only once"),
    ],
)
def test_bad_usage_is_refused(cover, words, message):
    run = cover(*words.split(), status=2)
    assert run.out == ""
    assert "error: " in run.err and message in run.err


@pytest.mark.parametrize(
    "words",
    ["-D n=6 queens -q", "queens -Dn=6", "-D n=4 -D n=2*3 queens", "-D n=max([1,6]) -- queens"],
)
def test_parameters_stand_anywhere(cover, words):
    assert cover("count", *words.split()).out == "4\n"


def test_a_leading_zero_is_not_octal(cover):
    assert cover("count", "queens", "-n", "010").out == "10\n"


def test_a_value_from_a_file(cover):
    model = cover.write("m.cover", 'param word = "a"\nitems x\nrow spell(word): x\n')
    cover.write("word.txt", b"\xef\xbb\xbf1 + 2\r\n")
    run = cover("solve", model, "-D", "word=@word.txt", "--format", "rows")
    assert run.out == 'spell("1 + 2")\n'
    assert cover("count", "queens", "-D", "n=@-", stdin="2 * 3\n").out == "4\n"


def test_each_multiplies_with_the_last_turning_fastest(cover):
    model = "param a = 0; param b = 0; items x; for i in 1..a * b { row r(i): x }"
    run = cover("count", "-", "--each", "a=[2,3]", "--each", "b=4..5", stdin=model)
    assert run.lines == ["2\t4\t8", "2\t5\t10", "3\t4\t12", "3\t5\t15"]


def test_a_file_hides_the_example_of_its_name(cover):
    cover.write("queens", "items x; row only: x")
    assert cover("count", "queens").out == "1\n"


def test_a_folder_does_not(cover):
    (cover.folder / "queens").mkdir()
    assert cover("count", "queens").out == "92\n"


@pytest.mark.parametrize("name", ["models/m.cover", "models/m.txt"])
def test_a_model_finds_the_files_beside_it(cover, name):
    cover.write("models/part.cover", "items x; row a: x; row b: x")
    assert cover("count", cover.write(name, 'import "part.cover"')).out == "2\n"


@pytest.mark.parametrize(
    "text", ["items a; row r: a; row s: a", "a\na\na\n", "| two\nrow\nrow\nrow"]
)
def test_standard_input_is_a_model_or_a_matrix(cover, text):
    assert cover("count", "-", stdin=text).out == "2\n"


def test_empty_input_draws_a_warning(cover):
    assert cover("count", "-").err == "warning: <stdin> is empty\n"


def test_a_model_from_a_pipe(cover):
    reading, writing = os.pipe()
    os.write(writing, b"items a; row r: a")
    os.close(writing)
    assert cover("count", f"/dev/fd/{reading}", pass_fds=[reading]).out == "1\n"
    os.close(reading)


def test_the_examples_are_built_in(cover):
    files = sorted((cover.root / "examples").glob("*.cover"), key=lambda path: path.stem)
    listing = [line.split(maxsplit=1) for line in cover("example").lines]
    assert [name for name, _ in listing] == [path.stem for path in files]
    for path in files:
        assert cover("example", path.stem).out == path.read_text(encoding="utf-8")
    assert cover("count", "word-square").out == "111\n"
