"""A floor that collides with the walls' true outlines, and plans on a lattice finer than the map.

Its graph has a `Threshold`, whose clearances say where the nodes lie.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from navmesh_grid.kernels.core.buffers import zeros
from navmesh_grid.kernels.core.numbers import INF, SLIGHT
from navmesh_grid.kernels.floors.floor import Floor
from navmesh_grid.kernels.floors.gauge import Gauge
from navmesh_grid.kernels.floors.half_planes import HalfPlanes
from navmesh_grid.kernels.floors.shape import Shape
from navmesh_grid.kernels.floors.vectors import length_of
from navmesh_grid.kernels.floors.walls import Walls
from navmesh_grid.kernels.graph.basins import SizeRegions
from navmesh_grid.kernels.graph.graph import Graph
from navmesh_grid.kernels.inlined import compass, cost_limits

NEARBY = 3  # An open node is in view within this many nodes, even if a body overlaps a wall a bit.
STRETCH = 3.0  # In cells: how much of a line has its walls gathered at once.
FIT_REACH = 3.0  # In its clearance: how far a shape may be moved to fit.
CELL_RADIUS = 0.75  # In strides: how far from its centre a link may leave a cell.
LEEWAY_LOST = 0.25  # In spacings: how much of its leeway a body may give up for a shortcut.
SMALLER = 2.5  # In sizes: by how much a body may be smaller than the size that it plans for.
ROOT_TWO = 2**0.5


class OutlineFloor(Floor):
    """Penalties are read from `cells`, a graph of the map's own cells.

    Args:
        regions: The regions of the graph to plan on.
        measure: What the graph's sizes mean, read by its attributes.
    """

    def __init__(
        self, regions: SizeRegions, cells: Graph, geometry: Any, walls: Walls, measure: Any
    ) -> None:
        Floor.__init__(self, regions.graph, geometry, walls.ray, walls.ground)
        self.walls, self.spacing, self.cells = walls, self.lattice.ux, cells
        self.regions, self.gauge = (
            regions,
            Gauge(measure.proportions[0], measure.proportions[1], INF),
        )
        self.grain: float = measure.grain
        self.needed: float = measure.room_of(self.graph.threshold.size)
        self.store, self.wide = self.graph.threshold.clearances, Shape(0.0)
        self.prefers_room = self.graph.threshold.preferred > self.graph.threshold.size

    def node_x(self, node: int) -> float:
        return Floor.node_x(self, node) + self.store.shifts[2 * max(node, 0)]

    def node_y(self, node: int) -> float:
        return Floor.node_y(self, node) + self.store.shifts[2 * max(node, 0) + 1]

    def places_of(self, cells: memoryview[int]) -> list[tuple[float, float]]:
        """Return the places of some nodes, given the x and y of each in turn."""
        places = []
        for index in range(len(cells) >> 1):
            node = self.lattice.index(cells[2 * index], cells[2 * index + 1])
            places.append((self.node_x(node), self.node_y(node)))
        return places

    def node_on_cell(self, x: float, y: float) -> int:
        """Return the open node nearest a cell's centre that is on the cell or its rim, or -1."""
        cell, best, least = self.ray.cell_at(x, y), -1, INF
        for node in self.nodes_under(x, y, max(CELL_RADIUS * self.stride, self.spacing)):
            distance = self.distance(node, x, y)
            inward_x, inward_y = (x - self.node_x(node)) * SLIGHT, (y - self.node_y(node)) * SLIGHT
            under = self.ray.cell_at(self.node_x(node) + inward_x, self.node_y(node) + inward_y)
            is_on_cell = under == cell or (self.spacing > self.room and self.ground[cell] < INF)
            if distance < least and is_on_cell:
                best, least = node, distance
        return best

    def leeway(self, node: int) -> float:
        if not (self.prefers_room and self.is_open(node)):
            return 0.0
        return min(self.store.of_nodes[node], self.graph.threshold.preferred) * self.grain

    def keeps_leeway(self, x: float, y: float, to_x: float, to_y: float, leeway: float) -> bool:
        self.wide.clearance, grazed = leeway - LEEWAY_LOST * self.spacing, self.grazed
        is_clear = self._sweep(x, y, to_x, to_y, self.wide) and not self.grazed
        self.grazed = grazed
        return is_clear

    def locate(self, x: float, y: float) -> int:
        """Return the nearest open node that a body's centre could go straight to.

        Where regions meet, the nearest may be stranded in a nook, or lie beyond a gap that is too
        narrow. The region is then that of the widest node that the body can reach.
        """
        lattice, walls = self.lattice, self.walls
        u, v = lattice.clamp(lattice.u_at(x, y) + 0.5), lattice.clamp(lattice.v_at(x, y) + 0.5)
        own = lattice.at(u, v)
        if own < 0 or not (0 < u <= lattice.width and 0 < v <= lattice.height):
            return -1
        if self.graph.threshold.size <= self.store.plain[own]:
            return own
        limit = self._limit_at(own, x, y)
        is_free = self.graph.out_of(own) & self.graph.into(own) == compass.EIGHT_WAY
        if is_free and self.graph.cost(own) < limit:
            return own
        if walls.is_inside(x, y):
            return own if not self.is_open(own) else -1
        walls.gather(x, y, x, y, (NEARBY + 1) * self.spacing, INF)
        nearest = self._nearest(u, v, x, y, 0, limit)
        if nearest < 0 and limit < INF:
            nearest, limit = self._nearest(u, v, x, y, 0, INF), INF
        if nearest < 0:
            return -1 if self.is_open(own) else own
        if not self._has_other_region(u, v, self.regions.of(nearest)):
            return nearest
        widest = self._widest(u, v, x, y)
        best = -1 if widest < 0 else self._nearest(u, v, x, y, self.regions.of(widest), limit)
        return nearest if best < 0 else best

    def _limit_at(self, node: int, x: float, y: float) -> float:
        """Return the cost of a hazard to a body that is beside one and clear of it, else infinity.

        `locate` must not give that body a node at which it would overlap the hazard.
        """
        cell = self.ray.cell_at(x, y) if self.graph.cheapest < self.graph.costliest else -1
        limit = self.ground[cell] * cost_limits.HAZARD / cost_limits.PERCENT if cell >= 0 else INF
        if limit > self.graph.costliest or self.graph.cost(node) < limit:
            return INF
        self.walls.gather(x, y, x, y, self.needed, limit)
        self.gauge.load(self.walls)
        return limit if self.gauge.room_at(x, y) >= self.needed - SMALLER * self.grain else INF

    def _nearest(self, u: int, v: int, x: float, y: float, region: int, limit: float) -> int:
        """Return the nearest node round a lattice position that costs less than a limit.

        It must be in a region, unless that is 0.
        """
        best, least = -1, INF
        for ring in range(1, NEARBY + 1):
            for down in range(-ring, ring + 1):
                for across in range(-ring, ring + 1):
                    is_new = ring == 1 or max(across, -across, down, -down) == ring
                    node = self.lattice.at(u + across, v + down) if is_new else -1
                    if node < 0 or self.graph.cost(node) >= limit:
                        continue
                    if region and self.regions.of(node) != region:
                        continue
                    distance = self.distance(node, x, y)
                    if distance < least and self._is_beside(node, x, y):
                        best, least = node, distance
            if least <= ring * self.spacing:
                break
        return best

    def _has_other_region(self, u: int, v: int, region: int) -> bool:
        for down in range(1 - NEARBY, NEARBY):
            for across in range(1 - NEARBY, NEARBY):
                node = self.lattice.at(u + across, v + down)
                if self.is_open(node) and self.regions.of(node) != region:
                    return True
        return False

    def _widest(self, u: int, v: int, x: float, y: float) -> int:
        """Return the nearby node of most clearance that a body could walk straight to, or -1."""
        gauge, best, needed = self.gauge, -1, self.needed
        self.walls.gather(x, y, x, y, needed + (NEARBY + 1) * self.spacing, INF)
        gauge.load(self.walls)
        needed = min(needed, gauge.room_at(x, y)) - SLIGHT * self.grain
        gauge.shortlist(INF)
        for down in range(1 - NEARBY, NEARBY):
            for across in range(1 - NEARBY, NEARBY):
                node = self.lattice.at(u + across, v + down)
                if not self.is_open(node):
                    continue
                wider = self.store.of_nodes[node] - self.store.of_nodes[max(best, 0)]
                if wider > 0 or (
                    not wider and self.distance(node, x, y) < self.distance(best, x, y)
                ):
                    room = gauge.room_along(x, y, self.node_x(node) - x, self.node_y(node) - y)
                    best = node if room >= needed and self._is_beside(node, x, y) else best
        return best

    def _is_beside(self, node: int, x: float, y: float) -> bool:
        """Tell whether a body's centre could go straight to a node, and back."""
        walls, to_x, to_y = self.walls, self.node_x(node), self.node_y(node)
        if walls.is_forbidden(x, y, to_x, to_y) or walls.is_forbidden(to_x, to_y, x, y):
            return False
        return not walls.crosses(x, y, to_x, to_y)

    def cell_of(self, node: int, x: float, y: float) -> int:
        return self.ray.cell_at(x, y)

    def cells_along(
        self, points: list[tuple[float, float]], hops: tuple[int, ...]
    ) -> tuple[bytes, tuple[int, ...]]:
        """Pack the map's cells that some points pass through, as a `Path` has them.

        Also return `hops`, which are indexes of points, as indexes of those cells.
        """
        cells, count, last = zeros(2 * len(points), np.int32), 0, -1
        links: list[int] = []
        for index in range(len(points)):
            x, y = points[index]
            if (cell := self.ray.cell_at(x, y)) != last or not count:
                cells[2 * count] = self.ray.lattice.x(cell)
                cells[2 * count + 1] = self.ray.lattice.y(cell)
                count, last = count + 1, cell
            if len(links) < len(hops) and hops[len(links)] == index:
                links.append(count - 1)
        return bytes(cells[: 2 * count]), tuple(links)

    def travel(self, node: int, x: float, y: float, dx: float, dy: float) -> bool:
        legal = self.sees(node, x, y, x + dx, y + dy)
        legal = legal and not self.walls.is_forbidden(x, y, x + dx, y + dy)
        self.reached = self.locate(x + dx, y + dy)
        return legal and self.is_open(self.reached)

    def sees(self, node: int, x: float, y: float, to_x: float, to_y: float) -> bool:
        return self._sweep(x, y, to_x, to_y, self.point)

    def measure(
        self, node: int, x: float, y: float, to_x: float, to_y: float, shape: Shape
    ) -> float:
        self.grazed, self.reached, self.costliest = False, node, 0.0
        cell = self.ray.cell_at(x, y)
        if cell < 0 or not self.is_open(node) or not self._sweep(x, y, to_x, to_y, shape):
            return INF
        dx, dy = to_x - x, to_y - y
        self.ray.aim_at_world(cell, x, y, dx, dy)
        total, direction = 0.0, 0
        while direction >= 0:
            cost, before = self.ground[self.ray.cell], self.ray.travelled
            if cost == INF:
                return INF
            charge = cost + self.cells.penalty(self.ray.cell)
            left = self.ray.cell
            direction = self.ray.step()
            if direction >= 0 and self.walls.forbidden[left] >> direction & 1:
                return INF
            total += (self.ray.travelled - before) * charge
            self.costliest = max(self.costliest, cost)
        self.reached = self.locate(to_x, to_y)
        return total * length_of(dx, dy)

    def _sweep(self, x: float, y: float, to_x: float, to_y: float, shape: Shape) -> bool:
        """Tell whether a line meets no wall, and set `grazed` if a shape on it would."""
        self.grazed = False
        if self.ray.cell_at(x, y) < 0 or self.ray.cell_at(to_x, to_y) < 0:
            return False  # Off the map counts as a wall. This also bounds the line's length.
        dx, dy = to_x - x, to_y - y
        count = 1 + int(length_of(dx, dy) / (STRETCH * self.stride))
        for part in range(count):
            self.walls.gather(
                x + dx * part / count,
                y + dy * part / count,
                x + dx * (part + 1) / count,
                y + dy * (part + 1) / count,
                shape.clearance,
                shape.limit,
            )
            if self.walls.crosses(x, y, to_x, to_y):
                return False
            if shape.clearance > 0 and not self.grazed:
                self.grazed = self.walls.grazes(x, y, to_x, to_y, shape)
        return True

    def add_walls(
        self, planes: HalfPlanes, node: int, x: float, y: float, dx: float, dy: float, shape: Shape
    ) -> None:
        # A solver may turn the move, and make it as long as a cell's room, but no longer.
        reach = max(length_of(dx, dy), self.room)
        self.walls.gather(x, y, x, y, shape.clearance + reach, shape.limit)
        self.walls.add_planes(planes, x, y, shape, reach * ROOT_TWO if shape.boxy else reach, False)
        if self.walls.near_ledge:
            self.walls.add_ledges(planes, x, y, shape.drops)

    def fit(self, x: float, y: float, shape: Shape) -> bool:
        return not self.walls.is_inside(x, y) and self.fit_from(x, y, x, y, shape)

    def fit_from(self, from_x: float, from_y: float, x: float, y: float, shape: Shape) -> bool:
        """Fit a shape near (x, y), on the same side of each wall as (from_x, from_y)."""
        walls, reach = self.walls, FIT_REACH * shape.clearance
        walls.gather(x, y, x, y, shape.clearance + 2 * reach, shape.limit)
        walls.fit_x, walls.fit_y = from_x, from_y
        found = walls.refit(x, y, shape, 0.0, reach)
        self.fit_x, self.fit_y = walls.fit_x, walls.fit_y
        return found
