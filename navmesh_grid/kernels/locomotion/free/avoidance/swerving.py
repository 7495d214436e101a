"""Turns the velocity that a walker with no `Handling` has chosen into the one that it tries."""

from __future__ import annotations

from navmesh_grid.kernels.floors.vectors import length_of
from navmesh_grid.kernels.locomotion.free.walker import Walker

INERTIA = 0.05  # Seconds that a swerve takes to build up.
RECENT_STEPS = 2.5  # For how many steps after a deflection the velocity is still eased.
# These two are shares of the walker's squared pace.
LANDING = 0.99  # A slower walker is about to stop exactly on its aim.
SETTLED_SWERVE = 0.01  # A smaller swerve is over.


def ease_swerve(walker: Walker, avoids: bool, now: float, seconds: float) -> None:
    """Set a walker's `drive_x` and `drive_y` for a step.

    The velocity changes smoothly into a swerve and out of it, so that nobody trembles. Any other
    change is instant, so that a lone walker keeps exactly to its route.
    """
    vx = walker.avoidance.choice_x if avoids else walker.want_x
    vy = walker.avoidance.choice_y if avoids else walker.want_y
    if avoids and not walker.follows_plan and _is_swerving(walker, vx, vy, now, seconds):
        inertia = INERTIA / (INERTIA + seconds)
        vx, vy = vx + (walker.drive_x - vx) * inertia, vy + (walker.drive_y - vy) * inertia
        excess = max(length_of(vx, vy) / walker.pace, 1.0)
        vx, vy = vx / excess, vy / excess
    walker.drive_x, walker.drive_y = vx, vy


def _is_swerving(walker: Walker, vx: float, vy: float, now: float, seconds: float) -> bool:
    if vx != walker.want_x or vy != walker.want_y:
        return True
    pace, dx, dy = walker.pace, walker.drive_x - vx, walker.drive_y - vy
    if pace == 0 or 0 < vx * vx + vy * vy < LANDING * pace * pace:
        return False
    # A unit that cuts corners can pass between two corners that touch only on its exact line.
    if walker.floor.cuts_corners and walker.route.on_track:
        return False
    is_recent = now - walker.route.deflected_at < RECENT_STEPS * seconds
    return is_recent and dx * dx + dy * dy >= SETTLED_SWERVE * pace * pace
