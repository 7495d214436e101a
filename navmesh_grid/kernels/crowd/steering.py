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
from navmesh_grid.kernels.inlined import codes, compass, dearness

INF = float("inf")
SIGHT = 40  # How many nodes along a field a walker looks for a shortcut.
HELD = 0.5  # After how many seconds without progress a walker tries another way.
UNSETTLED = 0.5  # For how many seconds after a deflection a walker may cut its route's corners.

# A deflected walker need not tread on a waypoint. These are how near is near enough.
NEAR_LINK = 0.9  # In `Floor.room`.
NEAR_BLOCKED_LINK = 1.5  # In strides, once it is held up.
NEAR_WAYPOINT = 0.6  # In strides, beyond its radius.
SHORTCUT_RANGE = 4.0  # In strides: from this near, it looks whether going straight on is cheaper.

NO_DEARER = 1 + 1e-9  # Allows for rounding in a shortcut that costs just the same.
ROUGHLY_NO_DEARER = 1.1
NEARLY = 0.95  # Of a chain's least distance from a threat, which a shortcut must keep.
TINY = 1e-300  # Keeps a divisor from being zero.
ON_AXIS = 2e-3  # In cells: a line that strays less runs along an axis.
IN_LANE = 1e-3  # In strides: a walker this near the line between two centres is on it.
SLIGHT = 1e-3  # In `Floor.room`: an overlap with a wall too small to step away from.
SAME_COST = 1 + 1e-6  # A leg that costs this much more than it did has got dearer.


