"""Level: the tiles and lifts among which one body moves, and the numbers that it moves by."""

from __future__ import annotations

import math

from navmesh_grid.kernels.core.numbers import INF
from navmesh_grid.kernels.inlined import platforms
from navmesh_grid.kernels.platforms.outline import Outline
from navmesh_grid.kernels.platforms.piece import LevelTile, Lift

STEPS_PER_SPOT = 3.0  # However narrow the body, spots are at least this many steps apart.
ROWS = 67108864  # A bucket's key is its column times this, plus its row.
LEDGE_SPACINGS = 3.0  # How far from a ledge a body may land that only steps off it.
LONG_FALL = 120.0  # Ticks.
OUTERMOST = 3e7  # The last bucket or column on each side of the origin.


class Level:
    """Distances are in world units, and times in ticks.

    A tile is listed in each *bucket* from which the body could overlap it, so that a test reads one
    list. It is also listed in each such *column*, a strip as wide as the `spacing` of spots.

    Attributes:
        jump: The greatest speed at take-off, which may be 0. `least_jump` is the least.
        jumps: How many times the body may jump before it lands again.
        max_fall: How far below its take-off a move may end.
        air_time: How long one full jump lasts on the flat.
        rise: How high the body can get by jumping.
        jump_length: How far it can get on the flat, or at least by stepping off a ledge.
        depth: How far below a spot to look for a lift or a gap to aim at.
        bottom: A height from which nothing can be landed on any more.
        loose: The tiles that are on the move, which the graph leaves out.
        shown: The lifts that count for now. A lift can be tried at other places than its own.
        saws: The hazards that the game moves. The graph leaves them out.
        near_saws: The saws that count for now. It is empty unless a runner is looking ahead.
    """

    def __init__(
        self,
        body: Outline,
        gravity: float,
        jump: float,
        speed: float,
        climb: float,
        jumps: int,
        least_jump: float,
        max_fall: float,
    ) -> None:
        self.body, self.gravity, self.jump, self.least_jump = body, gravity, jump, least_jump
        self.speed, self.climb, self.jumps, self.max_fall = speed, climb, jumps, max_fall
        self.width, self.height = self.body.right - self.body.left, self.body.top - self.body.bottom
        self.spacing = max(self.width / 2, STEPS_PER_SPOT * self.speed)
        self.bucket_size = max(2 * self.spacing, self.height / 2)
        self.rise = self.jumps * self.jump * self.jump / (2 * self.gravity)
        self.air_time = 2 * self.jump / self.gravity
        flat = self.jumps * self.air_time * self.speed
        self.jump_length = max(flat, LEDGE_SPACINGS * self.spacing)
        self.depth = 2 * max(self.rise, self.height)
        self.buckets: dict[int, list[LevelTile]] = {}
        self.columns: dict[int, list[LevelTile]] = {}
        self.lifts: list[Lift] = []
        self.shown, self.bottom, self.top = self.lifts, INF, -INF
        self.loose: set[LevelTile] = set()
        self.span = 0.0  # No tile is farther than this from the origin, on either axis.
        self.nothing: list[LevelTile] = []
        self.saws: list[Lift] = []
        self.near_saws: list[Lift] = []
        self.has_one_way = False
        self.last_key, self.last_bucket = 0, self.nothing  # Most tests use the last one's bucket.

    def add(self, tile: LevelTile) -> None:
        for key in self._keys_of(tile):
            self.buckets.setdefault(key, []).append(tile)
        for column in self.columns_of(tile):
            self.columns.setdefault(column, []).append(tile)
        self.last_bucket = self.buckets.get(self.last_key, self.nothing)
        self.span = max(self.span, -tile.left, tile.right, -tile.bottom, tile.top)
        self.has_one_way |= tile.kind == platforms.ONE_WAY
        if tile.kind & (platforms.FLOORS | platforms.LADDER):
            self.bottom, self.top = min(self.bottom, tile.bottom), max(self.top, tile.top)

    def remove(self, tile: LevelTile) -> None:
        for key in self._keys_of(tile):
            self.buckets[key].remove(tile)
        for column in self.columns_of(tile):
            self.columns[column].remove(tile)

    def add_lift(self, lift: Lift) -> None:
        self.has_one_way |= lift.kind == platforms.ONE_WAY
        (self.saws if lift.kind == platforms.HAZARD else self.lifts).append(lift)

    def remove_lift(self, lift: Lift) -> None:
        (self.saws if lift.kind == platforms.HAZARD else self.lifts).remove(lift)

    def copy_tiles(self, other: Level) -> None:
        """Copy another level's tiles, but not its lifts. Tiles never change, so they are shared."""
        self.buckets = {key: tiles.copy() for key, tiles in other.buckets.items()}
        self.columns = {key: tiles.copy() for key, tiles in other.columns.items()}
        self.bottom, self.top, self.span = other.bottom, other.top, other.span
        self.has_one_way = other.has_one_way
        self.last_bucket = self.buckets.get(self.last_key, self.nothing)

    def hide_loose(self, hides: bool) -> None:
        for tile in self.loose:
            tile.kind = tile.kind << platforms.HIDDEN if hides else tile.kind >> platforms.HIDDEN

    def column_of(self, x: float) -> int:
        return int(math.floor(min(max(x / self.spacing, -OUTERMOST), OUTERMOST) + 0.5))  # noqa: RUF046

    def columns_of(self, tile: LevelTile) -> range:
        return range(self.column_of(tile.left), self.column_of(tile.right) + 1)

    def _line_of(self, place: float) -> int:
        return int(math.floor(min(max(place / self.bucket_size, -OUTERMOST), OUTERMOST)))  # noqa: RUF046

    def _key_of(self, column: int, row: int) -> int:
        return column * ROWS + row

    def _keys_of(self, tile: LevelTile) -> list[int]:
        keys = []
        for column in range(self._line_of(tile.left), self._line_of(tile.right) + 1):
            for row in range(self._line_of(tile.bottom), self._line_of(tile.top) + 1):
                keys.append(self._key_of(column, row))
        return keys

    def near(self, x: float, y: float) -> list[LevelTile]:
        """Return some tiles, among which are all that the body overlaps from a position."""
        key = self._key_of(self._line_of(x), self._line_of(y))
        if key != self.last_key:
            self.last_key, self.last_bucket = key, self.buckets.get(key, self.nothing)
        return self.last_bucket

    def sense(self, x: float, y: float) -> int:
        """Return the kinds of tile that the body overlaps from a position. Lifts do not count."""
        kinds = 0
        for tile in self.near(x, y):
            if tile.touches(x, y):
                kinds |= tile.kind
        return kinds & platforms.SENSED

    def first(self, kinds: int, x: float, y: float) -> LevelTile | None:
        """Return a tile of some kinds that the body overlaps, or else such a lift, or None."""
        for tile in self.near(x, y):
            if tile.kind & kinds and tile.touches(x, y):
                return tile
        return self.lift_at(x, y) if kinds & platforms.WALL else None

    def is_blocked(self, x: float, y: float) -> bool:
        return self.first(platforms.WALL, x, y) is not None

    def lift_at(self, x: float, y: float) -> Lift | None:
        for lift in self.shown:
            if lift.kind == platforms.WALL and lift.touches(x, y):
                return lift
        return None

    def one_way_at(self, x: float, y: float, from_x: float, from_y: float) -> LevelTile | None:
        """Return a one-way platform that the body overlaps, having come from above it."""
        for tile in self.near(x, y):
            is_one_way = tile.kind == platforms.ONE_WAY
            if is_one_way and tile.touches(x, y) and tile.is_under(from_x, from_y):
                return tile
        for tile in self.shown:
            is_one_way = tile.kind == platforms.ONE_WAY
            if is_one_way and tile.touches(x, y) and tile.is_under(from_x, from_y):
                return tile
        return None

    def has_floor(self, x: float, y: float, depth: float) -> bool:
        """Tell whether the body would land on something, if it went down by some depth."""
        if self.is_blocked(x, y - depth):
            return True
        return self.has_one_way and self.one_way_at(x, y - depth, x, y) is not None

    def can_drop(self, x: float, y: float, depth: float) -> bool:
        """Tell whether only a one-way platform can be what holds the body up, within some depth."""
        return self.has_one_way and not self.is_blocked(x, y - depth)

    def has_track_in(self, left: float, bottom: float, right: float, top: float) -> bool:
        """Tell whether any saw or lift may ever hit a body that is within a box."""
        return (
            _hitter_of(self.saws, left, bottom, right, top) is not None
            or _hitter_of(self.lifts, left, bottom, right, top) is not None
        )

    def is_on_track(self, x: float, y: float) -> bool:
        """Like `has_track_in`, for one position and only the saws and lifts that count for now."""
        return (
            _hitter_of(self.near_saws, x, y, x, y) is not None
            or _hitter_of(self.shown, x, y, x, y) is not None
        )

    def is_far_above(self, y: float, vy: float) -> bool:
        """Tell whether a body will be above every tile for much longer than a jump lasts."""
        ticks = self.air_time + LONG_FALL
        return y + vy * ticks - self.gravity * ticks * ticks / 2 > self.top

    def show_lifts_near(self, x: float, y: float) -> None:
        """Show only the lifts that a move from a position could meet."""
        if not self.lifts:
            return
        self.shown = []
        reach = 3 * self.jump_length
        for lift in self.lifts:
            if lift.sweeps(x - reach, -INF, x + reach, y + self.rise + self.height):
                self.shown.append(lift)

    def show_saws_near(self, x: float, y: float) -> None:
        """Add to `near_saws` the saws that a body could meet soon, or all if a lift is shown."""
        reach = INF if len(self.shown) else 3 * self.jump_length + LONG_FALL * self.speed
        for saw in self.saws:
            if saw.sweeps(x - reach, -INF, x + reach, INF):
                self.near_saws.append(saw)

    def show_all_lifts(self) -> None:
        """Have all the lifts count again, each where it really is, and no saw."""
        if self.near_saws:
            self.near_saws = []
        for lift in self.shown:
            lift.come_back()
        self.shown = self.lifts

    def is_clear(self, x: float, y: float, to_x: float, to_y: float) -> bool:
        """Tell whether no wall or lift lies on the line between two points."""
        return not self.crosses(platforms.WALL, x, y, to_x, to_y)

    def crosses(self, kinds: int, x: float, y: float, to_x: float, to_y: float) -> bool:
        """Tell whether a tile or a lift of some kinds lies on the line between two points."""
        if max(abs(x), abs(y)) > max(abs(to_x), abs(to_y)):
            x, y, to_x, to_y = to_x, to_y, x, y  # Measured from a far end, the tiles would blur.
        dx, dy = to_x - x, to_y - y
        # A body whose middle is near a point of a tile overlaps that tile's box.
        middle_x, middle_y = self.body.left + self.width / 2, self.body.bottom + self.height / 2
        # Only the stretch that is near the tiles on the line's longer axis can meet any.
        start, run = (x, dx) if abs(dx) > abs(dy) else (y, dy)
        start, run = start if run > 0 else -start, max(abs(run), 1.0)
        reach = self.span + self.width + self.height
        first = min(max((-reach - start) / run, 0.0), 1.0)
        share = max(min(2 * reach / run, 1 - first), 0.0)
        looks = int(min(min(run, 2 * reach) / min(self.width, self.height), OUTERMOST))
        for look in range(looks + 2):
            along = first + share * look / (looks + 1)
            for tile in self.near(x + dx * along - middle_x, y + dy * along - middle_y):
                if tile.kind & kinds and tile.outline.cuts(x - tile.x, y - tile.y, dx, dy):
                    return True
        for lift in self.lifts:
            if lift.kind & kinds and lift.outline.cuts(x - lift.x, y - lift.y, dx, dy):
                return True
        return False


def _hitter_of(
    movers: list[Lift], left: float, bottom: float, right: float, top: float
) -> Lift | None:
    for mover in movers:
        if mover.may_hit(left, bottom, right, top):
            return mover
    return None


def will_hit(movers: list[Lift], x: float, y: float, ticks: float, haste: float) -> bool:
    """Tell whether any of some movers will hit the body at a position. See `Lift.foresee`."""
    for mover in movers:
        if mover.may_hit(x, y, x, y):
            mover.foresee(ticks, haste)
            if mover.hits(x, y):
                return True
    return False
