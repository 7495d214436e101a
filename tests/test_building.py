"""What the build does with no C compiler. CI also installs the whole package in each way."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from navmesh_grid import slowness

BUILDING = Path(__file__).resolve().parent.parent / "building"
SETUP = """
from compiling import BuildAllOrNothing
from setuptools import Extension, setup

modules = [Extension("game.first", ["first.c"]), Extension("game.second", ["second.c"])]
commands = {"build_ext": BuildAllOrNothing}
setup(name="game", packages=["game"], ext_modules=modules, cmdclass=commands)
"""
# In place of ziglang. It makes the first module, and fails on the second.
HALF_A_COMPILER = """
import sys
if "second.c" in sys.argv:
    sys.exit("error: the disk is full")
open(sys.argv[-1], "w").close()
"""

pytestmark = pytest.mark.skipif(os.name == "nt", reason="CC does not hide Microsoft's compiler")


def build(folder, compiler):
    """Build two modules in place, with only the packages in `folder` to be had."""
    (folder / "game").mkdir(exist_ok=True)
    for name in ("first", "second"):
        (folder / f"{name}.c").write_text(f"int {name};")
    (folder / "setup.py").write_text(SETUP)
    settings = {"PYTHONPATH": str(BUILDING), "PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(folder)}
    command = [sys.executable, "setup.py", "-q", "build_ext", "--inplace", "--force"]
    subprocess.run(command, cwd=folder, env={**os.environ, **settings, **compiler}, check=True)
    return sorted(file.name.partition(".")[0] for file in (folder / "game").iterdir())


def offer_ziglang(folder, main):
    info = "ziglang-0.15.dist-info"
    with zipfile.ZipFile(folder / "ziglang-0.15-py3-none-any.whl", "w") as wheel:
        wheel.writestr("ziglang/__main__.py", main)
        wheel.writestr(f"{info}/METADATA", "Metadata-Version: 2.1\nName: ziglang\nVersion: 0.15\n")
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        wheel.writestr(f"{info}/RECORD", "")


def warning_in(folder):
    with pytest.warns(RuntimeWarning) as caught:
        slowness.warn_uncompiled.__wrapped__(folder / "game")
    return str(caught[0].message)


def test_with_no_compiler_and_no_ziglang_it_goes_on_and_the_warning_says_why(tmp_path):
    assert build(tmp_path, {"CC": "/no/such/compiler"}) == ["why_uncompiled"]
    assert "/no/such/compiler" in warning_in(tmp_path)
    assert "ziglang could not be fetched" in warning_in(tmp_path)


def test_half_a_build_is_none(tmp_path):
    offer_ziglang(tmp_path, HALF_A_COMPILER)
    assert build(tmp_path, {"CC": "/no/such/compiler"}) == ["why_uncompiled"]
    assert "ziglang failed too (error: the disk is full)" in warning_in(tmp_path)
    assert not list(tmp_path.rglob("*.so"))


def test_a_compiler_that_works_needs_no_ziglang_and_ends_the_warning(tmp_path):
    (tmp_path / "game").mkdir()
    (tmp_path / "game" / "why_uncompiled.txt").write_text("an earlier failure")
    (tmp_path / "cc").write_text('#!/bin/sh\nwhile [ "$1" != -o ]; do shift; done; touch "$2"')
    (tmp_path / "cc").chmod(0o755)
    assert build(tmp_path, {"CC": str(tmp_path / "cc")}) == ["first", "second"]
    assert "it has not been built" in warning_in(tmp_path)