class Steering:
    # The cells ahead on a field, and the cost of walking through their centres to each.
    chain: memoryview[int]
    totals: memoryview[float]

    def __init__(self, clock: Clock) -> None:
        self.clock = clock
        self.chain, self.totals = zeros(SIGHT + 1, np.int32), zeros(SIGHT + 1, np.float64)

    def follow(self, walker: Walker, course: Any) -> None:
        """Set off on a ``Course``: along its points or, if it has none, its goal's field."""
        now, route = self.clock.now, course.points
        walker.set_goal(course.goal)
        if walker.mode != codes.WALKING:
            walker.rest()
            walker.mode, walker.progress_at = codes.WALKING, max(course.start_at, now)
            walker.mark_x, walker.mark_y = walker.x, walker.y
        if course.is_detour or not walker.alarmed:
            walker.best = INF
        walker.route, walker.hops, walker.escapes = route, course.hops, course.escapes
        walker.start_at, walker.stop_distance = course.start_at, course.within
        walker.caught = course.has_arrived and walker.goal.ring is not None
        walker.jammed, walker.strict = course.is_stuck, course.is_detour
        walker.aim_kind, walker.check_at = codes.NO_AIM, 0.0
        if route is not None:
            walker.cursor, walker.beyond = 0 if 0 in walker.hops else 1, 0.0
            for index in range(1, len(route) - 1):
                walker.beyond += self._leg(walker, index)
            walker.costs = tuple([self._leg_cost(walker, index) for index in range(len(route) - 1)])
            if route[0] != (walker.x, walker.y):
                walker.jostled_at = now
            self._limit_on_route(walker)
        self.choose(walker)
        if walker.best == INF and walker.aim_kind != codes.NO_AIM:
            walker.best = walker.remaining()

    def cost_ahead(self, walker: Walker) -> float:
        """Return what the rest of a walker's own route costs; infinity if it is cut or dearer."""
        route, floor, total = walker.route, walker.floor, 0.0
        if walker.mode != codes.WALKING or route is None:
            return INF
        for index in range(max(walker.cursor - 1, walker.escapes), len(route) - 1):
            cost = self._leg_cost(walker, index)
            if cost == INF or cost > walker.costs[index] * SAME_COST:
                return INF
            if index == walker.cursor - 1 and walker.aim_kind != codes.NO_AIM:
                cost *= min(walker.to_aim() / (self._leg(walker, index) + floor.room * SLIGHT), 1.0)
            total += cost
        return total

    def _leg_cost(self, walker: Walker, index: int) -> float:
        """Return a leg's length times its cost. Grazing a wall or a hazard doubles that."""
        floor, shape = walker.floor, walker.shape
        x, y = walker.route[index]
        to_x, to_y = walker.route[index + 1]
        if index in walker.hops:
            cost = floor.graph.hop_cost(floor.locate(x, y), floor.locate(to_x, to_y))
            return float(cost * floor.spacing)
        limit, shape.limit = shape.limit, INF
        cost = floor.measure(floor.locate(x, y), x, y, to_x, to_y, shape)
        if cost < INF and not floor.grazed and self._has_hazards(walker):
            shape.limit = floor.dearest * dearness.HAZARD / dearness.PERCENT
            floor.measure(floor.locate(x, y), x, y, to_x, to_y, shape)
        shape.limit = limit
        return 2 * cost if floor.grazed else cost

    def find_end(self, walker: Walker) -> None:
        """Work out where its shape fits nearest its goal."""
        goal, floor, shape = walker.goal, walker.floor, walker.shape
        walker.seen_x, walker.seen_y = goal.x, goal.y
        walker.end_x, walker.end_y = goal.near_x, goal.near_y
        limit, shape.limit = shape.limit, INF
        if floor.fit(goal.x, goal.y, shape):
            apart = abs(floor.fit_x - goal.near_x) + abs(floor.fit_y - goal.near_y)
            if apart < floor.room or (goal.near_x == goal.x and goal.near_y == goal.y):
                walker.end_x, walker.end_y = floor.fit_x, floor.fit_y
        shape.limit = limit

    def is_direct(self, walker: Walker, x: float, y: float) -> bool:
        """Tell whether nothing bars the straight line to a point."""
        return self._measure(walker, x, y) < INF

    def step_aside(self, walker: Walker, x: float, y: float) -> bool:
        """Head for a point that is off its route, unless the way there is barred."""
        if not walker.floor.fit(x, y, walker.shape):
            return False
        x, y = walker.floor.fit_x, walker.floor.fit_y
        if self._measure(walker, x, y) == INF or not walker.floor.is_open(walker.floor.reached):
            return False
        self._set_aim(walker, x, y, codes.DETOUR, not walker.floor.grazed)
        return True

    def limit_at_rest(self, walker: Walker) -> None:
        """Have it keep off hazards, reckoned from the ground that it stands on."""
        cell = walker.floor.cell_of(walker.cell, walker.x, walker.y)
        if cell >= 0:
            walker.shape.limit = walker.floor.ground[cell] * dearness.HAZARD / dearness.PERCENT

    def _has_hazards(self, walker: Walker) -> bool:
        graph = walker.floor.graph
        return graph.dearest * dearness.PERCENT >= graph.cheapest * dearness.HAZARD

    def _limit_on_route(self, walker: Walker) -> None:
        """Have it keep off hazards, unless this leg or the next must touch one."""
        floor, shape, route = walker.floor, walker.shape, walker.route
        shape.limit = INF
        if not self._has_hazards(walker):
            return
        first, last = max(walker.cursor - 1, 0), min(walker.cursor + 1, len(route) - 1)
        dearest, touches = 0.0, False
        for stage in range(2):
            for index in range(first, last):
                x, y = route[index]
                to_x, to_y = route[index + 1]
                floor.measure(floor.locate(x, y), x, y, to_x, to_y, shape if stage else floor.point)
                dearest = max(dearest, floor.dearest)
                # Only beside a hazard does a leg run so that one of its ends does not fit.
                touches = touches or (stage == 1 and not self._fits(walker, to_x, to_y))
            shape.limit = dearest * dearness.HAZARD / dearness.PERCENT if dearest > 0 else INF
        if touches:
            shape.limit = INF

    def _fits(self, walker: Walker, x: float, y: float) -> bool:
        floor = walker.floor
        if not floor.fit(x, y, walker.shape):
            return False
        return abs(floor.fit_x - x) + abs(floor.fit_y - y) <= SLIGHT * floor.room

    def choose(self, walker: Walker) -> None:
        """Set a walker's aim from where it stands."""
        goal = walker.goal
        if walker.route is not None and walker.cursor <= walker.escapes and walker.escapes:
            x, y = walker.route[walker.cursor]
            self._set_aim(walker, x, y, codes.ESCAPE, True)
            return
        if not walker.floor.is_open(walker.cell):
            walker.end_x, walker.end_y = walker.x, walker.y
            if walker.route is not None and walker.route[0] == walker.route[len(walker.route) - 1]:
                self._set_aim(walker, walker.x, walker.y, codes.FINISH, True)  # It is walled in.
            else:
                self._give_up(walker, True)
            return
        if (goal.x != walker.seen_x or goal.y != walker.seen_y) and not goal.fleeing:
            self.find_end(walker)
        if walker.unfit and not walker.axial and self._steps_clear(walker):
            return
        if walker.route is None:
            self._choose_on_field(walker, goal)
        else:
            self._choose_on_route(walker, goal)

    def _steps_clear(self, walker: Walker) -> bool:
        """If it overlaps a wall, aim at the nearest place where it would not."""
        floor, shape = walker.floor, walker.shape
        limit, shape.limit = shape.limit, INF
        walker.unfit = floor.fit(walker.x, walker.y, shape) and not floor.cuts_corners
        shape.limit = limit
        walker.unfit &= (
            abs(floor.fit_x - walker.x) + abs(floor.fit_y - walker.y) > SLIGHT * floor.room
        )
        if walker.unfit:
            self._set_aim(walker, floor.fit_x, floor.fit_y, codes.DETOUR, True)
        return walker.unfit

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
            if not self._hop(walker, walker.floor.locate(x, y), walker.floor.locate(to_x, to_y)):
                return
            walker.cursor += 1
        if walker.cursor < len(route) - 1:
            walker.beyond -= self._leg(walker, walker.cursor)
            walker.cursor += 1
        self._limit_on_route(walker)

    def _hop(self, walker: Walker, entrance: int, landing: int) -> bool:
        if walker.floor.graph.hop_cost(entrance, landing) == INF:
            self.clock.report(walker.number, codes.LOST)
            return False
        walker.x, walker.y = walker.floor.node_x(landing), walker.floor.node_y(landing)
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
        if walker.cursor == last and self._head_for_end(walker, goal):
            return
        x, y = route[walker.cursor]
        if self._head_for(walker, x, y, codes.WAYPOINT):
            return
        self._give_up(walker, True)
        if self.clock.now < walker.jostled_at + UNSETTLED:
            # Sliding on until the new route comes is smoother than a halt in the crowd.
            self._set_aim(walker, x, y, codes.WAYPOINT, False)

    def _head_for_end(self, walker: Walker, goal: Goal) -> bool:
        if goal.fleeing:
            x, y = walker.route[walker.cursor]
            return self._head_for(walker, x, y, codes.FINISH)
        return self._head_for(walker, walker.end_x, walker.end_y, codes.FINISH)

    def _may_skip(self, walker: Walker) -> bool:
        """A crowd cannot all tread on one waypoint, so near it or past it is enough."""
        cursor = walker.cursor
        via_x, via_y = walker.route[cursor]
        to_x, to_y = walker.route[cursor + 1]
        dx, dy = walker.x - via_x, walker.y - via_y
        away = math.sqrt(dx * dx + dy * dy)
        if cursor in walker.hops:
            reach = (
                NEAR_BLOCKED_LINK * walker.floor.stride
                if self._is_held(walker)
                else NEAR_LINK * walker.floor.room
            )
            return away < reach and self._measure(walker, via_x, via_y) < INF
        passed = dx * (to_x - via_x) + dy * (to_y - via_y) > 0
        near = away < NEAR_WAYPOINT * walker.floor.stride + walker.radius
        looks = walker.any_angle and not walker.strict
        if not (passed or near or (looks and away < SHORTCUT_RANGE * walker.floor.stride)):
            return False
        direct = self._measure(walker, to_x, to_y)
        if walker.floor.grazed and walker.floor is not walker.cells:
            return False  # What it grazes may be a gap that is too narrow.
        if direct == INF or passed or (near and not walker.floor.grazed):
            return direct < INF
        if walker.floor.grazed:
            return away < walker.floor.room
        detour = self._measure(walker, via_x, via_y)
        return direct <= detour + walker.floor.measure(
            walker.floor.reached, via_x, via_y, to_x, to_y, walker.floor.point
        )

    def _choose_on_field(self, walker: Walker, goal: Goal) -> None:
        walker.field = goal.field
        if goal.fleeing and walker.to_goal() >= walker.stop_distance:
            self._set_aim(walker, walker.x, walker.y, codes.FINISH, True)
            return
        while True:
            cell = walker.cell
            if goal.following[cell] > 0 and self._is_held(walker):
                # Someone may be standing on a link just ahead, with nowhere to make way to.
                cell = self.chain[min(self._list_chain(walker, goal), 1)]
            if goal.following[cell] >= 0:
                break
            x, y = walker.floor.node_x(cell), walker.floor.node_y(cell)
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
        self._limit_on_field(walker, goal, count)
        walker.beyond = 0.0
        ends = goal.following[self.chain[count]] == 0
        if goal.fleeing and ends and count == 0:
            # The field speaks of its node, which may be safe though the walker is not.
            x, y = walker.floor.node_x(walker.cell), walker.floor.node_y(walker.cell)
            farther = walker.floor.distance(walker.cell, goal.x, goal.y) > walker.to_goal()
            if not (farther and self._head_for(walker, x, y, codes.FINISH)):
                self._set_aim(walker, walker.x, walker.y, codes.FINISH, True)
            return
        if ends and not goal.fleeing and self._can_finish(walker, count):
            self._head_for(walker, walker.end_x, walker.end_y, codes.FINISH)
            return
        cell = self._step_under_way(walker, goal) if walker.axial else -1
        cell = self.chain[self._farthest_in_view(walker, goal, count)] if cell < 0 else cell
        x, y = walker.floor.node_x(cell), walker.floor.node_y(cell)
        walker.beyond = goal.costs[cell] * walker.floor.spacing / walker.floor.graph.cheapest
        if not self._head_for(walker, x, y, codes.WAYPOINT):
            cell = self.chain[0]
            x, y = walker.floor.node_x(cell), walker.floor.node_y(cell)
            self._set_aim(walker, x, y, codes.WAYPOINT, walker.floor is walker.cells)
        if x == walker.x and y == walker.y and goal.costs[cell] < goal.costs[walker.cell]:
            walker.cell = cell  # It is on a node that was shifted into another's square.
            self._choose_on_field(walker, goal)
        elif x == walker.x and y == walker.y:
            # The field is out of date, and a new one is on its way.
            self._give_up(walker, False)

    def _is_held(self, walker: Walker) -> bool:
        return self.clock.now > walker.progress_at + HELD

    def node_ahead(self, walker: Walker) -> int:
        """Return the node that one who keeps to lanes has begun to step to, or -1."""
        floor, cell = walker.floor, walker.cell
        if not (walker.axial and walker.mode == codes.WALKING and floor.is_open(cell)):
            return -1
        x, y = walker.x - floor.node_x(cell), walker.y - floor.node_y(cell)
        for direction in range(compass.STRAIGHTS):
            ahead = cell + floor.lattice.offsets[direction]
            dx, dy = (
                floor.node_x(ahead) - floor.node_x(cell),
                floor.node_y(ahead) - floor.node_y(cell),
            )
            least = ON_AXIS * (dx * dx + dy * dy)
            begun = x * dx + y * dy > least and abs(x * dy - y * dx) < least
            if begun and walker.vx * dx + walker.vy * dy > 0:
                return ahead if floor.graph.steps_out[cell] >> direction & 1 else -1
        return -1

    def _step_under_way(self, walker: Walker, goal: Goal) -> int:
        """Return the node of a step that it has begun, if that is as good as turning back."""
        ahead = self.node_ahead(walker)
        if ahead < 0 or ahead == goal.following[walker.cell]:
            return -1
        return ahead if goal.costs[ahead] < goal.costs[walker.cell] else -1

    def _limit_on_field(self, walker: Walker, goal: Goal, count: int) -> None:
        """Have it keep off hazards, unless its next steps or its end must touch one."""
        graph, shape = walker.floor.graph, walker.shape
        shape.limit = INF
        if self._has_hazards(walker):
            dearest = 0.0
            for index in range(min(count, 2) + 1):
                dearest = max(dearest, graph.costs[self.chain[index]])
            shape.limit = dearest * dearness.HAZARD / dearness.PERCENT
            ending = count <= 1 and not goal.fleeing and goal.following[self.chain[count]] == 0
            if ending and not self._fits(walker, walker.end_x, walker.end_y):
                shape.limit = INF

    def _list_chain(self, walker: Walker, goal: Goal) -> int:
        """Fill `chain` from the walker's cell, and return how many steps it holds."""
        cell, count = walker.cell, 0
        x, y = walker.floor.node_x(cell), walker.floor.node_y(cell)
        dx, dy = x - walker.x, y - walker.y
        self.chain[0] = cell
        self.totals[0] = math.sqrt(dx * dx + dy * dy) * walker.floor.graph.costs[cell]
        direction, length = -1, 0.0
        while count < SIGHT and goal.following[cell] > 0:
            ahead = goal.following[cell]
            if direction < 0 or ahead != cell + walker.floor.lattice.offsets[direction]:
                if direction >= 0 and not walker.any_angle:
                    break
                direction = walker.floor.lattice.direction(cell, ahead)
                if direction < 0:
                    break
                length = walker.floor.lengths[direction]
            if not walker.floor.graph.steps_out[cell] >> direction & 1:
                break
            cost = (walker.floor.graph.costs[cell] + walker.floor.graph.costs[ahead]) / 2
            count, cell = count + 1, ahead
            self.chain[count], self.totals[count] = cell, self.totals[count - 1] + length * cost
        return count

    def _can_finish(self, walker: Walker, count: int) -> bool:
        """Tell whether to leave a chain that ends at the goal, and go straight there."""
        floor, cell, x, y = walker.floor, self.chain[count], walker.end_x, walker.end_y
        if count <= 1:
            return self._measure(walker, x, y) < INF
        by_field = self.totals[count] + floor.distance(cell, x, y) * floor.graph.costs[cell]
        return self._is_shortcut(walker, x, y, count, by_field)

    def _farthest_in_view(self, walker: Walker, goal: Goal, count: int) -> int:
        """Bisect for a far node of the chain to which the straight line is clear and no dearer."""
        floor = walker.floor
        good, bad, probe = min(count, 1), count + 1, count
        while good + 1 < bad:
            x, y = floor.node_x(self.chain[probe]), floor.node_y(self.chain[probe])
            fine = self._is_shortcut(walker, x, y, probe, self.totals[probe])
            if fine and not (goal.fleeing and self._nears_threat(walker, x, y, probe)):
                good = probe
            else:
                bad = probe
            probe = (good + bad) >> 1
        if good == 1 and floor is not walker.cells:
            # Only from its own node is the step to the next known to be clear.
            x, y = floor.node_x(self.chain[1]), floor.node_y(self.chain[1])
            away = floor.distance(self.chain[0], walker.x, walker.y) > SLIGHT * floor.room
            if away and (self._measure(walker, x, y) == INF or floor.grazed):
                return 0
        return good

    def _is_shortcut(self, walker: Walker, x: float, y: float, count: int, cost: float) -> bool:
        """Tell whether a line is as good as some steps of the chain, on no dearer ground."""
        floor, shape = walker.floor, walker.shape
        limit = shape.limit
        if floor.graph.dearest * dearness.PERCENT >= floor.graph.cheapest * dearness.DEAR:
            dearest = 0.0
            for index in range(count + 1):
                dearest = max(dearest, floor.graph.costs[self.chain[index]])
            shape.limit = min(limit, dearest * dearness.DEAR / dearness.PERCENT)
        direct = self._measure(walker, x, y)
        shape.limit = limit
        # A finer floor's nodes are shifted, so their costs along a chain are only near the truth.
        allowance = NO_DEARER if floor is walker.cells else ROUGHLY_NO_DEARER
        return direct <= cost * allowance and not floor.grazed

    def _nears_threat(self, walker: Walker, x: float, y: float, count: int) -> bool:
        """Tell whether a line passes nearer the threat than some steps of the chain do."""
        goal, nearest = walker.goal, walker.to_goal()
        for index in range(1, count + 1):
            nearest = min(nearest, walker.floor.distance(self.chain[index], goal.x, goal.y))
        dx, dy, to_x, to_y = x - walker.x, y - walker.y, goal.x - walker.x, goal.y - walker.y
        length = math.sqrt(dx * dx + dy * dy)
        if not 0 < to_x * dx + to_y * dy < length * length:
            return False
        return abs(to_x * dy - to_y * dx) < nearest * length * NEARLY

    def _measure(self, walker: Walker, to_x: float, to_y: float) -> float:
        return walker.floor.measure(walker.cell, walker.x, walker.y, to_x, to_y, walker.shape)

    def _head_for(self, walker: Walker, x: float, y: float, kind: int) -> bool:
        """Aim at a point, or at a detour on the way there, unless the line to it is barred."""
        floor = walker.floor
        if self._measure(walker, x, y) == INF:
            return False
        clear = not floor.grazed
        self._set_aim(walker, x, y, kind, clear)
        if walker.axial and self.clock.now >= walker.jostled_at + UNSETTLED:
            self._square_off(walker)
        elif not clear and (walker.boxy or self._is_held(walker)):
            if floor is not walker.cells:
                return self._rejoin(walker)
            self._line_up(walker, x - walker.x, y - walker.y)
        return True

    def _rejoin(self, walker: Walker) -> bool:
        """Go back to the leg that it was pushed off. Tell whether the way there is clear."""
        if walker.route is None or walker.cursor == 0:
            return True
        x, y = walker.route[walker.cursor - 1]
        dx, dy = walker.aim_x - x, walker.aim_y - y
        along = ((walker.x - x) * dx + (walker.y - y) * dy) / (dx * dx + dy * dy + TINY)
        x, y = x + dx * min(max(along, 0.0), 1.0), y + dy * min(max(along, 0.0), 1.0)
        if abs(x - walker.x) + abs(y - walker.y) < IN_LANE * walker.floor.stride:
            return True
        return self.step_aside(walker, x, y) and walker.on_track != 0

    def _square_off(self, walker: Walker) -> None:
        """Replace a slanting line with lines along the axes, and keep those to the cells' lanes."""
        floor, lattice = walker.floor, walker.floor.lattice
        to_x, to_y = walker.aim_x, walker.aim_y
        u, v = lattice.u_at(walker.x, walker.y), lattice.v_at(walker.x, walker.y)
        du, dv = lattice.u_at(to_x, to_y) - u, lattice.v_at(to_x, to_y) - v
        if min(abs(du), abs(dv)) < ON_AXIS:
            return
        off_u, off_v = lattice.u(walker.cell) - u, lattice.v(walker.cell) - v
        in_row, in_column = abs(off_v) < ON_AXIS, abs(off_u) < ON_AXIS
        for attempt in range(2):
            if attempt == 0 and (in_row or in_column):
                along_u = abs(du) > abs(dv) if in_row and in_column else in_row
                step_u, step_v = du if along_u else 0.0, 0.0 if along_u else dv
            elif in_row != in_column:
                step_u, step_v = off_u, off_v  # To its cell's centre, where it can turn.
            else:
                # At the centre, by the other lane. Off both lanes, onto the one that it needs.
                along_u = abs(du) <= abs(dv)
                step_u = (du if in_row else off_u) if along_u else 0.0
                step_v = 0.0 if along_u else (dv if in_row else off_v)
            x, y = lattice.world_x(u + step_u, v + step_v), lattice.world_y(u + step_u, v + step_v)
            if self._measure(walker, x, y) == INF:
                continue
            if floor.measure(floor.reached, x, y, to_x, to_y, floor.point) < INF:
                self._set_aim(walker, x, y, codes.DETOUR, True)
                return

    def _line_up(self, walker: Walker, dx: float, dy: float) -> None:
        """Go by the middle of the next cell: a box, or a disc dead on, cannot slide past."""
        cell, x, y = walker.cell, walker.x, walker.y
        walker.floor.ray.aim_at_world(cell, x, y, dx, dy)
        if walker.floor.ray.step() < 0:
            return
        to_x, to_y = (
            walker.floor.node_x(walker.floor.ray.cell),
            walker.floor.node_y(walker.floor.ray.cell),
        )
        barred = self._measure(walker, to_x, to_y) == INF
        if barred or (walker.floor.grazed and walker.boxy):
            from_x, from_y = walker.floor.node_x(cell), walker.floor.node_y(cell)
            dx, dy = to_x - from_x, to_y - from_y
            share = max(((x - from_x) * dx + (y - from_y) * dy) / (dx * dx + dy * dy), 0.0)
            lane_x, lane_y = from_x + share * dx, from_y + share * dy
            if abs(lane_x - x) + abs(lane_y - y) > IN_LANE * walker.floor.stride:
                to_x, to_y = lane_x, lane_y
        barred = self._measure(walker, to_x, to_y) == INF
        self._set_aim(walker, to_x, to_y, codes.DETOUR, not (barred or walker.floor.grazed))

    def _set_aim(self, walker: Walker, x: float, y: float, kind: int, on_track: bool) -> None:
        walker.aim_x, walker.aim_y = x, y
        walker.aim_kind, walker.on_track = kind, on_track

    def _give_up(self, walker: Walker, report: bool) -> None:
        self._set_aim(walker, walker.x, walker.y, codes.NO_AIM, False)
        if report:
            self.clock.report(walker.number, codes.LOST)
