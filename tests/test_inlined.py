"""A compiled kernel reads the constants that plain Python reads."""

import sys

import pytest

from tests.conftest import ROOT

sys.path.insert(0, str(ROOT / "building"))
from constants import write_enum
from kernel import KernelError


def enum_of(folder, code):
    (folder / "bits.py").write_text(code)
    write_enum(folder / "bits.py", folder / "bits.pxd")
    return (folder / "bits.pxd").read_text()


def test_the_declarations_follow_the_module(tmp_path):
    code = '"""Bits."""\nCOUNT = 16\nMASK = COUNT - 1\n'
    assert enum_of(tmp_path, code) == "cdef enum:\n    COUNT = 16\n    MASK = 15\n"
    assert enum_of(tmp_path, "SEED = -1") == "cdef enum:\n    SEED = -1\n"


@pytest.mark.parametrize("value", ["0.5", "1 << 31", "True"])
def test_a_value_that_c_would_change_fails_the_build(tmp_path, value):
    with pytest.raises(KernelError, match="LIMIT is"):
        enum_of(tmp_path, f"LIMIT = {value}")
