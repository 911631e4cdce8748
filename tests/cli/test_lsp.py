"""The language server, over its own pipes. tests/install/test_editors.py has it under Neovim."""

import json
import re

import pytest

MODEL = """\
param n = 3  # the side
# Twice as much.
fn twice(k) = 2 * k
items cell[1..n]
for k in 1..n, let j = twice(k) where j > k {
  row put(k): cell[k]
}
let cell = [k * n for k in rect(1, 2) where k != n]
given put(1)
show put(k): k at (1, k)
"""


class Editor:
    def __init__(self, cover, process):
        self.folder, self.process, self.notices = cover.folder, process, []

    def send_bytes(self, body):
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self.process.stdin.flush()

    def tell(self, method, **params):
        self.send_bytes(json.dumps({"method": method, "params": params}).encode())

    def receive(self):
        length = int(self.process.stdout.readline().split()[1])
        return json.loads(self.process.stdout.read(length + 2))

    def ask(self, method, **params):
        self.send_bytes(json.dumps({"id": 1, "method": method, "params": params}).encode())
        while "id" not in (message := self.receive()):
            self.notices.append(message)
        return message.get("result", message.get("error"))

    def open(self, text, name="a b%é.cover"):
        self.text, self.uri = text, (self.folder / name).as_uri()
        self.tell("textDocument/didOpen", textDocument={"uri": self.uri, "text": text})

    def faults(self, uri=None):
        while (params := self.receive()["params"])["uri"] != (uri or self.uri):
            pass
        return [
            (start(fault), fault["severity"], fault["message"]) for fault in params["diagnostics"]
        ]

    def at(self, method, marked):
        """`marked` is a part of the text, with `|` at the cursor."""
        before = self.text[: self.text.index(marked.replace("|", "")) + marked.index("|")]
        units = len(before.rpartition("\n")[2].encode("utf-16-le")) // 2
        position = {"line": before.count("\n"), "character": units}
        return self.ask(f"textDocument/{method}", textDocument={"uri": self.uri}, position=position)

    def hover(self, marked):
        return (self.at("hover", marked) or {"contents": {"value": None}})["contents"]["value"]

    def offers(self, marked):
        return {item["label"]: item for item in self.at("completion", marked)}


def start(located):
    return tuple(located["range"]["start"][key] for key in ("line", "character"))


@pytest.fixture
def editor(cover):
    with cover.start("lsp", env={"XDG_CACHE_HOME": str(cover.folder / "cache")}) as process:
        try:
            editor = Editor(cover, process)
            assert editor.ask("initialize")["capabilities"]["hoverProvider"]
            yield editor
            assert editor.ask("shutdown") is None
            editor.tell("exit")
            assert process.wait(30) == 0
        finally:
            process.kill()


def test_errors_come_and_go(editor):
    editor.open('let a = "😀" 1\r\nitems b\r\nrow A b\r\n')
    assert [place for place, _, _ in editor.faults()] == [(0, 13), (2, 6)]
    change = {"textDocument": {"uri": editor.uri}}
    editor.tell("textDocument/didChange", **change, contentChanges=[{"text": MODEL}])
    assert editor.faults() == []
    wrong = MODEL.replace("cell[k]", "cell[j]")
    editor.tell("textDocument/didChange", **change, contentChanges=[{"text": wrong}])
    [(place, severity, message)] = editor.faults()
    assert (place, severity) == ((5, 14), 1)
    assert message.splitlines()[1:] == [
        "with k = 2, j = 4",
        "hint: `cell` runs from `cell[1]` to `cell[3]`",
    ]


def test_a_warning(editor):
    editor.open("items a")
    assert [severity for _, severity, _ in editor.faults()] == [2]


def test_an_import_is_read_from_its_buffer_and_blamed_at_the_import(editor, cover):
    cover.write("part.cover", "let a = 1")
    editor.open('\nimport "part.cover"\nlet b = a')
    assert editor.faults() == []
    importer = editor.uri
    editor.open("let a = 1 / 0", "part.cover")
    [(place, _, message)] = editor.faults(importer)
    assert place == (1, 7) and "part.cover:1:" in message


def test_a_model_that_never_ends_holds_nothing_up(editor):
    editor.open("let n = 10 ** 9\nfor a in 1..n, b in 1..n { assert abs(a) > 0 }")
    assert "abs(x)" in editor.hover("a|bs")
    assert editor.notices == []
    [((line, _), severity, message)] = editor.faults()
    assert (line, severity) == (1, 3) and "too much time" in message


