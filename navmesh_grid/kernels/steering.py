"""Chooses the point that each walker heads for, from its route or from its goal's field.

A walker is *on track* while the straight line to its aim is known to be clear; it then moves along
that line exactly. Once deflected, it looks again every so often: it skips a waypoint that it no
longer needs, and reports itself lost if a wall has come between.
"""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from navmesh_grid.kernels.buffers import zeros
from navmesh_grid.kernels.codes import DETOUR, ESCAPE, FINISH, LOST, NO_AIM, WALKING, WAYPOINT
from navmesh_grid.kernels.floor import Floor
from navmesh_grid.kernels.walkers import Goal, Walkers

INF = float("inf")
SIGHT = 40  # How many cells along a field a walker looks for a shortcut.
HELD = 0.5  # After how many seconds without progress a walker tries another way.
UNSETTLED = 0.5  # For how many seconds after a deflection a walker may cut its route's corners.


class Steering:
    # The cells ahead on a field, and the cost of walking through their centres to each.
    chain: memoryview[int]
    totals: memoryview[float]

    def __init__(self, walkers: Walkers) -> None:
        self.walkers = walkers
        self.chain, self.totals = zeros(SIGHT + 1, np.int32), zeros(SIGHT + 1, np.float64)

    def follow(self, slot: int, goal: Goal, route: Any, hops: Any, start_at: float) -> None:
        """Set off along a tuple of points or, given None, the goal's field."""
        walkers = self.walkers
        floor: Floor = walkers.floors[slot]
        walkers.set_goal(slot, goal)
        if walkers.mode[slot] != WALKING:
            walkers.mode[slot], walkers.jostled_at[slot] = WALKING, -INF
            walkers.progress_at[slot] = max(start_at, walkers.clock)
            walkers.mark_x[slot], walkers.mark_y[slot] = walkers.x[slot], walkers.y[slot]
        walkers.routes[slot], walkers.hops[slot], walkers.start_at[slot] = route, hops, start_at
        walkers.aim_kind[slot], walkers.check_at[slot] = NO_AIM, 0.0
        if route is not None:
            walkers.cursor[slot], walkers.beyond[slot] = 0 if 0 in hops else 1, 0.0
            for index in range(1, len(route) - 1):
                walkers.beyond[slot] += self._leg(slot, index)
            if route[0] != (walkers.x[slot], walkers.y[slot]):
                walkers.jostled_at[slot] = walkers.clock
            if not floor.is_open(walkers.cell[slot]):
                self._set_aim(slot, route[1][0], route[1][1], ESCAPE, True)
        self.choose(slot, floor)

    def doubt(self, floor: Floor) -> None:
        """After an edit, have a floor's walkers look again, but not all in one frame."""
        walkers = self.walkers
        for slot in range(walkers.count):
            if walkers.floors[slot] is floor and walkers.aim_kind[slot] != ESCAPE:
                walkers.on_track[slot] = False

    def is_route_clear(self, slot: int) -> bool:
        """Tell whether the rest of a walker's own route can still be walked."""
        walkers = self.walkers
        floor: Floor = walkers.floors[slot]
        route, cell = walkers.routes[slot], walkers.cell[slot]
        if walkers.mode[slot] != WALKING or route is None:
            return False
        x, y = walkers.x[slot], walkers.y[slot]
        for index in range(walkers.cursor[slot], len(route)):
            to_x, to_y = route[index]
            if index - 1 in walkers.hops[slot]:
                landing = floor.locate(to_x, to_y)
                if floor.graph.hop_cost(cell, landing) == INF:
                    return False
                cell = landing
            else:
                if floor.measure(cell, x, y, to_x, to_y, walkers.clearance[slot], False) == INF:
                    return False
                # A leg that was planned with room to spare grazes only what has been built since.
                if floor.grazed and not floor.cuts_corners and index < len(route) - 1:
                    return False
                cell = floor.reached
            x, y = to_x, to_y
        return True

    def choose(self, slot: int, floor: Floor) -> None:
        """Set a walker's aim from where it stands."""
        walkers = self.walkers
        if not floor.is_open(walkers.cell[slot]):
            walkers.on_track[slot] = True
            if walkers.aim_kind[slot] != ESCAPE:
                self._give_up(slot, True)
        elif walkers.routes[slot] is None:
            self._choose_on_field(slot, floor, walkers.goals[slot])
        else:
            self._choose_on_route(slot, floor, walkers.goals[slot])

    def advance(self, slot: int, floor: Floor) -> None:
        """Go on from an aim, short of the finish, that has been reached."""
        walkers = self.walkers
        route = walkers.routes[slot]
        if route is not None and walkers.aim_kind[slot] != DETOUR:
            if walkers.cursor[slot] == len(route) - 1:
                self._give_up(slot, True)
                return
            self._pass_waypoint(slot, floor)
        self.choose(slot, floor)

    def _pass_waypoint(self, slot: int, floor: Floor) -> None:
        """Move the cursor on, taking any links that start there."""
        walkers = self.walkers
        route = walkers.routes[slot]
        while walkers.cursor[slot] in walkers.hops[slot]:
            x, y = route[walkers.cursor[slot]]
            to_x, to_y = route[walkers.cursor[slot] + 1]
            if not self._hop(slot, floor, floor.locate(x, y), floor.locate(to_x, to_y)):
                return
            walkers.cursor[slot] += 1
        if walkers.cursor[slot] < len(route) - 1:
            walkers.beyond[slot] -= self._leg(slot, walkers.cursor[slot])
            walkers.cursor[slot] += 1

    def _hop(self, slot: int, floor: Floor, entrance: int, landing: int) -> bool:
        walkers = self.walkers
        if floor.graph.hop_cost(entrance, landing) == INF:
            walkers.events.append((slot, LOST))
            return False
        walkers.x[slot], walkers.y[slot] = floor.center_x(landing), floor.center_y(landing)
        walkers.cell[slot], walkers.hopped[slot] = landing, True
        walkers.progress_at[slot] = walkers.clock
        return True

    def _leg(self, slot: int, index: int) -> float:
        """Return the length of the walk from a route's point to the next."""
        if index in self.walkers.hops[slot]:
            return 0.0
        x, y = self.walkers.routes[slot][index]
        to_x, to_y = self.walkers.routes[slot][index + 1]
        return math.sqrt((to_x - x) * (to_x - x) + (to_y - y) * (to_y - y))

    def _choose_on_route(self, slot: int, floor: Floor, goal: Goal) -> None:
        walkers = self.walkers
        route = walkers.routes[slot]
        last = len(route) - 1
        if walkers.clock < walkers.jostled_at[slot] + UNSETTLED:
            while walkers.cursor[slot] < last and self._may_skip(slot, floor):
                before = walkers.cursor[slot]
                self._pass_waypoint(slot, floor)
                if walkers.cursor[slot] == before:
                    break
        if walkers.cursor[slot] == last and self._head_for(slot, floor, goal.x, goal.y, FINISH):
            return
        x, y = route[walkers.cursor[slot]]
        if self._head_for(slot, floor, x, y, WAYPOINT):
            return
        self._give_up(slot, True)
        if walkers.clock < walkers.jostled_at[slot] + UNSETTLED:
            # Sliding on until the new route comes is smoother than a halt in the crowd.
            self._set_aim(slot, x, y, WAYPOINT, False)

    def _may_skip(self, slot: int, floor: Floor) -> bool:
        """A crowd cannot all tread on one waypoint, so near it or past it is enough."""
        walkers = self.walkers
        cursor = walkers.cursor[slot]
        via_x, via_y = walkers.routes[slot][cursor]
        to_x, to_y = walkers.routes[slot][cursor + 1]
        dx, dy = walkers.x[slot] - via_x, walkers.y[slot] - via_y
        away = math.sqrt(dx * dx + dy * dy)
        if cursor in walkers.hops[slot]:
            reach = 1.5 * floor.stride if self._is_held(slot) else 0.9 * floor.room
            return away < reach and self._measure(slot, floor, via_x, via_y) < INF
        passed = dx * (to_x - via_x) + dy * (to_y - via_y) > 0
        near = away < 0.6 * floor.stride + walkers.radius[slot]
        if not (passed or near or (walkers.any_angle[slot] and away < 4 * floor.stride)):
            return False
        direct = self._measure(slot, floor, to_x, to_y)
        if direct == INF or passed or (near and not floor.grazed):
            return direct < INF
        if floor.grazed:
            return away < floor.room
        detour = self._measure(slot, floor, via_x, via_y)
        return direct <= detour + floor.measure(floor.reached, via_x, via_y, to_x, to_y, 0.0, False)

    def _choose_on_field(self, slot: int, floor: Floor, goal: Goal) -> None:
        walkers = self.walkers
        walkers.revision[slot] = goal.revision
        while True:
            cell = walkers.cell[slot]
            if goal.following[cell] > 0 and self._is_held(slot):
                # Someone may be standing on a link just ahead, with nowhere to make way to.
                cell = self.chain[min(self._list_chain(slot, floor, goal), 1)]
            if goal.following[cell] >= 0:
                break
            x, y = floor.center_x(cell), floor.center_y(cell)
            jostled = walkers.clock < walkers.jostled_at[slot] + UNSETTLED
            if not jostled and (x != walkers.x[slot] or y != walkers.y[slot]):
                self._set_aim(slot, x, y, WAYPOINT, True)
                return
            if not self._hop(slot, floor, cell, ~goal.following[cell]):
                self._give_up(slot, False)
                return
        if goal.costs[walkers.cell[slot]] == INF:
            self._give_up(slot, True)
            return
        count = self._list_chain(slot, floor, goal)
        walkers.beyond[slot] = 0.0
        ends = goal.following[self.chain[count]] == 0
        if goal.fleeing and ((ends and count == 0) or self.has_escaped(slot, goal)):
            self._set_aim(slot, walkers.x[slot], walkers.y[slot], FINISH, True)
            return
        if ends and not goal.fleeing and self._can_finish(slot, floor, goal, count):
            self._head_for(slot, floor, goal.x, goal.y, FINISH)
            return
        cell = self.chain[self._farthest_in_view(slot, floor, count)]
        x, y = floor.center_x(cell), floor.center_y(cell)
        walkers.beyond[slot] = goal.costs[cell] * floor.stride
        if not self._head_for(slot, floor, x, y, WAYPOINT):
            x, y = floor.center_x(self.chain[0]), floor.center_y(self.chain[0])
            self._set_aim(slot, x, y, WAYPOINT, True)
        if x == walkers.x[slot] and y == walkers.y[slot]:
            # The field is out of date, and a new one is on its way.
            self._give_up(slot, False)

    def _is_held(self, slot: int) -> bool:
        return self.walkers.clock > self.walkers.progress_at[slot] + HELD

    def has_escaped(self, slot: int, goal: Goal) -> bool:
        dx, dy = goal.x - self.walkers.x[slot], goal.y - self.walkers.y[slot]
        return math.sqrt(dx * dx + dy * dy) >= self.walkers.stop_distance[slot]

    def _list_chain(self, slot: int, floor: Floor, goal: Goal) -> int:
        """Fill `chain` from the walker's cell, and return how many steps it holds."""
        cell, count = self.walkers.cell[slot], 0
        x, y = floor.center_x(cell), floor.center_y(cell)
        dx, dy = x - self.walkers.x[slot], y - self.walkers.y[slot]
        self.chain[0] = cell
        self.totals[0] = math.sqrt(dx * dx + dy * dy) * floor.graph.costs[cell]
        direction, length = -1, 0.0
        while count < SIGHT and goal.following[cell] > 0:
            ahead = goal.following[cell]
            if direction < 0 or ahead != cell + floor.lattice.offsets[direction]:
                if direction >= 0 and not self.walkers.any_angle[slot]:
                    break
                direction = floor.lattice.direction(cell, ahead)
                if direction < 0:
                    break
                length = floor.lengths[direction]
            if not floor.graph.moves[cell] >> direction & 1:
                break
            cost = (floor.graph.costs[cell] + floor.graph.costs[ahead]) / 2
            count, cell = count + 1, ahead
            self.chain[count], self.totals[count] = cell, self.totals[count - 1] + length * cost
        return count

    def _can_finish(self, slot: int, floor: Floor, goal: Goal, count: int) -> bool:
        cell = self.chain[count]
        dx, dy = goal.x - floor.center_x(cell), goal.y - floor.center_y(cell)
        by_field = self.totals[count] + math.sqrt(dx * dx + dy * dy) * floor.graph.costs[cell]
        direct = self._measure(slot, floor, goal.x, goal.y)
        if count <= 1:
            return direct < INF
        return direct <= by_field * (1 + 1e-9) and not floor.grazed

    def _farthest_in_view(self, slot: int, floor: Floor, count: int) -> int:
        """Bisect for a far cell of the chain to which the straight line is clear and no dearer."""
        good, bad, probe = min(count, 1), count + 1, count
        while good + 1 < bad:
            cell = self.chain[probe]
            direct = self._measure(slot, floor, floor.center_x(cell), floor.center_y(cell))
            if direct <= self.totals[probe] * (1 + 1e-9) and not floor.grazed:
                good = probe
            else:
                bad = probe
            probe = (good + bad) >> 1
        return good

    def _measure(self, slot: int, floor: Floor, to_x: float, to_y: float) -> float:
        walkers = self.walkers
        clearance = 0.0 if floor.cuts_corners else walkers.clearance[slot]
        x, y = walkers.x[slot], walkers.y[slot]
        return floor.measure(walkers.cell[slot], x, y, to_x, to_y, clearance, walkers.boxy[slot])

    def _head_for(self, slot: int, floor: Floor, x: float, y: float, kind: int) -> bool:
        """Aim at a point, or at a detour on the way there, unless the line to it is barred."""
        walkers = self.walkers
        if self._measure(slot, floor, x, y) == INF:
            return False
        dx, dy = x - walkers.x[slot], y - walkers.y[slot]
        # The exact end of a walk may lie nearer a wall than the walker would otherwise go.
        off_center = abs(x - floor.center_x(floor.reached)) + abs(y - floor.center_y(floor.reached))
        hugs = kind == FINISH and off_center > floor.room - walkers.clearance[slot]
        closing = hugs and dx * dx + dy * dy < floor.stride * floor.stride
        clear = not floor.grazed or (closing and not walkers.boxy[slot])
        self._set_aim(slot, x, y, kind, clear and not (kind == FINISH and walkers.boxy[slot]))
        if walkers.axial[slot] and walkers.clock >= walkers.jostled_at[slot] + UNSETTLED:
            self._square_off(slot, floor)
        elif not clear and (walkers.boxy[slot] or self._is_held(slot)):
            self._line_up(slot, floor, dx, dy)
        return True

    def _square_off(self, slot: int, floor: Floor) -> None:
        """Replace a slanting line with lines along the axes."""
        walkers, lattice = self.walkers, floor.lattice
        x, y = walkers.x[slot], walkers.y[slot]
        to_x, to_y = walkers.aim_x[slot], walkers.aim_y[slot]
        u, v = lattice.u_at(x, y), lattice.v_at(x, y)
        du, dv = lattice.u_at(to_x, to_y) - u, lattice.v_at(to_x, to_y) - v
        aside = min(abs(du), abs(dv))
        if aside < 2e-3:
            return
        # The longer part comes first if there is room, since a step aside may be a step back.
        for attempt in range(2):
            along_u = (abs(du) > abs(dv)) == (attempt == 0)
            x = lattice.world_x(u + du, v) if along_u else lattice.world_x(u, v + dv)
            y = lattice.world_y(u + du, v) if along_u else lattice.world_y(u, v + dv)
            if self._measure(slot, floor, x, y) == INF or (floor.grazed and attempt == 0):
                continue
            if floor.measure(floor.reached, x, y, to_x, to_y, 0.0, False) < INF:
                will_do = attempt == 0 and aside < 0.499 and walkers.aim_kind[slot] == WAYPOINT
                self._set_aim(slot, x, y, WAYPOINT if will_do else DETOUR, True)
                return

    def _line_up(self, slot: int, floor: Floor, dx: float, dy: float) -> None:
        """Go by the middle of the next cell: a box, or a disc dead on, cannot slide past."""
        walkers = self.walkers
        cell, x, y = walkers.cell[slot], walkers.x[slot], walkers.y[slot]
        floor.aim(cell, x, y, dx, dy)
        if floor.ray.step() < 0:
            return
        to_x, to_y = floor.center_x(floor.ray.cell), floor.center_y(floor.ray.cell)
        barred = self._measure(slot, floor, to_x, to_y) == INF
        if barred or (floor.grazed and walkers.boxy[slot]):
            from_x, from_y = floor.center_x(cell), floor.center_y(cell)
            dx, dy = to_x - from_x, to_y - from_y
            share = max(((x - from_x) * dx + (y - from_y) * dy) / (dx * dx + dy * dy), 0.0)
            lane_x, lane_y = from_x + share * dx, from_y + share * dy
            if abs(lane_x - x) + abs(lane_y - y) > 1e-3 * floor.stride:
                to_x, to_y = lane_x, lane_y
        barred = self._measure(slot, floor, to_x, to_y) == INF
        self._set_aim(slot, to_x, to_y, DETOUR, not (barred or floor.grazed))

    def _set_aim(self, slot: int, x: float, y: float, kind: int, on_track: bool) -> None:
        walkers = self.walkers
        walkers.aim_x[slot], walkers.aim_y[slot] = x, y
        walkers.aim_kind[slot], walkers.on_track[slot] = kind, on_track

    def _give_up(self, slot: int, report: bool) -> None:
        self._set_aim(slot, self.walkers.x[slot], self.walkers.y[slot], NO_AIM, False)
        if report:
            self.walkers.events.append((slot, LOST))
