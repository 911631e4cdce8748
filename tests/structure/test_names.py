"""No two files give one name to two things that the compiler or the linker could confuse.

Two classes of one name link without a word, share their inline members, and crash. And a name that
is private to a file can still meet another when files are compiled in batches, which fails only
for some sets of files.
"""

import re
from collections import defaultdict
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# A file is compiled into the first of these that holds it. Any of them may be linked together.
TARGETS = [
    "compiler/hosts/cli",
    "compiler/hosts/lsp",
    "compiler/hosts/posix/process",
    "compiler",
    "grammar",
    "runtime",
    "tests/support",
    "tests/fuzz/targets",
]

# clang-format starts a line with whatever stands directly in a namespace.
TYPE = re.compile(r"(?:class|struct|enum class|enum|union) (?:alignas\S+ )?(\w+)(?: final)? [:{]")
CONSTANT = re.compile(r"(?:inline )?constexpr [^(=]*?(\w+)(?:\[\])?(?: =|\{)")
ALIAS = re.compile(r"using (\w+) = ")
FUNCTION = re.compile(r"(?!inline|template)\w[^(=]* (\w+)\(([^()]*)\) \{")


def name_defined(line):
    """A function's name has its parameters' types, since it may be overloaded."""
    if found := TYPE.match(line) or CONSTANT.match(line) or ALIAS.match(line):
        return found[1]
    if found := FUNCTION.match(line):
        return f"{found[1]}({re.sub(r' [a-z_]+(?=,|$)', '', found[2])})"
    return None


def definitions(text):
    """Yields the full name of each, and whether its namespace is anonymous."""
    namespaces = []
    for line in text.splitlines():
        if opened := re.match(r"namespace ([\w:]*) ?\{", line):
            namespaces.append(opened[1])
        elif line.startswith("}  // namespace"):
            namespaces.pop()
        elif name := name_defined(line):
            yield "::".join([*filter(None, namespaces), name]), "" in namespaces


def clashes(sources):
    places = defaultdict(set)
    for name, text in sources.items():
        target = next(target for target in TARGETS if name.startswith(target + "/"))
        for defined, is_private in definitions(text):
            places[defined].add((name, target, is_private))
    return sorted(
        (defined, file, other_file)
        for defined, found in places.items()
        for file, target, is_private in found
        for other_file, other_target, other_is_private in found
        if file < other_file and (target == other_target or not (is_private and other_is_private))
    )


def test_no_name_is_defined_twice():
    sources = {
        str(path.relative_to(ROOT)): path.read_text(encoding="utf-8")
        for target in TARGETS
        for path in (ROOT / target).rglob("*.[ch]pp")
        # The browser's host is linked in place of the POSIX one.
        if not path.is_relative_to(ROOT / "compiler/hosts/web")
    }
    assert len(sources) > 100
    assert clashes(sources) == []


def test_only_a_namespace_or_a_target_keeps_two_names_apart():
    public = "namespace cover {\nclass Plan final : Base {\n};\n}  // namespace cover\n"
    private = "namespace cover {\nnamespace {\nstruct Plan {\n};\n}  // namespace\n"
    nested = public.replace("cover", "cover::sweep")
    assert clashes({"grammar/a": public, "runtime/b": public})
    assert clashes({"runtime/a": private, "runtime/b": private})
    assert not clashes({"grammar/a": private, "runtime/b": private})
    assert not clashes({"runtime/a": public, "runtime/b": nested})


def test_an_alias_clashes_and_so_does_a_function_of_the_same_parameters():
    assert clashes({"runtime/a": "using Plan = int;", "runtime/b": "struct Plan {"})
    assert clashes({"runtime/a": "int twice(int n) {", "runtime/b": "long twice(int m) {"})
    assert not clashes({"runtime/a": "int twice(int n) {", "runtime/b": "long twice(long n) {"})
