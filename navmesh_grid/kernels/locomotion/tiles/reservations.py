"""ReservationTable: the cells that tile-locked bodies hold.

A walker holds the cells that it covers. During a step it holds both those that it leaves and those
that it enters, and a diagonal step also holds the corner that it passes. So two walkers never come
nearer than a diagonal comes to the cell beside it, whatever their speeds.

A walker may *trail* another that goes the same way, and take over the cell that the other is
leaving. Its step then starts and ends no sooner than the other's, which keeps them as far apart.

Each collision group has its own *plane* of cells, and a walker holds cells in each of its planes.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from navmesh_grid.kernels.core.buffers import buffer_of, zeros
from navmesh_grid.kernels.core.numbers import INF, ROUNDING
from navmesh_grid.kernels.floors.floor import Floor
from navmesh_grid.kernels.floors.vectors import length_of, nearest_share
from navmesh_grid.kernels.graph.lattice import Lattice
from navmesh_grid.kernels.inlined import codes, compass
from navmesh_grid.kernels.lines.ray import Ray
from navmesh_grid.kernels.locomotion.pose import Pose
from navmesh_grid.kernels.locomotion.targets.goal import Goal
from navmesh_grid.kernels.locomotion.tiles.walker import TileWalker

ALONG_U = 0
ALONG_V = 1
APART = 0.7  # In strides: how near a walker may come to one that it trails.


def _longer(numbers: memoryview[int], more: int) -> memoryview[int]:
    longer: memoryview[int] = buffer_of(np.pad(np.asarray(numbers), (0, more)), np.int32)
    return longer


class ReservationTable:
    """Who holds each cell of one map.

    Cells are lattice indexes, and a walker's is its square's top-left one.

    Attributes:
        now: The moment at which a step would begin. The stepper sets it.
        fixed: By plane and cell, how many fixed bodies are there.
        booked: By cell, how many steps of joint plans have yet to enter it.
        bookers: By cell, the collision groups of the bodies in that plan, in 64 bits.
        fixture: Stands for any fixed body.
        booking: Stands for whoever has booked a cell.
    """

    holders: memoryview[int]
    corners: memoryview[int]
    fixed: memoryview[int]
    booked: memoryview[int]
    bookers: memoryview[int]

    def __init__(self, lattice: Lattice, avoids: bool) -> None:
        self.lattice, self.ray, self.avoids = lattice, Ray(lattice), avoids
        self.hexagonal = self.ray.sides > compass.STRAIGHTS
        self.holders, self.corners = zeros(lattice.size, np.int32), zeros(lattice.size, np.int32)
        self.fixed, self.booked = zeros(lattice.size, np.int32), zeros(lattice.size, np.int32)
        self.bookers, self.planes, self.now = zeros(lattice.size, np.int64), 1, 0.0
        self.walkers: list[Any] = [None]
        nowhere = Pose(codes.NOBODY, 0, 0, 0)
        self.fixture, self.booking = TileWalker(nowhere, None), TileWalker(nowhere, None)

    def reserve(self, groups: Any) -> None:
        """Make the planes for some collision groups."""
        planes = groups.bit_length()
        if planes > self.planes:
            more = (planes - self.planes) * self.lattice.size
            self.holders, self.corners = _longer(self.holders, more), _longer(self.corners, more)
            self.fixed, self.planes = _longer(self.fixed, more), planes

    def count_fixed(self, groups: int, cell: int, change: int) -> None:
        """Take note that a fixed body has entered a cell, for 1, or has left it, for -1."""
        self.reserve(groups)
        for plane in range(self.planes):
            self.fixed[plane * self.lattice.size + cell] += change * (groups >> plane & 1)

    def is_fixed(self, walker: TileWalker, cell: int) -> bool:
        """Tell whether a cell has a fixed body that a walker must keep clear of."""
        for plane in range(self.planes):
            if walker.groups >> plane & 1 and self.fixed[plane * self.lattice.size + cell]:
                return True
        return False

    def add(self, walker: TileWalker) -> None:
        self.reserve(walker.groups)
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
        self._hand_back(walker, walker.cell)
        self._hand_back(walker, walker.left)
        walker.cell = walker.left = -1

    def put(self, walker: TileWalker, cell: int, heading: int) -> None:
        """Begin a walker's move to a cell, by a step in some direction or else by -1."""
        walker.left, walker.cell, walker.heading = walker.cell, cell, heading
        self._hold(walker, walker.table_index)

    def begin(self, walker: TileWalker, cell: int, heading: int, seconds: float) -> None:
        """Set a walker off for a cell. That takes some seconds, or longer if it trails another."""
        floor, walker.trails_until = walker.floor, -INF
        self._stir_neighbours(walker)
        for plane in range(self.planes if heading >= 0 else 0):
            at = plane * self.lattice.size + cell
            other = self.walkers[self.holders[at]]
            if walker.groups >> plane & 1 and self._may_trail(walker, other, cell, heading):
                walker.trails_until, self.holders[at] = max(walker.trails_until, other.due_at), 0
        seconds = max(seconds, walker.trails_until - self.now)
        self.put(walker, cell, heading)
        walker.leap(floor.node_x(cell), floor.node_y(cell), seconds)
        walker.set_off_at, walker.due_at = self.now, self.now + seconds
        walker.hopped |= seconds == 0
        walker.blocked_at, walker.retry_at, walker.firm_cell = INF, 0.0, -1
        walker.is_pushed = False
        walker.stop_waiting(walker.wait_reason)

    def resume_step(self, walker: TileWalker, old: TileWalker, start: int) -> None:
        """Have a walker that replaces another go on with that one's step from a cell.

        Otherwise it would glide there as on a link, which no engine can stop.
        """
        cell, is_same_place = walker.cell, walker.x == old.x and walker.y == old.y
        if not (is_same_place and cell == start + self.lattice.offsets[old.heading]):
            return
        self.lift(walker)
        if walker.size == old.size and self.holder(walker, start) is None:
            self.put(walker, start, -1)
        self.put(walker, cell, old.heading)
        walker.set_off_at, walker.due_at = old.set_off_at, old.due_at
        walker.hopped, walker.is_pushed, walker.pace = False, old.is_pushed, old.pace

    def _stir_neighbours(self, walker: TileWalker) -> None:
        """Have those who have settled beside a walker check at once that they need not move up."""
        for direction in range(compass.DIRECTIONS if walker.cell >= 0 else 0):
            cell = walker.cell + self.lattice.offsets[direction]
            other = self.walker_on(walker, cell)
            if other is not None and other.is_settled and not other.has_target():
                other.retry_at = 0.0

    def may_turn_back(self, walker: TileWalker) -> bool:
        """Tell whether a walker that is on a step could go back to the cell that it is leaving."""
        steps, back = walker.floor.graph.steps_out[walker.cell], walker.heading ^ compass.REVERSE
        other = self.holder(walker, walker.left)
        is_leaving = other is not None and other.is_pushed and other.left == walker.left
        return steps >> back & 1 == 1 and (other is None or is_leaving)

    def turn_back(self, walker: TileWalker) -> None:
        self._hold(walker, 0)
        for plane in range(self.planes):
            if walker.groups >> plane & 1:  # It takes over from any that has turned back too.
                self.holders[plane * self.lattice.size + walker.left] = 0
        self.put(walker, walker.left, walker.heading ^ compass.REVERSE)
        walker.set_off_at, walker.trails_until = INF, -INF  # Nobody can trail half a step.

    def keeps_apart(self, floor: Floor, cell: int, into: int, out_of: int) -> bool:
        """Tell whether steps in two directions, into a cell and out of it, can be made together."""
        before, after = cell - self.lattice.offsets[into], cell + self.lattice.offsets[out_of]
        x, y = floor.node_x(cell), floor.node_y(cell)
        in_x, in_y = x - floor.node_x(before), y - floor.node_y(before)
        # From one body to the other, the offset changes evenly from the first step to the second.
        dx = floor.node_x(after) - x - in_x
        dy = floor.node_y(after) - y - in_y
        share = nearest_share(-in_x, -in_y, dx, dy)
        return length_of(in_x + dx * share, in_y + dy * share) >= APART * floor.stride

    def _may_trail(
        self, walker: TileWalker, other: TileWalker | None, cell: int, direction: int
    ) -> bool:
        """Tell whether a walker may step into a cell that another holds."""
        if other is None or other is walker or other.left != cell or other.heading < 0:
            return False
        if walker.size + other.size > 2 or other.set_off_at > self.now + ROUNDING:
            return False
        # A knock-back is fastest at its start, so it would catch up with an even step.
        is_safe = walker.push_for == 0 or other.is_pushed
        return is_safe and self.keeps_apart(walker.floor, cell, direction, other.heading)

    def finish(self, walker: TileWalker) -> None:
        """Have a walker whose body has caught up let go of what is behind it."""
        self._hold(walker, 0)
        if walker.is_pushed:
            self._hand_back(walker, walker.left)
        walker.left = -1
        self._hold(walker, walker.table_index)

    def _hand_back(self, walker: TileWalker, cell: int) -> None:
        """Give a cell back to the walker that was trailed, if that walker is still leaving it."""
        for direction in range(compass.DIRECTIONS if cell >= 0 else 0):
            other = self.walker_on(walker, cell + self.lattice.offsets[direction])
            if other is not None and other.left == cell:
                self._hold(other, other.table_index)

    def _hold(self, walker: TileWalker, table_index: int) -> None:
        self._cover(walker, walker.cell, table_index)
        self._cover(walker, walker.left, table_index)
        if walker.left >= 0 and self._is_diagonal(walker.heading):
            if walker.size == 1:
                for plane in range(self.planes):
                    if walker.groups >> plane & 1:
                        corner = (walker.left + walker.cell) >> 1
                        self.corners[plane * self.lattice.size + corner] = table_index
            else:
                self._cover(walker, self._flank(walker.left, walker.heading), table_index)
                self._cover(walker, self._flank(walker.left, walker.heading + 1), table_index)

    def _cover(self, walker: TileWalker, cell: int, table_index: int) -> None:
        for part in range(walker.size * walker.size if cell >= 0 else 0):
            for plane in range(self.planes):
                at = plane * self.lattice.size + self.under(walker, cell, part)
                is_own = self.holders[at] == 0 or self.holders[at] == walker.table_index
                if is_own and walker.groups >> plane & 1:
                    self.holders[at] = table_index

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
        return self._holder(walker, cell, -1)

    def _holder(self, walker: TileWalker, cell: int, direction: int) -> TileWalker | None:
        """Like `holder`. Given the direction of a step, ignore a body that the walker may trail."""
        for plane in range(self.planes if self.avoids else 0):
            for part in range(walker.size * walker.size if walker.groups >> plane & 1 else 0):
                at = plane * self.lattice.size + self.under(walker, cell, part)
                is_own = self.holders[at] != 0 and self.holders[at] == walker.table_index
                if self.holders[at] and not is_own:
                    other: TileWalker = self.walkers[self.holders[at]]
                    if direction < 0 or not self._may_trail(walker, other, cell, direction):
                        return other
                if self.fixed[at] and not is_own:
                    return self.fixture
        return None

    def _walker_in(self, holders: memoryview[int], groups: int, cell: int) -> TileWalker | None:
        for plane in range(self.planes):
            index = holders[plane * self.lattice.size + cell]
            if index and groups >> plane & 1:
                return self.walkers[index]  # type: ignore[no-any-return]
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
        other = self._holder(walker, target, direction)
        if other is None and self.avoids and self._is_diagonal(direction):
            if walker.size == 1:
                other = self._walker_in(self.corners, walker.groups, (cell + target) >> 1)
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
        for part in range(walker.size * walker.size):
            under = self.under(walker, cell, part)
            if self.booked[under] and self.bookers[under] & walker.groups:
                return True
        return False

    def touches(self, walker: TileWalker, cell: int, goal: Goal) -> bool:
        """Tell whether a walker at a cell covers its goal, or is beside a body that does."""
        x, y, is_body = goal.body.x, goal.body.y, goal.target_number != codes.NOBODY
        there, size = self.ray.cell_at(x, y), goal.target_size
        if there < 0 or cell < 0:
            return False
        other = self._walker_in(self.holders, walker.groups, there)
        if other is None or other is walker:
            other = self._walker_in(self.holders, ~walker.groups, there)
        is_held = is_body or (other is not None and other is not walker)
        for plane in range(self.planes):
            is_held = is_held or self.fixed[plane * self.lattice.size + there] != 0
        if is_body and size > 1:  # Another body may hold its cells, if the two do not meet.
            u, v = self.lattice.u_at(x, y) + 1 - size / 2, self.lattice.v_at(x, y) + 1 - size / 2
            there = self.lattice.at(self.lattice.clamp(u), self.lattice.clamp(v))
        elif not is_body and other is not None and other is not walker and other.size > 1:
            there, size = other.cell, other.size
        du = self.lattice.u(there) - self.lattice.u(cell)
        dv = self.lattice.v(there) - self.lattice.v(cell)
        gap = max(du - walker.size + 1, -du - size + 1, 0)
        gap += max(dv - walker.size + 1, -dv - size + 1, 0)
        if self.hexagonal:
            gap = max(du, -du, dv, -dv, du + dv, -du - dv)
        return gap == 0 or (gap == 1 and is_held)

    def walker_on(self, walker: TileWalker, cell: int) -> TileWalker | None:
        """Return the holder of a cell in a walker's planes, which may be that walker."""
        return self._walker_in(self.holders, walker.groups, cell)

    def cell_at(self, x: float, y: float) -> int:
        return self.ray.cell_at(x, y)
