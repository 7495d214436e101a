"""The pieces of a level: tiles, which keep still, and lifts and saws, which go to and fro."""

from __future__ import annotations

import math

from navmesh_grid.kernels.inlined import platforms
from navmesh_grid.kernels.platforms.lap import Lap
from navmesh_grid.kernels.platforms.outline import Outline

SUNK = 1.5  # World units by which a body may be in a one-way platform, and still be on top.
# A body keeps `BERTH` from a saw or a lift, plus the distance that it moves in `BERTH_TICKS`. The
# game moves it only once a frame, so it may be that far ahead of the body's own time.
BERTH = 1.5
BERTH_TICKS = 3.0


class LevelTile:
    """An outline at a position.

    Attributes:
        kind: One of the bits in `inlined.platforms`.
        vx: With `vy`, its velocity, which it gives to whoever lands on it.
        left: With the other three, the box in which the body's position may overlap it.
    """

    def __init__(
        self, outline: Outline, kind: int, x: float, y: float, vx: float, vy: float
    ) -> None:
        self.outline, self.kind, self.vx, self.vy = outline, kind, vx, vy
        self.put(x, y)

    def put(self, x: float, y: float) -> None:
        outline, self.x, self.y = self.outline, x, y
        self.left, self.right = (
            outline.left + x - outline.body.right,
            outline.right + x - outline.body.left,
        )
        self.bottom, self.top = (
            outline.bottom + y - outline.body.top,
            outline.top + y - outline.body.bottom,
        )

    def touches(self, x: float, y: float) -> bool:
        """Tell whether the body overlaps it from a position."""
        if x < self.left - 1 or x > self.right + 1 or y < self.bottom - 1 or y > self.top + 1:
            return False
        # The sums are in Arcade's order, so that rounding gives the same answer as in Arcade.
        depth = min(
            (self.outline.top + self.y) - (self.outline.body.bottom + y),
            (self.outline.body.top + y) - (self.outline.bottom + self.y),
            (self.outline.right + self.x) - (self.outline.body.left + x),
            (self.outline.body.right + x) - (self.outline.left + self.x),
        )
        return depth > 0 and self.outline.overlaps(self.x, self.y, x, y, depth)

    def middle(self) -> float:
        """Return the x at which the body is centred on it."""
        return (self.left + self.right) / 2

    def rest_y(self, x: float) -> float:
        """Return the y at which the body rests on it."""
        return self.y + self.outline.rest_height(x - self.x)

    def is_under(self, x: float, y: float) -> bool:
        """Tell whether the body was on it or above it, at a position before this tick."""
        return y >= self.rest_y(min(max(x, self.left), self.right)) - SUNK - max(self.vy, 0.0)


