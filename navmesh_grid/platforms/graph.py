"""PlatformGraph: a level's tiles, lifts and spots, kept in step with the game's sprites."""

from __future__ import annotations

import math
from typing import Any, NamedTuple

from navmesh_grid.errors import InvalidValueError
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.inlined import platforms
from navmesh_grid.kernels.platforms.finder import Finder
from navmesh_grid.kernels.platforms.level import Level
from navmesh_grid.kernels.platforms.outline import Outline
from navmesh_grid.kernels.platforms.piece import LevelTile, Lift
from navmesh_grid.kernels.platforms.spots import Spots
from navmesh_grid.kernels.platforms.surveyor import Surveyor
from navmesh_grid.platforms.lift_moves import set_rides
from navmesh_grid.platforms.lift_watch import LiftWatch
from navmesh_grid.platforms.physics import Physics
from navmesh_grid.platforms.repairs import Repairs
from navmesh_grid.platforms.sprite_watch import SpriteChange, SpriteWatch
from navmesh_grid.platforms.sprites import HitBoxOutlines, Key, kind_of

MOST_SPRITES = 50_000
MOST_BUCKETS = 2_000_000

_MAY_MOVE = "platforms", "one_way", "hazards"
_SETTLES_AFTER = 10  # Ticks without a change.


class _Unsettled(NamedTuple):
    """A sprite that the game is moving or turning.

    Attributes:
        planned: The tile that the spots and moves are still based on, if any.
        since: The tick of its last change.
    """

    planned: LevelTile | None
    since: int


