"""TileWalker: all that tile-locked movement knows of one body."""

from __future__ import annotations

from typing import Any

from navmesh_grid.kernels.core.numbers import INF
from navmesh_grid.kernels.floors.floor import Floor
from navmesh_grid.kernels.floors.vectors import length_of
from navmesh_grid.kernels.inlined import codes
from navmesh_grid.kernels.locomotion.ground_pose import GroundPose
from navmesh_grid.kernels.locomotion.pose import Pose


class TileWalker(GroundPose):
    """A square of cells. Its pose is on the cell that it is stepping to, and its body lags."""

    def __init__(self, like: Pose, floor: Floor | None) -> None:
        GroundPose.__init__(self, like, floor)

        # Its `ReservationTable` sets these.
        self.table_index = 0  # Its number in the table, from 1.
        self.left = -1  # The cell that its body is coming from.
        self.heading = -1  # The direction of that step, or -1 for a link.
        self.set_off_at = self.due_at = 0.0  # When that step began, and when it will end.
        self.trails_until = -INF  # When the step of the walker that it trails will end.

        # Its route. With none, it follows its goal's field.
        self.route: Any = None  # Cells.
        self.totals: Any = None  # The cost of the route up to each cell.
        self.hops: Any = ()  # The indexes of the cells at which links start.
        self.escapes = 0
        self.aside: list[int] = []  # Cells to step to before it goes on. The next one is last.
        self.is_lost = False  # It has asked for a new route.
        self.gathers = False  # It is on its way to a place in a group round its goal.

        self.has_played = False  # It has been taken through this frame.
        self.retreats = False  # The cells in `aside` take it out of its target's way.
        self.pressed_from = -1  # The cell of a fellow companion that needs it to make room.

        # At rest.
        self.home = -1
        self.is_settled = False  # It has arrived.
        self.firm_cell = -1  # It makes way for nobody while it is on this cell.
        self.is_pushed = False  # Its present step is part of a knock-back.

        # How it is getting on.
        self.best = INF  # The least cost that it has had left.
        self.sidesteps = 0  # How many sidesteps it has taken since `best` last fell.
        self.gained_at = self.retry_at = self.stalled_at = 0.0
        self.blocked_at = INF

    def remaining(self) -> float:
        if self.route is None:
            cost = self.goal.cost_from(self.cell) if self.cell >= 0 and self.goal.field else 0.0
        else:
            cost = self.totals[len(self.route) - 1] - self.totals[self.cursor] + 1
        lag = length_of(self.lag_x, self.lag_y)
        return min(cost, self.floor.lattice.size) * self.floor.stride + lag

    def has_reason_to_stand(self) -> bool:
        return self.speed == 0 or Pose.has_reason_to_stand(self)

    def is_leaping(self) -> bool:
        """Tell whether it is on a link or is coming in from off the map. A step does not count."""
        return self.lag_for > 0 and self.heading < 0

    def is_coming_in(self) -> bool:
        return self.lag_for > 0 and self.left < 0

    def will_pass(self, x: float, y: float, reach: float) -> bool:
        for index in range(self.cursor, 0 if self.route is None else len(self.route)):
            cell = self.route[index]
            if cell >= 0 and self.floor.distance(cell, x, y) < reach * self.size:
                return True
        return False

    def unsettle(self) -> bool:
        """Take note that it is leaving its place, and tell whether it had arrived there."""
        had_arrived, self.is_settled, self.retreats = self.is_settled, False, False
        if self.range is not None:
            self.range.is_met = False
        return had_arrived

    def is_busy(self) -> bool:
        """Tell whether it cannot join a joint plan now."""
        return self.follows_plan or self.push_for > 0 or self.is_leaping()

    def is_movable_by(self, other: TileWalker) -> bool:
        """Tell whether it would make way for another walker."""
        is_free = self.mode != codes.FIXED and self.speed > 0 and self.cell != self.firm_cell
        return is_free and self.wait_reason != codes.IN_DOOR and self.priority <= other.priority
