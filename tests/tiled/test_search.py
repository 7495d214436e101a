"""Search, the cache and fences on every orientation, against a graph of cell outlines."""

import itertools
import math
import random

import numpy as np
import pytest
import shapely
from scipy.sparse.csgraph import dijkstra

from navmesh_grid import Navigator
from navmesh_grid.geometry import STEPS
from navmesh_grid.strict import internals
from tests.tiled.maps import (
    ORIENTATIONS,
    box,
    layer,
    line,
    objects,
    props,
    shapes,
    tile,
    tileset,
    tmx,
)

WIDTH, HEIGHT = 9, 10
CELLS = [(x, y) for y in range(HEIGHT) for x in range(WIDTH)]
GROUND = tileset(tile(2, props(cost=0.5)), tile(3, props(cost=4)), tile(4, props(solid=True)))


def step_lengths(grid, fences):
    """Return the length of each step: cells are neighbours where their outlines meet."""
    centers = grid.geometry.centers_of(np.array(CELLS))
    corners = (centers[:, None] + grid.geometry.outline).round(6).tolist()
    corners = [set(map(tuple, each)) for each in corners]
    lengths = np.zeros((len(CELLS), len(CELLS)))
    for a, b in itertools.combinations(range(len(CELLS)), 2):
        shared = len(corners[a] & corners[b])
        if shared and not fences.intersects(shapely.LineString(centers[[a, b]])):
            lengths[a, b] = lengths[b, a] = 1 if shared == 2 else math.sqrt(2)
    return lengths


@pytest.mark.parametrize("diagonals", ["never", "always"])
@pytest.mark.parametrize("orientation", ORIENTATIONS)
def test_paths_are_cheapest_and_stay_so_after_edits(load, orientation, diagonals):
    rng = random.Random(orientation)
    drawing = "/".join("".join(rng.choices("1112334", k=WIDTH)) for _ in range(HEIGHT))
    fences = (line([(rng.uniform(-9, 150), rng.uniform(-9, 150)) for _ in range(3)]) for _ in "ab")
    text = tmx(
        GROUND,
        layer("Ground", drawing),
        objects("Collision", *fences),
        size=(WIDTH, HEIGHT),
        **ORIENTATIONS[orientation],
    )
    grid = load(text)
    lengths = step_lengths(grid, shapely.MultiLineString([item.points for item in grid.objects]))
    if diagonals == "never":
        lengths[lengths > 1] = 0
    nav = Navigator(grid, diagonals=diagonals)
    pairs = [rng.sample(range(len(CELLS)), 2) for _ in range(40)]
    found = 0
    for _ in range(4):
        costs = grid.costs.reshape(-1)
        best = dijkstra(lengths * np.where(np.isinf(costs), 0, costs))
        for a, b in pairs * 2:
            path = nav.find_path(CELLS[a], CELLS[b])
            assert (path.cost if path else math.inf) == pytest.approx(best[a, b])
            if path:
                found += 1
                walked = [CELLS.index(cell) for cell in path.cells]
                assert all(lengths[step] for step in itertools.pairwise(walked))
                assert tuple(map(grid.cell_at, path.points)) == path.cells
        grid.set_costs(rng.sample(CELLS, 3), [0.25, math.inf, 2])
    assert found > 40
    assert nav.cache_info().hits >= 4 * len(pairs)


def fenced(load, *lines, size=(5, 5), **options):
    """Load fences whose corners are given in cells."""
    held = (line([(16 * x, 16 * y) for x, y in corners]) for corners in lines)
    return load(tmx(objects("Collision", *held), size=size), **options)


def areas(grid, diagonals):
    """Return the sizes of the areas that searches can cover."""
    nav = Navigator(grid, diagonals=diagonals)
    cells = itertools.product(range(grid.width), range(grid.height))
    return sorted(map(len, {frozenset(nav.reachable(cell, 1e6)) for cell in cells}))