def test_a_model_cannot_read_the_editors_pipe(editor):
    editor.open('let a = read("/dev/stdin")')
    assert "no pipe" in editor.faults()[0][2]


@pytest.mark.parametrize(
    ("marked", "place"),
    [
        ("1..|n]", (0, 6)),
        ("= twice|(k)", (2, 3)),
        ("2 * |k", (2, 9)),
        ("where |j", (4, 19)),
        ("cell[|k]", (4, 4)),
        (": |cell", (3, 6)),
        ("[|k * n", (7, 22)),
        ("where |k", (7, 22)),
        ("given p|ut", (5, 6)),
        ("(1, |k)", (9, 9)),
        ("let |cell", (7, 4)),
    ],
)
def test_definitions_follow_the_scopes(editor, marked, place):
    editor.open(MODEL + "let broken = (")
    found = editor.at("definition", marked)
    assert (found["uri"], start(found)) == (editor.uri, place)


def test_a_definition_in_a_bundled_example(editor, cover):
    editor.open('import "queens" with n = 4\ngiven queen(1, 2)')
    lines = cover("example", "queens").lines
    for marked, word in [("with |n", "n"), ("given |queen", "queen"), ('"que|ens"', "#")]:
        found = editor.at("definition", marked)
        assert found["uri"] == (cover.folder / "cache/cover/examples/queens.cover").as_uri()
        assert re.match(r"\w+|#", lines[start(found)[0]][start(found)[1] :])[0] == word
    assert cover.read("cache/cover/examples/queens.cover").splitlines() == lines


def test_hover(editor):
    editor.open(MODEL + 'let 名 = "😀" + str(1) # rect')
    assert editor.hover("re|ct") == "`rect(h, w)`  \ngives: `h` lines of `w` cells, in the corner"
    assert editor.hover("= tw|ice") == "```cover\n# Twice as much.\nfn twice(k) = 2 * k\n```"
    assert "# the side" in editor.hover("1..n|]")
    assert "every cover has this row" in editor.hover("giv|en")
    assert "the text of a value" in editor.hover("+ |str")
    assert editor.hover("# re|ct") is editor.hover("= |3") is None


def test_completion(editor):
    editor.open(MODEL + "let unfinished = 1 + \n")
    assert set(editor.offers(": ce|ll")) == {"cell"}
    assert set(editor.offers("given p|ut")) == {"put"}
    assert {"j", "k", "n", "twice", "rect"} <= set(editor.offers("cell[k|]"))
    at_the_end = editor.offers("1 + |\n")
    assert {"cell", "twice", "where"} <= set(at_the_end) and "j" not in at_the_end


def test_the_manual_has_a_line_for_all_of_the_library(editor):
    editor.open("")
    library = [item for item in editor.offers("|").values() if item["detail"]]
    assert len(library) > 50
    for item in library:
        assert f"`{item['label']}" in item["documentation"]["value"], item["label"]


def test_formatting(editor):
    editor.open("items a ,b\n\n\nrow A:a,b")
    [edit] = editor.ask("textDocument/formatting", textDocument={"uri": editor.uri})
    assert edit["newText"] == "items a, b\n\nrow A: a, b\n"
    assert edit["range"]["end"] == {"line": 3, "character": 9}
    editor.open("items (")
    assert editor.ask("textDocument/formatting", textDocument={"uri": editor.uri}) is None


def test_bad_messages_are_refused_and_it_goes_on(editor):
    for body, code in [(b"{", -32700), (b"[" * 10**5 + b"]" * 10**5, -32600)]:
        editor.send_bytes(body)
        assert editor.receive()["error"]["code"] == code
    assert editor.ask("no/such")["code"] == -32601
    assert editor.ask("textDocument/hover", textDocument=7)["code"] == -32602
    editor.open("let a = \0")
    assert "zero byte" in editor.faults()[0][2]
    assert editor.hover("|a") is None


@pytest.mark.parametrize("stream", ["hello\r\n\r\n", "Content-Length: 99999999999\r\n\r\n", "hi\n"])
def test_another_protocol_is_an_error(cover, stream):
    assert "cannot read the editor's message" in cover("lsp", stdin=stream, status=2).err
