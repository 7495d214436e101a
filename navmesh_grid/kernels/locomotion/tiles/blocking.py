"""Blocking: what a tile-locked walker does when another body holds the cell that it wants."""

from __future__ import annotations

from typing import Any

from navmesh_grid.kernels.core.numbers import INF
from navmesh_grid.kernels.inlined import codes
from navmesh_grid.kernels.locomotion.tiles.walker import TileWalker
from navmesh_grid.kernels.locomotion.tiles.walks import ASKS_AGAIN, LOOKS_AGAIN, Walks

# These two are counted in a walker's steps, or in those of the body in its way if that is slower.
WAIT_STEPS = 1.2  # How long it waits for a moving body, before it looks for a way round.
STALL = 1.5  # How long it is blocked before it asks for a joint plan.

MOST_SIDESTEPS = 3  # Without gaining ground. After that, two walkers are dodging each other.


class Blocking:
    """`wait` and `leap` tell whether the walker has found a way on."""

    def __init__(self, walks: Walks) -> None:
        self.walks = walks
        self.clock, self.sidestep = self.walks.clock, self.walks.sidestep
        self.arrival, self.table = self.walks.arrival, self.walks.table

    def wait(self, walker: TileWalker, other: Any, target: int, moment: float) -> bool:
        """Act on a body that is in the way: go round it, join its group, wait, or ask for help."""
        now, goal = self.clock.now, walker.goal
        walker.blocked_at = min(walker.blocked_at, now)
        if not other.is_leaping():
            walker.share_progress(other.advanced_at)
        walker.wait(codes.BEHIND_BODY, other.number)
        if walker.queues_at_barrier(other):
            walker.wait(codes.FOR_GAME, other.number)
            walker.blocked_at = now
            return False
        if other is self.table.booking or other.follows_plan:
            walker.blocked_at = now  # A plan that gets nowhere is given up.
            if now < walker.retry_at:
                return False
            walker.retry_at = now + LOOKS_AGAIN
            return self._goes_round(walker)
        slower = min(walker.speed, other.speed) if other.speed > 0 else walker.speed
        steps = (now - walker.blocked_at) * slower / walker.floor.stride
        is_leaving = other.lag_for > 0 and other.cell != target and other.speed >= walker.speed
        should_yield = other.mode == codes.WALKING and other.priority < walker.priority
        if now < walker.retry_at or ((is_leaving or should_yield) and steps < WAIT_STEPS):
            return False
        walker.retry_at = now + LOOKS_AGAIN
        at_point = not (walker.pursues() or goal.fleeing)
        if at_point and walker.cell >= 0 and self.arrival.is_in_group(walker, other, target):
            if walker.has_zone() and self.walks.steps_aside(walker, codes.ONWARD):
                return True
            if self.walks.steps_aside(walker, codes.GATHER):
                return True
            self.walks.arrive(walker, moment)
            return False
        if self._goes_round(walker):
            return True
        if walker.pursues() and walker.cell >= 0:
            walker.stop_waiting(codes.FOR_SLOT)
            if self.arrival.is_in_range(walker, walker.cell):
                self.walks.arrive(walker, moment)  # A ledge or a corner is better than nothing.
                return False
            if self.arrival.is_in_group(walker, other, target) or self.arrival.is_at_corner(
                walker, target
            ):
                if walker.route is None and self.walks.steps_aside(walker, codes.GATHER):
                    return True
                walker.wait(codes.FOR_SLOT, goal.target_number)
                walker.blocked_at, walker.sidesteps = now, 0
                return False
        if steps >= STALL:
            self._complain(walker, other, moment)
        return False

    def _goes_round(self, walker: TileWalker) -> bool:
        goes = walker.sidesteps < MOST_SIDESTEPS and self.walks.steps_aside(walker, codes.ONWARD)
        walker.sidesteps += goes
        return goes

    def _complain(self, walker: TileWalker, other: TileWalker, moment: float) -> None:
        now, goal = self.clock.now, walker.goal
        if goal.fleeing and walker.route is None:
            walker.range.measure(walker.x, walker.y)
            if (
                walker.range.distance >= walker.range.nearest
                or goal.cost_from(walker.cell) >= goal.hopeless
            ):
                self.walks.arrive(walker, moment)
                return
        if other.is_movable_by(walker):
            self.clock.stalled.append(walker)
        if now >= walker.stalled_at + ASKS_AGAIN:
            walker.stalled_at = now
            self.clock.report(walker.number, codes.HELD_UP)

    def leap(self, walker: TileWalker, target: int, is_link: bool) -> bool:
        """Take a link, or a step out of a wall. If a link's end stays held, land near that."""
        if target < 0 or (is_link and walker.floor.graph.hop_cost(walker.cell, target) == INF):
            self.walks.lose(walker)
            return False
        if is_link and walker.waits_to_land(target):
            return False
        link: Any = walker.floor.link_between(walker.cell, target) if is_link else None
        landing = target
        if self.table.holder(walker, target) is not None:
            walker.blocked_at = min(walker.blocked_at, self.clock.now)
            if self.clock.now < walker.blocked_at + WAIT_STEPS * walker.floor.stride / walker.speed:
                return False
            if not is_link:
                return self.wait(walker, self.table.holder(walker, target), target, self.clock.now)
            landing = self.sidestep.find(walker, target, codes.LANDING)
            if landing < 0 or landing == walker.cell:
                return False
        if is_link:
            self.clock.links.append((walker.number, link))
        is_step = not is_link and walker.cell >= 0
        direction = self.table.lattice.direction(walker.cell, target) if is_step else -1
        self.walks.begin(walker, landing, direction, link.duration if is_link else -1.0)
        self.walks.note_progress(walker)
        if landing != target and walker.route is not None:
            self.walks.lose(walker)
        return True
