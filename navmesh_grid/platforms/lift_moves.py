"""Finds the moves on to a lift and off it, with the lift halted at each of its stations in turn.

A *station* is a point on the track. The graph has one spot for riding a lift, and no time. So a
move's cost includes the expected wait, and a runner makes the move as soon as it would work. A
hazard that no rider can hop over splits the track into stretches, each with a spot of its own.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from navmesh_grid.geometry import Point
from navmesh_grid.kernels.inlined import platforms
from navmesh_grid.kernels.platforms.level import Level
from navmesh_grid.kernels.platforms.piece import Lift
from navmesh_grid.kernels.platforms.running.riding import Riding
from navmesh_grid.kernels.platforms.spots import Move, Spot, Spots
from navmesh_grid.kernels.platforms.surveyor import Surveyor

_LEAST_WAIT = 10.0  # Ticks.
_RIDE = 0.25  # The share of a lap that a ride is reckoned to take.
_IN_ITS_WAY = 1.0  # In laps: the cost of waiting where a lift would strike the body.


@contextmanager
def halted(level: Level, places: Mapping[Lift, Point]) -> Iterator[None]:
    """Have a level show no loose tile, and only some lifts, each standing still somewhere."""
    level.shown = list(places)
    for lift, place in places.items():
        lift.halt_at(*place)
    level.hide_loose(True)
    try:
        yield
    finally:
        level.hide_loose(False)
        level.show_all_lifts()


def rider_on(lift: Lift) -> Point:
    return lift.middle(), lift.rest_y(lift.middle())


def set_rides(spots: Spots, lift: Lift, count: int) -> None:
    """Give a lift `count` spots to ride on. It gets new lists, as a copy may share the old."""
    for index in lift.rides[count:]:
        spots.remove(spots.at(index))
    lift.rides, lift.splits = lift.rides[:count], lift.splits[: max(count - 1, 0)]
    while len(lift.rides) < count:
        ride = spots.add(platforms.RIDE, *rider_on(lift))
        ride.lift = lift
        lift.rides.append(ride.index)


class LiftSurvey:
    """The moves of one lift.

    Args:
        stations: The stations of every lift in the level.
    """

    def __init__(
        self, spots: Spots, surveyor: Surveyor, lift: Lift, stations: Mapping[Lift, list[Point]]
    ) -> None:
        self._spots, self._level, self._surveyor = spots, spots.level, surveyor
        self._lift, self._stations = lift, stations
        self._exits: list[tuple[Move, Spot]] = []  # Each with its target, which an edit may remove.
        # By (source, target, try): the cheapest move, and from how many stations the try works.
        self._boardings: dict[tuple[Spot, int, int], tuple[Move, int]] = {}

    def split_track(self) -> bool:
        """Find the stretches of a straight track. Tell whether they have changed in number."""
        level, lift, stations, splits = self._level, self._lift, self._stations[self._lift], []
        is_straight = min(lift.high_x - lift.low_x, lift.high_y - lift.low_y) < level.spacing / 2
        runs = [list(run) for is_safe, run in itertools.groupby(stations, self._is_safe) if is_safe]
        for before, after in itertools.pairwise(runs if is_straight else ()):
            with halted(level, {lift: before[0]}):
                passes = Riding(self._spots).can_pass(
                    lift, *before[0], math.dist(before[0], after[0])
                )
            if not passes:
                splits.append((sum(before[-1]) + sum(after[0])) / 2)
        has_changed = len(splits) != len(lift.splits)
        set_rides(self._spots, lift, len(splits) + 1)
        lift.splits = splits
        return has_changed

    def _is_safe(self, station: Point) -> bool:
        with halted(self._level, {self._lift: station}):
            return not self._level.sense(*rider_on(self._lift)) & platforms.HAZARD

    def steps(self) -> Iterator[bool]:
        """Yield True between pieces of the work, and replace the lift's moves at its end."""
        level, lift, is_perilous = self._level, self._lift, False
        for station in self._stations[lift]:
            with halted(level, {lift: station}):
                x, y = rider_on(lift)
                ride = self._spots.at(lift.ride_at(x))
                is_safe = not level.sense(x, y) & (platforms.WALL | platforms.HAZARD)
                ride.cover(x - 2 * level.jump_length, y - level.rise - level.height)
                ride.cover(x + 2 * level.jump_length, y + 2 * level.rise)
                for move in self._surveyor.moves_from(ride, x, y) if is_safe else ():
                    move.trace, move.cost = self._surveyor.trace(move), move.cost + _RIDE * lift.lap
                    self._exits.append((move, self._spots.at(move.target)))
            is_perilous |= not is_safe
            yield True
            if is_safe:
                yield from self._board_at(station, x, y)
        lift.is_perilous = is_perilous
        self._replace_moves()

    def _board_at(self, station: Point, x: float, y: float) -> Iterator[bool]:
        level, lift = self._level, self._lift
        reach = level.jump_length + (lift.right - lift.left) / 2 + 2 * level.spacing
        up = level.rise + level.spacing
        for column in range(level.column_of(x - reach), level.column_of(x + reach) + 1):
            with halted(level, {lift: station}):
                for spot in self._spots.columns.get(column, ()):
                    self._board_from(spot, spot.x, spot.y)
            yield True
        for other, places in self._stations.items():
            if other is not lift and other.sweeps(x - reach, y - up, x + reach, y + up):
                for place in places:
                    with halted(level, {lift: station, other: place}):
                        at = rider_on(other)
                        self._board_from(self._spots.at(other.ride_at(at[0])), *at)
                yield True

    def _board_from(self, spot: Spot, x: float, y: float) -> None:
        if self._level.is_blocked(x, y) or self._level.sense(x, y) & platforms.HAZARD:
            return
        for number, move in enumerate(self._surveyor.boardings(spot, x, y, self._lift)):
            if move is not None:
                best, count = self._boardings.get((spot, move.target, number), (None, 0))
                if best is None or move.cost < best.cost:
                    best, move.trace = move, self._surveyor.trace(move)
                self._boardings[spot, move.target, number] = best, count + 1

    def _replace_moves(self) -> None:
        spots, lift = self._spots, self._lift
        for ride in map(spots.at, lift.rides):
            for move in [move for move in ride.moves if not move.boards] + ride.arrivals:
                spots.remove_move(move)
        for move, target in self._exits:
            if target.kind != platforms.GONE:
                spots.add_move(move)
        for (source, _, _), (move, count) in self._boardings.items():
            if source.kind == platforms.GONE:
                continue
            chances = len(self._stations[lift])
            if source.kind == platforms.RIDE:
                chances *= len(self._stations[source.lift])
                move.cost += source.lift.lap
            elif any(
                each.sweeps(source.x, source.y, source.x, source.y) for each in self._stations
            ):
                move.cost += _IN_ITS_WAY * lift.lap
            move.cost += _LEAST_WAIT + lift.lap / 2 * (1 - count / chances) ** 2
            spots.add_move(move)
