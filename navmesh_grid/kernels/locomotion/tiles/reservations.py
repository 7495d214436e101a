"""The cells that tile-locked bodies hold.

A walker holds its cells, and during a step both those that it leaves and those that it enters. A
diagonal step also holds the corner that it passes. So no two walkers ever come nearer than a
diagonal comes to the cell beside it, whatever their speeds.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from navmesh_grid.kernels.core.buffers import zeros
from navmesh_grid.kernels.core.numbers import INF
from navmesh_grid.kernels.floors.floor import Floor, SpeedMap
from navmesh_grid.kernels.graph.lattice import Lattice
from navmesh_grid.kernels.inlined import codes, compass
from navmesh_grid.kernels.lines.ray import Ray
from navmesh_grid.kernels.locomotion.goal import Goal
from navmesh_grid.kernels.locomotion.pose import Pose

ALONG_U = 0
ALONG_V = 1


class TileWalker(Pose):
    """A square of cells. Its pose is on the cell that it is stepping to, and its body lags.

    With no `floor` it is fixed: the game moves it.
    """

    def __init__(self, like: Pose, floor: Floor | None) -> None:
        Pose.__init__(self, like.number, like.x, like.y, like.radius)
        self.floor: Floor = floor  # type: ignore[assignment]
        self.map_id, self.mode = like.map_id, codes.FIXED if floor is None else codes.RESTING

        # What it is. The mover sets these.
        self.speed_map: SpeedMap = None  # type: ignore[assignment]
        self.size, self.speed, self.priority, self.terrain_speed = 1, 0.0, 0.0, False

        # See `ReservationTable`.
        self.slot = 0  # Its number on its table, from 1.
        self.left = -1  # The cell that its body is coming from.
        self.heading = -1  # The direction of that step; -1 for a link.

        # Its way. With no route it follows its goal's field.
        self.goal: Goal = None  # type: ignore[assignment]
        self.route: Any = None  # Cells.
        self.totals: Any = None  # The cost of the route up to each.
        self.hops: Any = ()
        self.escapes, self.within = 0, 0.0
        self.aside: list[int] = []  # Cells to step to before going on, the next one last.
        self.is_lost = False  # It has asked for a new route.
        self.gathers = False  # It is on its way to a place in a group round its goal.

        # At rest.
        self.home = -1
        self.settled = False  # It has arrived.
        self.waiting = False  # It is behind fellow chasers.
        self.own_cell = -1  # Where the game's own step took it. It makes no way from there.
        self.keeps_home = self.is_pushed = False

        # How it is getting on.
        self.best = INF  # The least that it has had left.
        self.sidesteps = 0  # Since then.
        self.progress_at = self.retry_at = self.stalled_at = 0.0
        self.blocked_at = INF

    def has_reason_to_stand(self) -> bool:
        return self.speed == 0 or self.push_for > 0 or self.waiting or self.is_leaping()

    def is_leaping(self) -> bool:
        """Tell whether it is on a link, or on its way in from off the map. Either may take long."""
        return self.lag_for > 0 and self.heading < 0

    def is_movable_by(self, other: TileWalker) -> bool:
        """Tell whether it would make way for another."""
        is_free = self.mode != codes.FIXED and self.speed > 0 and self.cell != self.own_cell
        return is_free and self.priority <= other.priority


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
        self.fixture, self.booking = (
            TileWalker(Pose(-1, 0, 0, 0), None),
            TileWalker(Pose(-1, 0, 0, 0), None),
        )

    def add(self, walker: TileWalker) -> None:
        walker.slot = len(self.walkers)
        self.walkers.append(walker)

    def remove(self, walker: TileWalker) -> None:
        self.lift(walker)
        last = self.walkers.pop()
        if last is not walker:
            self._hold(last, walker.slot)
            self.walkers[walker.slot], last.slot = last, walker.slot

    def lift(self, walker: TileWalker) -> None:
        """Have a walker let go of all that it holds."""
        self._hold(walker, 0)
        walker.cell = walker.left = -1

    def put(self, walker: TileWalker, cell: int, heading: int) -> None:
        """Begin a walker's move to a cell, by a step in some direction or else by -1."""
        walker.left, walker.cell, walker.heading = walker.cell, cell, heading
        self._hold(walker, walker.slot)

    def finish(self, walker: TileWalker) -> None:
        """Have a walker whose body has caught up let go of what is behind it."""
        self._hold(walker, 0)
        walker.left = -1
        self._hold(walker, walker.slot)

    def _hold(self, walker: TileWalker, slot: int) -> None:
        self._cover(walker, walker.cell, slot)
        self._cover(walker, walker.left, slot)
        if walker.left >= 0 and self._is_diagonal(walker.heading):
            if walker.size == 1:
                self.corners[(walker.left + walker.cell) >> 1] = slot
            else:
                self._cover(walker, self._flank(walker.left, walker.heading), slot)
                self._cover(walker, self._flank(walker.left, walker.heading + 1), slot)

    def _cover(self, walker: TileWalker, cell: int, slot: int) -> None:
        for part in range(walker.size * walker.size if cell >= 0 else 0):
            under = self.under(walker, cell, part)
            if self.holders[under] == 0 or self.holders[under] == walker.slot:
                self.holders[under] = slot

    def under(self, walker: TileWalker, cell: int, part: int) -> int:
        """Return one of the cells that a walker would cover at another."""
        under = cell + part % walker.size * self.lattice.offsets[ALONG_U]
        under += part // walker.size * self.lattice.offsets[ALONG_V]
        return min(under, self.lattice.size - 1)

    def _is_diagonal(self, direction: int) -> bool:
        return direction >= compass.STRAIGHTS and not self.hexagonal

    def _flank(self, cell: int, direction: int) -> int:
        return cell + self.lattice.offsets[direction & compass.FLANK]

    def holder(self, walker: TileWalker, cell: int) -> TileWalker | None:
        """Return another that holds any cell that a walker would cover at one."""
        for part in range(walker.size * walker.size if self.avoids else 0):
            under = self.under(walker, cell, part)
            if self.holders[under] != walker.slot and self.holders[under]:
                return self.walkers[self.holders[under]]  # type: ignore[no-any-return]
            if self.fixed[under] and not (self.holders[under] and walker.slot):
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
            # One that a plan has left on such a cell must get off it.
            return None if self._is_booked(walker, walker.cell) else self.booking
        return other

    def _is_booked(self, walker: TileWalker, cell: int) -> bool:
        part = 0
        while part < walker.size * walker.size and not self.booked[self.under(walker, cell, part)]:
            part += 1
        return part < walker.size * walker.size

    def touches(self, walker: TileWalker, cell: int, x: float, y: float) -> bool:
        """Tell whether a walker at a cell covers a point, or is beside another that does."""
        there, size = self.ray.cell_at(x, y), 1
        if there < 0 or cell < 0:
            return False
        other = self.walkers[self.holders[there]]
        is_held = self.fixed[there] != 0 or (other is not None and other is not walker)
        if other is not None and other is not walker and other.size > 1:
            there, size = other.cell, other.size
        du = self.lattice.u(there) - self.lattice.u(cell)
        dv = self.lattice.v(there) - self.lattice.v(cell)
        gap = max(du - walker.size + 1, -du - size + 1, 0) + max(
            dv - walker.size + 1, -dv - size + 1, 0
        )
        if self.hexagonal:
            gap = max(du, -du, dv, -dv, du + dv, -du - dv)
        return gap == 0 or (gap == 1 and is_held)

    def walker_on(self, cell: int) -> TileWalker | None:
        return self.walkers[self.holders[cell]]  # type: ignore[no-any-return]

    def cell_at(self, x: float, y: float) -> int:
        return self.ray.cell_at(x, y)
