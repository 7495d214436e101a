"""Decides when an agent is stuck, whichever way it moves.

The monitor goes by what the game sees: the body's own position. A body *makes progress* when it
has walked some way from its last mark, on ground that it has not already walked over and over. So
it makes none while it stands, trembles, or goes back and forth between the same places.
"""

from __future__ import annotations

import math

from navmesh_grid.kernels.core.numbers import INF
from navmesh_grid.kernels.crowd.pose import Pose

STUCK_SECONDS = 3.0  # An agent that makes no progress for this long is stuck.
MARK_TILES = 0.5  # How far apart the marks are.
MARK_SECONDS = 0.75  # For a slow body, they are only as far apart as it walks in this time.
WORN_TILES = 2.5  # A tile is worn once the body has walked this far on it.
REMEMBERED_TILES = 32  # The size of the arrays in the .pxd.
TILE_WRAP = 4096.0  # Tiles are told apart by their column and row, modulo this number.


class ProgressMonitor:
    """Watches one agent from when it sets off until it comes to rest.

    Attributes:
        tile: The distance across one of the map's tiles.
        is_stuck: The agent has made no progress for `STUCK_SECONDS`, and none since.
        circumstances: Anything that says how things stood when the body last retraced its steps.
        is_retracing: The body's last mark was on a worn tile.
    """

    def __init__(self) -> None:
        self.tile, self.is_running, self.is_stuck = 1.0, False, False
        self.held_for, self.mark_x, self.mark_y = 0.0, INF, INF
        self.circumstances: object = None
        # A ring of the tiles that the body was last on, and how far it has walked on each.
        self.tiles = [0 for _ in range(REMEMBERED_TILES)]
        self.walked = [0.0 for _ in range(REMEMBERED_TILES)]
        self.count, self.is_retracing = 0, False

    def restart(self, delay: float) -> None:
        """Watch a new walk, which begins after a delay of some seconds."""
        self.is_running, self.is_stuck, self.held_for, self.mark_x = True, False, -delay, INF
        self.count, self.is_retracing = 0, False

    def stop(self) -> None:
        self.is_running = self.is_stuck = False

    def note_circumstances(self, circumstances: object) -> None:
        """If they have changed, count all ground as new: there is a reason to walk it again."""
        if circumstances != self.circumstances:
            self.circumstances, self.count, self.is_retracing = circumstances, 0, False

    def allow(self, seconds: float) -> None:
        """Take back `is_stuck`, if the agent has not yet been held for a longer time."""
        self.is_stuck = self.is_stuck and self.held_for >= seconds

    def follow(self, pose: Pose, x: float, y: float, now: float, seconds: float) -> bool:
        """Take in where the body is after a frame.

        Return True if `is_stuck` has changed, or if the body has made a mark on a worn tile.
        """
        if not self.is_running:
            return False
        was_stuck, has_news = self.is_stuck, False
        dx, dy, least = x - self.mark_x, y - self.mark_y, MARK_TILES * self.tile
        if pose.pace > 0:
            least = min(least, MARK_SECONDS * pose.pace)
        if not (pose.led and not self.is_retracing):  # A joint plan may have it wait for its turn.
            self.held_for += seconds
        if self.mark_x == INF:
            self.mark_x, self.mark_y = x, y
        elif dx * dx + dy * dy >= least * least:
            self.mark_x, self.mark_y = x, y
            has_news = self.is_retracing = self._wear(x, y, least) > WORN_TILES * self.tile
            if not self.is_retracing:
                self.held_for, self.is_stuck, pose.advanced_at = 0.0, False, now
        if pose.has_reason_to_stand():
            self.held_for, self.is_stuck = 0.0, False
        self.held_for = min(self.held_for, now - pose.advanced_at)
        self.is_stuck = self.is_stuck or self.held_for >= STUCK_SECONDS
        return has_news or self.is_stuck != was_stuck

    def _wear(self, x: float, y: float, distance: float) -> float:
        """Add to how far the body has walked on the tile at a point, and return the total."""
        tile = int(self._wrapped(x) * TILE_WRAP + self._wrapped(y))
        for index in range(min(self.count, REMEMBERED_TILES)):
            if self.tiles[index] == tile:
                self.walked[index] += distance
                return self.walked[index]
        index = self.count % REMEMBERED_TILES
        self.tiles[index], self.walked[index] = tile, distance
        self.count += 1
        return distance

    def _wrapped(self, coordinate: float) -> float:
        line = math.floor(coordinate / self.tile)
        return line - TILE_WRAP * math.floor(line / TILE_WRAP)
