"""Board: one kind of unit's graph of a grid, kept in step with the grid's edits."""

from __future__ import annotations

import dataclasses
import functools
import math
from collections import defaultdict

import numpy as np

from navmesh_grid.geometry import Point
from navmesh_grid.grid import NavGrid
from navmesh_grid.kernels.flood import Flood
from navmesh_grid.kernels.graph import Graph
from navmesh_grid.kernels.lattice import Lattice
from navmesh_grid.kernels.moves import Moves
from navmesh_grid.kernels.nearest import nearest_cells
from navmesh_grid.kernels.nodes import Nodes
from navmesh_grid.kernels.regions import Regions
from navmesh_grid.search.ground import Ground
from navmesh_grid.search.rules import Rules

Hop = tuple[int, int, float]

_moves_for = functools.lru_cache(32)(Moves)


@dataclasses.dataclass(slots=True)
class Edit:
    """What one catch-up changed, by lattice index.

    Attributes:
        cells: The cells whose cost changed.
        before: What each of them cost.
        cheaper: Those of them whose cost fell.
        gains: The steps made legal or cheaper, as in ``Graph.gains``.
        hops: The hops that began to work.
        link_ends: The ends of the links that came or went.
        link_added: Whether any came.
        wholesale: So much changed that the graph was rebuilt, and `gains` is not filled in.
    """

    cells: list[int]
    before: list[float]
    cheaper: list[int]
    gains: list[int]
    hops: list[Hop]
    link_ends: list[int]
    link_added: bool
    wholesale: bool


