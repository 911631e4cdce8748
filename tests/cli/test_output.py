"""Where results go: files, pipes, devices and terminals, and writes that fail."""

import os
import pty
import resource
import signal
import stat
import time

import pytest

LISTING = ("solve", "queens", "-D", "n=10", "--all", "--format", "line")
ENDLESS = ("solve", "queens", "-D", "n=20", "--all", "--format", "line")


def files_in(cover):
    return sorted(os.listdir(cover.folder))


def test_a_new_file_has_the_usual_permissions(cover):
    assert cover("count", "queens", "-o", "out", umask=0o027).out == ""
    assert cover.read("out") == "92\n"
    assert stat.S_IMODE((cover.folder / "out").stat().st_mode) == 0o640
    assert files_in(cover) == ["out"]


def test_an_old_file_keeps_its_permissions(cover):
    (cover.folder / cover.write("out", "old and longer")).chmod(0o604)
    cover("count", "queens", "-o", "out")
    assert cover.read("out") == "92\n"
    assert stat.S_IMODE((cover.folder / "out").stat().st_mode) == 0o604


@pytest.mark.parametrize("exists", [True, False])
def test_a_symbolic_link_is_followed(cover, exists):
    cover.write("far/real" if exists else "far/other", "old")
    (cover.folder / "far/hop").symlink_to("real")
    (cover.folder / "link").symlink_to("far/hop")
    cover("count", "queens", "-o", "link")
    assert (cover.folder / "link").is_symlink() and cover.read("far/real") == "92\n"


def test_a_named_pipe_is_written_into(cover):
    os.mkfifo(cover.folder / "pipe")
    with cover.start("count", "queens", "-o", "pipe") as process:
        assert cover.read("pipe") == "92\n"
        assert process.wait() == 0
    assert (cover.folder / "pipe").is_fifo()


def test_a_device_is_written_into(cover):
    master, terminal = pty.openpty()
    cover("count", "queens", "-o", os.ttyname(terminal))
    assert os.read(master, 100) == b"92\r\n"
    os.close(master)
    os.close(terminal)


def test_dev_stdout_is_the_open_file(cover):
    with open(cover.folder / cover.write("log", "before\n"), "a") as log:
        cover("count", "queens", "-o", "/dev/stdout", stdout=log)
    assert cover.read("log") == "before\n92\n"


@pytest.mark.parametrize(
    ("words", "options", "status"),
    [
        (("solve", "queens", "--each", "n=[4, 1 / 0]"), {}, 2),
        (("solve", "calendar", "--each", "day=[1, 32]"), {}, 2),
        ((*ENDLESS, "--timeout", 0.2), {}, 3),
        (LISTING, {"limits": {resource.RLIMIT_FSIZE: 1000}}, 2),
    ],
)
def test_a_run_that_fails_leaves_the_old_file(cover, words, options, status):
    cover(*words, "-o", cover.write("out", "old"), status=status, **options)
    assert cover.read("out") == "old" and files_in(cover) == ["out"]


def test_an_interrupted_run_leaves_no_file(cover):
    with cover.start(*ENDLESS, "-o", "out") as process:
        while not files_in(cover) and process.poll() is None:
            time.sleep(0.01)
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130
    assert files_in(cover) == []


@pytest.mark.parametrize(
    ("path", "cause"), [("missing/out", "No such file"), (".", "Is a directory")]
)
def test_a_bad_path_is_refused_before_the_search(cover, path, cause):
    run = cover("count", "queens", "-D", "n=30", "-o", path, status=2)
    assert f"cannot write `{path}`: {cause}" in run.err


@pytest.mark.parametrize(
    "words", [LISTING, ("count", "queens"), ("check", "seven"), ("export", "queens"), ("--help",)]
)
def test_a_full_disk_is_an_error(cover, words):
    with open("/dev/full", "w") as full:
        run = cover(*words, stdout=full, status=2)
    assert run.err.count("cannot write to standard output: No space left") == 1


@pytest.mark.parametrize("threads", [1, 3])
def test_head_ends_the_run_quietly(cover, threads):
    with cover.start(*ENDLESS, "-j", threads) as process:
        assert process.stdout.readline().count(b"Q") == 20
        process.stdout.close()
        assert (process.wait(60), process.stderr.read()) == (0, b"")


def test_head_ends_a_run_that_has_nothing_to_write(cover):
    with cover.start("count", "queens", "--each", "n=[8, 30]") as process:
        assert process.stdout.readline() == b"8\t92\n"
        process.stdout.close()
        assert (process.wait(60), process.stderr.read()) == (0, b"")


