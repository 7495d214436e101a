"""The benchmark's maps and queries, and scipy's answers to them."""

from __future__ import annotations

import math
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import dijkstra

Cell = tuple[int, int]
Query = tuple[Cell, Cell]
QUERIES = 60
MOVES = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


@dataclass(frozen=True)
class Map:
    """Costs by ``[y, x]``, and queries from the shortest to the longest."""

    name: str
    costs: NDArray[np.float64]
    queries: list[Query]

    def legal(self, dx: int, dy: int) -> NDArray[np.bool_]:
        """Return where a move may start: eight directions, and no corner cutting."""
        height, width = self.costs.shape
        is_open = np.pad(np.isfinite(self.costs), 1)
        touched = {(0, 0), (dx, 0), (0, dy), (dx, dy)}
        return np.all([is_open[1 + y :, 1 + x :][:height, :width] for x, y in touched], axis=0)

    @cached_property
    def matrix(self) -> Any:
        width, size = self.costs.shape[1], self.costs.size
        sources, targets, weights = [], [], []
        for dx, dy in MOVES:
            sources.append(np.flatnonzero(self.legal(dx, dy)))
            targets.append(sources[-1] + dy * width + dx)
            weights.append(self.costs.flat[targets[-1]] * math.hypot(dx, dy))
        ends = np.concatenate(sources), np.concatenate(targets)
        return csr_matrix((np.concatenate(weights), ends), (size, size))

    def distances(self, start: Cell) -> NDArray[np.float64]:
        found = dijkstra(self.matrix, indices=start[1] * self.costs.shape[1] + start[0])
        return np.reshape(found, self.costs.shape)

    @cached_property
    def answers(self) -> list[float]:
        return [float(self.distances(start)[goal[::-1]]) for start, goal in self.queries]

    def walk(self, cells: NDArray[Any]) -> float:
        """Return the cost of an (n, 2) array of x and y, or infinity if a step is illegal."""
        flat = cells[:, 1].astype(np.int64) * self.costs.shape[1] + cells[:, 0]
        steps = np.asarray(self.matrix[flat[:-1], flat[1:]]) if len(flat) > 1 else np.empty(0)
        return float(steps.sum()) if steps.all() else math.inf

    def weighted(self, seed: int) -> Map:
        return replace(self, costs=self.costs * patches(self.costs.shape, seed))

    def walled(self, seed: int) -> Map:
        """Wall 1% of the cells, and keep the queries that still have an answer."""
        closed = np.random.default_rng(seed).random(self.costs.shape) < 0.01
        for x, y in (cell for query in self.queries for cell in query):
            closed[y, x] = False
        result = replace(self, costs=np.where(closed, math.inf, self.costs))
        labels = ndimage.label(np.isfinite(result.costs))[0]
        kept = [(a, b) for a, b in self.queries if labels[a[::-1]] == labels[b[::-1]]]
        return replace(result, queries=kept)


def patches(shape: tuple[int, ...], seed: int) -> NDArray[np.float64]:
    """Return costs of 0.5, 1, 3 and 8 in patches, on 15, 50, 25 and 10% of the cells."""
    noise = ndimage.gaussian_filter(np.random.default_rng(seed).random(shape), 8)
    return np.array([0.5, 1, 3, 8])[np.searchsorted(np.quantile(noise, [0.15, 0.65, 0.9]), noise)]


def read_folder(folder: Path) -> list[Map]:
    """Read Moving AI ``.map`` files, with scenarios spread evenly by length."""
    maps = []
    for file in sorted(folder.glob("*.map")):
        rows = file.read_text().splitlines()[4:]
        costs = np.array([[1 if symbol in ".GS" else math.inf for symbol in row] for row in rows])
        lines = file.with_suffix(".map.scen").read_text().strip().splitlines()[1:]
        table = sorted((line.split()[4:] for line in lines), key=lambda row: float(row[4]))
        chosen = [table[index] for index in np.linspace(0, len(table) - 1, QUERIES, dtype=int)]
        queries = [((int(a), int(b)), (int(c), int(d))) for a, b, c, d, _ in chosen]
        maps.append(Map(file.stem, costs, queries))
    return maps


def generate(seed: int, side: int = 512) -> list[Map]:
    """Return rooms, caves and scattered rocks, with random queries in the largest region."""
    rng = np.random.default_rng(seed)
    rooms = np.zeros((side, side), bool)
    rooms[::8], rooms[:, ::8] = True, True
    for a, b in np.ndindex(side // 8, side // 8):
        rooms[8 * a, 8 * b + rng.integers(1, 8)] = rng.random() < 0.2
        rooms[8 * a + rng.integers(1, 8), 8 * b] = rng.random() < 0.2
    noise = ndimage.gaussian_filter(rng.random((side, side)), 5)
    masks = {
        "rooms": rooms,
        "caves": noise > np.quantile(noise, 0.65),
        "rocks": rng.random((side, side)) < 0.1,
    }
    maps = []
    for name, walls in masks.items():
        labels = ndimage.label(~walls)[0]
        cells = np.argwhere(labels == np.bincount(labels.flat)[1:].argmax() + 1)[:, ::-1]
        queries = [(tuple(a), tuple(b)) for a, b in rng.choice(cells, (QUERIES, 2)).tolist()]
        queries.sort(key=lambda query: math.dist(*query))
        maps.append(Map(name, np.where(walls, math.inf, 1.0), queries))
    return maps
