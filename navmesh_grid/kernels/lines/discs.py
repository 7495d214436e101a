"""Tells whether a line of points runs into a disc."""

from __future__ import annotations

from collections.abc import Sequence


def runs_into(points: Sequence[tuple[float, float]], x: float, y: float, radius: float) -> bool:
    """A leg counts only while it nears the centre, so a line that starts inside may leave."""
    if not points:
        return False
    from_x, from_y = points[0]
    for to_x, to_y in points:
        dx, dy, off_x, off_y = to_x - from_x, to_y - from_y, x - from_x, y - from_y
        ahead = off_x * dx + off_y * dy
        if ahead > 0:
            share = min(ahead / (dx * dx + dy * dy), 1.0)
            off_x, off_y = off_x - share * dx, off_y - share * dy
            if off_x * off_x + off_y * off_y < radius * radius:
                return True
        from_x, from_y = to_x, to_y
    return False
