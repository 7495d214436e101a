"""NavGrid, Path, and the errors for bad input."""

import math
import subprocess
import sys

import numpy as np
import pytest

from navmesh_grid import NavGrid, NavigationError, Navigator
from tests.conftest import ROOT

INF = math.inf


def test_constructors_agree_and_copy():
    table = np.array([[1, INF], [1, 1]])
    grids = [
        NavGrid(table),
        NavGrid.from_walls([[0, 7], [0, 0]]),
        NavGrid.from_text("\n  .#\r\n  ..\n"),
    ]
    table[0, 0] = 5
    for grid in grids:
        assert grid.costs.tolist() == [[1, INF], [1, 1]]
        assert (grid.terrain_at((0, 0)), grid.terrain_at((1, 0))) == ("ground", "wall")


def test_terrain_names():
    grid = NavGrid.from_text("m 3", legend={"m": (4, "mud"), " ": 2})
    assert grid.costs.tolist() == [[4, 2, 3]]
    grid.set_costs([(0, 0), (1, 0)], [5, INF])
    assert [grid.terrain_at((x, 0)) for x in range(3)] == ["mud", "wall", "ground"]
    assert NavGrid([[1, 2]], terrain=[["a", "b"]]).terrain_at((1, 0)) == "b"


def test_cells_and_points():
    grid = NavGrid(np.ones((3, 4)), cell_size=(16, 8), offset=(100, -50))
    assert grid.center_of((0, 0)) == (108, -30)
    assert grid.center_of((3, 2)) == (156, -46)
    assert grid.cell_at((100, -50)) == (0, 2)
    assert grid.cell_at((116, -42)) == (1, 1)
    assert grid.cell_at((99.9, -50)) not in grid
    assert grid.geometry.bounds == (100, -50, 164, -26)


def test_obstacles_stack_and_give_back_the_ground():
    grid = NavGrid([[2, 3]])
    first, second = (
        grid.add_obstacle([(0, 0), (0, 0)]),
        grid.add_obstacle([(0, 0), (1, 0)], terrain="gate"),
    )
    grid.set_cost((0, 0), 7)
    assert grid.terrain_at((0, 0)) == "gate"
    second.remove()
    second.remove()
    assert grid.costs.tolist() == [[INF, 3]]
    first.remove()
    assert (grid.costs.tolist(), grid.terrain_at((0, 0))) == ([[7, 3]], "ground")


def test_a_world_obstacle_takes_the_cells_that_it_overlaps():
    grid = NavGrid(np.ones((3, 3)), cell_size=0.1)
    assert grid.add_world_obstacle(0.1, 0.1 + 0.2, -5, 0.1).cells == ((1, 2), (2, 2))
    assert grid.add_world_obstacle(7, 8, 7, 8).cells == ()


def test_results_cannot_be_changed():
    grid = NavGrid([[1, 1]])
    path = Navigator(grid).find_path(np.array([0, 0]), [np.int8(1), 0])
    assert (list(path), len(path), path.array.shape) == ([(0, 0), (1, 0)], 2, (2, 2))
    for array in (grid.costs, path.array):
        with pytest.raises(ValueError, match="read-only"):
            array[0, 0] = 0
    with pytest.raises(AttributeError):
        path.cost = 0


