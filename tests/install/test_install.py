"""Installs the build into a scratch folder, and uses it from there."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


def output_of(*command, **options):
    run = subprocess.run([*map(str, command)], capture_output=True, text=True, **options)
    assert run.returncode == 0, run.stdout + run.stderr
    return run.stdout


@pytest.fixture
def prefix(cover):
    """Moved after installing, since nothing in it may depend on where it is."""
    output_of("cmake", "--install", cover.program.parent, "--prefix", cover.folder / "first")
    return (cover.folder / "first").rename(cover.folder / "moved here")


def test_the_program_has_its_examples_anywhere(prefix):
    assert output_of(prefix / "bin/cover", "count", "queens", cwd="/") == "92\n"


def test_each_file_is_where_its_reader_looks(prefix):
    for path in [
        "bash-completion/completions/cover",
        "zsh/site-functions/_cover",
        "fish/vendor_completions.d/cover.fish",
        "vim/vimfiles/syntax/cover.vim",
        "cover/textmate/cover.tmLanguage.json",
        "doc/cover/LICENSE",
        "doc/cover/docs/tutorial.md",
    ]:
        assert (prefix / "share" / path).is_file()
    headers = {path.name for path in (prefix / "include").rglob("*") if path.is_file()}
    names = ["choices", "cover", "matrix", "options", "solve", "stop", "verify", "world"]
    assert headers == {f"{name}.hpp" for name in names}


def test_the_manual_page_has_all_of_the_help(prefix, cover, tool):
    command = [tool("groff"), "-man", "-ww", "-Tascii", "-P-cbou", "-rLL=200n"]
    run = subprocess.run([*command, prefix / "share/man/man1/cover.1"], capture_output=True)
    assert run.stderr == b""
    page = " ".join(run.stdout.decode().split())
    names = re.findall(r"(?m)^  (\w+) \S+  ", cover("--help").out)
    assert "merge" in names
    for name in names:
        for line in re.findall(r"(?m)^  .*", cover(name, "--help").out):
            assert " ".join(line.split()) in page


@pytest.mark.parametrize(
    ("folder", "program", "library"), [("sudoku", "daily", "cover"), ("rooks", "rooks", "runtime")]
)
def test_a_documented_project_builds_against_its_library(prefix, cover, folder, program, library):
    page = (ROOT / "docs/cpp-library.md").read_text()
    for name, body in re.findall(rf"(?ms)^```\w+ {folder}/(\S+)\n(.*?)^```$", page):
        cover.write(f"project/{name}", body)
    # The same code again inside a shared library, which fails to link unless ours is fit for one.
    with (cover.folder / "project/CMakeLists.txt").open("a") as project:
        project.write(f"""
            find_package(cover REQUIRED)
            add_library(plugin SHARED {program}.cpp)
            target_link_libraries(plugin PRIVATE cover::{library} -Wl,--no-undefined)
            add_executable(host host.cpp)
            target_link_libraries(host PRIVATE plugin)""")
    cover.write("project/host.cpp", "")
    build = cover.folder / "project/build"
    generator = ["-GNinja"] if shutil.which("ninja") else []
    output_of("cmake", *generator, "-S", build.parent, "-B", build, f"-DCMAKE_PREFIX_PATH={prefix}")
    output_of("cmake", "--build", build)
    shown = re.search(rf"(?ms)build/{program}$.*?^```text\n(.*?)^```$", page)[1]
    assert output_of(build / program, cwd=build) == output_of(build / "host", cwd=build) == shown
    if program == "daily":
        cover("generate", "sudoku", "--seed=7", "--difficulty=easy", "--format=line", "-o", "line")
        drawn = cover("draw", "sudoku", "--puzzle=line", "--format=svg").out
        assert (build / "daily.svg").read_text() == drawn


def test_the_debian_package(cover, tool):
    tool("dpkg-shlibdeps"), tool("file")
    config = cover.program.parent / "CPackConfig.cmake"
    output_of("cpack", "--config", config, "-B", cover.folder, cwd=cover.folder)
    [package] = cover.folder.glob("cover_*.deb")
    depends = output_of("dpkg-deb", "--field", package, "Depends")
    assert {"libc6", "libgmp10", "libgmp-dev", "libcadical-dev"} <= set(re.split("[, \n]", depends))
    files = output_of("dpkg-deb", "--contents", package)
    for path in ["bin/cover", "share/man/man1/cover.1", "share/zsh/vendor-completions/_cover"]:
        assert f" ./usr/{path}\n" in files
