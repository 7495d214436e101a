"""PlatformGraph: a level's spots and moves, kept in step with the game's sprites."""

from __future__ import annotations

import copy
from collections.abc import Iterator
from typing import NamedTuple

from navmesh_grid.errors import InvalidValueError
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.inlined import platforms
from navmesh_grid.kernels.platforms.finder import Finder
from navmesh_grid.kernels.platforms.layout import Layout
from navmesh_grid.kernels.platforms.level import Level
from navmesh_grid.kernels.platforms.outline import Outline
from navmesh_grid.kernels.platforms.piece import Lift, Tile
from navmesh_grid.kernels.platforms.spots import Spots
from navmesh_grid.kernels.platforms.surveyor import Surveyor
from navmesh_grid.platforms.lift_moves import LiftSurvey, halted, rider_on
from navmesh_grid.platforms.lift_watch import LiftWatch
from navmesh_grid.platforms.sprites import Change, Key, Outlines, SpriteWatch, kind_of

MOST_SPRITES = 50_000
MOST_BUCKETS = 2_000_000

# What each piece of a repair is reckoned to take, in seconds.
_SECONDS_PER_COLUMN = 10e-6
_SECONDS_PER_SURVEY = 120e-6
_MARGIN = 2  # In spacings: how far from a tile the spots and links that it changes can lie.

Box = tuple[float, float, float, float]


class Physics(NamedTuple):
    """A navigator's checked numbers, in world units and ticks."""

    gravity: float
    jump: float
    speed: float
    climb: float


