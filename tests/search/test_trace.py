"""The algorithms that are there to teach trace as textbooks draw them."""

import math

import numpy as np
import pytest

from navmesh_grid import NavGrid, Navigator
from tests.search.reference import RULES, Reference, close, random_cell, random_costs


def test_two_rings_of_dijkstra_leave_the_third_in_the_frontier():
    steps = list(Navigator(NavGrid(np.ones((9, 9))), algorithm="dijkstra").trace((4, 4), (8, 8)))
    assert [len(steps[taken - 1].frontier) for taken in (1, 9)] == [8, 16]


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("diagonals", RULES)
@pytest.mark.parametrize("algorithm", ["astar", "dijkstra"])
def test_each_step_takes_the_lowest_f_and_queues_every_neighbour(algorithm, diagonals, seed):
    rng = np.random.default_rng(seed)
    grid = NavGrid(random_costs(rng, 12, 9, [1] if seed % 2 else [0.5, 1, 3], walls=0.1, patch=3))
    reference, start = Reference(grid.costs, diagonals), random_cell(rng, grid)
    costs = {cell: cost for cell, cost in reference.from_cell(start).items() if cost < math.inf}
    goal = max(costs, key=costs.get)
    steps = list(Navigator(grid, diagonals=diagonals, algorithm=algorithm).trace(start, goal))
    frontier, taken, shown = {start: 0}, set(), {start: (0, steps[0].h)}
    for step in steps:
        assert step.g == close(frontier.pop(step.cell)) == close(costs[step.cell])
        assert step.f == close(min(g + h for g, h in shown.values()))
        taken.add(step.cell)
        for (a, b), cost in reference.steps.items():
            if a == step.cell != goal and b not in taken:
                frontier[b] = min(frontier.get(b, math.inf), step.g + cost)
        shown = step.frontier
        assert {cell: g for cell, (g, _) in shown.items()} == close(frontier)
    assert steps[-1].cell == goal
