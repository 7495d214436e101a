import os
import re
import shutil
import subprocess
import sys

import pytest
from PIL import Image

from demo_game.__main__ import main
from demo_game.assets import TILEMAPS
from tests.conftest import ROOT

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display")


def run(folder, *arguments, before="", **environment):
    inherited = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "ARCADE_HEADLESS")}
    program = f"import sys; {before}from demo_game.__main__ import main; sys.exit(main())"
    return subprocess.run(
        [sys.executable, "-c", program, *arguments],
        cwd=folder,
        env=inherited | {"PYTHONPATH": str(ROOT)} | environment,
        capture_output=True,
        text=True,
    )


def test_a_headless_run_plays_and_saves_a_picture(opengl, tmp_path):
    result = run(tmp_path, "--headless", "--frames", "240", "--screenshot", "shot.png")
    assert result.returncode == 0, result.stderr
    assert int(re.search(r"(\d+) of 12 agents arrived", result.stdout)[1]) > 0
    picture = Image.open(tmp_path / "shot.png")
    assert picture.size == (1280, 720)
    assert len(picture.getcolors(1 << 24)) > 1000


@on_linux
def test_with_no_display_and_no_opengl_it_says_so_and_still_plays(tmp_path):
    result = run(tmp_path, "--scene", "tactics", before="sys.modules['arcade'] = None; ")
    assert result.returncode == 0, result.stderr
    assert "there is no display" in result.stderr
    assert "there is no OpenGL" in result.stderr
    assert re.match(r"tactics, after 1200 frames: [1-9]\d* agents arrived", result.stdout)


@on_linux
@pytest.mark.skipif(not (shutil.which("Xvfb") or os.environ.get("CI")), reason="needs Xvfb")
def test_on_a_display_that_has_died_it_plays_off_screen(opengl, tmp_path):
    with subprocess.Popen(
        ["Xvfb", "-displayfd", "1", "-nolisten", "tcp"], stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            display = f":{int(server.stdout.readline())}"
            alive = run(tmp_path, "--frames", "5", "--screenshot", "alive.png", DISPLAY=display)
        finally:
            server.terminate()
    dead = run(tmp_path, "--scene", "lab", DISPLAY=display)
    assert alive.returncode == 0 and (tmp_path / "alive.png").exists(), alive.stderr
    assert dead.returncode == 0, dead.stderr
    assert "there is no display" in dead.stderr and "no OpenGL" not in dead.stderr
    assert dead.stdout.startswith("lab, after 1200 frames")


def test_the_cliffs_say_that_they_need_arcade(tmp_path):
    result = run(tmp_path, "--scene", "cliffs", before="sys.modules['arcade'] = None; ")
    assert result.returncode == 2
    (line,) = result.stderr.splitlines()
    assert "needs Arcade" in line


@pytest.mark.parametrize(
    ("text", "flags", "cause"),
    [
        (None, [], "cave.tmx"),
        ("<map", [], "cave.tmx"),
        ("lab", ["--walls", "layer:Lava"], "Lava"),
        ("lab", ["--walls", "layer:Ground"], "every cell is a wall"),
    ],
)
def test_a_bad_map_gets_one_line(text, flags, cause, tmp_path, capsys):
    shutil.copy(TILEMAPS / "terrain.tsx", tmp_path)
    if text:
        content = (TILEMAPS / "lab.tmx").read_text() if text == "lab" else text
        (tmp_path / "cave.tmx").write_text(content)
    assert main([str(tmp_path / "cave.tmx"), "--headless", *flags]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line


@pytest.mark.parametrize("arguments", [["--frames", "0"], ["a.tmx", "--scene", "swarm"]])
def test_arguments_that_make_no_sense_are_refused(arguments):
    with pytest.raises(SystemExit, match="2"):
        main(arguments)
