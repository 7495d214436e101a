"""Compiled and uncompiled kernels read their constants from different files."""

import importlib
import re

import pytest

from tests.conftest import ROOT

FOLDER = ROOT / "navmesh_grid" / "kernels" / "inlined"


@pytest.mark.parametrize("name", sorted({p.stem for p in FOLDER.glob("[a-z]*.p*")} - {"hints"}))
def test_a_pxd_has_the_constants_of_its_module(name):
    module = importlib.import_module(f"navmesh_grid.kernels.inlined.{name}")
    declared = re.findall(r"^ +(\w+) = (-?\d+)$", (FOLDER / f"{name}.pxd").read_text(), re.M)
    constants = {key: value for key, value in vars(module).items() if key.isupper()}
    assert {key: int(value) for key, value in declared} == constants
