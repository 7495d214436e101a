"""What every floor provides. `CellFloor` and `OutlineFloor` are the two kinds."""

from __future__ import annotations

from typing import Any

import numpy as np

from navmesh_grid.kernels.core.buffers import buffer_of
from navmesh_grid.kernels.core.numbers import INF
from navmesh_grid.kernels.floors.half_planes import HalfPlanes
from navmesh_grid.kernels.floors.shape import Shape
from navmesh_grid.kernels.floors.vectors import length_of
from navmesh_grid.kernels.graph.graph import Graph
from navmesh_grid.kernels.lines.ray import Ray

LEAST_SLOWNESS = 0.25
MOST_SLOWNESS = 4.0


class SpeedMap:
    """For each of the map's cells, the number by which its ground divides some bodies' speed."""

    def __init__(self, slowness: memoryview[float]) -> None:
        self.slowness = slowness


class Floor:
    """A graph to plan on, whose *nodes* have places in the world, and the walls to collide with.

    A body is always at some node, from which it can plan. Methods that follow a line start there.

    Args:
        graph: The graph to plan on.
        geometry: The geometry of the map's own cells, read by its attributes.

    Attributes:
        stride: The shortest distance between the centres of the map's cells.
        room: The radius of the largest disc that fits through a gap of one cell.
        spacing: The shortest distance between nodes.
        lengths: The length of a step between nodes in each direction.
        point: A shape with no size.
        cuts_corners: Whether steps may pass so near a corner that a body overlaps it.
        prefers_room: Whether its bodies prefer to keep farther from walls than they must.
        grazed: Whether the last line that was measured passed too near a wall.
        costliest: The highest cost on that line.
        reached: The node at which the last line or `travel` ended.
        fit_x: With `fit_y`, what `fit` last found.
        locks: Who holds each narrow passage, by its way out. Floors on the same cells share them.
        link_between: Given two nodes, returns the map's ``Link`` from one to the other, or None.
        ray: Follows lines across the map's cells, whose costs are in `ground`.
    """

    lengths: memoryview[float]
    ground: memoryview[float]

    def __init__(self, graph: Graph, geometry: Any, ray: Ray, ground: memoryview[float]) -> None:
        self.graph, self.lattice, self.ray, self.ground = graph, graph.lattice, ray, ground
        self.stride: float = geometry.stride
        self.room: float = geometry.room
        lattice = self.lattice
        axes = [(lattice.ux, lattice.uy), (lattice.vx, lattice.vy)]
        lengths = np.hypot(*(np.column_stack([lattice.step_u, lattice.step_v]) @ axes).T)
        self.lengths, self.spacing = buffer_of(lengths, np.float64), self.stride
        self.point, self.planes, self.cuts_corners = Shape(0.0), HalfPlanes(), False
        self.locks: dict[int, Any] = {}
        self.link_between: Any = None
        self.prefers_room = False
        self.grazed, self.may_graze, self.reached = False, True, -1
        self.costliest = self.fit_x = self.fit_y = 0.0

    def is_open(self, node: int) -> bool:
        return node >= 0 and self.graph.is_open(node)

    def measure_clear(
        self, node: int, x: float, y: float, to_x: float, to_y: float, shape: Shape
    ) -> float:
        """Like `measure`, but a line that grazes a wall costs infinity, so it can stop there."""
        self.may_graze = False
        cost = self.measure(node, x, y, to_x, to_y, shape)
        self.may_graze = True
        return INF if self.grazed else cost

    def nodes_under(self, x: float, y: float, radius: float) -> list[int]:
        """Return the open nodes within a disc, and the one at its centre however far that is."""
        lattice, middle = self.lattice, self.locate(x, y)
        u, v, nodes = lattice.u_at(x, y), lattice.v_at(x, y), []
        reach_u = abs(lattice.u_at(x + radius, y) - u) + abs(lattice.u_at(x, y + radius) - u)
        reach_v = abs(lattice.v_at(x + radius, y) - v) + abs(lattice.v_at(x, y + radius) - v)
        span = lattice.pitch + lattice.width + lattice.height  # No node lies farther out.
        left, right = max(lattice.clamp(u - reach_u), -span), min(lattice.clamp(u + reach_u), span)
        top, bottom = max(lattice.clamp(v - reach_v), -span), min(lattice.clamp(v + reach_v), span)
        for row in range(top, bottom + 2):
            for column in range(left, right + 2):
                node = lattice.at(column, row)
                if self.is_open(node) and (node == middle or self.distance(node, x, y) < radius):
                    nodes.append(node)
        return nodes

    def node_x(self, node: int) -> float:
        return self.lattice.world_x(self.lattice.u(node), self.lattice.v(node))

    def node_y(self, node: int) -> float:
        return self.lattice.world_y(self.lattice.u(node), self.lattice.v(node))

    def locate(self, x: float, y: float) -> int:
        """Return the node of a body at a point. It is not open in a wall, and -1 off the map."""
        raise NotImplementedError

    def cell_of(self, node: int, x: float, y: float) -> int:
        """Return the map's cell under a body that is at a node and a point, or -1."""
        raise NotImplementedError

    def travel(self, node: int, x: float, y: float, dx: float, dy: float) -> bool:
        """Follow a move of a body's centre to set `reached`. Tell whether it was legal."""
        raise NotImplementedError

    def is_one_way(self, x: float, y: float, to_x: float, to_y: float) -> bool:
        """Tell whether a body that had walked a line could not walk it back. Spoils `reached`."""
        if not self.graph.directed:
            return False
        return not self.travel(self.locate(to_x, to_y), to_x, to_y, x - to_x, y - to_y)

    def sees(self, node: int, x: float, y: float, to_x: float, to_y: float) -> bool:
        """Tell whether nothing solid lies between a body and a point."""
        raise NotImplementedError

    def measure(
        self, node: int, x: float, y: float, to_x: float, to_y: float, shape: Shape
    ) -> float:
        """Return a line's length times the mean cost along it, or infinity if it is barred.

        Also set `grazed`, `costliest` and `reached`.
        """
        raise NotImplementedError

    def add_walls(
        self, planes: HalfPlanes, node: int, x: float, y: float, dx: float, dy: float, shape: Shape
    ) -> None:
        """Limit a move of about (dx, dy) from an open node. No overlap with a wall may grow."""
        raise NotImplementedError

    def fit(self, x: float, y: float, shape: Shape) -> bool:
        """Find the place nearest a point of open ground at which a shape overlaps no wall."""
        raise NotImplementedError

    def leeway(self, node: int) -> float:
        """Return a node's distance from walls, up to the distance that a body prefers to keep."""
        return 0.0

    def keeps_leeway(self, x: float, y: float, to_x: float, to_y: float, leeway: float) -> bool:
        """Tell whether a line stays about `leeway` away from every wall."""
        return True

    def slowness(self, cell: int, speed_map: SpeedMap | None) -> float:
        """Return what one of the map's cells divides a speed by. With no `speed_map`, its cost."""
        if speed_map is not None:
            return speed_map.slowness[cell] if cell >= 0 else 1.0
        cost = self.ground[cell] if cell >= 0 and self.ground[cell] < INF else 1.0
        return min(max(cost, LEAST_SLOWNESS), MOST_SLOWNESS)

    def share_within(
        self,
        cell: int,
        x: float,
        y: float,
        dx: float,
        dy: float,
        effort: float,
        speed_map: SpeedMap | None,
    ) -> float:
        """Return the share of a move that `effort` pays for. On plain ground, the move takes 1.

        A result above 1 means the whole move, and is 1 plus the effort that is left.
        """
        self.ray.aim_at_world(cell, x, y, dx, dy)
        while True:
            slowness, before = self.slowness(self.ray.cell, speed_map), self.ray.travelled
            ended = not self.ray.lattice.is_on_map(self.ray.cell) or self.ray.step() < 0
            needed = ((1.0 if ended else self.ray.travelled) - before) * slowness
            if needed > effort:
                return before + effort / slowness
            effort -= needed
            if ended:
                return 1 + effort

    def steps_between(self, x: float, y: float, to_x: float, to_y: float) -> float:
        """Return a line's length in straight steps between the map's cells, as costs count it."""
        lattice = self.ray.lattice
        du = lattice.u_at(to_x, to_y) - lattice.u_at(x, y)
        return lattice.length(du, lattice.v_at(to_x, to_y) - lattice.v_at(x, y))

    def distance(self, node: int, x: float, y: float) -> float:
        dx, dy = self.node_x(node) - x, self.node_y(node) - y
        return length_of(dx, dy)
