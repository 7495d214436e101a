"""Stepper: moves a walker exactly along its route if it is free, or else as far as it can slide.

Sliding only ever shortens a move, against half-planes that hold the walker's present place. So
whatever avoidance decides, nobody is put into a wall, through a fence or into another's core.
"""

from __future__ import annotations

from navmesh_grid.kernels.core.numbers import INF, ROUNDING, TINY, WITHIN
from navmesh_grid.kernels.floors.vectors import length_of
from navmesh_grid.kernels.inlined import codes
from navmesh_grid.kernels.locomotion.free.contacts import Contacts
from navmesh_grid.kernels.locomotion.free.homing import Homing
from navmesh_grid.kernels.locomotion.free.places.assigner import SlotAssigner
from navmesh_grid.kernels.locomotion.free.walker import Walker

CREEP = 0.01  # A move at less than this share of its pace is not made, unless it ends on its aim.
SHORTEST_COURSE = 0.5  # In radii. A shorter piece of a route is too short to face along.


class Stepper:
    """Moves one walker at a time. `Motion` sets `seconds`, `step_end` and `frame_end`."""

    def __init__(self, assigner: SlotAssigner, homing: Homing) -> None:
        self.assigner, self.homing = assigner, homing
        self.steering, self.progress = self.assigner.steering, self.homing.progress
        self.clock, self.arrival = self.progress.clock, self.progress.arrival
        self.neighbours, self.avoids = self.arrival.neighbours, self.arrival.avoids
        self.contacts = Contacts(self.steering, self.avoids)
        self.limits = self.contacts.limits
        self.seconds = self.step_end = self.frame_end = 0.0

    def move(self, walker: Walker) -> None:
        """Move a walker by its `drive_x` and `drive_y`, as far as walls and bodies allow."""
        vx, vy = walker.drive_x, walker.drive_y
        walker.vx = walker.vy = 0.0
        if walker.mode == codes.RESTING and vx == 0 and vy == 0:
            return
        seconds, walks, is_on_route = self.seconds, False, walker.mode == codes.WALKING
        is_due = is_on_route and walker.start_at < self.step_end and not walker.follows_plan
        if is_due:
            if walker.handling is None:
                seconds = min(seconds, self.step_end - walker.start_at)
            walks = walker.route.aim_kind != codes.NO_AIM and not walker.stands()
        self.limits.count, dx, dy = 0, vx * seconds, vy * seconds
        self.contacts.limit_move(walker, dx, dy, self.seconds)
        free = vx == walker.want_x and vy == walker.want_y and self.limits.all_allow(dx, dy)
        moved_x, moved_y = walker.moved_x, walker.moved_y
        # If the walker got a slot after it was steered, following its aim could pass its range.
        is_as_steered = walker.route.aim_kind != codes.FINISH or not walker.place.is_set
        if walker.handling is not None:
            self._roll(walker, dx, dy, walks)
        elif walks and free and walker.route.on_track and is_as_steered:
            alone = not self.avoids or not walker.neighbour_count or walker.pace == 0
            self._walk(walker, seconds, alone and (walker.sensor is None or walker.pace == 0))
        elif (vx != 0 or vy != 0) and walker.is_on_floor():
            self.slide(walker, dx, dy, free)
            if walker.follows_plan or (walker.mode != codes.RETURNING and not free):
                walker.route.note_deflection(self.clock.now)
            walker.route.leave_track()
            self._pass_aim(walker, walks)
        else:  # A barrier may have moved its aim to just where it stands.
            self._pass_aim(walker, walks)
        walker.vx = (walker.moved_x - moved_x) / self.seconds
        walker.vy = (walker.moved_y - moved_y) / self.seconds
        if walker.mode == codes.RETURNING and not walker.follows_plan:
            self.homing.after_step(walker, self.seconds)
        elif is_due and walker.mode == codes.WALKING and walker.lag_for == 0:
            self.progress.feel_resistance(walker, self.seconds)
            if walker.route.aim_kind != codes.ESCAPE and (walks or walker.range is not None):
                self.arrival.after_step(walker, self.step_end)

    def _roll(self, walker: Walker, dx: float, dy: float, walks: bool) -> None:
        """Move a walker that has `Handling`. It may be off its line, or coasting to a stop."""
        handling, route, limits = walker.handling, walker.route, self.limits
        is_free = handling.is_steered and limits.all_allow(dx, dy)
        least = handling.least_speed(walker.speed, self.seconds) * self.seconds
        if handling.is_forward_only and not handling.is_nudged:
            share = limits.share_allowed(dx, dy)  # It stops short, and does not slide.
            if share < 1 and (abs(dx) + abs(dy)) * share <= least:
                share = 0.0
            dx, dy = dx * share, dy * share
        if dx != 0 or dy != 0:
            if handling.is_clear and limits.all_allow(dx / WITHIN, dy / WITHIN):
                self._go_straight(walker, dx, dy, False)
            elif walker.is_on_floor():
                self.slide(walker, dx, dy, True)
                route.leave_track()
            if is_free and not self.steering.aiming.is_unsettled(walker):
                walker.keep_course(dx, dy)
            if walker.follows_plan or (walker.mode != codes.RETURNING and not is_free):
                route.note_deflection(self.clock.now)
            if not is_free:
                route.leave_track()
        if (walks or walker.mode == codes.RETURNING) and walker.to_aim() <= least:
            self._go_straight(walker, route.aim_x - walker.x, route.aim_y - walker.y, True)
        if walker.mode == codes.RESTING and route.deflected_at == -INF:
            route.set_home(walker.x, walker.y, -INF)
        self._pass_aim(walker, walks)

    def _pass_aim(self, walker: Walker, walks: bool) -> None:
        """Go on from the aim, if a walker is on its way and is now there."""
        if walks and walker.to_aim() <= ROUNDING * walker.floor.stride:
            self._reach_aim(walker, self.step_end)

    def catch_up(self, walker: Walker) -> bool:
        """Walk a route that began within the frame just played, unless another is in the way."""
        walked = length_of(walker.moved_x, walker.moved_y)
        seconds = self.clock.now - walker.start_at
        if not walker.terrain_speed:
            # It may have been pushed about since its last walk ended.
            used = walked / (walker.speed + TINY) * (1 - ROUNDING)
            seconds = min(seconds, self.clock.frame - used)
        is_hindered = walker.is_driven or walker.shoved or walker.sensor is not None
        if is_hindered or walker.handling is not None or walker.push_for + walker.lag_for > 0:
            return False
        is_alone = walker.arrival.company == codes.ALONE and walker.range is None
        is_walking = walker.mode == codes.WALKING and walker.route.on_track
        if not (is_alone and is_walking and seconds > 0):
            return False
        if self.avoids:
            self.neighbours.refresh()
        for index in range(walker.neighbour_count):
            other = self.neighbours.of(walker, index)
            dx, dy = other.x - walker.x, other.y - walker.y
            if length_of(dx, dy) < walker.radius + other.radius + walker.speed * seconds:
                return False
        self.step_end, self.limits.count = self.clock.now, 0
        self._walk(walker, seconds, True)
        return True

    def _reach_aim(self, walker: Walker, moment: float) -> None:
        if walker.route.aim_kind == codes.FINISH:
            if not walker.pursues() or not (
                walker.goal.moving or self.assigner.goes_on_at_end(walker)
            ):
                self.arrival.arrive(walker, moment)
            return
        if walker.route.aim_kind == codes.PLACE:
            return
        self.steering.advance(walker)
        if walker.is_driven and walker.handling is None:
            # An engine moves a body in one straight line a frame, which would cut this corner.
            walker.start_at = self.frame_end

    def _walk(self, walker: Walker, seconds: float, alone: bool) -> None:
        """Spend some seconds exactly on the route, round any number of turns."""
        # Among others it must not speed up within a step, as its limits have not allowed for that.
        varies = walker.terrain_speed and alone
        speed = walker.speed if alone else walker.pace
        effort = speed * seconds
        while effort > 0:
            cell, x, y = walker.cell, walker.x, walker.y
            dx, dy = walker.route.aim_x - x, walker.route.aim_y - y
            length = length_of(dx, dy)
            share = INF
            if length > 0:
                share = effort / length
                if varies and (tile := walker.floor.cell_of(cell, x, y)) >= 0:
                    share = walker.floor.share_within(tile, x, y, dx, dy, share, walker.speed_map)
                effort = (share - 1) * length
            ends = effort > -ROUNDING * walker.floor.stride
            if not ends:
                dx, dy = dx * share, dy * share
            if (
                walker.range is not None
                and (share := self.arrival.share_to_range(walker, dx, dy)) < 1 - ROUNDING
            ):
                dx, dy, ends = dx * share, dy * share, False
            if length > SHORTEST_COURSE * walker.radius and self._is_on_course(walker):
                walker.keep_course(dx, dy)
            self._go_straight(walker, dx, dy, ends)
            if not ends:
                return
            finished = walker.route.aim_kind in (codes.FINISH, codes.PLACE)
            self._reach_aim(walker, self.step_end - max(effort, 0.0) / speed)
            if finished or walker.is_driven or walker.lag_for > 0:
                return
            if walker.progress.held_up > 0 and not alone:
                return  # The body that has held it up may be just beyond this turn.
            if self.limits.count or not walker.route.on_track or length == walker.to_aim() == 0:
                return

    def _is_on_course(self, walker: Walker) -> bool:
        """Tell whether a walker follows its route, rather than dodging or tracking a target."""
        kind = walker.route.aim_kind
        is_route = kind == codes.WAYPOINT or (kind == codes.FINISH and not walker.goal.moving)
        is_route = is_route or (kind == codes.DETOUR and walker.keeps_to_lanes)
        return is_route and not self.steering.aiming.is_unsettled(walker)

    def _go_straight(self, walker: Walker, dx: float, dy: float, ends: bool) -> None:
        """Make a move that is known to be clear. If it `ends`, it does so exactly on the aim."""
        cell, x, y = walker.cell, walker.x, walker.y
        walker.x = walker.route.aim_x if ends else x + dx
        walker.y = walker.route.aim_y if ends else y + dy
        walker.moved_x += dx
        walker.moved_y += dy
        if walker.is_escaping():
            walker.cell = walker.floor.locate(walker.x, walker.y)
            if ends and walker.cursor == len(walker.route.points) - 1:
                walker.route.finish_at_aim()
        else:
            walker.floor.travel(cell, x, y, dx, dy)
            walker.cell = walker.floor.reached

    def slide(self, walker: Walker, dx: float, dy: float, wanted: bool) -> None:
        """Make a move, sliding along whatever it meets. If `wanted`, nothing has altered it."""
        limits, floor = self.limits, walker.floor
        cell, x, y = walker.cell, walker.x, walker.y
        floor.add_walls(limits, cell, x, y, dx, dy, walker.shape)
        if walker.shape.limit <= floor.graph.costliest:
            # Hazards count as walls, so one that the body overlaps can hide a real wall behind it.
            limit, walker.shape.limit = walker.shape.limit, INF
            floor.add_walls(limits, cell, x, y, dx, dy, walker.shape)
            walker.shape.limit = limit
        limits.solve(dx, dy, floor.room)
        whole = wanted and abs(limits.x - dx) + abs(limits.y - dy) < ROUNDING * floor.stride
        # A rigid body eases into a contact by moves that are just as small.
        is_meant = whole or (walker.is_rigid and walker.has_target() and not walker.is_in_range())
        least = CREEP * walker.pace * self.seconds
        if walker.handling is not None:  # It gathers speed by moves that are smaller than that.
            least = walker.handling.least_speed(walker.speed, self.seconds) * self.seconds
        least = ROUNDING * floor.room if is_meant else least
        if abs(limits.x) + abs(limits.y) < least:
            return
        if not walker.shape.drops and floor.is_one_way(x, y, x + limits.x, y + limits.y):
            return
        if floor.travel(cell, x, y, limits.x, limits.y):
            walker.x, walker.y = x + limits.x, y + limits.y
            walker.moved_x += limits.x
            walker.moved_y += limits.y
            walker.cell = floor.reached
