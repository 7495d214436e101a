"""ByField: steers a walker down its goal's field, to the farthest node that is in view."""

from __future__ import annotations

import numpy as np

from navmesh_grid.kernels.core.buffers import zeros
from navmesh_grid.kernels.core.numbers import INF, SLIGHT
from navmesh_grid.kernels.floors.vectors import length_of
from navmesh_grid.kernels.inlined import codes, cost_limits
from navmesh_grid.kernels.locomotion.free.steering.aiming import Aiming
from navmesh_grid.kernels.locomotion.free.walker import Walker
from navmesh_grid.kernels.locomotion.targets.goal import Goal

SIGHT = 40  # How many nodes along a field a walker looks for a shortcut.
SHORTCUT_ROUNDING = 1 + 1e-9  # Allows for rounding in a shortcut that costs just the same.
ROUGHLY_NO_COSTLIER = 1.1
THREAT_DISTANCE_KEPT = 0.95  # The share of a chain's distance from a threat that a shortcut keeps.


class ByField:
    # The nodes ahead on a field, and the cost of walking through their places to each.
    chain: memoryview[int]
    totals: memoryview[float]

    def __init__(self, aiming: Aiming) -> None:
        self.aiming = aiming
        self.chain, self.totals = zeros(SIGHT + 1, np.int32), zeros(SIGHT + 1, np.float64)

    def choose(self, walker: Walker, goal: Goal) -> None:
        walker.route.seen_field = goal.field
        if goal.fleeing and walker.to_threat() >= walker.range.farthest:
            self.aiming.set_aim(walker, walker.x, walker.y, codes.FINISH, True)
            return
        has_hopped = False
        while True:
            cell = walker.cell
            if goal.following(cell) > 0 and self.aiming.is_held(walker):
                # Someone may be standing on a link just ahead, with nowhere to make way to.
                cell = self.chain[min(self._list_chain(walker, goal), 1)]
            if goal.following(cell) >= 0:
                break
            x, y = walker.floor.node_x(cell), walker.floor.node_y(cell)
            jostled = self.aiming.is_unsettled(walker)
            # A walker that lands beside a taken place may be sent to the same link again.
            if has_hopped or (not jostled and (x != walker.x or y != walker.y)):
                self.aiming.set_aim(walker, x, y, codes.WAYPOINT, True)
                return
            has_hopped = self.aiming.hop(walker, cell, ~goal.following(cell))
            if not has_hopped:
                self.aiming.give_up(walker, False)
                return
        if goal.cost_from(walker.cell) == INF:
            self.aiming.give_up(walker, True)
            return
        count = self._list_chain(walker, goal)
        self._limit(walker, goal, count)
        walker.route.beyond = 0.0
        ends = goal.following(self.chain[count]) == 0
        if goal.fleeing and ends and count == 0:
            # The field describes the walker's node, which may be safe though the walker is not.
            x, y = walker.floor.node_x(walker.cell), walker.floor.node_y(walker.cell)
            farther = walker.floor.distance(walker.cell, goal.x, goal.y) > walker.to_goal()
            if not (farther and self.aiming.head_for(walker, x, y, codes.FINISH)):
                self.aiming.set_aim(walker, walker.x, walker.y, codes.FINISH, True)
            return
        if goal.has_many_ends and ends and count == 0:
            x, y = walker.floor.node_x(walker.cell), walker.floor.node_y(walker.cell)
            self.aiming.set_aim(walker, x, y, codes.FINISH, walker.floor is walker.cells)
            return
        if ends and not goal.has_many_ends and self._can_finish(walker, count):
            self.aiming.head_for(walker, walker.route.end_x, walker.route.end_y, codes.FINISH)
            return
        cell = self._step_under_way(walker, goal) if walker.keeps_to_lanes else -1
        steps = self._farthest_in_view(walker, goal, count) if cell < 0 else 0
        cell = self.chain[steps] if cell < 0 else cell
        x, y = walker.floor.node_x(cell), walker.floor.node_y(cell)
        floor = walker.floor
        walker.route.beyond = goal.cost_from(cell) * floor.spacing / floor.graph.cheapest
        if steps > 1 and not walker.keeps_to_lanes:  # A shortcut is known to be clear.
            self.aiming.set_aim(walker, x, y, codes.WAYPOINT, True)
        elif not self.aiming.head_for(walker, x, y, codes.WAYPOINT):
            cell = self.chain[0]
            x, y = walker.floor.node_x(cell), walker.floor.node_y(cell)
            self.aiming.set_aim(walker, x, y, codes.WAYPOINT, walker.floor is walker.cells)
        if x == walker.x and y == walker.y and goal.cost_from(cell) < goal.cost_from(walker.cell):
            walker.cell = cell  # It is on a node that was shifted into another's square.
            self.choose(walker, goal)
        elif x == walker.x and y == walker.y:
            # The field is out of date, and a new one is on its way.
            self.aiming.give_up(walker, False)

    def _step_under_way(self, walker: Walker, goal: Goal) -> int:
        """Return the node of a step that a walker has begun, if going on is no worse."""
        ahead = self.aiming.node_ahead(walker)
        if ahead < 0 or ahead == goal.following(walker.cell):
            return -1
        return ahead if goal.cost_from(ahead) < goal.cost_from(walker.cell) else -1

    def _limit(self, walker: Walker, goal: Goal, count: int) -> None:
        """Have a walker keep off hazards, unless its next steps or its end must touch one."""
        graph, shape = walker.floor.graph, walker.shape
        shape.limit = INF
        if self.aiming.has_hazards(walker):
            costliest = 0.0
            for index in range(min(count, 2) + 1):
                costliest = max(costliest, graph.cost(self.chain[index]))
            shape.limit = costliest * cost_limits.HAZARD / cost_limits.PERCENT
            ending = (
                count <= 1 and not goal.has_many_ends and goal.following(self.chain[count]) == 0
            )
            if ending and not self.aiming.fits(walker, walker.route.end_x, walker.route.end_y):
                shape.limit = INF

    def _list_chain(self, walker: Walker, goal: Goal) -> int:
        """Fill `chain` from the walker's cell, and return how many steps it holds."""
        cell, count = walker.cell, 0
        x, y = walker.floor.node_x(cell), walker.floor.node_y(cell)
        dx, dy = x - walker.x, y - walker.y
        self.chain[0] = cell
        self.totals[0] = length_of(dx, dy) * walker.floor.graph.charge(cell)
        graph, most = walker.floor.graph, SIGHT if walker.any_angle else 1
        while goal.following(cell) > 0 and count < SIGHT:
            beyond = goal.following(cell)
            direction = graph.lattice.direction(cell, beyond)
            if not graph.out_of(cell) >> direction & 1:
                break
            # A walker that keeps to the cells may look ahead along a straight run, but not beyond.
            if count >= most and beyond - cell != cell - self.chain[count - 1]:
                break
            cost = (graph.charge(cell) + graph.charge(beyond)) / 2
            self.totals[count + 1] = self.totals[count] + walker.floor.lengths[direction] * cost
            count, cell = count + 1, beyond
            self.chain[count] = cell
        return count

    def _can_finish(self, walker: Walker, count: int) -> bool:
        """Tell whether to leave a chain that ends at the goal, and go straight there."""
        floor, cell, x, y = walker.floor, self.chain[count], walker.route.end_x, walker.route.end_y
        if count <= 1:
            return self.aiming.measure(walker, x, y) < INF
        by_field = self.totals[count] + floor.distance(cell, x, y) * floor.graph.charge(cell)
        return self._is_shortcut(walker, x, y, count, by_field)

    def _farthest_in_view(self, walker: Walker, goal: Goal, count: int) -> int:
        """Bisect for a far node of the chain to which a straight line is clear and as cheap."""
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
            if away and (self.aiming.measure(walker, x, y) == INF or floor.grazed):
                return 0
        return good

    def _is_shortcut(self, walker: Walker, x: float, y: float, count: int, cost: float) -> bool:
        """Tell whether a line is as good as some steps of the chain, on no costlier ground."""
        floor, shape = walker.floor, walker.shape
        limit, leeway = shape.limit, 0.0
        if floor.prefers_room:
            for index in range(count + 1):
                leeway = max(leeway, floor.leeway(self.chain[index]))
            if not floor.keeps_leeway(walker.x, walker.y, x, y, leeway):
                return False
        if floor.graph.costliest * cost_limits.PERCENT >= floor.graph.cheapest * cost_limits.COSTLY:
            costliest = 0.0
            for index in range(count + 1):
                costliest = max(costliest, floor.graph.cost(self.chain[index]))
            shape.limit = min(limit, costliest * cost_limits.COSTLY / cost_limits.PERCENT)
        direct = floor.measure_clear(walker.cell, walker.x, walker.y, x, y, shape)
        shape.limit = limit
        # A finer floor's nodes are shifted, so their costs along a chain are only near the truth.
        allowance = SHORTCUT_ROUNDING if floor is walker.cells else ROUGHLY_NO_COSTLIER
        return direct <= cost * allowance

    def _nears_threat(self, walker: Walker, x: float, y: float, count: int) -> bool:
        """Tell whether a line passes nearer the threat than some steps of the chain do."""
        goal, nearest = walker.goal, walker.to_goal()
        for index in range(1, count + 1):
            nearest = min(nearest, walker.floor.distance(self.chain[index], goal.x, goal.y))
        dx, dy, to_x, to_y = x - walker.x, y - walker.y, goal.x - walker.x, goal.y - walker.y
        length = length_of(dx, dy)
        if not 0 < to_x * dx + to_y * dy < length * length:
            return False
        return abs(to_x * dy - to_y * dx) < nearest * length * THREAT_DISTANCE_KEPT