@pytest.mark.parametrize(
    ("call", "kind", "message"),
    [
        (lambda g, n: NavGrid([[1, 1], [1]]), ValueError, "row 1 has 1 cells"),
        (lambda g, n: NavGrid([]), ValueError, "empty"),
        (lambda g, n: NavGrid([1, 2]), ValueError, "2-D"),
        (lambda g, n: NavGrid([[1, 0]]), ValueError, r"\(1, 0\) is 0.*from_walls"),
        (lambda g, n: NavGrid([[1], [-2]]), ValueError, r"\(0, 1\) is -2"),
        (lambda g, n: NavGrid([[math.nan]]), ValueError, r"\(0, 0\) is nan"),
        (lambda g, n: NavGrid([[1, "2"]]), TypeError, r"\(1, 0\) is '2'"),
        (lambda g, n: NavGrid([[True]]), TypeError, "from_walls"),
        (lambda g, n: NavGrid(np.broadcast_to(1, (10**5, 10**5))), ValueError, "16,777,216"),
        (lambda g, n: NavGrid([[1]], cell_size=0), ValueError, "cell_size is 0"),
        (lambda g, n: NavGrid([[1]], terrain=[["a", "b"]]), ValueError, "must match"),
        (lambda g, n: NavGrid.from_text("..\n.x"), ValueError, r"\(1, 1\) is 'x'.*legend"),
        (lambda g, n: NavGrid.from_text("..\n."), ValueError, "ragged"),
        (lambda g, n: NavGrid.from_text(" "), ValueError, "empty"),
        (lambda g, n: g.set_costs([(0, 0), (9, 9)], 2), ValueError, r"\(9, 9\) is outside"),
        (lambda g, n: g.set_costs([(0, 0), (1, 0)], [2, 0]), ValueError, r"\(1, 0\) is 0"),
        (lambda g, n: g.set_costs([(0, 0)], [2, 3]), ValueError, "1 cells and 2 costs"),
        (lambda g, n: g.set_cost((0, 0), 2, terrain=5), TypeError, "terrain 5"),
        (lambda g, n: g.add_obstacle((0, 1)), TypeError, r"write \[\(0, 1\)\]"),
        (lambda g, n: g.add_obstacle([(0, 0), (2, 0)], terrain="x"), ValueError, "outside"),
        (lambda g, n: g.add_world_obstacle(0, 0, 2, 1), ValueError, "inside out"),
        (lambda g, n: g.add_link((0, 0), (0, 0)), ValueError, "itself"),
        (lambda g, n: g.add_link((0, 0), (1, 1), cost=0), ValueError, "is 0"),
        (lambda g, n: Navigator([[1]]), TypeError, "load_tiled"),
        (lambda g, n: Navigator(g, diagonals="yes"), ValueError, '"no_squeezing"'),
        (lambda g, n: Navigator(g, diagonal_cost=3), ValueError, "from 1 to 2"),
        (lambda g, n: Navigator(g, size=32), ValueError, "cells, not pixels"),
        (lambda g, n: Navigator(g, costs={"mud": 2}), ValueError, "'mud'.*ground, wall"),
        (lambda g, n: Navigator(g, algorithm="jps"), ValueError, "one cost"),
        (lambda g, n: Navigator(g, algorithm="bfs"), ValueError, "from 1 to 4"),
        (lambda g, n: Navigator(NavGrid([[1]]), algorithm="bfs"), ValueError, "diagonal"),
        (lambda g, n: Navigator(g, cache_size=-1), ValueError, "cache_size is -1"),
        (lambda g, n: n.find_path((0.0, 0.0), (1, 1)), TypeError, "start.*find_world_path"),
        (lambda g, n: n.find_path((0, 0), (2**70, 1)), ValueError, "outside"),
        (lambda g, n: n.find_path((0, 0), (2**32, 1)), ValueError, "outside"),
        (lambda g, n: n.find_path(None, (1, 1)), TypeError, "start None"),
        (lambda g, n: n.find_world_path((0, math.nan), (1, 1)), ValueError, "finite"),
        (lambda g, n: n.find_paths([(0, 0)]), TypeError, "start 0 is not a cell"),
        (lambda g, n: n.distance_field((1, 1)), TypeError, r"write \[\(1, 1\)\]"),
        (lambda g, n: n.reachable((0, 0), math.nan), ValueError, "max_cost is nan"),
        (lambda g, n: n.line_of_sight((0, 0), (1, 1), see_through=["x"]), ValueError, "'x'"),
        (lambda g, n: n.smooth(None), TypeError, "found first"),
        (
            lambda g, n: n.smooth(Navigator(NavGrid([[1] * 9])).find_path((0, 0), (8, 0))),
            ValueError,
            "another map",
        ),
        (lambda g, n: n.find_paths(None), TypeError, "pairs is None"),
        (lambda g, n: n.line_of_sight((0, 0), (1, 1), see_through=None), TypeError, "see_through"),
        (lambda g, n: NavGrid.from_text(".", legend=[1]), TypeError, "legend"),
        (lambda g, n: (0.5, 0.5) in g, TypeError, "cell_at"),
        (lambda g, n: g.set_costs([(0, 0)], {1: 2}), TypeError, "must be a number"),
        (lambda g, n: NavGrid([[1]], offset=(2e15, 0)), ValueError, "offset is"),
        (lambda g, n: n.update(-1), ValueError, "budget is -1"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(call, kind, message):
    grid = NavGrid([[1, 2], [3, 4]])
    with pytest.raises(NavigationError, match=message) as caught:
        call(grid, Navigator(grid))
    assert isinstance(caught.value, kind)
    assert (grid.costs.tolist(), grid.terrains, grid.version) == (
        [[1, 2], [3, 4]],
        ("ground", "wall"),
        0,
    )


def test_importing_needs_neither_arcade_nor_shapely():
    program = "import sys, navmesh_grid; print({'arcade', 'shapely', 'pyglet'} & set(sys.modules))"
    output = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True)
    assert output.strip() == "set()"
