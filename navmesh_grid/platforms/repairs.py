"""Repairs: the queues of spots and moves that are out of date, worked off a piece at a time."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Callable, Iterator

from navmesh_grid.geometry import Point
from navmesh_grid.kernels.inlined import platforms
from navmesh_grid.kernels.platforms.layout import SpotLayout
from navmesh_grid.kernels.platforms.piece import LevelTile, Lift
from navmesh_grid.kernels.platforms.spots import Spots
from navmesh_grid.kernels.platforms.surveyor import Surveyor
from navmesh_grid.platforms.lift_moves import LiftSurvey, halted

# What each piece is reckoned to take, in seconds.
_SECONDS_PER_COLUMN = 10e-6
_SECONDS_PER_SURVEY = 120e-6
_MARGIN = 2  # In spacings: how far from a tile the spots and links that it changes can lie.
_LIFTS_TURN = 4  # While spots are waiting too, lifts get one piece of work in this many.
_LONGEST_REVISION = 400  # In surveys. Edits may never stop, so repairs are published this often.

Box = tuple[float, float, float, float]


class Repairs:
    """Spots are laid first, then linked, and then surveyed in the order in which they were doubted.

    Attributes:
        layouts: How many times tiles or spots have changed.
        revision: How many batches of moves have been replaced.
    """

    def __init__(self, spots: Spots, surveyor: Surveyor) -> None:
        self._spots, self._level, self._surveyor = spots, spots.level, surveyor
        self._layout = SpotLayout(spots)
        # Dicts are sets that keep their order.
        self._columns: dict[int, None] = {}
        self._unlinked: dict[int, None] = {}
        self._edited: list[Box] = []
        self._unsurveyed: OrderedDict[int, None] = OrderedDict()
        self._doubted_lifts: OrderedDict[Lift, None] = OrderedDict()
        self._lift_survey: tuple[Lift, Iterator[bool]] | None = None
        self.layouts = self.revision = self._turn = self._unpublished = 0

    @property
    def _is_ground_pending(self) -> bool:
        return bool(self._columns or self._unlinked or self._edited or self._unsurveyed)

    @property
    def are_pending(self) -> bool:
        return self._is_ground_pending or bool(self._doubted_lifts or self._lift_survey)

    def note(self, tile: LevelTile) -> None:
        """Take note that a tile has come or gone."""
        margin = _MARGIN * self._level.spacing
        columns = self._level.columns_of(tile)
        self._columns.update(dict.fromkeys(range(columns.start - 1, columns.stop + 1)))
        if self._spots.all:
            box = tile.left - margin, tile.bottom - margin, tile.right + margin, tile.top + margin
            self._edited.append(box)
        self.layouts += 1

    def doubt(self, lift: Lift) -> None:
        """Queue a lift to have its moves found again, along with the lifts near its track.

        A saw has no moves, but agents that pace to and fro must learn of its track.
        """
        if lift.kind == platforms.HAZARD:
            self.revision += 1
            return
        reach = 2 * self._level.jump_length
        left, right = lift.left + lift.low_x - lift.x, lift.right + lift.high_x - lift.x
        bottom, top = lift.bottom + lift.low_y - lift.y, lift.top + lift.high_y - lift.y
        self._level.bottom = min(self._level.bottom, bottom)
        self._level.top = max(self._level.top, top)
        for other in self._level.lifts:
            if other.sweeps(left - reach, bottom - reach, right + reach, top + reach):
                self._doubted_lifts[other] = None
        self.layouts += 1

    def forget(self, lift: Lift) -> None:
        """Take note that a lift has gone, and its moves with it, or a saw and its tolls."""
        if lift.kind == platforms.HAZARD:
            self._spots.tolls.clear()
            self.revision += 1
            return
        self._doubted_lifts.pop(lift, None)
        if self._lift_survey is not None:  # The survey may be about to use the removed lift.
            surveyed, self._lift_survey = self._lift_survey[0], None
            if surveyed is not lift:
                self._doubted_lifts[surveyed] = None
        self.layouts += 1
        self.revision += 1

    def work(self, stations: Callable[[], dict[Lift, list[Point]]]) -> float:
        """Do one small piece. Return the seconds that it is reckoned to take."""
        self._turn += 1
        is_lifts_turn = not self._unsurveyed or self._turn % _LIFTS_TURN == 0
        if self._columns or self._unlinked:
            with halted(self._level, {}):
                self._lay_out_a_column()
            seconds = _SECONDS_PER_COLUMN
        elif self._edited:
            self._queue(self._spots.tried_in(*self._edited.pop()))
            seconds = _SECONDS_PER_COLUMN
        elif is_lifts_turn and (self._doubted_lifts or self._lift_survey):
            self._survey_a_lift(stations)
            return _SECONDS_PER_SURVEY
        else:
            self._survey_a_spot()
            seconds = _SECONDS_PER_SURVEY
        if not self._is_ground_pending or self._unpublished >= _LONGEST_REVISION:
            self.revision, self._unpublished = self.revision + 1, 0
        return seconds

    def _queue(self, indexes: list[int]) -> None:
        for spot in map(self._spots.at, indexes):
            if spot.kind == platforms.RIDE:
                self._doubted_lifts[spot.lift] = None
            else:
                self._unsurveyed[spot.index] = None

    def _lay_out_a_column(self) -> None:
        if self._columns:
            column, _ = self._columns.popitem()
            changed = self._layout.lay(column)
            self._unlinked.update(dict.fromkeys((column - 1, column)))
        else:
            changed = self._layout.link(self._unlinked.popitem()[0])
            if not self._unlinked:
                self._spots.number_chains()
        self._queue([spot.index for spot in changed])
        self.layouts += 1

    def _survey_a_spot(self) -> None:
        spot = self._spots.at(self._unsurveyed.popitem(last=False)[0])
        if spot.kind in (platforms.GROUND, platforms.RUNG):
            with halted(self._level, {}):
                self._surveyor.survey(spot)
        self._unpublished += 1

    def _survey_a_lift(self, stations: Callable[[], dict[Lift, list[Point]]]) -> None:
        """Do a piece of a lift's survey. An edit does not stop it, but may queue another survey."""
        if self._lift_survey is None:
            lift, _ = self._doubted_lifts.popitem(last=False)
            survey = LiftSurvey(self._spots, self._surveyor, lift, stations())
            self.layouts += survey.split_track()
            self._lift_survey = lift, survey.steps()
        if not next(self._lift_survey[1], False):
            self._lift_survey = None
            self.revision += 1
