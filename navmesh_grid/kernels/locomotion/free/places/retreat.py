"""Retreat: keeps a walker at its range as its target moves.

Any walker in range sets off in the very step in which its target would leave it. An archer backs
off at its target's pace. A companion steps out of its leader's way, and so do those behind it.
"""

from __future__ import annotations

import math

from navmesh_grid.kernels.core.numbers import INF, SLIGHT
from navmesh_grid.kernels.floors.vectors import distance_to_line, length_of
from navmesh_grid.kernels.inlined import codes
from navmesh_grid.kernels.locomotion.free.places.assigner import SlotAssigner
from navmesh_grid.kernels.locomotion.free.walker import Walker
from navmesh_grid.kernels.locomotion.targets.manners import (
    BAD_RESTING_PLACE,
    LONGEST_RETREAT,
    demerit_of,
    holds_back,
    is_bad_resting_place,
    is_in_the_way,
)

WAYS = 16  # How many directions are tried.
WAY_ANGLE = 0.39269908169872414  # Radians between two of them.
BERTH_KEPT = 0.9  # The share of its distance from the leader that a companion keeps on the way.
STEPS_TRIED = 4  # How many places along each way a companion tries.
NEARLY_THERE = 0.25  # In radii: this near the end of its retreat, a companion stops.
LAST_STEP = 0.25  # In radii: the shortest step for which an archer backs off.

# Seconds.
RETHINKS = 0.15  # Between two choices of where a companion steps.
RETREATS_FOR = 1.5  # Without getting anywhere, before a retreat is given up.
RETREAT_LASTS = 0.6  # For how long the others keep clear of where a companion has stepped.


