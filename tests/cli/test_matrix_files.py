"""Telling a matrix from a model, and naming the forms of matrix that are not read."""

import pytest


@pytest.mark.parametrize(
    "text",
    [
        "1|p 2|q x[ y z\np x[\nq y\nq z\n",
        'a=1 b(2) c"\na=1 c"\nb(2)\n',
        "row board note\nrow note\nboard\n",
        "| a (comment)\na\na\n",
    ],
)
def test_a_matrix_may_name_its_items_anything(cover, text):
    assert cover("count", "-", stdin=text).out == "1\n"
    assert cover("count", cover.write("matrix.txt", text)).out == "1\n"


@pytest.mark.parametrize(
    ("text", "line", "form"),
    [
        ("// two items\n// one cover\na b\na\nb\n", 1, "no `//` comments"),
        ("a b\na\n% the other\nb\n", 3, "no `%` comments"),
        ("< p q r >\np q;\nr;\n", 1, "`< items > row;`"),
        ("1 0 1\n0 1 0\n", 1, "matrix of 0 and 1"),
        ("2 3\n101\n010\n", 1, "matrix of 0 and 1"),
        ("a,b,c\n1,0,1\n0,1,0\n", 1, "matrix of 0 and 1"),
        ("[[1, 0, 1],\n [0, 1, 0]]\n", 1, "matrix of 0 and 1"),
        ('{"A": [1, 4],\n"B": [2]}\n', 1, "JSON"),
    ],
)
@pytest.mark.parametrize("name", ["m.dlx", "m.txt"])
def test_another_form_is_refused_by_name(cover, name, text, line, form):
    run = cover("count", cover.write(name, text), status=2)
    assert run.err.startswith(f"{name}:{line}:1: error: ")
    assert form in run.err
