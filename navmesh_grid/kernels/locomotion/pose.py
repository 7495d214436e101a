"""What every way of moving tells the rest of the crowd about a body."""

from __future__ import annotations

from navmesh_grid.kernels.core.numbers import INF, ROUNDING


class Pose:
    """Where the middle of a body's disc is. A mover writes it, and adds more in a subclass.

    Attributes:
        number: Tells it from all others that the crowd has had.
        cell: The node of its floor at (`x`, `y`), or -1 off the map.
        moved_x: With `moved_y`, how far it has walked in this frame.
        lag_x: With `lag_y`, the way from there to where its body is, while that is on a link or a
            step that ends there.
        lag_for: The seconds in which its body will have caught up.
        map_id: Tells its map from the crowd's others. Bodies meet only on one map.
        rise: In a platformer, its upward speed, in world units a tick.
        hopped: Its body must be put in place even if it has not walked, as after a link.
        pace: The speed at which it would walk where it is.
        home_x: With `home_y`, where it belongs, when it reports being lost while at rest.
        cursor: The index of the point of its route that it is heading for.
        start_at: When it sets off on its route or, at the end of that, when it arrived.
        push_x: With `push_y`, what is left of a knock-back, which lasts `push_for` seconds more.
        shoved: A knock-back has moved it in this frame.
        halted: Its walk has ended in this frame.
        follows_plan: It moves only as a joint plan says, which is to clear a jam.
        advanced_at: When it, or an agent that it queues behind, last made progress or was waiting
            for a place round its target.
        is_stuck: Whether its agent's state is ``STUCK``.
    """

    def __init__(self, number: int, x: float, y: float, radius: float) -> None:
        self.number, self.x, self.y, self.radius = number, x, y, radius
        self.cell, self.cursor = -1, 0
        self.moved_x = self.moved_y = self.pace = self.start_at = 0.0
        self.home_x, self.home_y, self.hopped = x, y, False
        self.push_x = self.push_y = self.push_for = 0.0
        self.shoved = self.halted = False
        self.lag_x = self.lag_y = self.lag_for = 0.0
        self.map_id, self.rise = 0, 0.0
        self.follows_plan, self.is_stuck, self.advanced_at = False, False, -INF

    def has_reason_to_stand(self) -> bool:
        """Tell whether it is not to be called stuck, though it may be making no progress."""
        return self.push_for > 0

    def leap(self, x: float, y: float, seconds: float) -> None:
        """Be at a point from now on, and have its body take some seconds to get there."""
        if seconds > 0:
            self.lag_x, self.lag_y, self.lag_for = self.x - x, self.y - y, seconds
        self.x, self.y = x, y

    def glide(self, seconds: float) -> float:
        """Have its body catch up for some seconds, and return how many of those are left."""
        left = seconds - self.lag_for
        share = 1.0 if left > -ROUNDING else seconds / self.lag_for
        dx, dy = self.lag_x * share, self.lag_y * share
        self.moved_x, self.moved_y = self.moved_x - dx, self.moved_y - dy
        self.lag_x, self.lag_y = self.lag_x - dx, self.lag_y - dy
        self.lag_for *= 1 - share
        return max(left, 0.0)
