"""Each shell's completion offers the program's commands, options and values."""

import os
import pty
import re
import select
import subprocess
from pathlib import Path

import pytest

SCRIPTS = Path(__file__).resolve().parents[2] / "packaging/completions"


def in_fish(shell, line, folder, environment):
    script = f"source {SCRIPTS}/cover.fish; complete -C $argv[1]"
    command = [shell, "--no-config", "-c", script, line]
    run = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert run.stderr == ""
    return [offer.split("\t")[0] for offer in run.stdout.splitlines()]


def at_a_terminal(command, setup, line, folder, environment):
    """Types the line and a tab. `setup` makes the shell print each offer and then a last word."""
    (folder / ".setup").write_text(setup)
    keyboard, terminal = pty.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), terminal)
    shell = subprocess.Popen(
        command, cwd=folder, env=environment, start_new_session=True, **streams
    )

    def read_through(last_word):
        screen = ""
        while last_word not in screen:
            assert select.select([keyboard], [], [], 60)[0], screen
            screen += os.read(keyboard, 1 << 16).decode()
        return screen

    try:
        os.write(keyboard, b"source ./.setup; PS1=READY''FOR''KEYS\n")
        read_through("READYFORKEYS")
        os.write(keyboard, f"{line}\t".encode())
        return re.findall(r"<offer>(.+?)</offer>", read_through("<end>"))
    finally:
        shell.kill()
        shell.wait()
        os.close(keyboard)
        os.close(terminal)


def in_bash(shell, *case):
    setup = f"""source {SCRIPTS}/cover.bash
        spy() {{ _cover "$@"; printf '<offer>%s</offer>\\n' "${{COMPREPLY[@]}}"; echo '<end>'; }}
        complete -F spy cover"""
    return at_a_terminal([shell, "--norc", "-i"], setup, *case)


def in_zsh(shell, *case):
    setup = f"""autoload -U compinit; compinit -uD
        under_test() {{ source {SCRIPTS}/cover.zsh }}
        spy() {{ under_test; print '<end>' }}
        compdef spy cover
        compadd() {{
          if (( ${{@[(I)-[ADO]]}} )); then builtin compadd "$@"; return; fi
          local -a offers
          builtin compadd -O offers "$@"
          printf '<offer>%s</offer>\\n' $offers
          builtin compadd "$@"
        }}"""
    return at_a_terminal([shell, "-f", "-i"], setup, *case)


@pytest.fixture(params=[in_bash, in_zsh, in_fish])
def offers(request, cover, tool):
    shell = tool(request.param.__name__.removeprefix("in_"))
    path = f"{cover.program.parent}:{os.environ['PATH']}"
    environment = {"PATH": path, "HOME": str(cover.folder / ".home"), "TERM": "xterm"}

    def complete(line):
        found = request.param(shell, line, cover.folder, environment)
        return {offer.rpartition("=")[2] for offer in found} - {""}

    return complete


def test_commands(offers):
    assert offers("cover ex") == {"explain", "export", "example"}


@pytest.mark.parametrize("command", ["solve", "generate"])
def test_every_option_of_a_command(offers, cover, command):
    options = set(re.findall(r"(?m)^  (--[a-z-]+)", cover(command, "--help").out))
    assert offers(f"cover {command} queens --") == options | {"--help"}


def test_values(offers):
    assert offers("cover export queens --format ") == {"cover", "dlx", "cnf", "lp", "json"}
    assert offers("cover count queens --engine=l") == {"links", "lanes", "learn"}
    assert offers("cover count queens --distinct=") == {"rotate", "all"}
    assert offers("cover count queens --seed ") == set()


def test_files_and_examples(offers, cover):
    cover.write("sudoku-mine.cover", "")
    assert offers("cover solve -q sud") == {"sudoku", "sudoku-mine.cover"}
    assert offers("cover solve sudoku --puzzle sud") == {"sudoku-mine.cover"}
    assert offers("cover example sud") == {"sudoku"}
