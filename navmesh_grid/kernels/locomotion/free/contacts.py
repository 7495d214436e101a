"""Contacts: the limits that other bodies and barriers put on a walker's move."""

from __future__ import annotations

import math

from navmesh_grid.kernels.core.numbers import ROUNDING, SLIGHT
from navmesh_grid.kernels.floors.half_planes import HalfPlanes
from navmesh_grid.kernels.floors.vectors import length_of
from navmesh_grid.kernels.inlined import codes
from navmesh_grid.kernels.locomotion.free.avoidance.avoidance import CORE
from navmesh_grid.kernels.locomotion.free.steering.steering import Steering
from navmesh_grid.kernels.locomotion.free.walker import Walker

SPARED_BY = 0.1  # Pixels. Arcade's engines round a position to a hundredth of one.


class Contacts:
    """Each method adds to `limits` a half-plane for whatever is within some reach of a walker."""

    def __init__(self, steering: Steering, avoids: bool) -> None:
        self.steering, self.avoids, self.limits = steering, avoids, HalfPlanes()
        self.clock, self.neighbours = self.steering.clock, self.steering.neighbours

    def limit_move(self, walker: Walker, dx: float, dy: float, seconds: float) -> None:
        """Limit a step's move by everything but the walls."""
        reach, escapes = walker.pace * seconds, walker.route.aim_kind == codes.ESCAPE
        if walker.handling is not None:  # It may still be slowing to its pace.
            reach = max(reach, length_of(dx, dy))
        if self.avoids and walker.avoidance.tangled < codes.TANGLED and walker.pace > 0:
            self._list_neighbours(walker, reach, seconds)
        if walker.has_target() and not escapes:
            self.keep_out_of_target(walker, reach, seconds)
        self.spare_player(walker, reach)
        if walker.sensor is not None and not escapes:
            walker.sensor.limit(self.limits, walker.x, walker.y, max(reach, abs(dx) + abs(dy)))

    def _list_neighbours(self, walker: Walker, reach: float, seconds: float) -> None:
        """Limit the move by each neighbour whose core the walker could reach."""
        if walker.neighbour_count and walker.goal is not None and walker.goal.fleeing:
            away = walker.to_goal()
            if 0 < away < walker.goal.berth + reach:
                dx, dy = walker.x - walker.goal.x, walker.y - walker.goal.y
                wished = (dx * walker.want_x + dy * walker.want_y) / away * seconds
                coasts = _coasting(walker, dx / away, dy / away, seconds)
                self.limits.add(dx / away, dy / away, min(wished * (1 + SLIGHT), coasts))
        for index in range(walker.neighbour_count):
            other = self.neighbours.of(walker, index)
            if walker.squeezes_by(other, self.clock.now):
                continue
            if walker.is_rigid and other.is_rigid and walker.has_target() and other.has_target():
                self._keep_off_hit_box(walker, other, reach)
            elif other.number != walker.target_number or not walker.closes_on_hit_box():
                self.keep_from(walker, other, reach)

    def keep_from(self, walker: Walker, other: Walker, reach: float) -> None:
        dx, dy = other.x - walker.x, other.y - walker.y
        core, squared = CORE * (walker.radius + other.radius), dx * dx + dy * dy
        if 0 < squared < (core + reach) * (core + reach):
            distance = math.sqrt(squared)
            self.limits.add(-dx / distance, -dy / distance, min(core - distance, 0.0))

    def _keep_off_hit_box(self, walker: Walker, other: Walker, reach: float) -> None:
        """Keep two rigid chasers from touching. Their engine would pass a push on to the target."""
        ours, theirs = walker.range.hull, other.range.hull
        dx, dy = walker.x - other.x, walker.y - other.y
        apart = ours.extent + theirs.extent + reach + walker.range.tolerance
        if dx * dx + dy * dy < apart * apart:
            gap = theirs.gap_to(ours, dx, dy) - walker.range.tolerance / 2
            self.limits.add(theirs.normal_x, theirs.normal_y, min(-gap, 0.0))

    def spare_player(self, walker: Walker, reach: float) -> None:
        """Limit the move, so that a walker which is a wall to a player stays out of its hit box."""
        player, own = walker.avoidance.spared, walker.avoidance.own
        if player is not None and own is not None:
            gap = player.gap_to(own.hulls[0], walker.x, walker.y) - SPARED_BY
            if gap < reach:
                self.limits.add(player.nearest.normal_x, player.nearest.normal_y, min(-gap, 0.0))

    def keep_out_of_target(self, walker: Walker, step: float, seconds: float) -> None:
        """Limit the move, so that nothing pushes a walker into the body that it is after.

        A walker that only grazes the body may go on braking for `seconds`.
        """
        reach, x, y = walker.range, walker.x, walker.y
        if not reach.goal.is_body:
            return
        if reach.kind == codes.FOLLOW:
            gap = reach.box_gap(x, y, 1.0) - SLIGHT * reach.tile
        else:
            if not reach.is_rigid:
                reach.choose_gap()  # Another chaser may have made contact in this very step.
            reach.measure_ahead(x, y)
            gap = reach.gap - reach.least_gap() + ROUNDING * reach.tile
        normal_x, normal_y = reach.normal_x, reach.normal_y
        if gap < step:
            is_solid = reach.kind == codes.FOLLOW or reach.is_rigid
            may_coast = not is_solid and abs(reach.gap) < reach.tolerance
            coasts = _coasting(walker, normal_x, normal_y, seconds) if may_coast else 0.0
            if is_solid or reach.is_in_view(walker.floor, walker.cell, x, y):
                self.limits.add(normal_x, normal_y, min(-gap, coasts))


def _coasting(walker: Walker, normal_x: float, normal_y: float, seconds: float) -> float:
    """Return how far a walker with `Handling` would coast against a normal, as 0 or less.

    A limit that allows that velocity can only lessen a change, and so adds no acceleration.
    """
    handling = walker.handling
    if handling is None:
        return 0.0
    return min(handling.vx * normal_x + handling.vy * normal_y, 0.0) * seconds
