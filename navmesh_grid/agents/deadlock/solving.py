"""What both kinds of jam share: a `Lacam` search that runs a little in each frame, and progress."""

from __future__ import annotations

import math
from collections.abc import Generator, Sequence

from navmesh_grid.kernels.locomotion.pose import Pose
from navmesh_grid.kernels.mapf.lacam import Lacam

# The search goes on over frames, by counts rather than the clock, so that replays agree.
_MOVES_PER_FRAME = 4000  # Successors tried, times the bodies in each.
_SUCCESSORS_PER_ATTEMPT = 3000
_ENOUGH_PLANS = 3  # Of which the shortest is taken.


def solve(
    search: Lacam, bodies: int, searches: int
) -> Generator[None, None, list[tuple[int, ...]] | None]:
    """A depth-first search that goes astray stays so, and many short attempts beat one long one."""
    plans, per_frame = [], max(_MOVES_PER_FRAME // bodies, 1)
    for attempt in range(1, searches + 1):
        for _ in range(math.ceil(attempt * _SUCCESSORS_PER_ATTEMPT / per_frame)):
            if search.advance(per_frame):
                if search.solution is None:
                    return None
                plans.append(search.solution)
                break
            yield
        if len(plans) == _ENOUGH_PLANS or (plans and len(plans) < attempt):
            break
        search.restart()
    return min(plans, key=len, default=None)


def share_progress(poses: Sequence[Pose]) -> None:
    """Count the progress of any body in a plan for them all, since each must wait for its turn."""
    latest = max((pose.advanced_at for pose in poses), default=0.0)
    for pose in poses:
        pose.advanced_at = latest
