"""Builds a wheel from a git URL, installs it, and uses the module far from the checkout."""

import importlib.util
import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import PROGRAM, ROOT

PAGE = (ROOT / "docs/python.md").read_text()
# With the library installed, the module needs no more of the repository than this.
NEEDED = ["pyproject.toml", "setup.py", "CMakeLists.txt", "LICENSE", "docs/python.md"]


def output_of(*command, **options):
    run = subprocess.run([*map(str, command)], capture_output=True, text=True, **options)
    assert run.returncode == 0, run.stdout + run.stderr
    return run.stdout


def need(is_there, what):
    if not is_there:
        assert "COVER_CI" not in os.environ, f"{what} is not installed"
        pytest.skip(f"{what} is not installed")


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    """Runs the Python of an environment that has the module."""
    need(Path("/usr/include/pybind11").is_dir(), "pybind11")
    for module in ("pip", "setuptools", "wheel"):
        need(importlib.util.find_spec(module), module)
    folder = tmp_path_factory.mktemp("python")
    output_of("cmake", "--install", PROGRAM.parent, "--prefix", folder / "prefix")
    source = folder / "source"
    shutil.copytree(ROOT / "compiler/hosts/python", source / "compiler/hosts/python")
    (source / "docs").mkdir()
    for name in NEEDED:
        shutil.copy(ROOT / name, source / name)
    for words in ("init", "add .", "-c user.name=test -c user.email=test commit -m test"):
        output_of("git", *words.split(), cwd=source)

    output_of(
        sys.executable, "-m", "venv", "--system-site-packages", "--without-pip", folder / "env"
    )
    path = f"{folder / 'env/bin'}:{os.environ['PATH']}"
    environment = {**os.environ, "COVER_PREFIX": str(folder / "prefix"), "PATH": path}

    def run(*arguments, cwd=folder):
        return output_of(folder / "env/bin/python", "-B", *arguments, cwd=cwd, env=environment)

    offline = ("--no-build-isolation", "--no-index", "--no-cache-dir")
    run("-m", "pip", "wheel", *offline, f"git+{source.as_uri()}")
    run("-m", "pip", "install", *offline, *folder.glob("cover-*.whl"))
    shutil.rmtree(source)
    shutil.rmtree(folder / "prefix")
    return run


def test_the_module(python, tmp_path):
    shutil.copy(ROOT / "tests/install/python/test_module.py", tmp_path)
    python("-m", "pytest", "-q", "test_module.py", cwd=tmp_path)


def test_it_generates_what_the_program_does(python, cover):
    code = "import cover; print(cover.load('sudoku').publish('json', 2, seed=3), end='')"
    assert python("-c", code) == cover("generate", "sudoku", "-n2", "--seed=3", "--format=json").out


def test_the_pages_sessions_and_its_pytest_file(python, cover):
    cover.write("page.txt", "\n".join(re.findall(r"(?ms)^```pycon\n(.*?)^```$", PAGE)))
    assert "0 failed" in python("-m", "doctest", "-v", "page.txt", cwd=cover.folder)
    cover.write(*re.search(r"(?ms)^```python (\S+)\n(.*?)^```$", PAGE).groups())
    assert "25 passed" in python("-m", "pytest", "-q", cwd=cover.folder)


def test_the_notebook(python, tmp_path):
    need(importlib.util.find_spec("nbclient") and importlib.util.find_spec("ipykernel"), "Jupyter")
    shutil.copy(ROOT / "docs/tour.ipynb", tmp_path)
    python("-m", "ipykernel", "install", "--sys-prefix")
    code = "import json, nbclient, nbformat\n"
    code += "print(json.dumps(nbclient.execute(nbformat.read('tour.ipynb', 4))))"
    cells = json.loads(python("-c", code, cwd=tmp_path))["cells"]
    shown = [output.get("data", {}) for cell in cells for output in cell.get("outputs", [])]
    assert sum("image/svg+xml" in data for data in shown) == 3
    assert {"text/plain": "2339"} in shown


def test_a_type_checker_sees_the_installed_types(python, cover):
    need(importlib.util.find_spec("mypy"), "mypy")
    code = "import cover\ncount: str = cover.load('queens').count()  # type: ignore[assignment]\n"
    python("-m", "mypy", "--strict", cover.write("typed.py", code), cwd=cover.folder)


def test_the_build_from_source_finds_libraries_that_a_module_can_link(tmp_path):
    # Compiling it all would take minutes, so an empty module links them whole.
    need(Path("/usr/include/pybind11").is_dir(), "pybind11")
    output_of("cmake", "-S", ROOT / "compiler/hosts/python", "-B", tmp_path)
    cache = (tmp_path / "CMakeCache.txt").read_text()
    libraries = re.findall(r"^[A-Z]+_LIBRARY:FILEPATH=(.*)", cache, re.M)
    assert any("nauty" in library for library in libraries)
    whole = ("-Wl,--whole-archive", *libraries, "-Wl,--no-whole-archive")
    output_of("c++", "-shared", *whole, "-o", tmp_path / "module.so")
