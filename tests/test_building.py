"""What the build does with no C compiler, and with faulty code.

CI also installs the whole package in each way.
"""

import os
import re
import shutil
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
# In place of ziglang. It makes every module but the second.
ZIG_THAT_FINDS_AN_ERROR = """
import sys
if "second.c" in sys.argv:
    sys.exit("second.c:1:5: error: expected a semicolon")
open(sys.argv[-1], "w").close()
"""
BROKEN_ZIG = 'raise SystemExit("error: the disk is full")'
WORKING_ZIG = 'import sys; open(sys.argv[-1], "w").close()'
NO_COMPILER = {"CC": "/no/such/compiler"}
KERNEL = """
class Walls:
    def keep(self, count):
        self.found = {}
"""
KERNEL_TYPES = """
cdef class Walls:
    cdef int found
    cdef inline void keep(self, int count) {}
"""

pytestmark = pytest.mark.skipif(os.name == "nt", reason="CC does not hide Microsoft's compiler")
needs_compiler = pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")


def build(folder, compiler, second="int second;"):
    """Build two modules in place, with only the packages in `folder` to be had."""
    (folder / "game").mkdir(exist_ok=True)
    (folder / "first.c").write_text("int first;")
    (folder / "second.c").write_text(second)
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
    assert build(tmp_path, NO_COMPILER) == ["why_uncompiled"]
    assert "/no/such/compiler" in warning_in(tmp_path)
    assert "ziglang could not be fetched" in warning_in(tmp_path)


def test_with_no_compiler_and_a_broken_ziglang_it_goes_on_too(tmp_path):
    offer_ziglang(tmp_path, BROKEN_ZIG)
    assert build(tmp_path, NO_COMPILER) == ["why_uncompiled"]
    assert "ziglang failed too (error: the disk is full)" in warning_in(tmp_path)
    assert not list(tmp_path.rglob("*.so"))


@needs_compiler
@pytest.mark.parametrize("fault", ["cannot compile", "cannot link", "finds no headers"])
@pytest.mark.slow
def test_a_compiler_that_does_not_work_leads_to_ziglang(tmp_path, fault):
    offer_ziglang(tmp_path, WORKING_ZIG)
    compiler = {
        "cannot compile": {"CC": "false"},
        "cannot link": {"CC": "cc", "LDSHARED": "false"},
        "finds no headers": {"CC": "cc -nostdinc"},
    }[fault]
    assert build(tmp_path, compiler) == ["first", "second"]
    assert [file.stat().st_size for file in (tmp_path / "game").iterdir()] == [0, 0]


@needs_compiler
def test_an_error_in_the_c_fails_the_build(tmp_path, capfd):
    offer_ziglang(tmp_path, WORKING_ZIG)
    with pytest.raises(subprocess.CalledProcessError):
        build(tmp_path, {"CC": "cc"}, second="int second = misspelt;")
    printed = capfd.readouterr().err
    assert "misspelt" in printed and "ziglang" not in printed
    assert not list((tmp_path / "game").iterdir())


def test_an_error_in_the_c_fails_the_build_with_ziglang_too(tmp_path, capfd):
    offer_ziglang(tmp_path, ZIG_THAT_FINDS_AN_ERROR)
    with pytest.raises(subprocess.CalledProcessError):
        build(tmp_path, NO_COMPILER)
    assert "second.c:1:5: error: expected a semicolon" in capfd.readouterr().err
    assert not list((tmp_path / "game").iterdir())


def test_a_compiler_that_works_needs_no_ziglang_and_ends_the_warning(tmp_path):
    (tmp_path / "game").mkdir()
    (tmp_path / "game" / "why_uncompiled.txt").write_text("an earlier failure")
    (tmp_path / "cc").write_text('#!/bin/sh\nwhile [ "$1" != -o ]; do shift; done; touch "$2"')
    (tmp_path / "cc").chmod(0o755)
    assert build(tmp_path, {"CC": str(tmp_path / "cc")}) == ["first", "second"]
    assert "it has not been built" in warning_in(tmp_path)


def run_cython(folder, value, clause):
    """Run the project's own setup.py on one small kernel, as far as writing the C."""
    pytest.importorskip("Cython")
    shutil.copytree(BUILDING, folder / "building")
    shutil.copy(BUILDING.with_name("setup.py"), folder)
    (package := folder / "navmesh_grid").mkdir()
    (package / "walls.py").write_text(KERNEL.format(value))
    (package / "walls.pxd").write_text(KERNEL_TYPES.format(clause))
    command = [sys.executable, "setup.py", "--version"]
    settings = {**os.environ, "NAVMESH_GRID_CHECKED": "0"}
    return subprocess.run(command, cwd=folder, env=settings, capture_output=True, text=True)


@pytest.mark.parametrize(
    ("value", "clause", "is_refused"),
    [
        ("count + 1", "noexcept", False),
        ("len(bytearray(count))", "noexcept", True),
        ("len(bytearray(count))", "except *", False),
    ],
)
def test_a_noexcept_function_that_uses_python_is_refused(tmp_path, value, clause, is_refused):
    done = run_cython(tmp_path, value, clause)
    assert bool(done.returncode) == is_refused, done.stderr
    assert ("navmesh_grid.walls.Walls.keep" in done.stderr) == is_refused


def test_cython_still_uses_the_macros_that_our_flags_set(tmp_path):
    run_cython(tmp_path, "count", "noexcept").check_returncode()
    (c_file,) = tmp_path.rglob("walls.c")
    text = c_file.read_text("utf-8")
    assert "#ifndef CYTHON_INLINE" in text and "#ifndef CYTHON_SMALL_CODE" in text
    assert re.search(r"static CYTHON_INLINE void \w+Walls_keep\(", text)
