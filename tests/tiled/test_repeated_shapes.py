"""Work that is done once for a tile or for many shapes, against the same done shape by shape."""

import base64
import random
import zlib

import numpy as np
import pytest
import shapely

from navmesh_grid import MapError
from navmesh_grid.strict import internals
from tests.tiled.maps import box, layer, line, objects, shapes, tag, tile, tileset, tmx


@pytest.mark.parametrize("seed", range(30))
def test_a_tiles_fence_is_the_same_as_a_line_drawn_at_each_use(load, seed):
    rng = random.Random(seed)
    corners = [tuple(rng.choice((0, 8, 16, rng.randint(-9, 25))) for _ in "xy") for _ in range(3)]
    uses = [(x, y) for x in range(9) for y in range(7) if rng.random() < 0.4]
    drawing = "/".join("".join(".1"[(x, y) in uses] for x in range(9)) for y in range(7))
    by_tile = tmx(tileset(tile(1, shapes(line(corners)))), layer("A", drawing), size=(9, 7))
    by_line = tmx(objects("A", *(line(corners, x=16 * x, y=16 * y) for x, y in uses)), size=(9, 7))
    tiled = internals(load(by_tile, walls=["shapes:A"], missing_ok=True)).fences.joined()
    assert np.array_equal(tiled, internals(load(by_line, walls=["A"])).fences.joined())


@pytest.mark.parametrize("seed", range(40))
def test_concave_polygons_on_grid_lines_cover_the_cells_that_shapely_says(load, seed):
    rng = random.Random(seed)
    corners = [(8 * rng.randint(-2, 22), 8 * rng.randint(-2, 22)) for _ in range(rng.randint(3, 9))]
    corners.sort(key=lambda at: np.arctan2(at[1] - 83, at[0] - 77))
    grid = load(tmx(objects("A", line(corners, kind="polygon")), size=(10, 10)), walls=["A"])
    y, x = np.mgrid[:10, :10] * 16
    shared = shapely.intersection(
        shapely.make_valid(shapely.Polygon(corners)), shapely.box(x, y, x + 16, y + 16)
    )
    assert np.array_equal(np.isinf(grid.costs), shapely.area(shared) > 1e-9)


def filled(side, shape):
    data = base64.b64encode(zlib.compress(b"\1\0\0\0" * side**2)).decode()
    cells = tag("layer", tag("data", data, encoding="base64", compression="zlib"), name="A")
    return tmx(tileset(tile(1, shapes(shape))), cells, size=(side, side))


def scribble(count, size):
    rng = random.Random(0)
    return [(rng.randrange(size), rng.randrange(size)) for _ in range(count)]


ZIGZAG = [(n * 16, n % 2 * 60_000) for n in range(400)]


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        (filled(240, box(0, 0, 3500, 3500, "<ellipse/>")), "cells and steps"),
        (filled(240, line([(0, 0), (3000, 0), (0, 3000)], kind="polygon")), "cells and steps"),
        (tmx(objects("Walls", line(scribble(300, 1600), kind="polygon"))), "crosses itself"),
        (tmx(objects("Walls", line(ZIGZAG)), size=(400, 4000)), "along its fences"),
        (
            tmx(
                objects("Walls", line([*ZIGZAG, (9999, -9), (0, -9)], kind="polygon")),
                size=(400, 4000),
            ),
            "rows",
        ),
    ],
    ids=["ellipse", "marks", "crossings", "fences", "edges"],
)
def test_shapes_past_a_limit_are_refused(load, text, limit):
    with pytest.raises(MapError, match=f"past the limit of .*({limit})"):
        load(text)


@pytest.mark.parametrize(
    "text",
    [
        filled(400, box(2, 2, 12, 12, "<ellipse/>")),
        tmx(objects("Walls", box(5, 5, 9, 9)), size=(1100, 1000)),
    ],
    ids=["intricate", "large"],
)
def test_past_the_limits_on_outlines_agents_keep_to_whole_cells(load, text):
    grid = load(text, walls=["shapes:A", "Walls"], missing_ok=True)
    assert "agents keep to whole cells" in grid.report.notes[0] and not internals(grid).has_outlines


def test_chunks_far_apart_are_read_where_they_are(load):
    chunks = (tag("chunk", "1,0", x=x, y=x, width=2, height=1) for x in (-5, 600))
    grid = load(tmx(tag("layer", tag("data", *chunks, encoding="csv"), name="Walls"), infinite=1))
    assert (np.argwhere(np.isinf(grid.costs)) + grid.origin).tolist() == [[-5, -5], [600, 600]]
