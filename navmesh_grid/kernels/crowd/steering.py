"""Chooses the point that each walker heads for, from its route or from its goal's field.

A walker is *on track* while the straight line to its aim is known to be clear; it then moves along
that line exactly. Once deflected, it looks again every so often: it skips a waypoint that it no
longer needs, and reports itself lost if a wall has come between.
"""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from navmesh_grid.kernels.core.buffers import zeros
from navmesh_grid.kernels.crowd.clock import Clock
from navmesh_grid.kernels.crowd.goal import Goal
from navmesh_grid.kernels.crowd.walker import Walker
from navmesh_grid.kernels.inlined import codes

INF = float("inf")
SIGHT = 40  # How many cells along a field a walker looks for a shortcut.
HELD = 0.5  # After how many seconds without progress a walker tries another way.
UNSETTLED = 0.5  # For how many seconds after a deflection a walker may cut its route's corners.

# A deflected walker need not tread on a waypoint. These are how near is near enough.
NEAR_LINK = 0.9  # In `WallCollider.room`.
NEAR_BLOCKED_LINK = 1.5  # In strides, once it is held up.
NEAR_WAYPOINT = 0.6  # In strides, beyond its radius.
SHORTCUT_RANGE = 4.0  # In strides: from this near, it looks whether going straight on is cheaper.

NO_DEARER = 1 + 1e-9  # Allows for rounding in a shortcut that costs just the same.
ON_AXIS = 2e-3  # In cells: a line that strays less runs along an axis.
IN_LANE = 1e-3  # In strides: a walker this near the line between two centres is on it.
SAME_LANE = 0.499  # In cells: a point less far to one side is in the same row or column.


