"""Lays out the spots of a level, a column at a time, and links those that are side by side."""

from __future__ import annotations

import math

from navmesh_grid.kernels.inlined import platforms
from navmesh_grid.kernels.platforms.piece import LevelTile
from navmesh_grid.kernels.platforms.pilot import Pilot
from navmesh_grid.kernels.platforms.spots import Spot, Spots

ROUNDING = 1e-6
FINE_STEPS = 16  # Across a column, in looking for room.
SAME_HEIGHT = 1.0
GRIP = 1.0  # How far below the top of a ladder its last rung is.
OBSTACLES = platforms.WALL | platforms.HAZARD


class SpotLayout:
    """Lays out and links spots. The level must show no lifts while it does."""

    def __init__(self, spots: Spots) -> None:
        self.spots, self.level, self.pilot = spots, spots.level, Pilot(spots)
        self.found: list[tuple[float, float, float, int]] = []

    def lay(self, column: int) -> list[Spot]:
        """Update a column's spots to match its tiles. Return the spots that came or went."""
        self.found = []
        for tile in self.level.columns.get(column, self.level.nothing):
            if tile.kind & platforms.FLOORS:
                self._stand_on(tile, column)
            elif tile.kind == platforms.LADDER and self.level.column_of(tile.middle()) == column:
                self._hang_on(tile)
        new, kept, changed = self._distinct(), [], []
        for spot in self.spots.in_column(column):
            if (spot.kind, spot.x, spot.y) in new:
                del new[spot.kind, spot.x, spot.y]
                kept.append(spot)
            else:
                changed.append(spot)
                self.spots.remove(spot)
        for kind, x, y in new:
            changed.append(self.spots.add(kind, x, y))
            kept.append(changed[len(changed) - 1])
        self.spots.columns[column] = kept
        return changed

    def _stand_on(self, tile: LevelTile, column: int) -> None:
        """The spot is in the middle of the column or, if something is in the way, beside that."""
        spacing = self.level.spacing
        x = column * spacing
        if self._try_standing(tile, x, x, x):
            return
        low, high = max(x - spacing / 2, tile.left), min(x + spacing / 2, tile.right)
        if not tile.left < x < tile.right:  # Use its edge only if the next column has no room.
            side = 1 if x <= tile.left else -1
            is_next = tile.left < x + side * spacing < tile.right
            if self._has_room(tile, x + side * spacing) or (
                is_next and self._has_room(tile, x + side * spacing / 2)
            ):
                return
            x = low if side > 0 else high
        other = self.level.first(OBSTACLES, x, self._height_on(tile, x))
        if other is not None and self._is_in_way(other, tile, low, high):
            return
        fine = spacing / FINE_STEPS
        for step in range(1, FINE_STEPS + 1):
            for side in range(-1, 2, 2):
                beside = x + side * step * fine
                if low <= beside <= high and self._has_room(tile, beside):
                    # The engine stops a walker a little short of a wall, so leave a berth.
                    if not self._try_standing(tile, beside + side * fine, low, high):
                        self._try_standing(tile, beside, low, high)
                    return
        if other is not None:  # A gap may be exactly as wide as the body.
            self._try_standing(tile, other.left, low, high)
            self._try_standing(tile, other.right, low, high)

    def _try_standing(self, tile: LevelTile, x: float, low: float, high: float) -> bool:
        is_found = low <= x <= high and self._has_room(tile, x)
        if is_found:
            self._note(platforms.GROUND, x, self._height_on(tile, x))
        return is_found

    def _is_in_way(self, other: LevelTile, tile: LevelTile, low: float, high: float) -> bool:
        """Tell whether one tile leaves no room on another at either end of a stretch."""
        low, high = low + ROUNDING, high - ROUNDING
        is_shut = other.touches(low, self._height_on(tile, low))
        return is_shut and other.touches(high, self._height_on(tile, high))

    def _height_on(self, tile: LevelTile, x: float) -> float:
        y = float(math.ceil(tile.rest_y(x) * platforms.HUNDREDTHS - ROUNDING))
        y /= platforms.HUNDREDTHS
        return y + 1.0 / platforms.HUNDREDTHS if tile.touches(x, y) else y

    def _has_room(self, tile: LevelTile, x: float) -> bool:
        if not tile.left < x < tile.right:
            return False
        y = self._height_on(tile, x)
        return not self.level.sense(x, y) & OBSTACLES and tile.touches(x, y - SAME_HEIGHT)

    def _hang_on(self, tile: LevelTile) -> None:
        """Rungs are evenly spaced, with one more at each end of a ladder."""
        spacing = self.level.spacing
        for row in range(int(tile.bottom / spacing) - 1, int(tile.top / spacing) + 2):
            y = min(max(row * spacing, tile.bottom + GRIP), tile.top - GRIP)
            is_inner = self.level.sense(tile.middle(), y + 2 * GRIP) & self.level.sense(
                tile.middle(), y - 2 * GRIP
            )
            if y != row * spacing and is_inner & platforms.LADDER:
                continue
            other = self.level.first(platforms.WALL, tile.middle(), y)
            if other is None:
                self._try_hanging(tile, tile.middle(), y)
            elif not self._try_hanging(tile, other.left, y):
                self._try_hanging(tile, other.right, y)

    def _try_hanging(self, tile: LevelTile, x: float, y: float) -> bool:
        is_near = abs(x - tile.middle()) <= self.level.spacing
        if not is_near or self.level.sense(x, y) & OBSTACLES or not tile.touches(x, y):
            return False
        self._note(platforms.RUNG, x, y)
        return True

    def _note(self, kind: int, x: float, y: float) -> None:
        middle = self.level.column_of(x) * self.level.spacing
        self.found.append((abs(x - middle), x, -y, kind))

    def _distinct(self) -> dict[tuple[int, float, float], None]:
        """Of those found at one height or on one ramp, keep the nearest to the column's middle."""
        kept: dict[tuple[int, float, float], None] = {}
        for _, x, depth, kind in sorted(self.found):
            for other_kind, other_x, other_y in kept:
                rise = abs(x - other_x) if kind == platforms.GROUND else 0.0
                if kind == other_kind and abs(other_y + depth) <= rise + SAME_HEIGHT:
                    break
            else:
                kept[kind, x, -depth] = None
        return kept

    def link(self, column: int) -> list[Spot]:
        """Link a column's spots to those after them. Return the ones whose links have changed."""
        changed, old = [], []
        for spot in self.spots.in_column(column):
            old.append(spot.after)
            if spot.after >= 0:
                self.spots.at(spot.after).before = spot.after = platforms.NOWHERE
        for index, spot in enumerate(self.spots.in_column(column)):
            other = self._next_to(spot, column + (spot.kind == platforms.GROUND))
            if other is not None and self._can_link(spot, other):
                spot.after, other.before = other.index, spot.index
            if spot.after != old[index]:
                changed.append(spot)
        return changed

    def _next_to(self, spot: Spot, column: int) -> Spot | None:
        best, least = None, 2 * self.level.spacing
        for other in self.spots.in_column(column):
            is_after = spot.kind == platforms.GROUND or other.y > spot.y
            if other.kind == spot.kind and is_after and abs(other.y - spot.y) < least:
                best, least = other, abs(other.y - spot.y)
        return best if best is not None and best.before < 0 else None

    def _can_link(self, spot: Spot, other: Spot) -> bool:
        """Tell whether the body can go both ways between two spots, and stop anywhere on the way.

        A runner may cross a link from any pixel, and stop or turn round at any tick. So a gap that
        the body only clears at full speed is no link. A move crosses it, and moves are rehearsed.
        """
        if not (self._gets_to(spot.x, spot.y, other) and self._gets_to(other.x, other.y, spot)):
            return False
        if spot.kind != platforms.GROUND:
            return True
        # The ground can only end where a tile does.
        for column in range(self.level.column_of(spot.x), self.level.column_of(other.x) + 1):
            for tile in self.level.columns.get(column, self.level.nothing):
                if tile.kind & platforms.FLOORS and not (
                    self._can_stop(tile.left, spot, other)
                    and self._can_stop(tile.right, spot, other)
                ):
                    return False
        return True

    def _can_stop(self, x: float, spot: Spot, other: Spot) -> bool:
        """Tell whether a body that halts at an x between two spots can still get to both."""
        if not spot.x < x < other.x:
            return True
        low, high = min(spot.y, other.y), max(spot.y, other.y)
        for side in range(-1, 2):  # Rounding may put the true end of a tile on either side of x.
            beside = x + side * ROUNDING
            if self.level.has_floor(beside, low, SAME_HEIGHT):
                continue
            self.pilot.place(beside, high, 0.0)
            if not self.pilot.can_halt(low - self.level.spacing / 2):
                return False
            while self.pilot.support is None and not self.pilot.kinds & platforms.LADDER:
                self.pilot.step(0.0)
            y = self.pilot.y
            if not (self._gets_to(beside, y, spot) and self._gets_to(beside, y, other)):
                return False
        return True

    def _gets_to(self, x: float, y: float, spot: Spot) -> bool:
        self.pilot.place(x, y, 0.0)
        return self.pilot.reaches_spot(spot)
