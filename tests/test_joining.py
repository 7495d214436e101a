"""Joining kernels keeps their meaning, or fails and says why."""

import os
import subprocess
import sys
from textwrap import dedent

import pytest

from tests.conftest import ROOT

sys.path.insert(0, str(ROOT / "building"))
from joining import Joiner
from kernel import KernelError

UNIT = "game.unit"


def write(folder, kernels, homes=None):
    """Write kernels, each given as its Python or as (Python, .pxd), and return their joiner."""
    (folder / "game").mkdir(exist_ok=True)
    (folder / "game" / "__init__.py").touch()
    for name, texts in kernels.items():
        code, types = (texts, "") if isinstance(texts, str) else texts
        (folder / "game" / f"{name}.py").write_text(dedent(code), "utf-8")
        (folder / "game" / f"{name}.pxd").write_text(dedent(types), "utf-8")
    return Joiner({f"game.{name}": (homes or {}).get(name, UNIT) for name in kernels}, folder)


def join(folder, **kernels):
    """Return the joined Python and the joined .pxd."""
    source = write(folder, kernels).write(UNIT, folder / "joined")
    return source.read_text("utf-8"), source.with_suffix(".pxd").read_text("utf-8")


def value_in(folder, expression):
    """Work out an expression in a new Python that imports from a folder."""
    script = f"import game.unit as unit; print(ascii({expression}))"
    return subprocess.check_output([sys.executable, "-c", script], cwd=folder, text=True).strip()


DEFINITIONS = {
    "assignment": "LIMIT = 1",
    "annotated": "LIMIT: float = 1.5",
    "chained": "other = LIMIT = 1",
    "tuple": "(other, [LIMIT, *rest]) = 1, [2]",
    "function": "def LIMIT(): pass",
    "class": "class LIMIT: pass",
    "loop": "for LIMIT in (1, 2): pass",
    "conditional": "if True:\n    LIMIT = 1",
    "walrus": "print(LIMIT := 1)",
    "global": "def raise_limit():\n    global LIMIT\n    LIMIT = 1",
    "import": "from math import pi as LIMIT",
    "import in try": "try:\n    import math as LIMIT\nexcept ImportError:\n    pass",
    "literal": ("LIMIT = 1", "cdef int LIMIT"),
    "C variable": ("", "cdef double[::1] other, LIMIT  # A comment."),
    "C function": ("", "@cython.locals(a=int)\ncdef int LIMIT(\n    int a=*\n) except? -1"),
    "C class": ("", "cdef class LIMIT(Base):\n    cdef int size"),
    "cimport": ("", "from libc.math cimport (\n    M_PI as LIMIT,\n)"),
}


@pytest.mark.parametrize("kind", DEFINITIONS)
def test_a_name_that_two_kernels_define_is_refused(tmp_path, kind):
    with pytest.raises(KernelError, match=r"LIMIT is in both .*first\.py and .*second\.py"):
        join(tmp_path, first=DEFINITIONS[kind], second="LIMIT: float = 2.5")


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("from math import sqrt", "from cmath import sqrt"),
        ("import math as m", "import cmath as m"),
        (("", "from libc cimport math"), ("", "from other cimport math")),
        (("import math", "from libc cimport math"), "import cmath as math"),
    ],
)
def test_imports_that_give_one_name_two_meanings_are_refused(tmp_path, first, second):
    with pytest.raises(KernelError, match=r"in both .*first\.py and .*second\.py"):
        join(tmp_path, first=first, second=second)


def test_kernels_may_share_an_import_or_a_local_name_and_units_may_share_any_name(tmp_path):
    kernels = {
        "first": ("import math\ndef one(size): return size", "from libc cimport math"),
        "second": "import math\nfrom game.first import one\ndef two(size): return one(size) * 2",
        "third": "def one(): pass",
    }
    write(tmp_path, kernels, {"third": "game.other"}).write(UNIT, tmp_path / "joined")
    assert value_in(tmp_path / "joined", "unit.two(unit.math.sqrt(9))") == "6.0"


def test_no_string_is_changed(tmp_path):
    # The fourth string holds characters at which `str.splitlines` would end a line.
    code = '''
        OFF = 0
        TEXTS = ["OFF", "pointers.to_ints", 'a="int*"', "a\x0cb\u2028c", """
        from game.second import ON
        OFF = 0
        """]
        from game.second import ON
    '''
    join(tmp_path, first=(code, "cdef int OFF"), second="ON = 1")
    expected = ["OFF", "pointers.to_ints", 'a="int*"', "a\x0cb\u2028c"]
    expected.append("\nfrom game.second import ON\nOFF = 0\n")
    assert value_in(tmp_path / "joined", "unit.TEXTS") == ascii(expected)