class PlatformGraph:
    """`catch_up` changes the tiles at once. `repair` then redoes the spots and moves near them.

    Nothing here is thread-safe, and after an exception it must be dropped.

    Attributes:
        layouts: How many times tiles or spots have changed.
        revision: How many repairs have been finished.
    """

    def __init__(self, body: Outline, physics: Physics, watch: SpriteWatch) -> None:
        self._body, self._physics, self._watch = body, physics, watch
        self._outlines, self._buckets = Outlines(body), 0.0
        self._tiles: dict[Key, Tile] = {}
        self._lifts: dict[Key, LiftWatch] = {}
        self.layouts = self.revision = 0
        self._start()

    def _start(self) -> None:
        self.level = Level(self._body, *self._physics)
        self.spots = Spots(self.level)
        self.finder, self.surveyor = Finder(self.spots), Surveyor(self.spots)
        self._layout = Layout(self.spots)
        # What is waiting for repair. Dicts are sets that keep their order.
        self._columns: dict[int, None] = {}
        self._unlinked: dict[int, None] = {}
        self._edited: list[Box] = []
        self._unsurveyed: dict[int, None] = {}
        self._lift_survey: tuple[int, Iterator[None]] | None = None

    def copy(self) -> PlatformGraph:
        """Return a graph that goes its own way from now on. This one must need no repair."""
        twin = copy.copy(self)
        twin.become_copy_of(self.spots)
        return twin

    def become_copy_of(self, spots: Spots) -> None:
        """For `copy`: replace what it shares with the original."""
        self._watch, self._tiles = self._watch.copy(), self._tiles.copy()
        self._start()
        self.level.copy_tiles(spots.level)
        self.spots.copy_from(spots)
        self._lifts = {key: each.copy() for key, each in self._lifts.items()}
        for each in self._lifts.values():
            self.level.lifts.append(each.lift)
            self.spots.at(each.lift.spot).lift = each.lift

    @property
    def needs_repair(self) -> bool:
        return bool(self._columns or self._unlinked or self._edited or self._unsurveyed)

    def catch_up(self, thorough: bool) -> None:
        """Take in what the game has done to its sprites; see `SpriteWatch.changes`."""
        changes = self._watch.changes(self._lifts, thorough)
        if not changes:
            return
        came = [tile for change in changes if (tile := self._take(change))]
        self._buckets += sum(map(self._buckets_of, came))
        if len(self._tiles) > MOST_SPRITES or self._buckets > MOST_BUCKETS:
            raise InvalidValueError(
                f"the level has {len(self._tiles):,} sprites, within reach of {self._buckets:,.0f} "
                f"squares {self.level.bucket_size:g} across; the limits are {MOST_SPRITES:,} and "
                f"{MOST_BUCKETS:,}. Split it, or leave out the walls that are buried."
            )
        for tile in came:
            self.level.add(tile)
            self._note(tile)

    def _buckets_of(self, tile: Tile) -> float:
        size = self.level.bucket_size
        return ((tile.right - tile.left) / size + 1) * ((tile.top - tile.bottom) / size + 1)

    def _take(self, change: Change) -> Tile | None:
        """Remove what a sprite was. Return the tile that it now is, if any, to be added."""
        key, look, old = change.key, change.look, self._tiles.pop(change.key, None)
        if old is not None:
            self._buckets -= self._buckets_of(old)
            self.level.remove(old)
            self._note(old)
        if key in self._lifts:
            self._remove_lift(self._lifts.pop(key).lift)
        tile = look and self._outlines.tile(look, kind_of(key))
        if tile is None:
            return None
        has_moved = old is not None and (old.x, old.y) != (tile.x, tile.y)
        if key[0] == "platforms" and (tile.vx or tile.vy or has_moved):
            self._lifts[key] = LiftWatch(change.sprite, tile.outline)
            self._add_lift(self._lifts[key].lift)
            return None
        self._tiles[key] = tile
        return tile

    def _note(self, tile: Tile) -> None:
        margin = _MARGIN * self.level.spacing
        columns = self.level.columns_of(tile)
        self._columns.update(dict.fromkeys(range(columns.start - 1, columns.stop + 1)))
        if self.spots.all:
            box = tile.left - margin, tile.bottom - margin, tile.right + margin, tile.top + margin
            self._edited.append(box)
        self.layouts += 1
        self._lift_survey = None

    def _add_lift(self, lift: Lift) -> None:
        ride = self.spots.add(platforms.RIDE, *rider_on(lift))
        lift.spot, ride.lift = ride.index, lift
        self.level.lifts.append(lift)
        self._doubt_lift(lift)

    def _remove_lift(self, lift: Lift) -> None:
        ride = self.spots.at(lift.spot)
        self.spots.remove(ride)
        self.level.lifts.remove(lift)
        lift.spot, self._lift_survey = platforms.NOWHERE, None
        self.layouts += 1
        self._unsurveyed[ride.index] = None  # So that there is a repair to finish.

    def _doubt_lift(self, lift: Lift) -> None:
        """Have its moves found again, and those of the lifts that could be boarded from it."""
        reach, self._lift_survey = 2 * self.level.stride, None
        left, right = lift.left + lift.low_x - lift.x, lift.right + lift.high_x - lift.x
        bottom, top = lift.bottom + lift.low_y - lift.y, lift.top + lift.high_y - lift.y
        self.level.bottom = min(self.level.bottom, bottom)
        for other in self.level.lifts:
            if other.sweeps(left - reach, bottom - reach, right + reach, top + reach):
                self._unsurveyed[other.spot] = None
        self.layouts += 1

    def observe_lifts(self, ticks: int) -> None:
        """Read where the lifts are, after as many ticks as are now to be played."""
        for watch in self._lifts.values():
            watch.observe(ticks)
            if watch.has_outgrown_stations(self.level.spacing):
                watch.stations(self.level.spacing)
                self._doubt_lift(watch.lift)

    def show_lifts(self, tick: int, ticks: int) -> None:
        for watch in self._lifts.values():
            watch.show(tick, ticks)

    def repair(self) -> float:
        """Do one small piece of what is needed. Return the seconds that it is reckoned to take."""
        if self._columns or self._unlinked:
            with halted(self.level, {}):
                self._lay_out_a_column()
            seconds = _SECONDS_PER_COLUMN
        elif self._edited:
            self._unsurveyed.update(dict.fromkeys(self.spots.tried_in(*self._edited.pop())))
            seconds = _SECONDS_PER_COLUMN
        else:
            self._survey_a_spot()
            seconds = _SECONDS_PER_SURVEY
        self.revision += not self.needs_repair
        return seconds

    def _lay_out_a_column(self) -> None:
        """All are laid before any is linked."""
        if self._columns:
            column, _ = self._columns.popitem()
            changed = self._layout.lay(column)
            self._unlinked.update(dict.fromkeys((column - 1, column)))
        else:
            changed = self._layout.link(self._unlinked.popitem()[0])
            if not self._unlinked:
                self.spots.number_chains()
        self._unsurveyed.update(dict.fromkeys(spot.index for spot in changed))
        self.layouts += 1

    def _survey_a_spot(self) -> None:
        index = next(reversed(self._unsurveyed))
        kind = self.spots.at(index).kind
        if kind == platforms.RIDE:
            if self._lift_survey is None or self._lift_survey[0] != index:
                lift = self.spots.at(index).lift
                survey = LiftSurvey(self.spots, self.surveyor, lift, self.stations())
                self._lift_survey = index, survey.steps()
            if next(self._lift_survey[1], True) is None:
                return
            self._lift_survey = None
        elif kind != platforms.GONE:
            with halted(self.level, {}):
                self.surveyor.survey(self.spots.at(index))
        del self._unsurveyed[index]

    def stations(self) -> dict[Lift, list[Point]]:
        return {each.lift: each.stations(self.level.spacing) for each in self._lifts.values()}
