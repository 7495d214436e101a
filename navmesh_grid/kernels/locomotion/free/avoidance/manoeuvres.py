"""Manoeuvres: special velocities that replace ORCA's, for keeping in file and leaving a heap."""

from __future__ import annotations

import math

from navmesh_grid.kernels.core.numbers import GOLDEN_ANGLE, TINY
from navmesh_grid.kernels.floors.vectors import length_of
from navmesh_grid.kernels.inlined import codes
from navmesh_grid.kernels.locomotion.clock import Clock
from navmesh_grid.kernels.locomotion.free.neighbours import Neighbours
from navmesh_grid.kernels.locomotion.free.walker import Walker

# For keeping in file. The first two are shares of the radii's sum.
FILE_GAP = 0.86  # Nearer than this to the walker ahead, a walker backs away.
FILE_EASING = 0.1  # Over this much more, it slows.
PURSUIT = 0.3  # The share of its pace at which it counts as heading somewhere.

# Spreading out of a heap.
SPRING = 3.0  # The push of a full overlap, in paces.
TWIST = 0.5  # The slope by which a walker that cannot move turns that push.
WRIGGLE = 15.0  # Radians a second: how fast it tries each side in turn.
SAME_SPOT = 1e-6  # Of the radii's sum: two this near have no direction between them.
SCATTER = 0.7548776662  # Its multiples fill 0 to 1 evenly, out of step with the golden angle.
SPIN = 3.0  # Radians a second.
LEAST_SPREAD = 0.05
MOST_SPREAD = 0.35


class Manoeuvres:
    """Each manoeuvre sets the velocity that a walker chooses, for a step of `seconds`."""

    def __init__(self, clock: Clock, neighbours: Neighbours) -> None:
        self.clock, self.neighbours, self.seconds = clock, neighbours, 0.0

    def keep_file(self, walker: Walker) -> None:
        """In a plan, stay back from the walker ahead, which could not turn if pressed in a bend."""
        own, pace, least = walker.avoidance, walker.pace, 1.0
        own.is_backing = False
        for index in range(walker.neighbour_count):
            other = self.neighbours.of(walker, index)
            dx, dy = other.x - walker.x, other.y - walker.y
            distance = length_of(dx, dy) + TINY
            share = (distance / (walker.radius + other.radius) - FILE_GAP) / FILE_EASING
            if not other.follows_plan or share >= least or pace == 0:
                continue
            dx, dy = dx / distance, dy / distance
            mine = (walker.want_x * dx + walker.want_y * dy) / pace
            theirs = -(other.want_x * dx + other.want_y * dy) / (other.pace + TINY)
            sets_off = abs(other.want_x) + abs(other.want_y) > PURSUIT * other.pace
            closing = other.shown_x * dx + other.shown_y * dy
            is_backed_into = other.avoidance.is_backing and closing < 0 and share < 0
            if is_backed_into or (sets_off and mine > max(theirs, PURSUIT)):
                least, own.is_backing, back = share, share < 0, max(share, -1.0) * pace
                own.choice_x = dx * back if own.is_backing else walker.want_x * share
                own.choice_y = dy * back if own.is_backing else walker.want_y * share

    def eases_off(self, walker: Walker) -> bool:
        """Leave room for a walker that is ahead in the same turn. Tell whether there is one.

        A file that has wedged itself in a bend comes loose only from behind.
        """
        for index in range(walker.neighbour_count):
            other = self.neighbours.of(walker, index)
            dx, dy = other.x - walker.x, other.y - walker.y
            distance = length_of(dx, dy) + TINY
            share = (distance / (walker.radius + other.radius) - FILE_GAP) / FILE_EASING
            mine = (walker.want_x * dx + walker.want_y * dy) / (distance * walker.pace)
            theirs = -(other.want_x * dx + other.want_y * dy) / (distance * other.pace + TINY)
            is_ahead = other.passage.way_out == walker.passage.way_out
            is_ahead = is_ahead and mine > max(theirs, PURSUIT)
            if is_ahead and share < 1 and other.mode == codes.WALKING and not other.is_queuing():
                back = min(max(share, -1.0), 0.0) * walker.pace / distance
                walker.avoidance.choice_x, walker.avoidance.choice_y = dx * back, dy * back
                return True
        return False

    def untangle(self, walker: Walker) -> None:
        """Push off from every overlap, as soft discs do."""
        push_x = push_y = 0.0
        for index in range(walker.neighbour_count):
            other = self.neighbours.of(walker, index)
            dx = walker.x - other.x
            dy = walker.y - other.y
            distance = length_of(dx, dy)
            share = distance / (walker.radius + other.radius)
            if share < SAME_SPOT:
                # Each takes its own line, by the golden angle, and its own speed along it.
                # The lines turn, or those that pointed into a corner would stay there.
                angle = walker.number * GOLDEN_ANGLE + SPIN * self.clock.now
                spread = math.sqrt(walker.number * SCATTER - math.floor(walker.number * SCATTER))
                spread = LEAST_SPREAD + (MOST_SPREAD - LEAST_SPREAD) * spread
                push_x, push_y = math.cos(angle) * spread, math.sin(angle) * spread
                break
            if share < 1:
                push_x += dx / distance * (1 - share)
                push_y += dy / distance * (1 - share)
        if walker.avoidance.tangled < codes.TANGLED and walker.vx == 0 and walker.vy == 0:
            # Two that are wedged straight across a gap come loose only sideways, one way or other.
            twist = TWIST if math.sin(WRIGGLE * self.clock.now) > 0 else -TWIST
            push_x, push_y = push_x - twist * push_y, push_y + twist * push_x
        radius = walker.radius
        push = min(SPRING * walker.pace, radius / self.seconds)
        vx, vy = walker.want_x / 2 + push_x * push, walker.want_y / 2 + push_y * push
        excess = max(length_of(vx, vy) / walker.pace, 1.0)
        walker.avoidance.choice_x, walker.avoidance.choice_y = vx / excess, vy / excess
