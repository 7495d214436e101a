"""Pacing: keeps the bodies of a marching group level with one another.

Each body is measured by where it would put the middle of the group, along the group's route. So a
detour that a body has yet to make holds nobody up.
"""

from __future__ import annotations

from collections.abc import Sequence

import numpy as np

from navmesh_grid.kernels.core.buffers import buffer_of
from navmesh_grid.kernels.core.numbers import INF, TINY
from navmesh_grid.kernels.floors.vectors import length_of
from navmesh_grid.kernels.inlined import codes
from navmesh_grid.kernels.locomotion.ground_pose import GroundPose

# In tiles.
FREE_LEAD = 0.1  # How far ahead of the hindmost a body may be at the group's full pace.
EASING = 2.0  # Over this much more, it slows.
LAGS = 1.0  # This far behind the foremost, a body walks at its own speed.
STRAGGLES = 8.0  # The group does not wait for a body this far behind its middle.

# A body that has got ahead may be in the way of the rest, so it keeps this share of the pace.
SLOWEST = 0.7
STAGES_TRIED = 2  # Each way from the stage at which a body last was.


class Marcher:
    """One body, and its offset from the middle of its group.

    Attributes:
        stage: The point of the route that it has last passed, or -1 before it is first measured.
        along: How far along the route it has come.
    """

    def __init__(self, pose: GroundPose, offset_x: float, offset_y: float) -> None:
        self.pose, self.offset_x, self.offset_y = pose, offset_x, offset_y
        self.stage, self.along, self.is_marching = -1, 0.0, False


class Pacing:
    """The marchers of one group, by number, and the points of its route."""

    xs: memoryview[float]
    ys: memoryview[float]
    lengths: memoryview[float]

    def __init__(self, route: Sequence[tuple[float, float]], tile: float) -> None:
        points = np.array(route, float)
        lengths = np.hypot(*np.diff(points, axis=0, prepend=points[:1]).T).cumsum()
        self.xs, self.ys = buffer_of(points[:, 0], float), buffer_of(points[:, 1], float)
        self.lengths, self.tile, self.count = buffer_of(lengths, float), tile, len(points)
        self.marchers: dict[int, Marcher] = {}

    def set_speeds(self) -> None:
        pace, total, count, foremost, hindmost = INF, 0.0, 0, -INF, INF
        for marcher in self.marchers.values():
            pose = marcher.pose
            pace, pose.speed = min(pace, pose.full_speed or INF), pose.full_speed
            is_held = pose.is_stuck or pose.wait_reason == codes.FOR_SLOT or pose.full_speed == 0
            marcher.is_marching = pose.mode == codes.WALKING and not is_held
            if marcher.is_marching:
                self._measure(marcher)
                total, count = total + marcher.along, count + 1
                foremost = max(foremost, marcher.along)
        for marcher in self.marchers.values():
            if marcher.is_marching and marcher.along >= total / count - STRAGGLES * self.tile:
                hindmost = min(hindmost, marcher.along)
        for marcher in self.marchers.values():
            lead = (marcher.along - hindmost) / self.tile - FREE_LEAD
            if marcher.is_marching and (lead > 0 or marcher.along > foremost - LAGS * self.tile):
                slowing = (1 - SLOWEST) * min(max(lead / EASING, 0.0), 1.0)
                marcher.pose.speed = pace * (1 - slowing)

    def _measure(self, marcher: Marcher) -> None:
        x, y = marcher.pose.x - marcher.offset_x, marcher.pose.y - marcher.offset_y
        first, last, least = 0, self.count - 1, INF
        if marcher.stage >= 0:
            first = max(marcher.stage - STAGES_TRIED, first)
            last = min(marcher.stage + STAGES_TRIED + 1, last)
        for stage in range(first, last):
            dx, dy = self.xs[stage + 1] - self.xs[stage], self.ys[stage + 1] - self.ys[stage]
            across, up = x - self.xs[stage], y - self.ys[stage]
            share = min((across * dx + up * dy) / (dx * dx + dy * dy + TINY), 1.0)
            if stage > 0:  # The group sets off from somewhere short of the first point.
                share = max(share, 0.0)
            across, up = across - dx * share, up - dy * share
            if (distance := length_of(across, up)) < least:
                length = self.lengths[stage + 1] - self.lengths[stage]
                least, marcher.stage = distance, stage
                marcher.along = self.lengths[stage] + share * length
