"""Lets walkers through a door or a corridor from one end at a time.

A *passage* is a run of steps too narrow for two. A walker about to enter one leases it for its own
direction, and renews the lease until it is out. Those at the other end queue a little way off.
"""

from __future__ import annotations

import math

from navmesh_grid.kernels.floor import Floor
from navmesh_grid.kernels.walkers import Goal, Walkers

INF = float("inf")
TURN = 3.0  # Seconds for which one side may keep entering a passage while the other waits.
LEASE = 0.4  # Seconds; longer than a walker ever goes between two looks at its route.


class Turn:
    """One way through a narrow passage: when its turn began, and till when it is used or wanted.

    `others_until` leaves out the latest `user`, who need not wait for itself on turning round.
    """

    def __init__(self) -> None:
        self.began = self.used_until = self.wanted_until = self.progress_at = -INF
        self.user, self.others_until = -1, -INF


class Turns:
    def __init__(self, walkers: Walkers) -> None:
        self.walkers = walkers

    def take(self, slot: int, floor: Floor) -> None:
        """Claim the narrow passage ahead, or queue while it is used from the other end."""
        walkers, now = self.walkers, self.walkers.clock
        step = self._narrow_step_ahead(slot, floor, 2 * floor.stride + walkers.radius[slot])
        had = 0 if walkers.queuing[slot] else walkers.passage[slot]
        walkers.passage[slot] = walkers.queuing[slot] = 0
        if not step:
            if had:
                # It keeps the upper hand while it gets clear of those who wait outside.
                walkers.luck[slot], walkers.luck_until[slot] = 2.0, now + 1.0
                walkers.insist_until[slot] = now + 1.0
            return
        cell, direction = step >> 3, step & 7
        way_out = floor.way_out(cell, direction)
        ours = self._turn(floor, way_out)
        theirs = self._turn(
            floor, floor.way_out(cell + floor.lattice.offsets[direction], direction ^ 2)
        )
        walkers.passage[slot] = way_out
        if had != way_out:
            overdue = ours.began > theirs.began and (
                ours.used_until < now or now > ours.began + TURN
            )
            busy_until = theirs.others_until if theirs.user == slot else theirs.used_until
            if busy_until > now or (overdue and theirs.wanted_until > now):
                walkers.queuing[slot], ours.wanted_until = True, now + LEASE
                latest = max(ours.progress_at, theirs.progress_at)
                walkers.patient_at[slot] = max(walkers.patient_at[slot], latest)
                return
            if ours.used_until < now:
                ours.began = now
        # Of those whose turn it is, the one nearest the far mouth goes first.
        inside = way_out >> 3
        outside = inside + floor.lattice.offsets[way_out & 7]
        dx = (floor.center_x(inside) + floor.center_x(outside)) / 2 - walkers.x[slot]
        dy = (floor.center_y(inside) + floor.center_y(outside)) / 2 - walkers.y[slot]
        walkers.precedence[slot] = 1 / (1 + math.sqrt(dx * dx + dy * dy) / floor.stride)
        if not walkers.alarms[slot]:
            if ours.user != slot:
                ours.user, ours.others_until = slot, ours.used_until
            ours.used_until = now + LEASE
            ours.progress_at = max(ours.progress_at, walkers.progress_at[slot])

    def _turn(self, floor: Floor, way_out: int) -> Turn:
        if way_out not in floor.turns:
            floor.turns[way_out] = Turn()
        return floor.turns[way_out]  # type: ignore[no-any-return]

    def _narrow_step_ahead(self, slot: int, floor: Floor, reach: float) -> int:
        """Return the first narrow step within `reach` along the way, as cell * 8 + way, or 0."""
        walkers = self.walkers
        cell, route = walkers.cell[slot], walkers.routes[slot]
        if route is None:
            goal: Goal = walkers.goals[slot]
            while reach > 0 and goal.following[cell] > 0:
                direction = floor.lattice.direction(cell, goal.following[cell])
                if direction < 0:
                    break
                if floor.is_narrow(cell, direction):
                    return cell * 8 + direction
                cell, reach = goal.following[cell], reach - floor.lengths[direction]
            return 0
        x, y = walkers.x[slot], walkers.y[slot]
        for index in range(walkers.cursor[slot], len(route)):
            to_x, to_y = route[index]
            length = math.sqrt((to_x - x) * (to_x - x) + (to_y - y) * (to_y - y))
            floor.aim(cell, x, y, to_x - x, to_y - y)
            direction = floor.ray.step()
            while direction >= 0:
                if floor.ray.travelled * length > reach or not floor.is_open(floor.ray.cell):
                    return 0
                if floor.is_narrow(cell, direction):
                    return cell * 8 + direction
                cell, direction = floor.ray.cell, floor.ray.step()
            x, y, reach = to_x, to_y, reach - length
            if reach < 0 or index in walkers.hops[slot]:
                break
        return 0
