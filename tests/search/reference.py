"""The rules of movement written out naively, with scipy's Dijkstra as the judge.

Nothing here uses the package's lattice: neighbours come from plain offset tables.
"""

import itertools
import math
from dataclasses import dataclass, field

import numpy as np
import pytest
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import dijkstra

from navmesh_grid import NavGrid
from navmesh_grid.geometry import STEPS, StaggeredGeometry
from navmesh_grid.grid import GridLayers
from navmesh_grid.strict import internals

INF = math.inf
RULES = ["never", "no_corner_cutting", "no_squeezing", "always"]
SQUARE = ("orthogonal", "y", False)
LAYOUTS = [SQUARE, *itertools.product(["staggered", "hexagonal"], "xy", [False, True])]


def close(value):
    return pytest.approx(value, rel=1e-6, abs=0)


def neighbours(cell, layout):
    """Return the straight neighbours, and each diagonal one with the two cells beside the step."""
    kind, axis, even = layout
    x, y = cell if axis == "y" else cell[::-1]
    if kind == "orthogonal":
        straight = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
        slanted = [((x + a, y + b), (x + a, y), (x, y + b)) for a in (-1, 1) for b in (-1, 1)]
    else:
        left = x if (y % 2 == 0) == even else x - 1
        straight = [(left + a, y + b) for a in (0, 1) for b in (-1, 1)]
        slanted = [((x, y + 2 * b), (left, y + b), (left + 1, y + b)) for b in (-1, 1)]
        slanted += [((x + 2 * a - 1, y), (left + a, y - 1), (left + a, y + 1)) for a in (0, 1)]
        if kind == "hexagonal":
            straight, slanted = [*straight, (x - 1, y), (x + 1, y)], []
    if axis == "x":
        return [c[::-1] for c in straight], [tuple(c[::-1] for c in step) for step in slanted]
    return straight, slanted


def make_grid(costs, layout=SQUARE, fences=(), forbidden=()):
    """Build a grid of any orientation, with fences between the given pairs of neighbours.

    The pairs in `forbidden` are steps that may be taken only the other way.
    """
    grid = NavGrid(costs)
    kind, axis, even = layout
    if kind != "orthogonal":
        spacing = (2, math.sqrt(3)) if kind == "hexagonal" else (2, 1)
        geometry = StaggeredGeometry.from_spacing(
            hexagonal=kind == "hexagonal",
            width=grid.width,
            height=grid.height,
            center=(0, 0),
            spacing=spacing if axis == "y" else spacing[::-1],
            side_length=2 / math.sqrt(3),
            stagger_axis=axis,
            stagger_even=even,
        )
        grid._layers = GridLayers(geometry, np.array(costs, float))
    if fences:
        both_ways = [*fences, *(pair[::-1] for pair in fences)]
        internals(grid).fences.drawn["wall"] = step_bits(grid, both_ways)
    if forbidden:
        internals(grid).forbidden.drawn["wall"] = step_bits(grid, forbidden)
    return grid


def step_bits(grid, steps):
    bits = np.zeros(grid.costs.shape, np.uint8)
    for a, b in steps:
        step = np.subtract(grid.geometry.lattice_of(*b), grid.geometry.lattice_of(*a))
        bits[a[1], a[0]] |= 1 << STEPS.index(tuple(step))
    return bits


def steps_past(a, b, layout):
    """Return the step from one cell to another, and each diagonal that has it as a leg."""
    steps = [(a, b)]
    steps += [(a, end) for end, *beside in neighbours(a, layout)[1] if b in beside]
    return steps + [(start, b) for start, *beside in neighbours(b, layout)[1] if a in beside]


