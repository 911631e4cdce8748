"""The folders depend on one another in one direction, and only a host prints."""

import re
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]

LANGUAGE = ["compiler", "compiler/include", "grammar", "runtime", "runtime/include"]

# A file belongs to the first layer whose folder holds it, and may include from those listed.
LAYERS = {
    "compiler/hosts": ["compiler/hosts", "compiler/editing", "compiler/api", *LANGUAGE],
    "compiler/editing": ["compiler/editing", "compiler/api", *LANGUAGE],
    "compiler/api": ["compiler/api", *LANGUAGE],
    "compiler/include": ["compiler/include", "runtime/include"],
    "compiler": LANGUAGE,
    "grammar": ["grammar", "runtime"],
    "runtime/include": ["runtime/include"],
    "runtime": ["runtime", "runtime/include"],
}

RUNTIME_FOLDERS = [
    "include",
    "base",
    "model",
    "propagate",
    "engines",
    "diagram",
    "picture",
    "symmetry",
    "relaxation",
    "formats",
    "search",
    "survey",
    "puzzle",
]

SOURCES = {
    str(path.relative_to(ROOT)): path.read_text(encoding="utf-8")
    for folder in ("compiler", "grammar", "runtime")
    for path in (ROOT / folder).rglob("*")
    if path.suffix in (".cpp", ".hpp", ".inc")
}
INSTALLED = {name.partition("/include/")[2]: name for name in SOURCES if "/include/" in name}


def layer_of(name):
    return next((layer for layer in LAYERS if name.startswith(layer + "/")), None)


def includes(name):
    found = re.findall(r'^\s*#\s*include "(.*)"', SOURCES[name], re.MULTILINE)
    beside = {included: f"{name.rpartition('/')[0]}/{included}" for included in found}
    return [INSTALLED.get(path, path if "/" in path else beside[path]) for path in found]


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_includes_only_what_lies_below_it(layer):
    edges = [(name, to) for name in SOURCES if layer_of(name) == layer for to in includes(name)]
    assert edges
    assert [(name, to) for name, to in edges if layer_of(to) not in LAYERS[layer]] == []


def test_a_folder_of_the_runtime_includes_only_those_before_it():
    def rank(name):
        return RUNTIME_FOLDERS.index(name.split("/")[1])

    names = [name for name in SOURCES if name.startswith("runtime/") and name.count("/") > 1]
    assert {name.split("/")[1] for name in names} == set(RUNTIME_FOLDERS)
    edges = [(name, to) for name in names for to in includes(name) if to in names]
    assert [(name, to) for name, to in edges if rank(to) > rank(name)] == []


def test_the_grammar_takes_only_text_from_the_runtime():
    taken = {to for name in SOURCES if layer_of(name) == "grammar" for to in includes(name)}
    assert all(to.startswith(("grammar/", "runtime/base/")) for to in taken)


def test_no_header_includes_itself_by_any_path():
    TopologicalSorter({name: includes(name) for name in SOURCES}).prepare()


@pytest.mark.parametrize(
    ("library", "home"), [("tao/pegtl", "grammar"), ("CLI/", "compiler/hosts")]
)
def test_a_parsing_library_stays_in_its_layer(library, home):
    assert {layer_of(name) for name, text in SOURCES.items() if f"<{library}" in text} == {home}


def test_only_a_host_prints_or_exits():
    printing = (
        r"std::(cout|cerr|clog|f?printf|f?puts|exit)\b|fmt::print|\bstd(out|err)\b|\b_?exit\("
    )
    code = {name: re.sub("//.*", "", text) for name, text in SOURCES.items()}
    culprits = {layer_of(name) for name, text in code.items() if re.search(printing, text)}
    assert culprits == {"compiler/hosts"}
