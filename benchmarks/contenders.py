"""Each library, set up for one map with whatever it can build beforehand."""

from __future__ import annotations

import math
import timeit
from collections.abc import Callable
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any

import nano_astar
import numpy as np
import pyastar2d
import tcod.path
from pathfinding.core.diagonal_movement import DiagonalMovement
from pathfinding.core.grid import Grid
from pathfinding.finder.a_star import AStarFinder
from w9_pathfinding import envs, pf

from benchmarks.maps import MOVES, Cell, Map
from navmesh_grid import NavGrid, Navigator
from navmesh_grid.queries.pathfinder import Pathfinder
from navmesh_grid.strict import internals


@dataclass
class Contender:
    """`find` is timed. `cells` then turns its answer into x and y, for checking.

    Attributes:
        slack: How far above the cheapest an answer may be; None where its rules are not ours.
        unasked: Seconds that it has spent preparing by itself. Its first query is charged them.
    """

    find: Callable[[Cell, Cell], Any]
    cells: Callable[[Any], Any] = np.asarray
    slack: float | None = 1e-6
    unasked: float = 0.0


def ours(nav: Navigator) -> Contender:
    slack = 0.1 if nav.algorithm == "hierarchical" else 1e-6
    contender = Contender(lambda start, goal: nav.find_path(start, goal).array, slack=slack)
    version, is_thorough = internals(nav).preparation
    if version >= 0 and not is_thorough:  # A small map's navigator prepares as it is made.
        twin = Pathfinder(internals(nav.grid), internals(nav).settings)
        contender.unasked = timeit.timeit(twin.strategy.prepare_if_small, number=1)
    return contender


def navigator(level: Map, algorithm: str = "auto", prepared: bool = False) -> Navigator:
    nav = Navigator(NavGrid(level.costs), algorithm=algorithm, cache_size=0)
    if prepared:
        nav.prepare()
    return nav


def nano(level: Map) -> Contender:
    walls = np.isinf(level.costs).astype(np.uint8)
    return Contender(
        lambda start, goal: nano_astar.astar(walls, start[::-1], goal[::-1]),
        lambda answer: answer[0][:, ::-1],
    )


def w9(level: Map) -> Contender:
    grid = envs.Grid(
        np.where(np.isinf(level.costs), -1, level.costs).tolist(),
        diagonal_movement=envs.DiagonalMovement.only_when_no_obstacle,
        diagonal_movement_cost_multiplier=math.sqrt(2),
    )
    return Contender(pf.AStar(grid).find_path)


def tcod_costs(level: Map) -> Any:
    """Whole numbers, doubled so that 0.5 is one. A step is 70 long, or 99 on a diagonal."""
    return np.where(np.isinf(level.costs), 0, 2 * level.costs).astype(np.int16)


def libtcod(level: Map) -> Contender:
    costs, graph = tcod_costs(level), tcod.path.CustomGraph(level.costs.shape)
    for dx, dy in MOVES:
        legal = level.legal(dx, dy).astype(np.int8)
        graph.add_edge((dy, dx), 99 if dx and dy else 70, cost=costs, condition=legal)
    cheapest = int(costs[costs > 0].min())
    graph.set_heuristic(cardinal=70 * cheapest, diagonal=99 * cheapest)
    finder = tcod.path.Pathfinder(graph)

    def find(start: Cell, goal: Cell) -> Any:
        finder.clear()
        finder.add_root(start[::-1])
        return finder.path_to(goal[::-1])

    return Contender(find, lambda answer: answer[:, ::-1], slack=1e-4)


def pyastar(level: Map) -> Contender:
    weights = (level.costs / level.costs.min()).astype(np.float32)
    return Contender(
        lambda start, goal: pyastar2d.astar_path(weights, start[::-1], goal[::-1], True), slack=None
    )


def python_pathfinding(level: Map) -> Contender:
    costs = np.where(np.isinf(level.costs), 0, level.costs / level.costs.min())
    grid = Grid(matrix=costs.tolist())
    finder = AStarFinder(diagonal_movement=DiagonalMovement.only_when_no_obstacle)
    return Contender(
        lambda start, goal: finder.find_path(grid.node(*start), grid.node(*goal), grid)[0],
        lambda nodes: np.array([(node.x, node.y) for node in nodes]),
    )


def arcade_astar(level: Map) -> Contender:
    from arcade import astar_calculate_path

    height, width = level.costs.shape
    walls = {(x, y) for y, x in np.argwhere(np.isinf(level.costs)).tolist()}
    barriers = SimpleNamespace(
        grid_size=1, left=0, bottom=0, right=width - 1, top=height - 1, barrier_list=walls
    )
    return Contender(lambda start, goal: astar_calculate_path(start, goal, barriers), slack=None)