@pytest.mark.parametrize("diagonals", ["never", "no_corner_cutting", "no_squeezing", "always"])
@pytest.mark.parametrize(
    "lines",
    [
        [[(2, 0), (2, 5)]],
        [[(2.5, 0), (2.5, 5)]],
        [[(2.5, 0.5), (2.5, 4.5)]],
        [[(0, 2.5), (5, 2.5)]],
        [[(0, 0), (5, 5)]],
        [[(5, 0), (0, 5)]],
        [[(2.5, 0), (2.5, 2.5), (5, 2.5)]],
        [[(2.5, 0), (2.5, 2.5)], [(2.5, 2.5), (0, 2.5)]],
        [[(2, 0), (2, 2.4999)], [(2, 2.5001), (2, 5)]],
        [[(1.5, 1.5), (3.5, 1.5), (3.5, 3.5), (1.5, 3.5), (1.5, 1.5)]],
        [[(0, 1.5), (2.5, 1.5), (2.5, 1.5), (2.5, 5)]],
        [[(2, -1e7), (2, 1e7)]],
    ],
)
def test_a_fence_makes_two_sides_and_traps_no_cell(load, lines, diagonals):
    sizes = areas(fenced(load, *lines), diagonals)
    assert (len(sizes), sum(sizes)) == (2, 25)
    assert sizes[0] > 1


@pytest.mark.parametrize("seed", range(4))
def test_pens_with_corners_on_centres_neither_leak_nor_trap_their_corners(load, seed):
    rng = random.Random(seed)
    cells = np.argwhere(np.ones((9, 9)))[:, ::-1]
    for _ in range(15):
        corners = [(rng.randint(1, 7), rng.randint(1, 7)) for _ in range(3)]
        pen = shapely.Polygon(corners)
        if not pen.area:
            continue
        grid = fenced(load, np.add([*corners, corners[0]], 0.5).tolist(), size=(9, 9))
        inside, outside = shapely.contains_xy(pen, *cells.T), ~shapely.intersects_xy(pen, *cells.T)
        labels = Navigator(grid, diagonals="always").regions().reshape(-1)
        assert not set(labels[inside]) & set(labels[outside])
        nav = Navigator(grid, diagonals="never")
        for corner, *others in itertools.permutations(corners):
            # In a sliver, the far side can be what shuts a corner in.
            if shapely.LineString(others).distance(shapely.Point(corner)) > 1:
                assert len(nav.reachable(corner, 1)) > 1


def test_a_fence_through_the_centres_of_the_rim_leaves_them_inside(load):
    grid = fenced(load, [(0.5, 0.5), (4.5, 0.5), (4.5, 4.5), (0.5, 4.5), (0.5, 0.5)])
    assert areas(grid, "never") == [25]


@pytest.mark.parametrize("corners", [[(1, 0), (1, 1)], [(1, 0), (1, 1), (2, 1)]])
def test_a_diagonal_may_not_touch_a_fences_end_or_bend(load, corners):
    nav = Navigator(fenced(load, corners, size=(2, 2)), diagonals="always")
    assert nav.find_path((0, 0), (1, 1)).cost == 2


@pytest.mark.parametrize("orientation", ORIENTATIONS)
def test_a_fence_forbids_both_ways_and_blocks_no_cell(load, orientation):
    fence = objects("Collision", line([(0, 0), (96, 96), (8, 72)]))
    grid = load(tmx(fence, size=(WIDTH, HEIGHT), **ORIENTATIONS[orientation]))
    geometry, steps = grid.geometry, set()
    for (x, y), direction in itertools.product(CELLS, range(8)):
        if internals(grid).fences.joined()[y, x] >> direction & 1:
            steps.add(
                (
                    (x, y),
                    geometry.cell_of(*np.add(geometry.lattice_of(x, y), STEPS[direction]).tolist()),
                )
            )
    assert steps == {(b, a) for a, b in steps}
    assert grid.report.walls[0].steps == len(steps) / 2 > 0
    assert np.isfinite(grid.costs).all()


def test_a_polyline_on_a_tile_is_a_fence_wherever_the_tile_is(load):
    tiles = tileset(tile(1, shapes(line([(16, 0), (16, 16)]))))
    assert areas(load(tmx(tiles, layer("Art", "1.../1..."), size=(4, 2))), "always") == [2, 6]


def test_a_walkable_thing_opens_the_fence_beneath_it(load):
    fence, gate = (
        objects("Collision", line([(32, 0), (32, 48)])),
        objects("Gate", box(16, 16, 16, 16)),
    )
    grid = load(tmx(fence, gate, size=(4, 3)), walkable=["Gate"])
    path = Navigator(grid, diagonals="always").find_path((1, 0), (2, 0))
    assert path.cells == ((1, 0), (1, 1), (2, 1), (2, 0))
    assert areas(load(tmx(gate, fence, size=(4, 3)), walkable=["Gate"]), "always") == [6, 6]
