"""The highlighters know the language's words, and real editors work as the manual sets them up."""

import json
import os
import re
import subprocess
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
VIM = (ROOT / "editors/vim/syntax/cover.vim").read_text()
TEXTMATE = json.loads((ROOT / "editors/textmate/cover.tmLanguage.json").read_text())

# Each line of a model is followed by the group that each of its characters should have:
# Statement, clause (W), Keyword, Function, Constant, Number, string (T), Escape, comment (R).
SAMPLE = r'''
items row[1..9], box[boxes] times 2  # "note"
SSSSS     NOON              WWWWW N  RRRRRRRR
for row in rect(n, n) { row put(row) cost 3: row[row] }
KKK     KK FFFF         SSS          WWWW N
let cost = "#\{{len({"}"})}" + soma
KKK      O TTEEEFFF  TTT  ET O CCCC
show put(p): shade at p, outline {p} dashed
SSSS               KK    SSSSSSS     WWWWWW
expect 2 distinct with puzzle """{x}"""
SSSSSS N WWWWWWWW WWWW WWWWWW TTTTTTTTT
lattice hex; expect some
SSSSSSS CCC  SSSSSS WWWW
'''.strip().splitlines()
LETTERS = {"coverClause": "W", "coverString": "T", "coverComment": "R"}
LETTERS |= dict.fromkeys(["", "coverCall", "coverInsertion", "coverBraces"], " ")


def library_names():
    """From the tables, where an entry starts with a name and then its usage."""
    text = "".join(path.read_text() for path in ROOT.glob("compiler/library/*.cpp"))
    names = set(re.findall(r'\{\s*"(\w+)",\s*"\1[("]', text))
    assert {"len", "chosen", "placements", "soma"} <= names
    return names


def test_vim_has_the_librarys_names():
    lines = re.findall(r"syntax keyword cover(?:Function contained|Constant) (.*)", VIM)
    assert set(" ".join(lines).split()) == library_names()


def test_textmate_has_the_librarys_names():
    rules = TEXTMATE["repository"]["value"]["patterns"]
    patterns = [rule["match"] for rule in rules if rule["name"].startswith("support.")]
    assert set(re.findall(r"(?<=[(|])\w+", "".join(patterns))) == library_names()


def words_of_the_grammar():
    rules = re.sub("//.*", "", (ROOT / "grammar/rules.hpp").read_text())
    words = set(re.findall(r"\w+", " ".join(re.findall(r'word<("[^>]*)>', rules))))
    assert {"where", "items", "dashed", "distinct"} <= words
    return words


def test_the_list_of_keywords_is_the_grammars():
    listed = re.findall(r'"(\w+)"', (ROOT / "grammar/keywords.hpp").read_text())
    assert set(listed) == words_of_the_grammar()


def test_both_have_every_word_of_the_grammar():
    words = words_of_the_grammar()
    vim_code = re.sub(r'(?m)^".*|^highlight.*', "", VIM)
    for text in (vim_code, json.dumps(TEXTMATE["repository"])):
        assert {word for word in words if not re.search(rf"\b{word}\b", text)} == set()


def test_vim_highlights_a_sample(tool, tmp_path):
    (tmp_path / "sample.cover").write_text("\n".join(SAMPLE[::2]) + "\n")
    (tmp_path / "dump.vim").write_text(f"""
        set runtimepath^={ROOT}/editors/vim
        syntax on
        edit sample.cover
        let Group = {{l, c -> synIDattr(synID(l, c, 1), 'name')}}
        let Groups = {{l, text -> map(range(len(text)), {{c -> g:Group(l + 1, c + 1)}})}}
        call writefile([json_encode(map(getline(1, '$'), Groups))], 'groups.json')
        quit""")
    command = [tool("vim"), "-N", "-u", "NONE", "-i", "NONE", "-es", "-S", "dump.vim"]
    subprocess.run(command, cwd=tmp_path, stdin=subprocess.DEVNULL, check=True, timeout=60)
    lines = json.loads((tmp_path / "groups.json").read_text())
    found = ["".join(LETTERS.get(name) or name[5] for name in line).rstrip() for line in lines]
    assert found == SAMPLE[1::2]


NEOVIM_SESSION = """
vim.cmd("edit model.cover")
assert(vim.wait(60000, function() return #vim.diagnostic.get(0) > 0 end))
local seen = { fault = vim.diagnostic.get(0)[1] }
local function ask(method, line, column)
  vim.api.nvim_win_set_cursor(0, { line, column })
  local place = vim.lsp.util.make_position_params()
  local replies = vim.lsp.buf_request_sync(0, "textDocument/" .. method, place, 60000)
  return select(2, next(replies)).result
end
seen.hover, seen.definition = ask("hover", 2, 12), ask("definition", 2, 16)
vim.api.nvim_buf_set_lines(0, 1, 2, true, { "let b = side" })
seen.mended = vim.wait(60000, function() return #vim.diagnostic.get(0) == 0 end)
vim.fn.writefile({ vim.fn.json_encode(seen) }, "seen.json")
"""


def test_neovim_gets_diagnostics_hover_and_a_definition(tool, cover):
    setup = re.search(r"(?s)```lua\n(.*?)```", (ROOT / "docs/editors.md").read_text())[1]
    cover.write("init.lua", f"vim.opt.runtimepath:prepend([[{ROOT}/editors/vim]])\n{setup}")
    cover.write("session.lua", NEOVIM_SESSION)
    cover.write("model.cover", "param side = 3\nlet b = 1 + abs(side, sied)\n")
    homes = {f"XDG_{kind}_HOME": str(cover.folder) for kind in ("CACHE", "CONFIG", "DATA", "STATE")}
    subprocess.run(
        [tool("nvim"), "--headless", "-n", "-u", "init.lua", "+luafile session.lua", "+qall!"],
        cwd=cover.folder,
        env={**os.environ, **homes, "PATH": f"{cover.program.parent}:{os.environ['PATH']}"},
        stdin=subprocess.DEVNULL,
        check=True,
        timeout=300,
    )
    seen = json.loads(cover.read("seen.json"))
    assert (seen["fault"]["lnum"], seen["fault"]["col"]) == (1, 12)
    assert "`abs` takes 1 argument" in seen["fault"]["message"]
    assert "the size of an integer" in seen["hover"]["contents"]["value"]
    assert seen["definition"]["range"]["start"] == {"line": 0, "character": 6}
    assert seen["mended"]


def test_the_vsix_holds_all_that_its_manifest_names(tool, tmp_path):
    tool("npm")
    if "COVER_CI" not in os.environ and not (ROOT / "node_modules").exists():
        pytest.skip("`npm ci` has not been run")
    subprocess.run([ROOT / "editors/vscode/pack", tmp_path / "cover.vsix"], check=True, timeout=600)
    with zipfile.ZipFile(tmp_path / "cover.vsix") as vsix:
        manifest = json.loads(vsix.read("extension/package.json"))
        [language], [grammar] = (manifest["contributes"][key] for key in ("languages", "grammars"))
        assert json.loads(vsix.read(f"extension/{grammar['path']}")) == TEXTMATE
        assert "brackets" in json.loads(vsix.read(f"extension/{language['configuration']}"))
        assert b'args: ["lsp"]' in vsix.read(f"extension/{manifest['main']}")
