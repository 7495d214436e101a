"""Small inputs that pathfinders commonly get wrong."""

import itertools
import math

import numpy as np
import pytest

from navmesh_grid import COMPILED, NavGrid, Navigator, OutOfBoundsError
from tests.search.drawing import draw
from tests.search.reference import RULES, close

WEIGHTED = ["auto", "astar", "dijkstra", "bidirectional", "alt", "hierarchical"]
EIGHT_WAY = "no_corner_cutting"


@pytest.mark.parametrize("algorithm", WEIGHTED)
@pytest.mark.parametrize(
    ("picture", "diagonals", "cost"),
    [
        ("S../##./G..", "never", 6),
        ("S#/#G", "never", None),
        ("S..G", "never", 3),
        ("S#G", "never", None),
        ("S...G/rrrrr", "never", 2.25),
        ("S.2.G/.....", "never", 5),
        ("S#/.G", "no_corner_cutting", 2),
        ("S#/.G", "no_squeezing", math.sqrt(2)),
        ("S#/#G", "no_corner_cutting", None),
        ("S#/#G", "no_squeezing", None),
        ("S#/#G", "always", math.sqrt(2)),
        ("S..#/##.G", "never", 4),
    ],
)
def test_cost(picture, diagonals, cost, algorithm):
    nav, start, goal = draw(picture, diagonals=diagonals, algorithm=algorithm, cache_size=0)
    path = nav.find_path(start, goal)
    assert (path and path.cost) == cost
    assert nav.find_path(start, goal) == path


@pytest.mark.parametrize("algorithm", [*WEIGHTED, "bfs", "jps"])
def test_ends_on_walls(algorithm):
    nav, _, goal = draw("#G", algorithm=algorithm)
    assert nav.find_path(goal, (0, 0)) is None
    assert nav.find_path((0, 0), goal).cost == 1
    for cell in [(0, 0), goal]:
        path = nav.find_path(cell, cell)
        assert (path.cells, path.cost, path.reached) == ((cell,), 0, True)


@pytest.mark.parametrize("algorithm", ["auto", "astar"])
def test_takes_few_cells_off_the_queue(algorithm):
    nav, start, goal = draw("S......./..####../..#...../..#.###./....#..G", algorithm=algorithm)
    path = nav.find_path(start, goal)
    assert path.cost == 11
    assert path.expanded <= 24


@pytest.mark.parametrize("algorithm", WEIGHTED)
@pytest.mark.parametrize("diagonal_cost", [1, math.sqrt(2), 2])
def test_no_needless_zigzags(algorithm, diagonal_cost):
    picture = "......../S......G/........"
    nav, *ends = draw(
        picture, diagonals=EIGHT_WAY, diagonal_cost=diagonal_cost, algorithm=algorithm
    )
    assert nav.find_path(*ends).cells == tuple((x, 1) for x in range(8))


@pytest.mark.parametrize("algorithm", ["auto", "astar", "dijkstra", "alt"])
@pytest.mark.parametrize("diagonals", RULES[:2])
@pytest.mark.parametrize("goal", [(19, 7), (2, 0), (0, 13)])
def test_open_ground_needs_one_turn_at_most(algorithm, diagonals, goal):
    nav = Navigator(NavGrid(np.ones((14, 20))), diagonals=diagonals, algorithm=algorithm)
    steps = np.diff(nav.find_path((5, 3), goal).array, axis=0).tolist()
    assert len(list(itertools.groupby(steps))) <= 2


def test_x_comes_before_y():
    nav, start, _ = draw("S..#/##.G")
    for goal in [(1, 3), (-1, 0)]:
        with pytest.raises(OutOfBoundsError, match=r"outside this 4 x 2 grid.*find_world_path"):
            nav.find_path(start, goal)


@pytest.mark.parametrize("algorithm", ["auto", "astar"])
def test_no_hidden_limit_and_no_flood_of_ties(algorithm):
    nav = Navigator(NavGrid(np.ones((300, 300))), diagonals="never", algorithm=algorithm)
    path = nav.find_path((0, 0), (299, 299))
    assert path.cost == 598
    assert path.expanded < 1000


def test_nearly_equal_costs_do_not_cause_endless_reopening():
    side = 150 if COMPILED else 40
    grid = NavGrid(1 + np.random.default_rng(0).random((side, side)) * 1e-4)
    path = Navigator(grid, diagonals="never", algorithm="astar").find_path((0, 0), (side - 1,) * 2)
    assert path.expanded < 3 * side * side


def test_large_units():
    nav, start, goal = draw("S.#G./...../..#..")
    assert nav.find_path(start, goal).cost == 5
    assert Navigator(nav.grid, diagonals="never", size=2).find_path(start, goal) is None


def test_a_large_unit_is_centred_on_its_square_and_pays_for_its_costliest_cell():
    nav, start, goal = draw("S.G./...5", size=2, cell_size=10)
    path = nav.find_path(start, goal)
    assert (path.cost, path.points) == (6, ((10, 10), (20, 10), (30, 10)))
    assert nav.find_world_path((11, 9), (29, 11)).cells == path.cells


def test_closest_to_a_solid_goal():
    nav, start, _ = draw("S..#")
    path = nav.find_path(start, (3, 0), closest=True)
    assert (path.cells[-1], path.reached) == ((2, 0), False)
    assert nav.find_path(start, (3, 0)) is None


