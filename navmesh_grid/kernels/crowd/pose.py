"""What every way of moving tells the rest of the crowd about a body."""

from __future__ import annotations


class Pose:
    """Where a body's feet are. A mover writes it, and adds whatever else it needs in a subclass.

    Attributes:
        number: Tells it from all others that the crowd has had.
        cell: The node of its floor at (`x`, `y`), or -1 off the map.
        moved_x: With `moved_y`, how far it has walked in this frame.
        hopped: It has taken a link since its body was last written.
        pace: The speed at which it would walk where it is.
        home_x: With `home_y`, where it belongs, when it reports being lost while at rest.
        cursor: The index of the point of its route that it is heading for.
        start_at: When it sets off on its route or, at the end of that, when it arrived.
        push_x: With `push_y`, what is left of a knock-back, which lasts `push_for` seconds more.
        shoved: A knock-back has moved it in this frame.
        halted: Its walk has ended in this frame.
    """

    def __init__(self, number: int, x: float, y: float, radius: float) -> None:
        self.number, self.x, self.y, self.radius = number, x, y, radius
        self.cell, self.cursor = -1, 0
        self.moved_x = self.moved_y = self.pace = self.start_at = 0.0
        self.home_x, self.home_y, self.hopped = x, y, False
        self.push_x = self.push_y = self.push_for = 0.0
        self.shoved = self.halted = False
