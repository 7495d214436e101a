"""Points exactly on the sides and corners of cells, and points very far off the map."""

import itertools
import math
import sys

import numpy as np
import pytest
import shapely

from navmesh_grid import Crowd, MapSet, MapSetNavigator, Navigator, load_tiled
from navmesh_grid.kernels.graph.lattice import Lattice
from tests.agents.stage import Body
from tests.tiled.maps import ORIENTATIONS, box, layer, objects, tmx

FAR = [3e10, 1e17, 1e200, sys.float_info.max]
WAYS = [(1, 0), (0, -1), (-1, 1), (-1, -0.25)]

every_orientation = pytest.mark.parametrize("orientation", ORIENTATIONS)


@pytest.fixture
def load(tmp_path):
    def load(orientation, *more, drawing="..../..../....", **options):
        text = tmx(layer("Walls", drawing), *more, size=(4, 3), **ORIENTATIONS[orientation])
        (tmp_path / "map.tmx").write_text(text)
        return load_tiled(tmp_path / "map.tmx", walls=["layer:*"], **options)

    return load


def outline(grid, cell):
    return np.add(grid.geometry.outline, grid.geometry.center_of(cell))


def border_points(grid):
    """Return every cell's corners, and points a half and a quarter of the way along its sides."""
    points = set()
    for cell in np.ndindex(grid.width, grid.height):
        corners = outline(grid, cell)
        for share in (0, 0.25, 0.5):
            along = corners + share * (np.roll(corners, -1, axis=0) - corners)
            points.update(map(tuple, along.tolist()))
    return sorted(points)


def play(crowd, frames=10):
    for _ in range(frames):
        crowd.update(1 / 10)


@every_orientation
@pytest.mark.parametrize("options", [{}, {"scaling": 0.3, "offset": (-7.1, 1000.3)}])
def test_every_way_of_finding_a_cell_agrees_on_a_border(load, orientation, options):
    grid = load(orientation, **options)
    nav, lattice, inside = Navigator(grid), Lattice(grid.geometry), grid.center_of((1, 1))
    for point in border_points(grid):
        cell = grid.cell_at(point)
        assert shapely.Polygon(outline(grid, cell)).distance(shapely.Point(point)) < 1e-9
        assert lattice.cell_at(*point) == lattice.find(cell)
        path = nav.find_world_path(inside, point)
        assert (path and path[-1]) == (cell if cell in grid else None)
        assert (nav.nearest_open_point(point) == point) == (cell in grid)
        assert nav.world_line_of_sight(point, point) == (cell in grid)


@every_orientation
@pytest.mark.parametrize("tile_locked", [False, True])
def test_agents_of_a_map_set_go_to_and_from_every_border(load, orientation, tile_locked):
    grid = load(orientation)
    nav, inside = MapSetNavigator(MapSet({"field": grid})), grid.center_of((1, 1))
    for point in border_points(grid)[::3]:
        for start, goal in [(inside, point), (point, inside)]:
            crowd = Crowd(deterministic=True, tile_locked=tile_locked)
            agent = crowd.add(Body(start), nav, speed=400, map="field")
            agent.move_to(goal)
            play(crowd)
            assert agent.cell in grid
            assert agent.state == ("arrived" if grid.cell_at(goal) in grid else "no_path")


@every_orientation
@pytest.mark.parametrize("far", FAR)
def test_a_far_point_is_a_wall_in_its_own_direction(load, orientation, far):
    grid = load(orientation)
    nav, start = Navigator(grid), tuple(np.add(grid.center_of((1, 1)), (0.3, 0.7)).tolist())
    for dx, dy in WAYS:
        point, near = (dx * far, dy * far), (start[0] + dx * 1000, start[1] + dy * 1000)
        assert nav.raycast(start, point) == pytest.approx(nav.raycast(start, near), abs=1e-4)
        assert not nav.world_line_of_sight(start, point)
        for radius in (None, 3, 14):
            assert nav.find_world_path(start, point, radius=radius) is None
        assert nav.smooth(nav.find_world_path(point, start)).points[-1] == start
    assert len(grid.add_world_obstacle(-far, far, -far, far).cells) == 12


@pytest.mark.parametrize("orientation", ["orthogonal", "hexagonal-y-odd", "staggered-x-even"])
@pytest.mark.parametrize("mode", ["cells", "outlines", "tile-locked"])
@pytest.mark.parametrize("far", FAR)
def test_a_crowd_plays_on_with_far_goals_and_bodies(load, orientation, mode, far):
    """Were the work to grow with the distance, this would never end."""
    shapes = [objects("Rocks", box(20, 20, 5, 3))] if mode == "outlines" else []
    grid = load(orientation, *shapes)
    nav, homes = Navigator(grid), [grid.center_of((0, 0)), grid.center_of((3, 2))]
    orders = [
        lambda agent, other: agent.move_to(other.position),
        lambda agent, other: agent.chase(other),
        lambda agent, other: agent.follow(other),
        lambda agent, other: agent.flee(other),
        lambda agent, other: agent.approach(other.body),
        lambda agent, other: crowd.move_group([agent, other], homes[0]),
    ]
    for order, (dx, dy) in zip(orders, itertools.cycle(WAYS)):
        crowd = Crowd(deterministic=True, tile_locked=mode == "tile-locked")
        here, away = (crowd.add(Body(home), nav, speed=60, radius=3) for home in homes)
        away.body.position = dx * far, dy * far
        order(here, away)
        order(away, here)
        play(crowd)
        assert here.cell in grid
        assert all(map(math.isfinite, away.position))
        assert not here.can_see(away) and not away.can_see(here)
