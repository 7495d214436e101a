"""TileArrival: says on which cells a tile-locked walker may end its walk."""

from __future__ import annotations

from navmesh_grid.kernels.core.numbers import INF
from navmesh_grid.kernels.inlined import codes, compass
from navmesh_grid.kernels.locomotion.targets.manners import (
    BAD_RESTING_PLACE,
    demerit_of,
    is_bad_resting_place,
    is_on_ledge,
)
from navmesh_grid.kernels.locomotion.tiles.reservations import ReservationTable
from navmesh_grid.kernels.locomotion.tiles.walker import TileWalker


class TileArrival:
    """A walker may stop on its goal, in range of its target, or beside the group round either."""

    def __init__(self, table: ReservationTable) -> None:
        self.table = table

    def end_of(self, walker: TileWalker) -> int:
        """Return the cell of a walker's goal."""
        return walker.floor.locate(walker.goal.near_x, walker.goal.near_y)

    def is_there(self, walker: TileWalker, cell: int) -> bool:
        """Tell whether a walker may end its walk at a cell. For a bare point, return False."""
        reach, floor = walker.range, walker.floor
        if reach is None:
            return False
        x, y = floor.node_x(cell), floor.node_y(cell)
        if reach.kind == codes.FLEE:
            reach.measure(x, y)
            return reach.distance >= reach.farthest
        if not self.is_in_range(walker, cell) or is_on_ledge(floor, cell):
            return False
        if reach.kind != codes.APPROACH or not walker.pursues():
            return True
        # Unless the cells are in rows and columns, none of them is straight beside another.
        has_rows = self.table.lattice.uy == 0 and self.table.lattice.vx == 0
        return not has_rows or reach.is_at_side(x, y)

    def is_in_range(self, walker: TileWalker, cell: int) -> bool:
        """Tell whether a cell is near enough to a target, with nothing solid between."""
        reach, floor = walker.range, walker.floor
        x, y = floor.node_x(cell), floor.node_y(cell)
        if not reach.is_near(x, y, reach.kind != codes.ZONE):
            is_near = reach.is_about_body() and reach.gap < 2 * (walker.radius + floor.stride)
            if not (is_near and self.table.touches(walker, cell, reach.goal)):
                return False
            if walker.size > 1:
                return True  # Its own floor has walls wherever its square does not fit.
        if reach.is_too_near() and not reach.is_cornered:
            return False
        return not walker.needs_sight() or reach.is_in_view(floor, cell, x, y)

    def demerit_at(self, walker: TileWalker, cell: int) -> float:
        """Return what counts against a cell as a place for a walker to keep its range at."""
        reach, floor = walker.range, walker.floor
        x, y = floor.node_x(cell), floor.node_y(cell)
        if reach.keeps_distance():
            is_barred = walker.pressed_from >= 0 and cell == walker.cell
            touches = reach.kind == codes.FOLLOW and self.table.touches(walker, cell, reach.goal)
            touches = touches and self.is_in_range(walker, cell)
            demerit = demerit_of(reach, floor, x, y, is_barred, touches)
        else:
            demerit = 0.0 if self.is_there(walker, cell) else INF
        if demerit < INF and is_bad_resting_place(floor, x, y, 0.0, reach.tile):
            demerit += BAD_RESTING_PLACE * (not reach.goal.moving)
        return demerit

    def is_in_group(self, walker: TileWalker, other: TileWalker | None, cell: int) -> bool:
        """Tell whether the walker that holds a cell is in the group round another's goal."""
        if other is not None and walker.pursues():
            is_fellow = other.goal is not None and other.goal.slots is walker.goal.slots
            return is_fellow and (other.is_settled or other.wait_reason == codes.FOR_SLOT)
        if other is None or walker.goal.is_exact or not self._stays(other):
            return False
        end = self.end_of(walker)
        if end >= 0 and self._leads_in(walker, cell, end):
            return True
        if not other.is_settled or other.pursues() or other.goal.fleeing:
            return False
        if other.stops_short_of(walker):
            return False
        # Only an earlier arrival counts, or walkers cut off from a group would keep each other.
        is_earlier = not walker.is_settled or other.start_at < walker.start_at
        apart = abs(other.goal.x - walker.goal.x) + abs(other.goal.y - walker.goal.y)
        return is_earlier and (self.end_of(other) == end or apart < walker.floor.room)

    def is_at_corner(self, walker: TileWalker, cell: int) -> bool:
        """Tell whether a walker's target is on a cell, and the walker is next to its pack."""
        is_targets = cell == self.table.cell_at(walker.goal.body.x, walker.goal.body.y)
        return is_targets and self.joins_group(walker, walker.cell)

    def _stays(self, other: TileWalker | None) -> bool:
        if other is None or other is self.table.booking or other.follows_plan:
            return False
        is_at_home = other.mode == codes.RESTING and other.home == other.cell
        is_waiting = other.wait_reason in (codes.FOR_SLOT, codes.FOR_GAME)
        is_standing = other.lag_for == 0 and (is_at_home or is_waiting)
        return other is self.table.fixture or is_standing

    def _leads_in(self, walker: TileWalker, cell: int, end: int) -> bool:
        """Tell whether bodies that stay fill the way from a cell to another, ever nearer it."""
        floor, table = walker.floor, self.table
        x, y = floor.node_x(end), floor.node_y(end)
        while cell != end:
            nearer, least = -1, floor.distance(cell, x, y)
            for direction in range(compass.DIRECTIONS):
                beyond = cell + table.lattice.offsets[direction]
                is_legal = floor.graph.steps_out[cell] >> direction & 1
                distance = floor.distance(beyond, x, y)
                if is_legal and distance < least and self._stays(table.holder(walker, beyond)):
                    nearer, least = beyond, distance
            if nearer < 0:
                return False
            cell = nearer
        return self._stays(table.holder(walker, end))

    def joins_group(self, walker: TileWalker, cell: int) -> bool:
        """Tell whether a cell is a walker's goal, or is next to the group round that goal."""
        for direction in range(compass.DIRECTIONS):
            beyond = cell + self.table.lattice.offsets[direction]
            is_legal = walker.floor.graph.steps_out[cell] >> direction & 1
            if is_legal and self.is_in_group(walker, self.table.holder(walker, beyond), beyond):
                return True
        return cell == self.end_of(walker) and not walker.pursues()

    def cells_ahead(self, walker: TileWalker, most: int) -> list[int]:
        """List some of the cells that a walker has yet to enter, and then -1 if a link follows.

        The list ends where the route turns back, so that a joint plan cannot cut off the turn.
        """
        way = [walker.cell, *walker.aside[::-1]]
        cell, index = way[len(way) - 1], walker.cursor
        while len(way) < most and not (walker.gathers or self._may_end(walker, cell)):
            if walker.route is None:
                cell = walker.goal.following(cell)
            elif index < len(walker.route):
                hops = index - 1 in walker.hops and cell == walker.route[index - 1]
                cell, index = -1 if hops else walker.route[index], index + 1
            else:
                break
            if len(way) > 1 and cell == way[len(way) - 2]:
                break
            if cell and cell != way[len(way) - 1]:
                way.append(max(cell, -1))
            if cell <= 0:
                break
        return way

    def _may_end(self, walker: TileWalker, cell: int) -> bool:
        """In a zone, a walker must go on past any cell that another holds."""
        is_taken = walker.has_zone() and self.table.holder(walker, cell) is not None
        return not is_taken and self.is_there(walker, cell)
