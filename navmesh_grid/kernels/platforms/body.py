"""One tick of a body, just as Arcade's ``PhysicsEnginePlatformer.update`` would play it.

This copies the engine of Arcade 3.3, which has no one-way platforms. Here, such a platform is a
wall in any tick in which the body starts above it and is not rising.
"""

from __future__ import annotations

import math

from navmesh_grid.kernels.core.numbers import INF
from navmesh_grid.kernels.inlined import platforms
from navmesh_grid.kernels.platforms.level import Level
from navmesh_grid.kernels.platforms.piece import LevelTile, Lift

# The engine's own numbers, in world units.
FOOTING = 5.0  # How near the ground a body must be to jump.
LIFTED_BY = 0.25  # The steps in which it lifts a body out of the ground.

MOST_PROBES = 64  # The most probes of a blocked step. The halving ends long before this.
SPLITTER = 134217729.0  # 2 ** 27 + 1, which parts a float into two halves (Dekker, 1971).


class PlatformBody:
    """The level's body, at a position.

    Attributes:
        vy: Its upward speed.
        kinds: The kinds of the tiles that it overlaps.
        support: What its last tick landed it on, or None.
        sinks_to: In its next tick, it passes through the one-way platforms above this height.
        step_up: How much higher a step it climbs than the engine would, at its speed.
    """

    def __init__(self, level: Level) -> None:
        self.level, self.sinks_to, self.step_up = level, INF, 0.0
        self.over_x, self.over_y = 0.0, -INF  # One-way platforms under this point are solid.
        self.place(0.0, 0.0, 0.0)

    def place(self, x: float, y: float, vy: float) -> None:
        self.x, self.y, self.vy, self.kinds = x, y, vy, self.level.sense(x, y)
        self.support: LevelTile = None  # type: ignore[assignment]

    def can_jump(self) -> bool:
        if self.vy > 0:
            return self.level.is_blocked(self.x, self.y - FOOTING)
        return self.level.has_floor(self.x, self.y, FOOTING)

    def _solid_at(self, x: float, y: float) -> LevelTile | None:
        hit = self.level.first(platforms.WALL, x, y)
        if hit is None and self.over_y > -INF:
            return self.level.one_way_at(x, y, self.over_x, self.over_y)
        return hit

    def _is_blocked(self, x: float, y: float) -> bool:
        return self._solid_at(x, y) is not None

    def step(self, vx: float) -> None:
        """Play a tick: gravity, unless on a ladder; then out of any wall; then y; then x."""
        if not self.kinds & platforms.LADDER:
            self.vy -= self.level.gravity
        if self.level.has_one_way:
            self.over_x, self.over_y = self.x, min(self.y, self.sinks_to) if self.vy <= 0 else -INF
        is_exposed = self.kinds & platforms.WALL or len(self.level.shown)
        if is_exposed and self._is_blocked(self.x, self.y):
            self.get_free()
        from_x, from_y = self.x, self.y
        self._move_up()
        self.y = _to_hundredths(self.y)
        if vx != 0:
            self._move_across(from_x, from_y, abs(vx), 1.0 if vx > 0 else -1.0)
        self.kinds = self.level.sense(self.x, self.y)

    def slide(self, vx: float) -> None:
        """Go across, with no time passing."""
        self._move_across(self.x, self.y, abs(vx), 1.0 if vx > 0 else -1.0)
        self.kinds = self.level.sense(self.x, self.y)

    def get_free(self) -> None:
        """Move out of a wall, trying eight ways ever farther. This also lifts a lift's rider."""
        far = 1.0
        while not (
            self._try(0.0, far)
            or self._try(0.0, -far)
            or self._try(far, 0.0)
            or self._try(-far, 0.0)
            or self._try(far, far)
            or self._try(far, -far)
            or self._try(-far, far)
            or self._try(-far, -far)
        ):
            far *= 2

    def _try(self, dx: float, dy: float) -> bool:
        if self._is_blocked(self.x + dx, self.y + dy):
            return False
        self.x, self.y = self.x + dx, self.y + dy
        return True

    def _move_up(self) -> None:
        self.y += self.vy
        x, y, self.support = self.x, self.y, None  # type: ignore[assignment]
        hit = self._solid_at(x, y)
        if hit is None:
            return
        if self.vy > 0:
            while self.level.is_blocked(x, self.y):
                self.y -= 1
        elif self.vy < 0:
            self.support = hit
            for tile in self.level.near(x, y):
                if self._holds(tile) and tile.touches(x, y):
                    self._land_on(tile)
            for lift in self.level.shown:
                if self._holds(lift) and lift.touches(x, y):
                    self._land_on(lift)
        self.vy = min(0.0, hit.vy)

    def _holds(self, tile: LevelTile) -> bool:
        if tile.kind == platforms.ONE_WAY:
            return tile.is_under(self.over_x, self.over_y)
        return tile.kind == platforms.WALL

    def _land_on(self, tile: LevelTile) -> None:
        while tile.touches(self.x, self.y):
            self.y += LIFTED_BY
            self.support = tile
        self.x += tile.vx

    def _move_across(self, from_x: float, from_y: float, most: float, sense: float) -> None:
        """Go as far as halving finds room for, and up a ramp as steep as the step is long.

        The engine tries a ramp from the height before this tick's fall, and then lowers it from the
        height after. So a tick can end inside a wall.
        """
        length, least, rise, probe_y = most, 0.0, 0.0, self.y
        for _ in range(MOST_PROBES):
            x = from_x + length * sense
            if not self._is_blocked(x, probe_y):
                least = length
                if most <= least:
                    break
                half = math.floor((most + least) / 2)
                length = half + (most + least - 2 * half)
                continue
            rise, probe_y = 0.0, from_y + length + self.step_up
            if not self._is_blocked(x, probe_y):
                rise = length + self.step_up - 1 if length > 0 else length
                while rise > 0 and not self._is_blocked(x, self.y + rise):
                    rise -= 1
                rise += 1
                break
            most = length - 1
            if most <= least:
                length = least
                break
            length = math.floor((most + least) / 2)
        self.x, self.y = from_x + length * sense, self.y + rise

    def ridden(self) -> Lift | None:
        """Return the lift that its last tick landed it on, unless that has since gone."""
        lift = self.support if isinstance(self.support, Lift) else None
        return lift if lift is not None and lift.rides else None


def _to_hundredths(value: float) -> float:
    """Return ``round(value, 2)``, which goes by the exact value, and breaks ties to even."""
    scaled = value * platforms.HUNDREDTHS
    whole = float(math.floor(scaled))
    excess = scaled - whole - 0.5
    if excess == 0:  # Perhaps only because the product was rounded.
        high = value * SPLITTER - (value * SPLITTER - value)
        excess = (high * platforms.HUNDREDTHS - scaled) + (value - high) * platforms.HUNDREDTHS
    if excess > 0 or (excess == 0 and whole != 2 * math.floor(whole / 2)):
        whole += 1
    return whole / platforms.HUNDREDTHS