class Lift(LevelTile):
    """A tile that the game moves to and fro on each axis. It is `put` elsewhere to try moves out.

    A lift that is a hazard is called a *saw*.

    Attributes:
        now_x: With `now_y`, where it really is, and `now_vx` and `now_vy` how it has just moved.
        low_x: With the other three, the limits of its position.
        speed_x: With `speed_y`, how it is expected to go on, in each tick.
        last_lap: If it does not go at a steady speed, the lap that it is expected to repeat. It
            is `phase` ticks into that.
        fastest_x: With `fastest_y`, the greatest speed that it has been seen to keep up.
        rides: The indexes of the graph's spots for riding it, one for each stretch of its track.
        splits: The lift's x + y at each place where a hazard bars all riders and ends a stretch.
        lap: The ticks in which it goes there and back.
        is_perilous: Somewhere on its way, a rider would meet a wall or a hazard.
    """

    def __init__(
        self, outline: Outline, kind: int, x: float, y: float, vx: float, vy: float
    ) -> None:
        LevelTile.__init__(self, outline, kind, x, y, vx, vy)
        self.low_x = self.high_x = self.now_x = x
        self.low_y = self.high_y = self.now_y = y
        self.speed_x = self.now_vx = vx
        self.speed_y = self.now_vy = vy
        self.fastest_x, self.fastest_y, self.phase = abs(vx), abs(vy), 0.0
        self.last_lap: Lap = None  # type: ignore[assignment]
        self.rides: list[int] = []
        self.splits: list[float] = []
        self.is_perilous, self.lap = False, 0.0

    def ride_at(self, x: float) -> int:
        """Return the riding spot of a body that stands at `x` on the lift, as it is now put."""
        stretch = 0
        for split in self.splits:
            stretch += split < self.x + self.y + x - self.middle()
        return self.rides[stretch]

    def move(self, x: float, y: float, vx: float, vy: float) -> None:
        """Take note of where it is in the present tick, and how fast it came."""
        self.now_x, self.now_y, self.now_vx, self.now_vy = x, y, vx, vy
        self.come_back()

    def come_back(self) -> None:
        self.vx, self.vy = self.now_vx, self.now_vy
        self.put(self.now_x, self.now_y)

    def halt_at(self, x: float, y: float) -> None:
        self.vx = self.vy = 0.0
        self.put(x, y)

    def foresee(self, ticks: float, haste: float) -> None:
        """Put the lift where it will be in a later tick, at `haste` times the expected speed.

        The game has already moved it for the tick that is about to be played, which is number 1.
        """
        from_x, from_y = self._position_after((ticks - 2) * haste)
        x, y = self._position_after((ticks - 1) * haste)
        self.vx, self.vy = x - from_x, y - from_y
        self.put(x, y)

    def _position_after(self, ticks: float) -> tuple[float, float]:
        if self.last_lap is None:
            return (
                _bounce(self.now_x + self.speed_x * ticks, self.low_x, self.high_x),
                _bounce(self.now_y + self.speed_y * ticks, self.low_y, self.high_y),
            )
        from_x, from_y = self.last_lap.at(self.phase)
        x, y = self.last_lap.at(self.phase + ticks)
        return self.now_x + x - from_x, self.now_y + y - from_y

    def sweeps(self, left: float, bottom: float, right: float, top: float) -> bool:
        """Tell whether it may ever overlap a body that is within a box."""
        return (
            left < self.right + self.high_x - self.x
            and right > self.left + self.low_x - self.x
            and bottom < self.top + self.high_y - self.y
            and top > self.bottom + self.low_y - self.y
        )

    def may_hit(self, left: float, bottom: float, right: float, top: float) -> bool:
        """Tell whether it may ever hit a body that is within a box. See `hits`."""
        across, up = _berth(self.fastest_x), _berth(self.fastest_y)
        if self.kind == platforms.HAZARD:
            return self.sweeps(left - across, bottom - up, right + across, top + up)
        up = self._underfoot()
        return self.kind == platforms.WALL and self.sweeps(
            left - across, bottom + up, right + across, top + up
        )

    def hits(self, x: float, y: float) -> bool:
        """Tell whether a saw is too near the body at a position, or a lift is about to push it."""
        across, up = _berth(self.fastest_x), _berth(self.fastest_y)
        if self.kind != platforms.HAZARD:
            y, up = y + self._underfoot(), 0.0
        return (
            self.touches(x - across, y - up)
            or self.touches(x + across, y - up)
            or self.touches(x - across, y + up)
            or self.touches(x + across, y + up)
            or self.touches(x, y)
        )

    def is_near_end(self, x: float) -> bool:
        """Tell whether the body at an x could miss the lift, if the lift turned a frame late.

        The lift would then have gone on for that frame, and would have the same way to come back.
        """
        return min(x - self.left, self.right - x) < _berth(2 * self.fastest_x)

    def _underfoot(self) -> float:
        """Return how far a lift may reach above a body's feet, and only pick the body up."""
        return max((self.outline.body.right - self.outline.body.left) / 4, _berth(self.fastest_y))


def _berth(speed: float) -> float:
    return BERTH + BERTH_TICKS * speed


def _bounce(place: float, low: float, high: float) -> float:
    """Fold a place into the range from `low` to `high`, as if it turned round at each end."""
    if high <= low:
        return low
    lap = 2 * (high - low)
    along = place - low - lap * math.floor((place - low) / lap)
    return low + min(along, lap - along)
