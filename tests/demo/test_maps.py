import math
import shutil
import subprocess
import tomllib

import numpy as np
import pytest
from PIL import Image

from demo_game import autotile
from demo_game.assets import TILEMAPS
from navmesh_grid import Navigator, cli, load_tiled
from tests.conftest import ROOT
from tools.mapmaker.__main__ import main as make_maps

MAPS = ["village.tmx", "lab.tmx", "pasture.tmx", "battlefield.tmx", "town.tmx"]


def test_the_village_loads_the_same_through_arcade(opengl):
    import arcade

    plain = load_tiled(TILEMAPS / "village.tmx")
    scaled = load_tiled(arcade.load_tilemap(TILEMAPS / "village.tmx", scaling=2, lazy=True))
    assert np.array_equal(plain.costs, scaled.costs)
    assert scaled.objects["player"].position == (224, 608)
    ground = {plain.terrain_at(c): plain.cost_at(c) for c in np.ndindex(plain.width, plain.height)}
    expected = {"road": 0.5, "grass": 1, "mud": 3, "water": math.inf, "wall": math.inf}
    assert {name: ground[name] for name in expected} == expected


@pytest.mark.parametrize("name", MAPS)
def test_a_map_is_all_connected_and_passes_the_check_command(name):
    grid = load_tiled(TILEMAPS / name)
    nav = Navigator(grid)
    first, *rest = (cell for cell in np.ndindex(grid.width, grid.height) if nav.cost_at(cell) < 9)
    assert all(nav.connected(first, cell) and nav.connected(cell, first) for cell in rest)
    assert cli.main(["check", str(TILEMAPS / name)]) == 0


@pytest.mark.skipif(not shutil.which("tmxrasterizer"), reason="needs Tiled's tmxrasterizer")
@pytest.mark.parametrize("name", MAPS)
def test_tiled_draws_water_wherever_the_grid_has_it(name, tmp_path, monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "offscreen")
    hidden = [f"--hide-layer={layer}" for layer in ("Spawns", "Routes", "Places", "blue", "red")]
    command = ["tmxrasterizer", *hidden, TILEMAPS / name, tmp_path / "map.png"]
    subprocess.run(command, check=True, capture_output=True)
    picture, grid = Image.open(tmp_path / "map.png").convert("RGBA"), load_tiled(TILEMAPS / name)
    assert picture.size == pytest.approx(grid.geometry.bounds[2:])
    for cell in np.ndindex(grid.width, grid.height):
        x, y = grid.center_of(cell)
        red, _, blue, alpha = picture.getpixel((x, picture.height - y))
        assert alpha == 255
        if grid.terrain_at(cell) in ("water", "grass", "plain", "road", "mud"):
            assert (blue > red + 40) == (grid.terrain_at(cell) == "water"), cell


def test_the_map_maker_makes_the_maps_that_are_checked_in(tmp_path):
    make_maps([str(tmp_path)])
    made = sorted(file.relative_to(tmp_path) for file in tmp_path.rglob("*.*"))
    assert made == sorted(file.relative_to(TILEMAPS) for file in TILEMAPS.rglob("*.*"))
    for file in made:
        if file.suffix != ".png":
            assert (tmp_path / file).read_text() == (TILEMAPS / file).read_text(), file


def test_a_lone_corner_does_not_change_a_tile():
    def tile(*others):
        return autotile.tile_id("mud", (0, 0), lambda cell: cell in others)

    assert len(autotile.JOINS) == 47
    assert tile((1, 1)) == tile() != tile((1, 0))
    assert tile((1, 0), (0, 1), (1, 1)) != tile((1, 0), (0, 1))


def test_the_wheel_is_told_of_every_package():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    found = [
        ".".join(file.parent.relative_to(ROOT).parts)
        for top in ("navmesh_grid", "demo_game")
        for file in (ROOT / top).rglob("__init__.py")
    ]
    of_code = {each for each in listed if not each.startswith("demo_game.tilemaps")}
    assert set(found) == of_code, "correct the packages under [tool.setuptools] in pyproject.toml"