def test_a_string_that_spells_a_shared_name_is_not_a_reason_to_rename(tmp_path):
    with pytest.raises(KernelError, match="OFF is in both"):
        join(tmp_path, first='import os\nOFF = os.environ.get("OFF")', second="OFF = 0")


def test_statements_run_in_their_order_and_after_the_kernels_that_they_import(tmp_path):
    first = """
        from game.second import steps
        steps.append("before")
        try:
            steps.append("inside")
        finally:
            steps.append("after")
    """
    join(tmp_path, first=first, second="steps = []")
    assert value_in(tmp_path / "joined", "unit.steps") == "['before', 'inside', 'after']"


def test_a_joined_module_answers_to_its_members_names(tmp_path):
    join(tmp_path, first="ONE = 1")
    assert (
        value_in(tmp_path / "joined", "__import__('sys').modules['game.first'] is unit") == "True"
    )


def test_an_import_from_another_unit_names_that_unit(tmp_path):
    kernels = {
        "first": ("from game.far import Far, REACH\nfrom game.farther import x", ""),
        "far": ("REACH = 4\nclass Far: pass", "cdef int REACH\ncdef class Far:\n    pass"),
    }
    source = write(tmp_path, kernels, {"far": "game.other"}).write(UNIT, tmp_path / "joined")
    assert "from game.other import Far\nfrom game.farther import x\n" in source.read_text()
    assert "from game.other cimport Far\n" in source.with_suffix(".pxd").read_text()
    assert 'int REACH "((int)4)"' in source.with_suffix(".pxd").read_text()


@pytest.mark.parametrize(
    ("code", "c_type", "literal"),
    [
        ("SIZE = 1 / 4", "double", "0.25"),
        ("SIZE: int = -7 // 2", "int", "-4"),
        ("SIDE = 3\nSIZE = SIDE << 40", "long long", "3298534883328"),
        ('SIZE = -float("inf")', "double", "-Py_HUGE_VAL"),
    ],
)
def test_a_declared_constant_is_a_literal_with_pythons_value(tmp_path, code, c_type, literal):
    joined, types = join(tmp_path, first=(code, f"cdef {c_type} SIZE"))
    assert f'{c_type} SIZE "(({c_type}){literal})"' in types
    assert "SIZE" not in joined


@pytest.mark.parametrize(
    "code",
    [
        "SIZE = 1\nSIZE += 1",
        "SIZE = 1\ndef grow():\n    global SIZE\n    SIZE = 2",
        "SIDE = 1\nif True:\n    SIDE = 2\nSIZE = SIDE",
        "SIZE = __import__('os').getpid()",
        "SIZE = 1 // len('')",
    ],
)
def test_what_is_not_a_plain_number_stays_a_variable_and_is_not_run(tmp_path, code):
    joined, types = join(tmp_path, first=(code, "cdef int SIZE"))
    assert code in joined
    assert types.split() == ["cdef", "int", "SIZE"]


@pytest.mark.parametrize(
    ("kernel", "complaint"),
    [
        (("SIZE = 1.5", "cdef int SIZE"), "a C int cannot hold"),
        (("SIZE = 1 << 31", "cdef int SIZE"), "a C int cannot hold"),
        ("import math; SIZE = 1", "its own line"),
        ("from math import *", r"without \*"),
        ("from .second import ON", "by full name"),
        ("from game.second import ON as YES", "under its own name"),
        ("def round(x): return x", "hide a built-in"),
        ("def name(): return __name__", "cannot use __name__"),
        ("from __future__ import annotations", "same imports from __future__"),
        (("", "cdef enum:\n    ON = 2"), "cannot tell which names"),
    ],
)
def test_what_joining_would_change_is_refused(tmp_path, kernel, complaint):
    with pytest.raises(KernelError, match=complaint) as caught:
        join(tmp_path, first=kernel, second="ON = 1")
    assert "first." in str(caught.value)


def test_a_unit_is_written_again_only_after_an_edit_to_what_it_is_made_from(tmp_path):
    write(tmp_path, {"first": ("", "from game cimport codes")})
    (codes := tmp_path / "game" / "codes.pxd").touch()

    def written_at():
        joiner = Joiner({"game.first": UNIT}, tmp_path)
        return joiner.write(UNIT, tmp_path / "joined").stat().st_mtime

    written_at()
    for file in tmp_path.rglob("*.p*"):
        os.utime(file, (1000, 1000))
    assert written_at() == 1000
    os.utime(codes, (2000, 2000))
    assert written_at() > 2000