def on_terminal(cover, stream, *words, interrupt_at=None, **options):
    master, terminal = pty.openpty()
    shown = b""
    with cover.start(*words, **{stream: terminal}, **options) as process:
        os.close(terminal)
        try:
            while piece := os.read(master, 4096):
                shown += piece
                if interrupt_at and interrupt_at in shown:
                    process.send_signal(signal.SIGINT)
        except OSError:  # how Linux says that the terminal has closed
            pass
    os.close(master)
    return shown.decode()


@pytest.mark.parametrize(
    ("options", "env", "coloured"),
    [
        ((), {}, True),
        ((), {"NO_COLOR": "1"}, False),
        ((), {"NO_COLOR": ""}, True),
        ((), {"TERM": "dumb"}, False),
        (("--color", "never"), {}, False),
        (("--color", "always"), {"NO_COLOR": "1"}, True),
    ],
)
def test_colour_on_a_terminal(cover, options, env, coloured):
    picture = on_terminal(cover, "stdout", "solve", "pentominoes", *options, env=env)
    error = on_terminal(cover, "stderr", "solve", "absent", *options, env=env)
    assert ("\x1b[" in picture, "\x1b[" in error) == (coloured, coloured)


def test_colour_in_a_pipe_only_on_request(cover):
    assert "\x1b" not in cover("solve", "pentominoes").out
    assert "\x1b[" in cover("solve", "pentominoes", "--color", "always").out


def test_progress_shows_only_on_a_terminal_and_is_wiped(cover):
    words = ("count", "queens", "-D", "n=20", "-j", 1, "--timeout", 30)
    with cover.start(*words) as piped:
        shown = on_terminal(cover, "stderr", *words, interrupt_at=b"so far")
        piped.send_signal(signal.SIGINT)
        assert piped.stderr.read().startswith(b"stopped: ")
    *drawn, last = shown.split("\r\x1b[K")
    assert "% done" in drawn[-1] and "so far" in drawn[-1]
    assert last.startswith("stopped: ")


@pytest.mark.parametrize("command", ["count --engine sat", "solve --unique", "explain", "grade"])
def test_a_search_with_no_share_to_tell_shows_its_time(cover, command):
    # No two queens touch, but this rule only filters, so the search never learns that.
    cover.write(
        "m.cover", 'import "queens" with n = 30\nrequire len(islands(chosen("queen"))) == 9'
    )
    words = (*command.split(), "m.cover", "--timeout", 30)
    shown = on_terminal(cover, "stderr", *words, interrupt_at=b"working for")
    assert "\r\x1b[Kworking for " in shown
    assert shown.rstrip().split("\n")[-1].split("\r\x1b[K")[-1].startswith("stopped: interrupted")


def test_a_run_that_waits_for_input_leaves_the_screen_alone(cover):
    shown = on_terminal(cover, "stderr", "count", "-", "--timeout", 1.3)
    assert shown.startswith("stopped: ")


def test_the_model_is_not_written_over(cover):
    cover.write("m.cover", "items a")
    assert "would replace it" in cover("count", "m.cover", "-o", "./m.cover", status=2).err
    assert cover.read("m.cover") == "items a"


@pytest.mark.parametrize(
    "arguments",
    [
        "count top.cover -o part.cover",
        "count top.cover -o words.txt",
        "count top.cover -o link",
        "check . -o part.cover",
        "solve queens -D n=4 --puzzle puzzle.txt -o puzzle.txt",
        "count queens -D n=@size -o size",
        "count queens --each n=@sizes -o sizes",
        "merge saved -o saved",
        "count queens --checkpoint saved -o ./saved",
    ],
)
def test_no_file_that_the_run_reads_is_written_over(cover, arguments):
    cover.write("top.cover", 'import "part.cover"\nlet words = read("words.txt")')
    texts = {"part.cover": "items a", "words.txt": "a", "puzzle.txt": ".Q" + "." * 14}
    for name, text in {**texts, "size": "4", "sizes": "4..5"}.items():
        cover.write(name, text)
    (cover.folder / "link").symlink_to("part.cover")
    cover("count", "queens", "--checkpoint", "saved")
    before = {path: path.read_bytes() for path in cover.folder.iterdir()}
    assert "`-o`" in cover(*arguments.split(), status=2).err
    assert {path: path.read_bytes() for path in cover.folder.iterdir()} == before


def test_nor_is_the_file_behind_standard_input(cover):
    with (cover.folder / cover.write("m.cover", "items a")).open() as model:
        process = cover.start("count", "-", "-o", "m.cover", stdin=model)
        process.communicate()
    assert (process.returncode, cover.read("m.cover")) == (2, "items a")
