"""The four commands."""

import argparse
import errno
import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from navmesh_grid import Navigator, load_tiled
from navmesh_grid.cli import add_loader_arguments, grid_from_arguments, legend, main
from tests.tiled.maps import (
    ORIENTATIONS,
    Ref,
    box,
    drawn,
    layer,
    line,
    objects,
    point,
    props,
    tag,
    tmx,
)

ROOT = Path(__file__).parents[2]
MEADOW = ROOT / "docs" / "maps" / "meadow.tmx"


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    """Run a command in a scratch folder, where `text` is the map level.tmx."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, text=None):
        if text is not None:
            Path("level.tmx").write_text(text, "utf-8")
        try:
            code = main([str(each) for each in arguments])
        except SystemExit as stop:
            code = stop.code
        out, err = capsys.readouterr()
        return (
            code,
            json.loads(out, parse_constant=pytest.fail) if "--json" in arguments else out,
            err,
        )

    return run


@pytest.mark.parametrize(("price", "walls"), [("*=2", "wall"), ("wall=3", "cost 3")])
def test_info_prices_walls_as_paths_do(run, price, walls):
    _, out, _ = run("info", "level.tmx", "--terrain-cost", price, text=tmx(layer("Walls", ".1.")))
    assert f'"Walls": {walls}' in out


def test_info(run):
    text = tmx(layer("Bog", "1...", props(cost=3)), layer("Walls", "..1."))
    code, out, err = run("info", "level.tmx", text=text)
    assert (code, err) == (0, "")
    for expected in (
        "4 x 1 cells, orthogonal",
        'layer "Walls"',
        '"Bog": cost 3, 1 cell',
        "Regions: 2",
    ):
        assert expected in out
    _, data, _ = run("info", "level.tmx", "--json")
    assert [tuple(each.values()) for each in data["terrains"]] == [
        ("ground", 1, 2),
        ("Bog", 3, 1),
        ("Walls", None, 1),
    ]
    assert data["regions"] == [{"cells": 2, "cell": [1, 0]}, {"cells": 1, "cell": [3, 0]}]
    assert data["report"]["walls"][0]["cells"] == 1
    _, data, _ = run("info", "level.tmx", "--json", "--terrain-cost", "Walls=2")
    assert (data["terrains"][1], len(data["regions"])) == (
        {"terrain": "Walls", "cost": 2, "cells": 1},
        1,
    )


def test_path_between_names_or_cells(run):
    grid = load_tiled(MEADOW)
    expected = Navigator(grid, diagonals="never").find_path((3, 2), (18, 1))
    code, data, _ = run("path", MEADOW, "home", "chest", "--json", "--diagonals", "never")
    assert (code, data["cost"], tuple(map(tuple, data["cells"]))) == (
        0,
        expected.cost,
        expected.cells,
    )
    code, out, _ = run("path", MEADOW, "(3, 2)", "18,1", "--diagonals", "never")
    assert out.startswith(
        f"(3, 2) to (18, 1): cost {expected.cost:g}, {len(expected) - 1} steps\n3,2 3,3"
    )
    assert "18,8 => 19,3" in " ".join(out.split())


def test_no_path_exits_with_1(run):
    code, out, _ = run("path", "level.tmx", "0,0", "3,0", text=tmx(layer("Walls", "..1.")))
    assert (code, 'barrier is at (40, 8): tile 0 of "set" on layer "Walls"' in out) == (1, True)
    assert "The goal (40, 8) is inside tile 0" in run("path", "level.tmx", "0,0", "2,0")[1]
    code, data, _ = run("path", "level.tmx", "0,0", "3,0", "--closest", "--json")
    assert (code, data["reached"], data["cells"][-1]) == (1, False, [1, 0])


DOORWAY = tmx(
    layer("Walls", "...1.../...1.../......./...1.../...1..."),
    objects("Scenery", box(48, 32, 16, 3, id=20, name="barrel", type="obstacle")),
    objects(
        "Places", point(20, 44, name="home"), point(90, 40, name="inn"), point(9, 9, name="well")
    ),
    size=(7, 5),
)


def test_a_path_for_a_radius_goes_where_cells_do_not(run):
    code, out, _ = run("path", "level.tmx", "home", "inn", text=DOORWAY)
    assert code == 1 and '"barrel"' in out and "An agent has a way: try --radius 6.5." in out
    code, data, _ = run("path", "level.tmx", "home", "inn", "--radius", 6.5, "--json")
    assert (code, data["points"][0], data["points"][-1], data["why"]) == (
        0,
        [20, 36],
        [90, 40],
        None,
    )
    code, data, _ = run("path", "level.tmx", "home", "inn", "--radius", 7, "--json")
    assert (code, data["why"]["reason"], data["why"]["width"]) == (1, "too_narrow", 13)
    assert run("path", "level.tmx", "home", "inn", "--radius", -1)[0] == 2


def test_check_for_a_radius_says_why(run):
    assert run("check", "level.tmx", "--radius", 6, text=DOORWAY)[0] == 0
    code, out, _ = run("check", "level.tmx", "--radius", 7)
    assert (
        code == 1 and '"inn" at (5, 2) cannot reach' in out and "13 px wide, and it needs 14" in out
    )


def test_render_draws_true_outlines_and_the_place_to_blame(run):
    flags = "-o", "a.png", "--zoom", 8, "--radius", 7, "--path", "home", "inn"
    assert run("render", "level.tmx", *flags, text=DOORWAY)[0] == 1
    picture = Image.open("a.png")
    assert picture.getpixel((50 * 8, 33 * 8)) == legend.WALL != picture.getpixel((49 * 8, 46 * 8))
    assert picture.getpixel((56 * 8, round(41.5 * 8))) == legend.PATH


def test_a_world_is_drawn_as_it_lies_and_takes_a_radius(run):
    Path("east.tmx").write_text(tmx(layer("Walls", "...1/..../...."), size=(4, 3)))
    maps = [{"fileName": "level.tmx", "x": 0, "y": 0}, {"fileName": "east.tmx", "x": 112, "y": 16}]
    Path("all.world").write_text(json.dumps({"maps": maps}))
    run("render", "all.world", "-o", "a.png", "--zoom", 2, "--no-legend", text=DOORWAY)
    picture = Image.open("a.png")
    assert picture.size == (352, 160) and picture.getpixel((336, 48)) == legend.WALL
    assert picture.getpixel((336, 10)) == legend.PAPER
    assert run("path", "all.world", "home", "east:2,2", "--radius", 6)[0] == 0
    code, out, _ = run("path", "all.world", "east:2,2", "home", "--radius", 7)
    assert code == 1 and 'on map "level" is 13 px wide, and it needs 14' in out


def test_negative_cells_are_not_flags(run):
    data = tag("data", tag("chunk", "0,0,1", x=-3, y=-1, width=3, height=1), encoding="csv")
    text = tmx(tag("layer", data, name="Walls"), infinite=1)
    code, data, _ = run(
        "path", "level.tmx", "-3,-1", "-2,-1", "--offset", "-8,0", "--json", text=text
    )
    assert (code, data["points"]) == (0, [[-48, 24], [-32, 24]])


def test_the_loaders_flags_serve_other_programs():
    parser = argparse.ArgumentParser()
    add_loader_arguments(parser)
    flags = """--walls Walls --walls class:obstacle --walls gone --walkable tile:meadow/4
        --missing-ok --cost property:cost=3=7 --coverage half --subdivide 2 --scaling 3
        --offset 1,2"""
    grid = grid_from_arguments(MEADOW, parser.parse_args(flags.split()))
    expected = load_tiled(
        MEADOW,
        walls=["class:obstacle"],
        costs={"mud": 7},
        coverage="half",
        subdivide=2,
        scaling=3,
        offset=(1, 2),
    )
    assert (drawn(grid), grid.geometry) == (drawn(expected), expected.geometry)
    assert "#" not in drawn(grid_from_arguments(MEADOW, parser.parse_args(["--no-walls"])))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["info", "gone.tmx"], "gone.tmx: there is no file"),
        (["info", "level.tmx"], '--walls "layer:NAME", or pass --no-walls'),
        (["info", MEADOW, "--walls", "layer:Wals"], "pass --missing-ok"),
        (["info", MEADOW, "--terrain-cost", "lava=2"], "lava"),
        (["info", MEADOW, "--size", "0"], "size is 0"),
        (["path", MEADOW, "hom", "chest"], 'The nearest are "home"'),
        (["path", MEADOW, "1.5,2", "chest"], "two whole numbers"),
        (["path", MEADOW, "home", "400,96"], "goal (400, 96) is outside"),
        (["render", MEADOW, "-o", "level.tmx"], "must end in .png"),
        (["render", MEADOW, "-o", "gone/a.png"], "cannot be written"),
        (["render", MEADOW, "-o", "a.png", "--zoom", "999"], "past the limit"),
        (["render", MEADOW, "-o", "a.png", "--over", "level.tmx"], "cannot be read as a picture"),
        (["render", MEADOW, "-o", "a.png", "--over", MEADOW.with_suffix(".png")], "not the shape"),
        (["check", MEADOW, "--only", "nobody"], "matches no object"),
    ],
)
def test_an_error_is_one_line_and_exits_with_2(run, arguments, cause):
    code, out, err = run(*arguments, text=tmx(layer("Art", "1...")))
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert cause in err
    assert cause in str(list(run(*arguments, "--json")[1].values()))
    assert os.listdir() == ["level.tmx"]


@pytest.mark.parametrize("arguments", [[], ["path", MEADOW], ["info", MEADOW, "--cost", "mud=2,5"]])
def test_bad_usage_exits_with_2(run, arguments):
    code, _, err = run(*arguments)
    assert (code, err[:6]) == (2, "usage:")


def test_render_shows_costs_walls_regions_and_the_path(run):
    code, data, _ = run(
        "render", MEADOW, "-o", "a.png", "--zoom", 1, "--path", "home", "chest", "--json"
    )
    picture = np.array(Image.open("a.png"))
    assert (code, data["size"], data["path"]["reached"]) == (0, [picture.shape[1], 384], True)

    def colors(x, y):
        return set(
            map(
                tuple,
                picture[32 * y + 2 : 32 * y + 30, 32 * x + 2 : 32 * x + 30].reshape(-1, 3).tolist(),
            )
        )

    grass, mud, wall, pen, walked = (
        colors(0, 0),
        colors(8, 6),
        colors(1, 1),
        colors(17, 0),
        colors(9, 9),
    )
    assert len(grass) == len(mud) == 1
    assert grass != mud
    assert wall == {legend.WALL}
    assert pen > grass
    assert legend.PATH in walked
    assert set(map(tuple, picture[:, 640:].reshape(-1, 3).tolist())) >= grass | mud | wall | {
        legend.PATH
    }


@pytest.mark.parametrize("orientation", ORIENTATIONS)
def test_render_draws_each_cell_where_the_grid_has_it(run, orientation):
    fence = objects("Things", line([(0, 0), (3, 90)], type="wall"))
    text = tmx(layer("Walls", "..1./.1.1/..1."), fence, size=(4, 3), **ORIENTATIONS[orientation])
    assert run("render", "level.tmx", "-o", "b.png", text=text)[0] == 0
    run("render", "level.tmx", "-o", "a.png", "--zoom", 0.37, "--no-legend", "--walls", "Walls")
    grid, picture = load_tiled("level.tmx"), np.array(Image.open("a.png").convert("L"))
    left, _, _, top = grid.geometry.bounds
    for (y, x), shade in np.ndenumerate(picture):
        cell = grid.cell_at((left + (x + 0.5) / 0.37, top - (y + 0.5) / 0.37))
        assert (shade < 70) == (cell in grid and grid.cost_at(cell) == np.inf)


def level(*held):
    return tmx(
        layer("Walls", "...1.."),
        objects("Things", point(8, 8, name="hero"), point(24, 8, name="shop"), *held),
        size=(6, 1),
    )


@pytest.mark.parametrize(
    ("held", "faults"),
    [
        ([point(56, 8, name="ghost")], ['"ghost" at (3, 0) stands in a wall']),
        ([point(-9, 8, name="lost")], ['"lost" at (-1, 0) is off the map']),
        ([point(72, 8, name="chest")], ['"chest" at (4, 0) cannot reach object "hero"']),
        ([line([(8, 8), (56, 8)], name="round")], ['"round" at (3, 0) stands in a wall']),
        ([box(49, 1, 14, 14, name="door")], ['"door" at (3, 0) stands in a wall']),
        ([box(32, 0, 48, 16, name="zone"), box(80, 0, 16, 16, name="wall"), point(56, 8)], []),
        ([point(72, 8, props(link=Ref(5)), name="chest"), point(40, 8, id=5)], []),
        (
            [point(72, 8, props(link=Ref(5), one_way=True), name="chest"), point(40, 8, id=5)],
            ["cannot be reached from"],
        ),
    ],
)
def test_check(run, held, faults):
    code, out, _ = run("check", "level.tmx", text=level(*held))
    *problems, verdict = [each for each in out.splitlines() if each.startswith("level.tmx")]
    assert (code, ": ok" in verdict) == (bool(faults), not faults)
    for problem, fault in zip(problems, faults, strict=True):
        assert fault in problem


def test_check_can_be_narrowed_and_takes_the_unit(run):
    text = level(point(56, 8, name="ghost", type="spirit"))
    assert run("check", "level.tmx", "--ignore", "spirit", text=text)[0] == 0
    assert run("check", "level.tmx", "--only", "h*")[0] == 0
    assert run("check", "level.tmx", "--only", "Things")[0] == 1
    assert run("check", "level.tmx", "--terrain-cost", "Walls=1")[0] == 0


def test_check_goes_on_past_a_broken_map(run):
    Path("broken.tmx").write_text("<map")
    code, data, err = run(
        "check", "*.tmx", MEADOW, "--json", text=level(point(56, 8, name="ghost"))
    )
    assert (code, [each["ok"] for each in data["maps"]], err.count("\n")) == (
        2,
        [False, False, True],
        1,
    )
    assert data["maps"][1]["problems"][0]["kind"] == "in_wall"


def test_as_a_module_on_a_console_that_cannot_show_the_names(tmp_path):
    (tmp_path / "a.tmx").write_text(tmx(layer("Walls 壁", "1...")), "utf-8")
    command = [sys.executable, "-m", "navmesh_grid.cli", "info", tmp_path / "a.tmx"]
    out = subprocess.check_output(
        command, cwd=ROOT, env={**os.environ, "PYTHONIOENCODING": "cp1252"}
    )
    assert rb"Walls \u58c1" in out


CLOSED_READER = """
import os, sys
from navmesh_grid.cli import main

class Closed:
    def write(self, text):
        raise OSError(int(sys.argv[1]), "closed")
    def flush(self):
        pass
    def fileno(self):
        return 1

sys.stdout = Closed()
sys.exit(main(["info", sys.argv[2]]))
"""


@pytest.mark.parametrize("number", [errno.EPIPE, errno.EINVAL, errno.ENOSPC])
def test_a_closed_pipe_is_no_error_as_unix_or_windows_reports_it(number):
    command = [sys.executable, "-c", CLOSED_READER, str(number), ROOT / "tilemaps" / "village.tmx"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert ("Traceback" in done.stderr) == bool(done.returncode) == (number == errno.ENOSPC)