class Retreat:
    def __init__(self, assigner: SlotAssigner) -> None:
        self.assigner = assigner
        self.clock, self.neighbours = self.assigner.clock, self.assigner.neighbours
        self.steering, self.aiming = self.assigner.steering, self.assigner.steering.aiming

    def keep_range(self, walker: Walker) -> None:
        reach, route, body = walker.range, walker.route, walker.range.goal.body
        if walker.is_escaping():
            return
        if reach.kind == codes.FOLLOW:
            self._make_way(walker)
        elif reach.keeps_distance():
            self._back_off(walker)
        if walker.mode == codes.WALKING or walker.speed == 0:
            return
        is_goal_new = reach.goal.x != route.seen_x or reach.goal.y != route.seen_y
        has_moved = is_goal_new or body.lead_x != 0 or body.lead_y != 0 or reach.has_target_moved()
        if reach.is_met and (has_moved or route.deflected_at == -INF):
            must_go = has_moved or reach.kind != codes.APPROACH
            must_go = must_go and not reach.is_content(walker.x, walker.y)
        else:
            was_there = walker.arrival.is_settled or walker.arrival.is_displaced
            must_go = is_goal_new and was_there and walker.pursues()
        if must_go:
            self.steering.wake(walker)

    def _head_for(self, walker: Walker, x: float, y: float) -> None:
        place = walker.place
        self.assigner.drop(walker, True)
        place.x, place.y, place.is_set, place.is_retreating = x, y, True, True
        place.chose_at = place.retreated_at = self.clock.now
        walker.range.has_touched = False
        self.steering.wake(walker)

    def _is_held(self, walker: Walker) -> bool:
        """Tell whether others have kept a walker from retreating for so long that it gives up."""
        return self.clock.now > walker.progress.gained_at + RETREATS_FOR + walker.extra_seconds()

    def _end(self, walker: Walker) -> None:
        place = walker.place
        if place.is_retreating:
            place.is_set = place.is_retreating = False
            self.steering.wake(walker)

    def _back_off(self, walker: Walker) -> None:
        """Take an archer straight back to its range or, failing that, as nearly so as it can."""
        reach, place, floor = walker.range, walker.place, walker.floor
        reach.measure_ahead(walker.x, walker.y)
        enough = min(reach.nearest + SLIGHT * reach.tile, reach.stop_distance())
        is_urgent = reach.goal.moving or place.is_retreating or reach.is_too_near()
        distance = reach.distance
        if not (is_urgent and distance < enough - SLIGHT * SLIGHT * reach.tile):
            reach.is_cornered = False
            self._end(walker)
            return
        if reach.is_cornered and self.clock.now < place.retreated_at + RETHINKS:
            return
        is_held = place.is_retreating and self._is_held(walker)
        reach.point_away(walker.x, walker.y)
        away_x, away_y = reach.normal_x, reach.normal_y
        is_seen = reach.is_in_view(floor, walker.cell, walker.x, walker.y)
        self.aiming.limit_at_rest(walker)
        for attempt in range(WAYS + 2 if is_seen and walker.speed > 0 and not is_held else 0):
            way = attempt % (WAYS // 2 + 1)
            angle = WAY_ANGLE * ((way + 1) >> 1) * (1 if way & 1 else -1)
            cosine, sine = math.cos(angle), math.sin(angle)
            dx, dy = away_x * cosine - away_y * sine, away_y * cosine + away_x * sine
            aside = distance * sine
            length = math.sqrt(enough * enough - aside * aside) - distance * cosine
            looks = (
                max(length, walker.radius) if attempt <= WAYS // 2 else LAST_STEP * walker.radius
            )
            if self._may_back_to(walker, walker.x + dx * looks, walker.y + dy * looks):
                length, reach.is_cornered = min(length, looks), False
                self._head_for(walker, walker.x + dx * length, walker.y + dy * length)
                walker.face_target()
                return
        reach.is_cornered, place.retreated_at = is_seen, self.clock.now
        self._end(walker)

    def _may_back_to(self, walker: Walker, x: float, y: float) -> bool:
        floor = walker.floor
        if not self.aiming.is_direct(walker, x, y) or floor.grazed:
            return False
        if not (
            self.aiming.fits(walker, x, y)
            and walker.range.is_in_view(floor, floor.locate(x, y), x, y)
        ):
            return False
        for index in range(walker.neighbour_count):
            other = self.neighbours.of(walker, index)
            is_firm = other.is_standing_fast(self.clock.now) or other.bars(walker)
            if not is_firm or other.number == walker.target_number:
                continue
            if _passes(walker.x, walker.y, x, y, other, walker.radius + other.radius):
                return False
        return True

    def _make_way(self, walker: Walker) -> None:
        """Set a companion off for a better place, if it needs one."""
        reach, place, now = walker.range, walker.place, self.clock.now
        x, y = (place.x, place.y) if place.is_retreating else (walker.x, walker.y)
        if now >= place.chose_at + RETHINKS or not place.is_retreating:
            is_barred = self._bars_a_retreat(walker, x, y, 0.0)
            if is_barred or is_in_the_way(reach, walker.floor, x, y):
                self._step_aside(walker)
        if place.is_retreating:
            place.retreated_at = now
            is_held = self._is_held(walker)
            if walker.to_place() < NEARLY_THERE * walker.radius or is_held:
                self._end(walker)
        held_back, place.holds_back = place.holds_back, False
        if not (place.is_set or reach.is_met) and walker.mode == codes.WALKING:
            place.holds_back = holds_back(reach, walker.x, walker.y)
            if not place.holds_back:
                place.holds_back = self._bars_a_retreat(walker, walker.x, walker.y, reach.tile)
        if place.holds_back:
            walker.wait(codes.FOR_SLOT, walker.target_number)
        elif held_back and not place.is_set and walker.mode == codes.WALKING:
            self.steering.wake(walker)

    def _bars_a_retreat(self, walker: Walker, x: float, y: float, margin: float) -> bool:
        """Tell whether a place is on the retreat of a companion that is nearer the leader."""
        for index in range(walker.neighbour_count):
            other = self.neighbours.of(walker, index)
            place = other.place
            if self.clock.now > place.retreated_at + RETREAT_LASTS or place.slot is not None:
                continue
            if _is_nearer_fellow(other, walker):
                apart = walker.radius + other.radius + margin
                if distance_to_line(x, y, other.x, other.y, place.x, place.y) < apart:
                    return True
        return False

    def _step_aside(self, walker: Walker) -> None:
        reach, floor, body = walker.range, walker.floor, walker.range.goal.body
        if walker.speed == 0 or (
            reach.is_cornered and self.clock.now < walker.place.retreated_at + RETHINKS
        ):
            return
        self.aiming.limit_at_rest(walker)
        dx, dy = walker.x - body.x, walker.y - body.y
        berth = min(length_of(dx, dy), reach.path_width) * BERTH_KEPT
        best_x, best_y, least = INF, INF, demerit_of(reach, floor, walker.x, walker.y, True, False)
        for way in range(WAYS):
            dx, dy = math.cos(WAY_ANGLE * way), math.sin(WAY_ANGLE * way)
            for count in range(1, STEPS_TRIED + 1):
                length = (
                    LONGEST_RETREAT
                    * reach.tile
                    * count
                    * (count + 1)
                    / (STEPS_TRIED * (STEPS_TRIED + 1))
                )
                if not floor.fit(walker.x + dx * length, walker.y + dy * length, walker.shape):
                    break
                x, y = floor.fit_x, floor.fit_y
                if not self.aiming.is_direct(walker, x, y):
                    break
                if walker.sensor is not None and walker.sensor.hides(walker.x, walker.y, x, y):
                    break
                if distance_to_line(body.x, body.y, walker.x, walker.y, x, y) < berth:
                    break
                if max(abs(x - walker.x), abs(y - walker.y)) <= NEARLY_THERE * walker.radius:
                    continue  # A wall has turned this into no step at all.
                is_barred = self._bars_a_retreat(walker, x, y, 0.0)
                demerit = length / reach.tile + demerit_of(reach, floor, x, y, is_barred, False)
                if demerit < least and is_bad_resting_place(floor, x, y, walker.radius, reach.tile):
                    demerit += BAD_RESTING_PLACE
                if demerit < least:
                    best_x, best_y, least = x, y, demerit
        reach.is_cornered = best_x == INF
        if reach.is_cornered:
            walker.place.retreated_at = self.clock.now
        else:
            self._head_for(walker, best_x, best_y)


def _is_nearer_fellow(other: Walker, walker: Walker) -> bool:
    is_fellow = other.goal is not None and other.goal.slots is walker.goal.slots
    return is_fellow and other.to_goal() < walker.to_goal()


def _passes(x: float, y: float, to_x: float, to_y: float, other: Walker, apart: float) -> bool:
    """Tell whether a line closes on a body, and comes within some distance of it."""
    closes = (to_x - x) * (other.x - x) + (to_y - y) * (other.y - y) > 0
    return closes and distance_to_line(other.x, other.y, x, y, to_x, to_y) < apart
