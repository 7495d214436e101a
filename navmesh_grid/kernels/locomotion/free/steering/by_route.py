"""ByRoute: steers a walker along its own list of points.

After a deflection, the walker skips any waypoint that it no longer needs. It is lost if a wall has
come between it and the next waypoint.
"""

from __future__ import annotations

from navmesh_grid.kernels.core.numbers import INF, SAME_COST, SLIGHT
from navmesh_grid.kernels.floors.vectors import length_of
from navmesh_grid.kernels.inlined import codes, cost_limits
from navmesh_grid.kernels.locomotion.clock import Clock
from navmesh_grid.kernels.locomotion.free.steering.aiming import Aiming
from navmesh_grid.kernels.locomotion.free.walker import Walker
from navmesh_grid.kernels.locomotion.targets.goal import Goal

NEAR_LINK = 0.9  # In `Floor.room`.
NEAR_BLOCKED_LINK = 1.5  # In strides, once it is held up.
NEAR_WAYPOINT = 0.6  # In strides, beyond its radius.
FAR_ASIDE = 1.5  # Likewise.


class ByRoute:
    def __init__(self, clock: Clock, aiming: Aiming) -> None:
        self.clock, self.aiming = clock, aiming

    def begin(self, walker: Walker) -> None:
        """Put a walker on the first segment of its new route."""
        points = walker.route.points
        walker.cursor, walker.route.beyond = 0 if 0 in walker.route.hops else 1, 0.0
        for index in range(1, len(points) - 1):
            walker.route.beyond += self._segment(walker, index)
        costs = [self._segment_cost(walker, index) for index in range(len(points) - 1)]
        walker.route.segment_costs = tuple(costs)
        if points[0] != (walker.x, walker.y):
            walker.route.deflected_at = self.clock.now
        self._limit(walker)

    def choose(self, walker: Walker, goal: Goal) -> None:
        points = walker.route.points
        last = len(points) - 1
        is_kept_from_link = walker.cursor in walker.route.hops and self.aiming.is_held(walker)
        if self.aiming.is_unsettled(walker) or is_kept_from_link:
            while walker.cursor < last and self._may_skip(walker):
                before = walker.cursor
                self.pass_waypoint(walker)
                if walker.cursor == before:
                    break
        if walker.cursor == last and self._head_for_end(walker, goal):
            return
        x, y = points[walker.cursor]
        # The route of a chaser at rest is not checked after an edit, so a wall may be at its end.
        if walker.cursor == last and walker.has_target() and not self.aiming.fits(walker, x, y):
            self.aiming.give_up(walker, True)
            return
        if self.aiming.head_for(walker, x, y, codes.WAYPOINT):
            return
        self.aiming.give_up(walker, True)
        if self.aiming.is_unsettled(walker):
            # Sliding on until the new route comes is smoother than a halt in the crowd.
            self.aiming.set_aim(walker, x, y, codes.WAYPOINT, False)

    def cost_ahead(self, walker: Walker) -> float:
        """Return the cost of the rest of a route, or infinity if it is cut or has got costlier."""
        points, floor, total = walker.route.points, walker.floor, 0.0
        if walker.mode != codes.WALKING or points is None:
            return INF
        for index in range(max(walker.cursor - 1, walker.route.escapes), len(points) - 1):
            cost = self._segment_cost(walker, index)
            if cost == INF or cost > walker.route.segment_costs[index] * SAME_COST:
                return INF
            if index == walker.cursor - 1 and walker.route.aim_kind != codes.NO_AIM:
                length = self._segment(walker, index) + floor.room * SLIGHT
                cost *= min(walker.to_aim() / length, 1.0)
            total += cost
        return total

    def _segment_cost(self, walker: Walker, index: int) -> float:
        """Return a segment's length times its cost. Grazing a wall or a hazard doubles that.

        So does passing nearer a wall than the body prefers, unless an end is just as near.
        """
        floor, shape = walker.floor, walker.shape
        x, y = walker.route.points[index]
        to_x, to_y = walker.route.points[index + 1]
        if index in walker.route.hops:
            cost = floor.graph.hop_cost(floor.locate(x, y), floor.locate(to_x, to_y))
            return float(cost * floor.spacing)
        limit, shape.limit = shape.limit, INF
        cost = floor.measure(floor.locate(x, y), x, y, to_x, to_y, shape)
        if cost < INF and not floor.grazed and self.aiming.has_hazards(walker):
            shape.limit = floor.costliest * cost_limits.HAZARD / cost_limits.PERCENT
            floor.measure(floor.locate(x, y), x, y, to_x, to_y, shape)
        is_tight = floor.grazed
        if walker.route.is_strict and not is_tight:  # The game's points may be anywhere in a cell.
            shape.limit = INF
            is_tight = not self.aiming.fits(walker, to_x, to_y)
        shape.limit = limit
        if floor.prefers_room and cost < INF and not is_tight:
            ends = floor.leeway(floor.locate(x, y)), floor.leeway(floor.locate(to_x, to_y))
            is_tight = not floor.keeps_leeway(x, y, to_x, to_y, min(ends[0], ends[1]))
        return 2 * cost if is_tight else cost

    def _limit(self, walker: Walker) -> None:
        """Have a walker keep off hazards, unless this segment or the next must touch one."""
        floor, shape, points = walker.floor, walker.shape, walker.route.points
        shape.limit = INF
        if not self.aiming.has_hazards(walker):
            return
        first, last = max(walker.cursor - 1, 0), min(walker.cursor + 1, len(points) - 1)
        costliest, touches = 0.0, False
        for stage in range(2):
            for index in range(first, last):
                x, y = points[index]
                to_x, to_y = points[index + 1]
                floor.measure(floor.locate(x, y), x, y, to_x, to_y, shape if stage else floor.point)
                costliest = max(costliest, floor.costliest)
                # Only beside a hazard does a segment run so that one of its ends does not fit.
                touches = touches or (stage == 1 and not self.aiming.fits(walker, to_x, to_y))
            hazard = costliest * cost_limits.HAZARD / cost_limits.PERCENT
            shape.limit = hazard if costliest > 0 else INF
        if touches:
            shape.limit = INF

    def pass_waypoint(self, walker: Walker) -> None:
        """Move the cursor on, taking any links that start there."""
        points = walker.route.points
        while walker.cursor in walker.route.hops:
            x, y = points[walker.cursor]
            to_x, to_y = points[walker.cursor + 1]
            entrance, landing = walker.floor.locate(x, y), walker.floor.locate(to_x, to_y)
            if not self.aiming.hop(walker, entrance, landing):
                return
            walker.cursor += 1
        if walker.cursor < len(points) - 1:
            walker.route.beyond -= self._segment(walker, walker.cursor)
            walker.cursor += 1
        self._limit(walker)

    def _segment(self, walker: Walker, index: int) -> float:
        """Return the length of the walk from a route's point to the next."""
        if index in walker.route.hops:
            return 0.0
        x, y = walker.route.points[index]
        to_x, to_y = walker.route.points[index + 1]
        return length_of(to_x - x, to_y - y)

    def _head_for_end(self, walker: Walker, goal: Goal) -> bool:
        if goal.has_many_ends or walker.place.is_set:
            x, y = walker.route.points[walker.cursor]
            is_walled = walker.has_target() and not self.aiming.fits(walker, x, y)
            return not is_walled and self.aiming.head_for(walker, x, y, codes.FINISH)
        return self.aiming.head_for(walker, walker.route.end_x, walker.route.end_y, codes.FINISH)

    def _may_skip(self, walker: Walker) -> bool:
        """A whole crowd cannot tread on one waypoint, so being near it or past it is enough."""
        cursor = walker.cursor
        via_x, via_y = walker.route.points[cursor]
        to_x, to_y = walker.route.points[cursor + 1]
        dx, dy = walker.x - via_x, walker.y - via_y
        away = length_of(dx, dy)
        if cursor in walker.route.hops:
            reach = NEAR_LINK * walker.floor.room
            if self.aiming.is_held(walker):
                reach = NEAR_BLOCKED_LINK * walker.floor.stride
            return away < reach and self.aiming.measure(walker, via_x, via_y) < INF
        passed = dx * (to_x - via_x) + dy * (to_y - via_y) > 0
        near = away < NEAR_WAYPOINT * walker.floor.stride + walker.radius
        graph = walker.floor.graph
        is_weighted = graph.penalised or graph.cheapest != graph.costliest
        if passed and not near and (is_weighted or walker.route.is_strict):
            # From far to one side, going straight on may cross what the route goes round.
            passed = away < FAR_ASIDE * walker.floor.stride + walker.radius
        if not (passed or near):
            return False
        direct = self.aiming.measure(walker, to_x, to_y)
        if walker.floor.grazed and walker.floor is not walker.cells:
            return False  # What it grazes may be a gap that is too narrow.
        return direct < INF and (passed or not walker.floor.grazed or away < walker.floor.room)