class Steering:
    # The cells ahead on a field, and the cost of walking through their centres to each.
    chain: memoryview[int]
    totals: memoryview[float]

    def __init__(self, clock: Clock) -> None:
        self.clock = clock
        self.chain, self.totals = zeros(SIGHT + 1, np.int32), zeros(SIGHT + 1, np.float64)

    def follow(self, walker: Walker, goal: Goal, route: Any, hops: Any, start_at: float) -> None:
        """Set off along a tuple of points or, given None, the goal's field."""
        walker.set_goal(goal)
        if walker.mode != codes.WALKING:
            walker.mode, walker.jostled_at = codes.WALKING, -INF
            walker.progress_at = max(start_at, self.clock.now)
            walker.mark_x, walker.mark_y = walker.x, walker.y
        walker.route, walker.hops, walker.start_at = route, hops, start_at
        walker.aim_kind, walker.check_at = codes.NO_AIM, 0.0
        if route is not None:
            walker.cursor, walker.beyond = 0 if 0 in hops else 1, 0.0
            for index in range(1, len(route) - 1):
                walker.beyond += self._leg(walker, index)
            if route[0] != (walker.x, walker.y):
                walker.jostled_at = self.clock.now
            if not walker.walls.is_open(walker.cell):
                self._set_aim(walker, route[1][0], route[1][1], codes.ESCAPE, True)
        self.choose(walker)

    def is_route_clear(self, walker: Walker) -> bool:
        """Tell whether the rest of a walker's own route can still be walked."""
        route, cell = walker.route, walker.cell
        if walker.mode != codes.WALKING or route is None:
            return False
        x, y = walker.x, walker.y
        for index in range(walker.cursor, len(route)):
            to_x, to_y = route[index]
            if index - 1 in walker.hops:
                landing = walker.walls.locate(to_x, to_y)
                if walker.walls.graph.hop_cost(cell, landing) == INF:
                    return False
                cell = landing
            else:
                if walker.walls.measure(cell, x, y, to_x, to_y, walker.clearance, False) == INF:
                    return False
                # A leg that was planned with room to spare grazes only what has been built since.
                if walker.walls.grazed and not walker.walls.cuts_corners and index < len(route) - 1:
                    return False
                cell = walker.walls.reached
            x, y = to_x, to_y
        return True

    def choose(self, walker: Walker) -> None:
        """Set a walker's aim from where it stands."""
        if not walker.walls.is_open(walker.cell):
            walker.on_track = True
            if walker.aim_kind != codes.ESCAPE:
                self._give_up(walker, True)
        elif walker.route is None:
            self._choose_on_field(walker, walker.goal)
        else:
            self._choose_on_route(walker, walker.goal)

    def advance(self, walker: Walker) -> None:
        """Go on from an aim, short of the finish, that has been reached."""
        route = walker.route
        if route is not None and walker.aim_kind != codes.DETOUR:
            if walker.cursor == len(route) - 1:
                self._give_up(walker, True)
                return
            self._pass_waypoint(walker)
        self.choose(walker)

    def _pass_waypoint(self, walker: Walker) -> None:
        """Move the cursor on, taking any links that start there."""
        route = walker.route
        while walker.cursor in walker.hops:
            x, y = route[walker.cursor]
            to_x, to_y = route[walker.cursor + 1]
            if not self._hop(walker, walker.walls.locate(x, y), walker.walls.locate(to_x, to_y)):
                return
            walker.cursor += 1
        if walker.cursor < len(route) - 1:
            walker.beyond -= self._leg(walker, walker.cursor)
            walker.cursor += 1

    def _hop(self, walker: Walker, entrance: int, landing: int) -> bool:
        if walker.walls.graph.hop_cost(entrance, landing) == INF:
            self.clock.report(walker.number, codes.LOST)
            return False
        walker.x, walker.y = walker.walls.center_x(landing), walker.walls.center_y(landing)
        walker.cell, walker.hopped = landing, True
        walker.progress_at = self.clock.now
        return True

    def _leg(self, walker: Walker, index: int) -> float:
        """Return the length of the walk from a route's point to the next."""
        if index in walker.hops:
            return 0.0
        x, y = walker.route[index]
        to_x, to_y = walker.route[index + 1]
        return math.sqrt((to_x - x) * (to_x - x) + (to_y - y) * (to_y - y))

    def _choose_on_route(self, walker: Walker, goal: Goal) -> None:
        route = walker.route
        last = len(route) - 1
        if self.clock.now < walker.jostled_at + UNSETTLED:
            while walker.cursor < last and self._may_skip(walker):
                before = walker.cursor
                self._pass_waypoint(walker)
                if walker.cursor == before:
                    break
        if walker.cursor == last and self._head_for(walker, goal.x, goal.y, codes.FINISH):
            return
        x, y = route[walker.cursor]
        if self._head_for(walker, x, y, codes.WAYPOINT):
            return
        self._give_up(walker, True)
        if self.clock.now < walker.jostled_at + UNSETTLED:
            # Sliding on until the new route comes is smoother than a halt in the crowd.
            self._set_aim(walker, x, y, codes.WAYPOINT, False)

    def _may_skip(self, walker: Walker) -> bool:
        """A crowd cannot all tread on one waypoint, so near it or past it is enough."""
        cursor = walker.cursor
        via_x, via_y = walker.route[cursor]
        to_x, to_y = walker.route[cursor + 1]
        dx, dy = walker.x - via_x, walker.y - via_y
        away = math.sqrt(dx * dx + dy * dy)
        if cursor in walker.hops:
            reach = (
                NEAR_BLOCKED_LINK * walker.walls.stride
                if self._is_held(walker)
                else NEAR_LINK * walker.walls.room
            )
            return away < reach and self._measure(walker, via_x, via_y) < INF
        passed = dx * (to_x - via_x) + dy * (to_y - via_y) > 0
        near = away < NEAR_WAYPOINT * walker.walls.stride + walker.radius
        if not (
            passed or near or (walker.any_angle and away < SHORTCUT_RANGE * walker.walls.stride)
        ):
            return False
        direct = self._measure(walker, to_x, to_y)
        if direct == INF or passed or (near and not walker.walls.grazed):
            return direct < INF
        if walker.walls.grazed:
            return away < walker.walls.room
        detour = self._measure(walker, via_x, via_y)
        return direct <= detour + walker.walls.measure(
            walker.walls.reached, via_x, via_y, to_x, to_y, 0.0, False
        )

    def _choose_on_field(self, walker: Walker, goal: Goal) -> None:
        walker.field = goal.field
        while True:
            cell = walker.cell
            if goal.following[cell] > 0 and self._is_held(walker):
                # Someone may be standing on a link just ahead, with nowhere to make way to.
                cell = self.chain[min(self._list_chain(walker, goal), 1)]
            if goal.following[cell] >= 0:
                break
            x, y = walker.walls.center_x(cell), walker.walls.center_y(cell)
            jostled = self.clock.now < walker.jostled_at + UNSETTLED
            if not jostled and (x != walker.x or y != walker.y):
                self._set_aim(walker, x, y, codes.WAYPOINT, True)
                return
            if not self._hop(walker, cell, ~goal.following[cell]):
                self._give_up(walker, False)
                return
        if goal.costs[walker.cell] == INF:
            self._give_up(walker, True)
            return
        count = self._list_chain(walker, goal)
        walker.beyond = 0.0
        ends = goal.following[self.chain[count]] == 0
        if goal.fleeing and ((ends and count == 0) or self.has_escaped(walker, goal)):
            self._set_aim(walker, walker.x, walker.y, codes.FINISH, True)
            return
        if ends and not goal.fleeing and self._can_finish(walker, goal, count):
            self._head_for(walker, goal.x, goal.y, codes.FINISH)
            return
        cell = self.chain[self._farthest_in_view(walker, count)]
        x, y = walker.walls.center_x(cell), walker.walls.center_y(cell)
        walker.beyond = goal.costs[cell] * walker.walls.stride
        if not self._head_for(walker, x, y, codes.WAYPOINT):
            x, y = walker.walls.center_x(self.chain[0]), walker.walls.center_y(self.chain[0])
            self._set_aim(walker, x, y, codes.WAYPOINT, True)
        if x == walker.x and y == walker.y:
            # The field is out of date, and a new one is on its way.
            self._give_up(walker, False)

    def _is_held(self, walker: Walker) -> bool:
        return self.clock.now > walker.progress_at + HELD

    def has_escaped(self, walker: Walker, goal: Goal) -> bool:
        dx, dy = goal.x - walker.x, goal.y - walker.y
        return math.sqrt(dx * dx + dy * dy) >= walker.stop_distance

    def _list_chain(self, walker: Walker, goal: Goal) -> int:
        """Fill `chain` from the walker's cell, and return how many steps it holds."""
        cell, count = walker.cell, 0
        x, y = walker.walls.center_x(cell), walker.walls.center_y(cell)
        dx, dy = x - walker.x, y - walker.y
        self.chain[0] = cell
        self.totals[0] = math.sqrt(dx * dx + dy * dy) * walker.walls.graph.costs[cell]
        direction, length = -1, 0.0
        while count < SIGHT and goal.following[cell] > 0:
            ahead = goal.following[cell]
            if direction < 0 or ahead != cell + walker.walls.lattice.offsets[direction]:
                if direction >= 0 and not walker.any_angle:
                    break
                direction = walker.walls.lattice.direction(cell, ahead)
                if direction < 0:
                    break
                length = walker.walls.lengths[direction]
            if not walker.walls.graph.steps_out[cell] >> direction & 1:
                break
            cost = (walker.walls.graph.costs[cell] + walker.walls.graph.costs[ahead]) / 2
            count, cell = count + 1, ahead
            self.chain[count], self.totals[count] = cell, self.totals[count - 1] + length * cost
        return count

    def _can_finish(self, walker: Walker, goal: Goal, count: int) -> bool:
        """Tell whether to leave a chain that ends at the goal, and go straight there."""
        cell = self.chain[count]
        dx, dy = goal.x - walker.walls.center_x(cell), goal.y - walker.walls.center_y(cell)
        by_field = (
            self.totals[count] + math.sqrt(dx * dx + dy * dy) * walker.walls.graph.costs[cell]
        )
        direct = self._measure(walker, goal.x, goal.y)
        if count <= 1:
            return direct < INF
        return direct <= by_field * NO_DEARER and not walker.walls.grazed

    def _farthest_in_view(self, walker: Walker, count: int) -> int:
        """Bisect for a far cell of the chain to which the straight line is clear and no dearer."""
        good, bad, probe = min(count, 1), count + 1, count
        while good + 1 < bad:
            cell = self.chain[probe]
            direct = self._measure(walker, walker.walls.center_x(cell), walker.walls.center_y(cell))
            if direct <= self.totals[probe] * NO_DEARER and not walker.walls.grazed:
                good = probe
            else:
                bad = probe
            probe = (good + bad) >> 1
        return good

    def _measure(self, walker: Walker, to_x: float, to_y: float) -> float:
        clearance = 0.0 if walker.walls.cuts_corners else walker.clearance
        x, y = walker.x, walker.y
        return walker.walls.measure(walker.cell, x, y, to_x, to_y, clearance, walker.boxy)

    def _head_for(self, walker: Walker, x: float, y: float, kind: int) -> bool:
        """Aim at a point, or at a detour on the way there, unless the line to it is barred."""
        if self._measure(walker, x, y) == INF:
            return False
        dx, dy = x - walker.x, y - walker.y
        # The exact end of a walk may lie nearer a wall than the walker would otherwise go.
        off_center = abs(x - walker.walls.center_x(walker.walls.reached)) + abs(
            y - walker.walls.center_y(walker.walls.reached)
        )
        hugs = kind == codes.FINISH and off_center > walker.walls.room - walker.clearance
        closing = hugs and dx * dx + dy * dy < walker.walls.stride * walker.walls.stride
        clear = not walker.walls.grazed or (closing and not walker.boxy)
        self._set_aim(walker, x, y, kind, clear and not (kind == codes.FINISH and walker.boxy))
        if walker.axial and self.clock.now >= walker.jostled_at + UNSETTLED:
            self._square_off(walker)
        elif not clear and (walker.boxy or self._is_held(walker)):
            self._line_up(walker, dx, dy)
        return True

    def _square_off(self, walker: Walker) -> None:
        """Replace a slanting line with lines along the axes."""
        lattice = walker.walls.lattice
        x, y = walker.x, walker.y
        to_x, to_y = walker.aim_x, walker.aim_y
        u, v = lattice.u_at(x, y), lattice.v_at(x, y)
        du, dv = lattice.u_at(to_x, to_y) - u, lattice.v_at(to_x, to_y) - v
        aside = min(abs(du), abs(dv))
        if aside < ON_AXIS:
            return
        # The longer part comes first if there is room, since a step aside may be a step back.
        for attempt in range(2):
            along_u = (abs(du) > abs(dv)) == (attempt == 0)
            x = lattice.world_x(u + du, v) if along_u else lattice.world_x(u, v + dv)
            y = lattice.world_y(u + du, v) if along_u else lattice.world_y(u, v + dv)
            if self._measure(walker, x, y) == INF or (walker.walls.grazed and attempt == 0):
                continue
            if walker.walls.measure(walker.walls.reached, x, y, to_x, to_y, 0.0, False) < INF:
                will_do = attempt == 0 and aside < SAME_LANE and walker.aim_kind == codes.WAYPOINT
                self._set_aim(walker, x, y, codes.WAYPOINT if will_do else codes.DETOUR, True)
                return

    def _line_up(self, walker: Walker, dx: float, dy: float) -> None:
        """Go by the middle of the next cell: a box, or a disc dead on, cannot slide past."""
        cell, x, y = walker.cell, walker.x, walker.y
        walker.walls.aim(cell, x, y, dx, dy)
        if walker.walls.ray.step() < 0:
            return
        to_x, to_y = (
            walker.walls.center_x(walker.walls.ray.cell),
            walker.walls.center_y(walker.walls.ray.cell),
        )
        barred = self._measure(walker, to_x, to_y) == INF
        if barred or (walker.walls.grazed and walker.boxy):
            from_x, from_y = walker.walls.center_x(cell), walker.walls.center_y(cell)
            dx, dy = to_x - from_x, to_y - from_y
            share = max(((x - from_x) * dx + (y - from_y) * dy) / (dx * dx + dy * dy), 0.0)
            lane_x, lane_y = from_x + share * dx, from_y + share * dy
            if abs(lane_x - x) + abs(lane_y - y) > IN_LANE * walker.walls.stride:
                to_x, to_y = lane_x, lane_y
        barred = self._measure(walker, to_x, to_y) == INF
        self._set_aim(walker, to_x, to_y, codes.DETOUR, not (barred or walker.walls.grazed))

    def _set_aim(self, walker: Walker, x: float, y: float, kind: int, on_track: bool) -> None:
        walker.aim_x, walker.aim_y = x, y
        walker.aim_kind, walker.on_track = kind, on_track

    def _give_up(self, walker: Walker, report: bool) -> None:
        self._set_aim(walker, walker.x, walker.y, codes.NO_AIM, False)
        if report:
            self.clock.report(walker.number, codes.LOST)
