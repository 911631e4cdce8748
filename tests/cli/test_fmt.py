"""`cover fmt` on files. tests/unit/grammar has the style itself, and models respaced at random."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
UNTIDY, TIDY = "items a ,b\nrow A:a,b #both\n", "items a, b\nrow A: a, b  #both\n"


def test_the_examples_are_in_the_style(cover):
    assert cover("fmt", "--check", ROOT / "examples", status=None).out == ""


def test_check_names_files_and_changes_none(cover):
    cover.write("models/a.cover", UNTIDY), cover.write("models/b.cover", TIDY)
    assert cover("fmt", "--check", "models", status=1).lines == ["models/a.cover"]
    assert cover.read("models/a.cover") == UNTIDY


def test_a_mistake_spares_its_file_and_not_the_others(cover):
    broken = "let a=(\nitems b\nrow A b\n"
    files = [cover.write("a.cover", broken), "absent.cover", cover.write("b.cover", UNTIDY)]
    errors = cover("fmt", *files, status=2).err
    assert re.findall(r"^a.cover:(\d+):\d+: error", errors, re.MULTILINE) == ["2", "3"]
    assert "cannot read `absent.cover`" in errors
    assert (cover.read("a.cover"), cover.read("b.cover")) == (broken, TIDY)


def test_a_pipe(cover):
    assert cover("fmt", "-", stdin=UNTIDY).out == TIDY


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_files_as_windows_saves_them(cover, encoding):
    untidy, tidy = (text.replace("\n", "\r\n").encode(encoding) for text in (UNTIDY, TIDY))
    cover("fmt", cover.write("a.cover", untidy), cover.write("b.cover", tidy))
    assert (cover.folder / "a.cover").read_bytes() == TIDY.encode()
    assert (cover.folder / "b.cover").read_bytes() == tidy


def test_a_link_and_the_permissions_stay(cover):
    file = cover.folder / cover.write("a.cover", UNTIDY)
    file.chmod(0o640)
    (cover.folder / "link.cover").symlink_to(file)
    cover("fmt", "link.cover")
    assert (file.read_text(), file.stat().st_mode & 0o777) == (TIDY, 0o640)


def models_of_the_tests_and_the_manual():
    for path in sorted(ROOT.glob("tests/**/*.cover")):
        if path.name != "limits.cover":  # which are slow by design
            yield from re.split(r"(?m)^(?=####|#file )", path.read_text("utf-8"))
    for path in sorted(ROOT.glob("docs/*.md")):
        yield from re.findall(r"(?ms)^```cover.*?\n(.*?)^```", path.read_text("utf-8"))


def test_it_is_idempotent_and_keeps_the_matrix(cover):
    texts = list(models_of_the_tests_and_the_manual())
    for number, text in enumerate(texts):
        for folder in ("before", "after"):
            cover.write(f"{folder}/{number}.cover", re.sub(r"(?m)^(?=\w)", " ", text))
    cover("fmt", "after", status=None)
    assert cover("fmt", "--check", "after", status=None).out == ""

    compared = 0
    for name in (f"{number}.cover" for number in range(len(texts))):
        if cover.read(f"before/{name}") == cover.read(f"after/{name}"):
            continue
        before, after = (
            cover("export", f"{folder}/{name}", status=None) for folder in ("before", "after")
        )
        assert (before.status, before.out) == (after.status, after.out), name
        compared += before.status == 0
    assert compared > 50