class Board:
    """Cells here are lattice indexes. Nothing is thread-safe; the navigator holds a lock.

    Attributes:
        geometry: The grid's, shifted so that a wide unit's cell is centred on its square.
        changes: Its ``pending`` tells whether `catch_up` has work to do.
        nodes: Scratch space for any search that ends within one call.
        version: Grows with each catch-up that changes the graph.
    """

    def __init__(self, grid: NavGrid, rules: Rules) -> None:
        self.grid, self.rules = grid, rules
        middle = (rules.size - 1) / 2
        self.geometry = dataclasses.replace(
            grid.geometry, zero=grid.geometry.to_world(middle, middle)
        )
        self.lattice = Lattice(self.geometry)
        self.nodes = Nodes(self.lattice.size, eager=True)
        self.version = 0
        self._hops: set[Hop] = set()
        self._hops_at: dict[int, list[Hop]] = {}
        self._linked_regions: dict[int, set[int]] | None = None
        with grid._lock:
            self.changes = grid._watch()
            self.ground = Ground(grid, rules)
            fences = self.ground.fences
            self.graph = Graph(
                self.lattice,
                _moves_for(
                    rules.flanks,
                    self.geometry.orientation == "hexagonal",
                    min(max(rules.diagonal_cost, 1 + 2e-7), 2 - 4e-7),
                ),
                rules.diagonal_cost,
                self.lattice.flatten(self.ground.everywhere(), math.inf),
                None if fences is None else self.lattice.flatten(fences, 0),
            )
            self._read_links()
        self.regions = Regions(self.graph)
        self.flood = Flood(self.graph, self.nodes)

    def catch_up(self) -> Edit | None:
        """Apply the grid's pending edits. Return what changed for this unit, if anything."""
        with self.grid._lock:
            edited, links_changed = self.changes.cells, self.changes.links
            self.changes.clear()
            if edited is not None and self.ground.is_cheap_to_list(len(edited)):
                positions, costs = self.ground.around(edited)
            else:
                table = self.ground.everywhere()
                positions = np.flatnonzero(table != self.lattice.table(self.graph.costs))
                costs = table.reshape(-1)[positions]
            old_hops = self._hops
            if links_changed:
                self._read_links()
        down, across = np.divmod(positions, self.grid.width)
        cells, present = self.lattice.indexes(across, down), np.asarray(self.graph.costs)
        before = present[cells]
        changed = before != costs
        altered = self._hops ^ old_hops if links_changed else set()
        edit = Edit(
            cells=cells[changed].tolist(),
            before=before[changed].tolist(),
            cheaper=cells[costs < before].tolist(),
            gains=[],
            hops=sorted(hop for hop in altered if hop in self._hops),
            link_ends=sorted({end for hop in altered for end in hop[:2]}),
            link_added=not altered.isdisjoint(self._hops) if altered else False,
            wholesale=False,
        )
        if not edit.cells and not altered:
            return None
        if len(edit.cells) > max(self.lattice.size // 64, 256):
            edit.wholesale = True
            present[cells] = costs
            self.graph.rebuild()
            self.regions.rebuild()
        else:
            self._apply(edit, costs[changed].tolist())
        edit.hops = [hop for hop in edit.hops if self.graph.hop_cost(*hop[:2]) < math.inf]
        self.version += 1
        self._linked_regions = None
        return edit

    def _apply(self, edit: Edit, costs: list[float]) -> None:
        for cell, cost in zip(edit.cells, costs, strict=True):
            was_open = self.graph.is_open(cell)
            self.graph.set_cost(cell, cost)
            if was_open != (cost < math.inf):
                self.regions.repair(cell)
                edit.hops += self._hops_at.get(cell, ())
        edit.gains = self.graph.gains.copy()
        self.graph.gains.clear()

    def _read_links(self) -> None:
        self._hops, self._hops_at = set(), defaultdict(list)
        for link in self.grid.links:
            a, b = self.lattice.find(link.a), self.lattice.find(link.b)
            for hop in [(a, b, link.cost), (b, a, link.cost)][: 1 if link.one_way else 2]:
                self._hops.add(hop)
                self._hops_at[a].append(hop)
                self._hops_at[b].append(hop)
        self.graph.set_links(list(self._hops))

    def settle(self) -> None:
        """Make the regions exact; see `kernels.regions`."""
        if self.regions.doubts:
            self.regions.settle()
            self._linked_regions = None

    def relabel(self) -> None:
        """Make the regions exact and number them from 1 in reading order."""
        self.regions.rebuild()
        self._linked_regions = None

    def regions_from(self, source: int) -> set[int]:
        """Return the labels of the regions that a cell may reach: exactly those, once settled."""
        region_of = self.regions.of
        if self.graph.is_open(source):
            found = {region_of(source)}
        else:
            found = {region_of(cell) for cell, _ in self.graph.exits(source)}
        if not self._hops:
            return found
        if self._linked_regions is None:
            self._linked_regions = defaultdict(set)
            for a, b, _ in self._hops:
                if region_of(a) and region_of(b):
                    self._linked_regions[region_of(a)].add(region_of(b))
        unexplored = list(found)
        while unexplored:
            new = self._linked_regions[unexplored.pop()] - found
            found |= new
            unexplored += new
        return found

    def may_connect(self, source: int, target: int) -> bool:
        """False proves that there is no path. True proves that there is one, once settled."""
        return source == target or self.regions.of(target) in self.regions_from(source)

    def nearest_open(self, point: Point, labels: set[int] | None = None) -> list[int]:
        """Return the open cells, of the given regions, whose centres are nearest a point."""
        left, bottom, right, top = self.geometry.bounds
        # From very far off, rounding would make the whole map tie.
        far = 1e3 * (right - left + top - bottom)
        x, y = (
            min(max(point[0], left - far), right + far),
            min(max(point[1], bottom - far), top + far),
        )
        outside = math.hypot(max(left - x, x - right, 0), max(bottom - y, y - top, 0))
        reach = max(self.geometry.cell_size)
        while True:
            radius = outside + reach
            xs, ys = self.geometry.window(x - radius, y - radius, x + radius, y + radius)
            cells, squared = nearest_cells(self.regions, labels, x, y, xs, ys)
            if squared < radius * radius or len(xs) * len(ys) == self.grid._costs.size:
                return cells
            reach *= 2
