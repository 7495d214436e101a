"""The extension, inside a real Tiled."""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from navmesh_grid.cli import main
from tests.tiled.maps import group, layer, objects, point, tmx

ODD = 'it\'s a "map" $(x) `y` é'  # As a layer's name, and within file names.
PATIENCE = 120  # Seconds.


def in_tiled(folder, text, clicks, *flags):
    """Install the extension, open a map in Tiled, and return what the probe saw."""
    config, level, result = folder / "config", folder / f"{ODD}.tmx", folder / "result.json"
    assert main(["install-extension", "--folder", str(folder), *flags]) == 0
    given = {"SCRIPT": str(folder / "navmesh_grid.js"), "RESULT": str(result), "CLICKS": clicks}
    probe = Path(__file__).with_name("extension_probe.js").read_text("utf-8")
    for name, value in given.items():
        probe = probe.replace(f"{name} = null", f"{name} = {json.dumps(value)}")
    for name, content in {
        "tiled/extensions/probe.js": probe,
        "mapeditor.org/tiled.conf": "[Install]\nCheckForUpdates=false\nDisplayNews=false\n",
    }.items():
        (config / name).parent.mkdir(parents=True)
        (config / name).write_text(content, "utf-8")
    level.write_text(text, "utf-8")
    settings = {"XDG_CONFIG_HOME": str(config), "XDG_DATA_HOME": str(config), "LC_ALL": "C.UTF-8"}
    environment = os.environ | settings | {"QT_QPA_PLATFORM": "offscreen"}
    with subprocess.Popen(["tiled", "--new-instance", level], env=environment) as editor:
        until = time.monotonic() + PATIENCE
        while not result.exists() and editor.poll() is None and time.monotonic() < until:
            time.sleep(0.1)
        editor.kill()
    return json.loads(result.read_text("utf-8"))


@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("tiled"), reason="needs Tiled")
def test_a_save_lists_the_problems_and_two_clicks_show_a_path(tmp_path):
    places = point(8, 8, id=1, name="home"), point(24, 8, id=2, name="<b>lost</b>")
    things = group("All", objects("Places", *places, point(8, 24, id=3, type="obstacel")))
    text = tmx(layer(ODD, ".1../...."), things, size=(4, 2))
    flags = "--walls", f"layer:{ODD}", "--diagonals", "never"
    seen = in_tiled(tmp_path, text, [(8, 8), (40, 8)], *flags)
    (slip, nobody), (problem, selected) = seen["issues"]
    assert "obstacel" in slip and nobody == []
    assert problem.startswith(ODD) and "stands in a wall" in problem and selected == ["<b>lost</b>"]
    assert seen["cells"] == [[0, 0], [2, 0], [0, 1], [1, 1], [2, 1]]
    assert seen["status"] == "(0, 0) to (2, 0): cost 4, 4 steps"


@pytest.mark.skipif(sys.platform != "linux", reason="the folder is that of Linux")
def test_it_goes_to_tileds_own_folder_and_a_refusal_writes_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    assert main(["install-extension", "--subdivide", "2"]) == 2 and not any(tmp_path.iterdir())
    assert main(["install-extension"]) == 0
    assert sys.executable in (tmp_path / "tiled/extensions/navmesh_grid.js").read_text("utf-8")