class PlatformGraph:
    """`catch_up` changes the tiles at once. `repair` then redoes the spots and moves near them.

    A sliding door changes in every frame, and repairs would never end. So a wall that moves is
    *loose*: bodies meet it, but the graph leaves it out until it settles. A wall that only turns
    stays in the graph as it was. A moving platform is a lift, and a moving hazard is a saw.

    Nothing here is thread-safe. After an exception, the graph must be dropped.
    """

    def __init__(self, body: Outline, physics: Physics, watch: SpriteWatch) -> None:
        self._physics, self.watch = physics, watch
        self._outlines, self._buckets, self._tick = HitBoxOutlines(body), 0.0, 0
        self._tiles: dict[Key, LevelTile] = {}
        self._lifts: dict[Key, LiftWatch] = {}
        self._parked: dict[Key, LevelTile] = {}  # The walls that stand for lifts that are off.
        self._unsettled: dict[Key, _Unsettled] = {}
        self.level = Level(body, *physics)
        self.spots = Spots(self.level)
        self.finder, self.surveyor = Finder(self.spots), Surveyor(self.spots)
        self.repairs = Repairs(self.spots, self.surveyor)

    def copy(self) -> PlatformGraph:
        """Return an independent copy. This graph must be up to date."""
        twin = PlatformGraph(self.level.body, self._physics, self.watch.copy())
        twin.fill(self.spots, self._tiles, self._lifts)
        return twin

    def fill(self, spots: Spots, tiles: dict[Key, LevelTile], lifts: dict[Key, LiftWatch]) -> None:
        """For `copy`: take on the contents of the original."""
        self._tiles, self._buckets = tiles.copy(), sum(map(self._buckets_of, tiles.values()))
        self.level.copy_tiles(spots.level)
        self.spots.copy_from(spots)
        self._lifts = {key: each.copy() for key, each in lifts.items()}
        for each in self._lifts.values():
            self.level.add_lift(each.lift)
            for ride in each.lift.rides:
                self.spots.at(ride).lift = each.lift

    @property
    def has_floors(self) -> bool:
        return any(kind_of(key) & platforms.FLOORS for key in (*self._tiles, *self._lifts))

    @property
    def is_stirring(self) -> bool:
        """Some tile is being moved or turned."""
        return bool(self._unsettled)

    def catch_up_wholly(self) -> None:
        """Bring the whole graph up to date with the sprites. What is known of lifts is kept."""
        # No ticks pass here, so a hazard counts as moving only if it has a velocity.
        movers = {key for key, each in self._lifts.items() if each.has_velocity or not each.is_saw}
        self._take_all(self.watch.changes(movers, thorough=True), is_watching=False)
        self._settle(0)
        self.observe_lifts(0)
        while self.repairs.are_pending:
            self.repair()

    def catch_up(self, ticks: int) -> None:
        """Take in what the game has done to its sprites, before some ticks are played."""
        self._tick += ticks
        self._take_all(self.watch.changes(self._lifts, thorough=False), is_watching=True)
        self._settle(_SETTLES_AFTER)
        if ticks:
            self.observe_lifts(ticks)

    def repair(self) -> float:
        return self.repairs.work(self.stations)

    def _take_all(self, changes: list[SpriteChange], is_watching: bool) -> None:
        came = [
            (change.key, tile) for change in changes if (tile := self._take(change, is_watching))
        ]
        self._buckets += sum(self._buckets_of(tile) for _, tile in came)
        if len(self._tiles) > MOST_SPRITES or self._buckets > MOST_BUCKETS:
            raise InvalidValueError(
                f"the level is too large. It has {len(self._tiles):,} sprites, spread over "
                f"{self._buckets:,.0f} squares that are {self.level.bucket_size:g} pixels across; "
                f"the limits are {MOST_SPRITES:,} sprites and {MOST_BUCKETS:,} squares. Split the "
                "level, or leave out the walls that are buried in other walls."
            )
        for key, tile in came:
            self.level.add(tile)
            if key not in self._unsettled:
                self.repairs.note(tile)
        if changes:
            self._list_loose()

    def _buckets_of(self, tile: LevelTile) -> float:
        size = self.level.bucket_size
        return ((tile.right - tile.left) / size + 1) * ((tile.top - tile.bottom) / size + 1)

    def _take(self, change: SpriteChange, is_watching: bool) -> LevelTile | None:
        """Remove a sprite's old tile or lift. Return its new tile, if any, to be added."""
        key, look, old = change.key, change.look, self._tiles.pop(change.key, None)
        planned = self._unsettled.pop(key).planned if key in self._unsettled else old
        if old is not None:
            self._buckets -= self._buckets_of(old)
            self.level.remove(old)
        if key in self._parked:
            self._unpark(key)
        was_saw = key in self._lifts and self._lifts[key].is_saw
        if key in self._lifts:
            self._remove_lift(self._lifts.pop(key).lift)
        tile = look and self._outlines.tile(look, kind_of(key))
        has_moved = old is not None and tile is not None and (old.x, old.y) != (tile.x, tile.y)
        is_moving = (has_moved or was_saw) and (is_watching or key[0] != "hazards")
        if look and tile and key[0] in _MAY_MOVE and (tile.vx or tile.vy or is_moving):
            self._lifts[key] = LiftWatch(look.sprite, tile.outline, tile.kind)
            self._add_lift(self._lifts[key].lift)
            tile = None
        if planned is not None and (tile is None or has_moved):
            self.repairs.note(planned)
            planned = None
        if tile is not None:
            self._tiles[key] = tile
            if old is not None:
                self._unsettled[key] = _Unsettled(planned, self._tick)
        return tile

    def _settle(self, ticks: int) -> None:
        """Queue repairs for the unsettled tiles that have not changed for `ticks` ticks."""
        settled = [key for key, each in self._unsettled.items() if self._tick - each.since >= ticks]
        for key in settled:
            if planned := self._unsettled.pop(key).planned:
                self.repairs.note(planned)
            self.repairs.note(self._tiles[key])
        if settled:
            self._list_loose()

    def _list_loose(self) -> None:
        unsettled = self._unsettled.items()
        self.level.loose = {self._tiles[key] for key, each in unsettled if each.planned is None}

    def _add_lift(self, lift: Lift) -> None:
        self.level.add_lift(lift)
        if lift.kind != platforms.HAZARD:
            set_rides(self.spots, lift, 1)
        self.repairs.doubt(lift)

    def _remove_lift(self, lift: Lift) -> None:
        self.level.remove_lift(lift)
        set_rides(self.spots, lift, 0)
        self.repairs.forget(lift)

    def _park(self, key: Key) -> None:
        lift = self._lifts[key].lift
        self._remove_lift(lift)
        tile = self._parked[key] = LevelTile(
            lift.outline, lift.kind, lift.now_x, lift.now_y, 0.0, 0.0
        )
        self.level.add(tile)
        self.repairs.note(tile)

    def _unpark(self, key: Key) -> None:
        tile = self._parked.pop(key)
        self.level.remove(tile)
        self.repairs.note(tile)
        self._add_lift(self._lifts[key].lift)

    def observe_lifts(self, ticks: int) -> None:
        """Read where the lifts are, after the ticks that are now to be played, if any."""
        for key, watch in self._lifts.items():
            watch.observe(ticks)
            if watch.is_off != (key in self._parked):
                (self._park if watch.is_off else self._unpark)(key)
            elif not watch.is_off and watch.takes_new_track(self.level.spacing):
                self.repairs.doubt(watch.lift)

    def show_lifts(self, tick: int, ticks: int) -> None:
        for watch in self._lifts.values():
            watch.show(tick, ticks)

    def wall_at(self, point: Point) -> Any:
        """Return the sprite of the wall that a point is deepest in, or None."""
        x, y = point
        walls = [each for each in self.level.near(x, y) if each.kind == platforms.WALL]
        over = [each for each in walls if each.left < x < each.right and each.bottom < y < each.top]
        if not (over and self.level.is_blocked(x, y)):
            return None
        return self.sprite_of(min(over, key=lambda each: math.dist(point, (each.x, each.y))))

    def sprite_of(self, tile: LevelTile) -> Any:
        keys = (key for key, each in (self._tiles | self._parked).items() if each is tile)
        return self.watch.sprite_of(next(keys))

    def mover_near(self, point: Point) -> Any:
        """Return the sprite of a saw, or else a lift, whose track is within a jump of a point."""
        (x, y), across, up = point, self.level.jump_length, self.level.depth / 2
        near = [
            (not watch.is_saw, math.dist(point, (watch.lift.x, watch.lift.y)), key)
            for key, watch in self._lifts.items()
            if not watch.is_off and watch.lift.sweeps(x - across, y - up, x + across, y + up)
        ]
        return self.watch.sprite_of(min(near)[2]) if near else None

    def stations(self) -> dict[Lift, list[Point]]:
        running = [watch for watch in self._lifts.values() if not (watch.is_off or watch.is_saw)]
        return {watch.lift: watch.stations(self.level.spacing) for watch in running}
