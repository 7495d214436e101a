"""Pacing: keeps the bodies of a marching group level with one another."""

from __future__ import annotations

from navmesh_grid.kernels.core.numbers import INF
from navmesh_grid.kernels.inlined import codes
from navmesh_grid.kernels.locomotion.ground_pose import GroundPose

# In tiles.
FREE_LEAD = 0.1  # How far ahead of the hindmost a body may be at the group's full pace.
EASING = 2.0  # Over this much more, it slows.
LAGS = 1.0  # This far behind the foremost, a body walks at its own speed.
STRAGGLES = 8.0  # The group does not wait for a body this far behind its middle.

# A body that has got ahead may be in the way of the rest, so it keeps this share of the pace.
SLOWEST = 0.7


class Pacing:
    """The bodies of one group, by number. Each is measured by how far it has yet to walk."""

    def __init__(self, tile: float) -> None:
        self.tile = tile
        self.poses: dict[int, GroundPose] = {}

    def set_speeds(self) -> None:
        pace, total, count, foremost, hindmost = INF, 0.0, 0, INF, 0.0
        for pose in self.poses.values():
            pace = min(pace, pose.full_speed or INF)
            if _is_marching(pose):
                total, count = total + pose.remaining(), count + 1
                foremost = min(foremost, pose.remaining())
        for pose in self.poses.values():
            if _is_marching(pose) and pose.remaining() <= total / count + STRAGGLES * self.tile:
                hindmost = max(hindmost, pose.remaining())
        for pose in self.poses.values():
            pose.speed = pose.full_speed
            if _is_marching(pose):
                lead = (hindmost - pose.remaining()) / self.tile - FREE_LEAD
                if lead > 0 or pose.remaining() < foremost + LAGS * self.tile:
                    slowing = (1 - SLOWEST) * min(max(lead / EASING, 0.0), 1.0)
                    pose.speed = pace * (1 - slowing)


def _is_marching(pose: GroundPose) -> bool:
    is_held = pose.is_stuck or pose.wait_reason == codes.FOR_SLOT
    return pose.mode == codes.WALKING and pose.full_speed > 0 and not is_held
