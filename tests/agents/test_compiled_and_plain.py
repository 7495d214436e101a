"""A deterministic crowd moves in just the same way with its kernels compiled and not."""

import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import navmesh_grid
from tests.agents.call_sequences.machine import sample
from tests.agents.call_sequences.worlds import MODES


@pytest.mark.slow
@pytest.mark.skipif(not navmesh_grid.COMPILED, reason="needs the compiled kernels")
def test_whole_scenes_with_jams_are_the_same_in_every_frame(tmp_path):
    root = Path(navmesh_grid.__file__).parent.parent
    for folder in ("navmesh_grid", "tests"):
        binaries = shutil.ignore_patterns("*.so", "*.pyd", "__pycache__")
        shutil.copytree(root / folder, tmp_path / folder, ignore=binaries)
    sequences = pickle.dumps([each for mode in MODES for each in sample(mode, 4)[-2:]])
    command = [sys.executable, "-m", "tests.agents.replays"]
    compiled, plain = (
        subprocess.check_output(command, input=sequences, cwd=folder).decode().splitlines()
        for folder in (root, tmp_path)
    )
    assert (compiled[0], plain[0]) == ("True", "False")
    assert len(compiled) > 2 * len(MODES)
    assert compiled[1:] == plain[1:]