def test_unit_types_share_one_grid():
    walker, start, goal = draw("S.~.G/..~../..#..")
    grid = walker.grid
    assert walker.find_path(start, goal) is None
    boat = Navigator(grid, costs={"water": 2, "*": math.inf})
    assert boat.reachable((2, 0), 10) == {(2, 0): 0, (2, 1): 2}
    ghost = Navigator(grid, diagonals="never", costs={"wall": 1, "water": math.inf})
    assert ghost.find_path(start, goal).cost == 8
    crate = grid.add_obstacle([(2, 2)])
    assert ghost.find_path(start, goal) is None
    crate.remove()
    grid.set_cost((2, 2), 1)
    grid.add_obstacle([(2, 2)], terrain="door")
    assert walker.find_path(start, goal) is None
    assert Navigator(grid, diagonals="never", costs={"door": 3}).find_path(start, goal).cost == 10


def test_an_unreachable_goal_needs_no_search(mocker):
    nav, start, goal = draw("S.#.G/..#..")
    finder, engine = nav._gateway.finder, mocker.Mock()
    finder.strategy.engines[finder.whole.nodes] = engine
    assert nav.find_path(start, goal) is None
    engine.start.assert_not_called()


def test_splitting_a_large_map_is_noticed():
    walls = np.zeros((90, 90), bool)
    walls[:, [30, 60]] = True
    walls[45, [30, 60]] = False
    nav = Navigator(NavGrid.from_walls(walls))
    west, middle, east = (0, 0), (45, 0), (89, 0)
    first = nav.grid.add_obstacle([(30, 45)])
    assert nav.find_path((1, 1), (3, 1)).cost == 2
    second = nav.grid.add_obstacle([(60, 45)])
    assert nav.find_path(west, east) is None
    assert not nav.connected(middle, east)
    first.remove()
    assert nav.connected(west, middle)
    assert not nav.connected(west, east)
    second.remove()
    assert nav.find_path(west, east).cost == close(Navigator(nav.grid).find_path(west, east).cost)
    assert nav.regions().max() == 1


def test_fleeing_prefers_room_to_a_dead_end():
    nav, start, threat = draw(
        ".S......................../#.########################/#G########################"
    )
    assert nav.flee_field([threat]).path_from(start).cells[-1] == (25, 0)
    assert nav.flee_field([threat]).path_from((0, 0)).cells[-1] == (25, 0)
    assert nav.flee_field([threat], max_cost=5).costs[0, 20] == 0


def test_a_field_is_a_snapshot():
    nav, start, goal = draw("S.3G")
    field = nav.distance_field([goal])
    assert field.costs.tolist() == [[5, 4, 1, 0]]
    assert not field.stale
    nav.grid.set_cost((1, 0), math.inf)
    assert field.stale
    assert nav.find_path(start, goal) is None
    assert field.path_from(start).cost == 5
    with pytest.raises(ValueError, match="read-only"):
        field.costs[0, 0] = 0


def test_sight():
    nav, start, goal = draw("S.~.G/...../.#...")
    assert not nav.line_of_sight(start, goal)
    assert nav.line_of_sight(start, goal, see_through=["water"])
    assert Navigator(nav.grid, costs={"water": 1, "*": math.inf}).line_of_sight(start, goal)
    assert nav.line_of_sight((0, 2), (1, 2))
    assert not nav.line_of_sight((0, 2), (2, 2))
    assert not nav.world_line_of_sight((0.5, 1.5), (-3, 1.5))
    nav.grid.add_obstacle([(2, 1)], terrain="door")
    assert not Navigator(nav.grid, costs={"door": 1}).line_of_sight((0, 1), (4, 1))
    assert nav.line_of_sight((0, 1), (4, 1), see_through="door")


def test_trace_shows_scores_and_the_frontier_at_each_moment():
    nav, start, goal = draw("S.G/...", algorithm="astar")
    steps = list(nav.trace(start, goal))
    assert [(step.cell, step.g, step.h) for step in steps] == [
        (start, 0, 2),
        ((1, 0), 1, 1),
        (goal, 2, 0),
    ]
    assert steps[1].frontier == {(0, 1): (1, 3), (1, 1): (2, 2), goal: (2, 0)}
    assert steps[0].frontier == {(0, 1): (1, 3), (1, 0): (1, 1)}
    assert len(steps) == nav.find_path(start, goal).expanded


@pytest.mark.parametrize("picture", ["G#/#2", "G#/##", "G#/#."])
def test_a_field_is_zero_on_a_goal_with_no_way_out(picture):
    nav, _, goal = draw(picture, diagonals=EIGHT_WAY)
    assert nav.distance_field([goal]).costs[0, 0] == 0


def test_every_query_knows_of_a_split_of_a_large_map():
    walls = np.zeros((90, 90), bool)
    walls[:, 45] = True
    walls[45, 45] = False
    nav = Navigator(NavGrid.from_walls(walls))
    nav.grid.add_obstacle([(45, 45)])
    near = (40, 3), (43, 3)
    assert nav.connected(*near)
    assert nav.find_paths([near])[0].cost == nav.find_nearest(near[0], near[1:]).cost == 3
    assert list(nav.trace(*near))
    request = nav.request_path(near[0], (60, 3), closest=True)
    nav.update(math.inf)
    assert request.path[-1] == (44, 3)


@pytest.mark.parametrize("algorithm", ["alt", "auto"])
def test_landmarks_do_not_flood_the_ties_of_a_four_way_map(algorithm):
    walls = np.zeros((40, 40), bool)
    walls[:-1, 20] = walls[::2, ::2] = True
    nav = Navigator(NavGrid.from_walls(walls), diagonals="never", algorithm=algorithm)
    nav.prepare()
    path = nav.find_path((1, 1), (39, 1))
    assert path.cost == 3 * 38
    assert path.expanded <= len(path)