@dataclass
class Reference:
    """`costs` are already this unit's own, cell by cell; `links` are one-way (a, b, cost)."""

    costs: np.ndarray
    diagonals: str = "no_corner_cutting"
    diagonal_cost: float = math.sqrt(2)
    size: int = 1
    layout: tuple = SQUARE
    links: list = field(default_factory=list)
    fences: tuple = ()
    forbidden: tuple = ()
    penalties: np.ndarray | None = None

    def __post_init__(self):
        self.height, self.width = np.shape(self.costs)
        self.cells = [(x, y) for y in range(self.height) for x in range(self.width)]
        self._fenced = {frozenset(pair) for pair in self.fences}
        self._standing = {cell: self._stand(cell) for cell in self.cells}
        self.steps, self.hops = {}, {}
        needed = {"never": 3, "no_corner_cutting": 2, "no_squeezing": 1, "always": 0}
        for cell in self.cells:
            straight, slanted = neighbours(cell, self.layout)
            for other in straight:
                self._add(cell, other, 1)
            for other, *beside in slanted:
                if sum(self.cost(each) < INF for each in beside) >= needed[self.diagonals]:
                    self._add(cell, other, self.diagonal_cost)
        for a, b, cost in self.links:
            if self.cost(a) < INF and self.cost(b) < INF:
                self.hops[a, b] = min(cost, self.hops.get((a, b), INF))
        edges = {**self.steps}
        edges.update({pair: min(c, edges.get(pair, INF)) for pair, c in self.hops.items()})
        ends = [[y * self.width + x for x, y in side] for side in zip(*edges, strict=True)]
        shape = (len(self.cells),) * 2
        self._matrix = (
            csr_matrix((list(edges.values()), ends), shape) if edges else csr_matrix(shape)
        )

    def under(self, cell):
        return [(cell[0] + a, cell[1] + b) for a in range(self.size) for b in range(self.size)]

    def _stand(self, cell):
        under = self.under(cell)
        if under[-1][0] >= self.width or under[-1][1] >= self.height:
            return INF
        for a, b in itertools.combinations(under, 2):
            if math.dist(a, b) == 1 and frozenset((a, b)) in self._fenced:
                return INF
        extra = 0 if self.penalties is None else max(self.penalties[y][x] for x, y in under)
        return max(self.costs[y][x] for x, y in under) + extra

    def _add(self, cell, other, length):
        parts = zip(self.under(cell), self.under(other), strict=True)
        barred = any(frozenset(part) in self._fenced or part in self.forbidden for part in parts)
        if self.cost(other) < INF and not barred:
            self.steps[cell, other] = length * self.cost(other)

    def cost(self, cell):
        return self._standing.get(cell, INF)

    def from_cell(self, start):
        found = dijkstra(self._matrix, indices=start[1] * self.width + start[0])
        return dict(zip(self.cells, found.tolist(), strict=True))

    def to_cells(self, goals):
        indices = [y * self.width + x for x, y in goals]
        found = dijkstra(self._matrix.T, indices=indices, min_only=True)
        return dict(zip(self.cells, found.tolist(), strict=True))

    def walk(self, path):
        """Return what a path costs; an illegal step raises KeyError."""
        steps = enumerate(itertools.pairwise(path.cells))
        return sum((self.hops if i in path.links else self.steps)[step] for i, step in steps)

    def check(self, path, start, goal, slack=0.0):
        best = self.from_cell(start)[goal]
        if best == INF:
            assert path is None
            return
        assert path is not None
        assert (path.cells[0], path.cells[-1]) == (start, goal)
        assert path.cost == pytest.approx(self.walk(path), rel=1e-12)
        assert best * (1 - 1e-9) <= path.cost <= best * (1 + 1e-6 + slack)


COST_RANGES = {
    "uniform": [1],
    "cheap": [0.25],
    "terrain": [0.5, 1, 1, 3, 8],
    "nearly equal": [1, 1.0001, 1.0002, 1.00035],
    "extreme": [0.001, 0.001, 1, 1e6],
}


def random_costs(rng, width, height, values, walls=0.2, patch=1):
    """Return square patches of the given costs, with single walls scattered over them."""
    coarse = rng.choice(np.array(values, float), (height // patch + 1, width // patch + 1))
    costs = np.kron(coarse, np.ones((patch, patch)))[:height, :width]
    costs[rng.random((height, width)) < walls] = INF
    return costs


def random_cell(rng, grid):
    return int(rng.integers(grid.width)), int(rng.integers(grid.height))


def random_fences(rng, width, height, layout, count):
    fences = []
    for _ in range(count):
        cell = int(rng.integers(width)), int(rng.integers(height))
        straight, slanted = neighbours(cell, layout)
        options = straight + [step[0] for step in slanted]
        x, y = options[rng.integers(len(options))]
        if 0 <= x < width and 0 <= y < height:
            fences.append((cell, (x, y)))
    return tuple(fences)
