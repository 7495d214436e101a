"""ReservationTable: the cells that tile-locked bodies hold.

A walker holds the cells that it covers. During a step it holds both those that it leaves and those
that it enters, and a diagonal step also holds the corner that it passes. So two walkers never come
nearer than a diagonal comes to the cell beside it, whatever their speeds.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from navmesh_grid.kernels.core.buffers import zeros
from navmesh_grid.kernels.graph.lattice import Lattice
from navmesh_grid.kernels.inlined import codes, compass
from navmesh_grid.kernels.lines.ray import Ray
from navmesh_grid.kernels.locomotion.pose import Pose
from navmesh_grid.kernels.locomotion.tiles.walker import TileWalker

ALONG_U = 0
ALONG_V = 1


class ReservationTable:
    """Who holds each cell of one map.

    Cells are lattice indexes, and a walker's is its square's top-left one.

    Attributes:
        fixed: By cell, how many fixed bodies are in it.
        booked: By cell, how many steps of joint plans have yet to enter it.
        fixture: Stands for any fixed body.
        booking: Stands for whoever has booked a cell.
    """

    holders: memoryview[int]
    corners: memoryview[int]
    fixed: memoryview[int]
    booked: memoryview[int]

    def __init__(self, lattice: Lattice, avoids: bool) -> None:
        self.lattice, self.ray, self.avoids = lattice, Ray(lattice), avoids
        self.hexagonal = self.ray.sides > compass.STRAIGHTS
        self.holders, self.corners = zeros(lattice.size, np.int32), zeros(lattice.size, np.int32)
        self.fixed, self.booked = zeros(lattice.size, np.int32), zeros(lattice.size, np.int32)
        self.walkers: list[Any] = [None]
        nowhere = Pose(codes.NOBODY, 0, 0, 0)
        self.fixture, self.booking = TileWalker(nowhere, None), TileWalker(nowhere, None)

    def add(self, walker: TileWalker) -> None:
        walker.table_index = len(self.walkers)
        self.walkers.append(walker)

    def remove(self, walker: TileWalker) -> None:
        self.lift(walker)
        last = self.walkers.pop()
        if last is not walker:
            self._hold(last, walker.table_index)
            self.walkers[walker.table_index], last.table_index = last, walker.table_index

    def lift(self, walker: TileWalker) -> None:
        """Have a walker let go of all that it holds."""
        self._hold(walker, 0)
        walker.cell = walker.left = -1

    def put(self, walker: TileWalker, cell: int, heading: int) -> None:
        """Begin a walker's move to a cell, by a step in some direction or else by -1."""
        walker.left, walker.cell, walker.heading = walker.cell, cell, heading
        self._hold(walker, walker.table_index)

    def finish(self, walker: TileWalker) -> None:
        """Have a walker whose body has caught up let go of what is behind it."""
        self._hold(walker, 0)
        walker.left = -1
        self._hold(walker, walker.table_index)

    def _hold(self, walker: TileWalker, table_index: int) -> None:
        self._cover(walker, walker.cell, table_index)
        self._cover(walker, walker.left, table_index)
        if walker.left >= 0 and self._is_diagonal(walker.heading):
            if walker.size == 1:
                self.corners[(walker.left + walker.cell) >> 1] = table_index
            else:
                self._cover(walker, self._flank(walker.left, walker.heading), table_index)
                self._cover(walker, self._flank(walker.left, walker.heading + 1), table_index)

    def _cover(self, walker: TileWalker, cell: int, table_index: int) -> None:
        for part in range(walker.size * walker.size if cell >= 0 else 0):
            under = self.under(walker, cell, part)
            if self.holders[under] == 0 or self.holders[under] == walker.table_index:
                self.holders[under] = table_index

    def under(self, walker: TileWalker, cell: int, part: int) -> int:
        """Return one of the cells that a walker would cover if it stood at a cell."""
        under = cell + part % walker.size * self.lattice.offsets[ALONG_U]
        under += part // walker.size * self.lattice.offsets[ALONG_V]
        return min(under, self.lattice.size - 1)

    def _is_diagonal(self, direction: int) -> bool:
        return direction >= compass.STRAIGHTS and not self.hexagonal

    def _flank(self, cell: int, direction: int) -> int:
        return cell + self.lattice.offsets[direction & compass.FLANK]

    def holder(self, walker: TileWalker, cell: int) -> TileWalker | None:
        """Return another body that holds any of the cells that a walker would cover at a cell."""
        for part in range(walker.size * walker.size if self.avoids else 0):
            under = self.under(walker, cell, part)
            if self.holders[under] != walker.table_index and self.holders[under]:
                return self.walkers[self.holders[under]]  # type: ignore[no-any-return]
            if self.fixed[under] and not (self.holders[under] and walker.table_index):
                return self.fixture
        return None

    def nearest_unheld(self, walker: TileWalker, cell: int) -> int:
        """Return the nearest cell of the map, open or not, where a walker would meet no other.

        On a map that is full, return the cell itself.
        """
        lattice, u, v = self.lattice, self.lattice.u(cell), self.lattice.v(cell)
        for ring in range(1, lattice.width + lattice.height):
            for dv in range(-ring, ring + 1):
                for du in range(-ring, ring + 1, 1 if abs(dv) == ring else 2 * ring):
                    there = lattice.at(u + du, v + dv)
                    if there >= 0 and lattice.is_on_map(there) and not self.holder(walker, there):
                        return there
        return cell

    def blocker(self, walker: TileWalker, cell: int, direction: int) -> TileWalker | None:
        """Return what keeps a walker at a cell from a step, if anything does."""
        target = cell + self.lattice.offsets[direction]
        other = self.holder(walker, target)
        if other is None and self.avoids and self._is_diagonal(direction):
            if walker.size == 1:
                other = self.walkers[self.corners[(cell + target) >> 1]]
            else:
                other = self.holder(walker, self._flank(cell, direction))
                if other is None:
                    other = self.holder(walker, self._flank(cell, direction + 1))
        if other is None and not walker.follows_plan and self._is_booked(walker, target):
            # A walker that a plan has left on a booked cell must get off it.
            return None if self._is_booked(walker, walker.cell) else self.booking
        return other

    def is_at_barrier(self, walker: TileWalker, cell: int, direction: int) -> bool:
        """Tell whether a walker at a cell would have to ask the game before it took a step."""
        if walker.sensor is None:
            return False
        is_diagonal, cuts_corners = self._is_diagonal(direction), walker.floor.cuts_corners
        for part in range(walker.size * walker.size):
            under = self.under(walker, cell, part)
            if walker.sensor.bars_step(under, direction, is_diagonal, cuts_corners):
                return True
        return False

    def _is_booked(self, walker: TileWalker, cell: int) -> bool:
        part = 0
        while part < walker.size * walker.size and not self.booked[self.under(walker, cell, part)]:
            part += 1
        return part < walker.size * walker.size

    def touches(self, walker: TileWalker, cell: int, x: float, y: float) -> bool:
        """Tell whether a walker at a cell covers a point, or is beside a body that does."""
        there, size = self.ray.cell_at(x, y), 1
        if there < 0 or cell < 0:
            return False
        other = self.walkers[self.holders[there]]
        is_held = self.fixed[there] != 0 or (other is not None and other is not walker)
        if other is not None and other is not walker and other.size > 1:
            there, size = other.cell, other.size
        du = self.lattice.u(there) - self.lattice.u(cell)
        dv = self.lattice.v(there) - self.lattice.v(cell)
        gap = max(du - walker.size + 1, -du - size + 1, 0)
        gap += max(dv - walker.size + 1, -dv - size + 1, 0)
        if self.hexagonal:
            gap = max(du, -du, dv, -dv, du + dv, -du - dv)
        return gap == 0 or (gap == 1 and is_held)

    def walker_on(self, cell: int) -> TileWalker | None:
        return self.walkers[self.holders[cell]]  # type: ignore[no-any-return]

    def cell_at(self, x: float, y: float) -> int:
        return self.ray.cell_at(x, y)
