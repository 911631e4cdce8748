"""Has CMake build the native half of the Python module. docs/python.md says how to install it."""

# Not every system has setuptools' types.
# mypy: no-warn-unused-ignores, allow-untyped-calls

import os
import re
import subprocess
import sys
from pathlib import Path

from setuptools import Extension, setup  # type: ignore
from setuptools.command.build_ext import build_ext  # type: ignore

ROOT = Path(__file__).resolve().parent


class BuildWithCMake(build_ext):  # type: ignore[misc]
    def build_extension(self, extension: Extension) -> None:
        destination = Path(self.get_ext_fullpath(extension.name)).resolve().parent
        options = {
            "CMAKE_BUILD_TYPE": os.environ.get("CMAKE_BUILD_TYPE", "Release"),
            "CMAKE_LIBRARY_OUTPUT_DIRECTORY": destination,
            "COVER_PREFIX": os.environ.get("COVER_PREFIX", ""),
            "Python_EXECUTABLE": sys.executable,
        }
        folders = ["-S", str(ROOT / "compiler/hosts/python"), "-B", self.build_temp]
        definitions = [f"-D{name}={value}" for name, value in options.items()]
        subprocess.run(["cmake", *folders, *definitions], check=True)
        jobs = os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", str(os.cpu_count() or 1))
        subprocess.run(["cmake", "--build", self.build_temp, "-j", jobs], check=True)


setup(
    version=re.findall(r"project\(cover VERSION (\S+)", (ROOT / "CMakeLists.txt").read_text())[0],
    ext_modules=[Extension("cover._native", sources=[])],
    cmdclass={"build_ext": BuildWithCMake},
    options={"build": {"build_base": "build/python"}},
)
