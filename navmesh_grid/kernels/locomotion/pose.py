"""Pose: what every kind of movement tells the rest of the crowd about a body."""

from __future__ import annotations

from navmesh_grid.kernels.core.numbers import INF, ROUNDING, TINY
from navmesh_grid.kernels.floors.vectors import length_of
from navmesh_grid.kernels.inlined import codes
from navmesh_grid.kernels.locomotion.handling import Handling


class Pose:
    """Where the middle of a body's disc is. Each kind of movement adds more in a subclass.

    While a body crosses a link or takes a tile's step, its pose is already at the far end. The body
    *lags* behind the pose until it catches up.

    Attributes:
        number: Tells this body from all others that the crowd has had.
        map_id: Tells its map from the crowd's other maps. Bodies meet only on the same map.
        groups: A bit for each of its collision groups. Bodies meet only if they share one.
        handling: None, unless it has an acceleration or moves only forwards.
        cell: The node of its floor at (`x`, `y`), or -1 off the map.
        moved_x: With `moved_y`, how far the body has walked in this frame.
        pace: Its speed on the ground where it is.
        lag_x: With `lag_y`, the offset from the pose to the body.
        lag_for: The seconds until the body catches up.
        hopped: The body must be put in place even if it has not walked, as after a link.
        cursor: The index of the point of its route that it is heading for.
        start_at: When it sets off on its route. At the end of the route, when it arrived.
        halted: Its walk has ended in this frame.
        balked: Its engine took back the whole of its last move.
        push_x: With `push_y`, what is left of a knock-back, which lasts `push_for` seconds more.
        shoves: That knock-back moves other bodies out of its way.
        shoved: A knock-back has moved the body in this frame.
        is_looking: In this frame it faces (`look_x`, `look_y`), whichever way it walks.
        is_on_course: It walks its own route, and (`look_x`, `look_y`) is then the direction.
        rise: In a platformer, its upward speed, in world units a tick.
        follows_plan: The body moves only as a joint plan says, to clear a jam.
        wait_reason: Why the body is waiting; see `inlined.codes`.
        waits_for: The `number` of the body that it is waiting for, or `codes.NOBODY`.
        advanced_at: When this body, or a body that it queues behind, last made progress.
        is_stuck: Whether its agent's state is ``STUCK``.
    """

    def __init__(self, number: int, x: float, y: float, radius: float) -> None:
        self.number, self.x, self.y, self.radius = number, x, y, radius
        self.map_id, self.cell, self.cursor = 0, -1, 0
        self.moved_x = self.moved_y = self.pace = self.start_at = self.rise = 0.0
        self.lag_x = self.lag_y = self.lag_for = self.push_x = self.push_y = self.push_for = 0.0
        self.hopped = self.halted = self.shoved = self.follows_plan = self.is_stuck = False
        self.is_looking, self.look_x, self.look_y = False, x, y
        self.shoves = self.is_on_course = self.balked = False
        self.groups, self.advanced_at = 1, -INF
        self.handling: Handling = None  # type: ignore[assignment]
        self.wait_reason, self.waits_for = codes.NOT_WAITING, codes.NOBODY

    def meets(self, other: Pose) -> bool:
        """Tell whether two bodies must keep clear of each other."""
        return self.map_id == other.map_id and self.groups & other.groups != 0

    def keep_course(self, dx: float, dy: float) -> None:
        """Take note that the body walks along a vector because its route does."""
        if not self.is_looking:
            self.look_x, self.look_y, self.is_on_course = dx, dy, True

    def seconds_to_turn_back(self, tile: float) -> float:
        """Return the seconds that the body's handling may add to any change of plan."""
        return 0.0 if self.handling is None else self.handling.seconds_to_turn_back(tile / 2)

    def wait(self, reason: int, waits_for: int) -> None:
        """Wait for a body, unless there is already a stronger reason to wait."""
        if reason >= self.wait_reason:
            self.wait_reason, self.waits_for = reason, waits_for

    def stop_waiting(self, reason: int) -> None:
        """Stop waiting, if this is the reason."""
        if reason == self.wait_reason:
            self.wait_reason, self.waits_for = codes.NOT_WAITING, codes.NOBODY

    def enter_door(self, until: float) -> None:
        """Wait in a door. That counts as progress up to `until`, for the queue behind too."""
        self.wait(codes.IN_DOOR, codes.NOBODY)
        self.advanced_at = until

    def leave_door(self) -> None:
        self.stop_waiting(codes.IN_DOOR)

    def share_progress(self, moment: float) -> None:
        """Count progress that was made at some moment, by this body or by one that it waits for."""
        self.advanced_at = max(self.advanced_at, moment)

    def has_reason_to_stand(self) -> bool:
        """Tell whether the body must not be called stuck, even if it makes no progress."""
        return self.push_for > 0 or codes.FOR_SLOT <= self.wait_reason <= codes.FOR_GAME

    def share_of_push(self, seconds: float, whole: float) -> float:
        """Return how much of a knock-back its first seconds cover. It slows evenly to a stop."""
        left = max(1 - seconds / whole, 0.0)
        return 1 - left * left

    def is_leaping(self) -> bool:
        """Tell whether the body is on a link, which may take any time."""
        return self.lag_for > 0

    def is_coming_in(self) -> bool:
        """Tell whether the pose is on the map, and the body is still on its way from outside."""
        return False

    def leap(self, x: float, y: float, seconds: float) -> None:
        """Move the pose to a point now, and let the body take some seconds to get there."""
        if seconds > 0:
            self.lag_x, self.lag_y, self.lag_for = self.x - x, self.y - y, seconds
        self.x, self.y = x, y

    def glide(self, seconds: float) -> float:
        """Let the body catch up for some seconds. Return how many of them are left over."""
        return self.glide_by(seconds, seconds / self.lag_for)

    def glide_by(self, seconds: float, share: float) -> float:
        """Like `glide`, but the body covers a given share of its way, unless it gets there."""
        left = seconds - self.lag_for
        share = 1.0 if left > -ROUNDING else share
        dx, dy = self.lag_x * share, self.lag_y * share
        self.moved_x, self.moved_y = self.moved_x - dx, self.moved_y - dy
        self.lag_x, self.lag_y = self.lag_x - dx, self.lag_y - dy
        self.lag_for = 0.0 if left > -ROUNDING else -left
        return max(left, 0.0)


def nearest_ahead(pose: Pose, others: list[Pose], x: float, y: float, reach: float) -> int:
    """Return the number of the nearest body within `reach` of a pose, or `codes.NOBODY`.

    A body that lies towards the point (`x`, `y`) is preferred to any that lies behind.
    """
    nearest, least = codes.NOBODY, INF
    for other in others:
        dx, dy = other.x - pose.x, other.y - pose.y
        gap = length_of(dx, dy) - pose.radius - other.radius
        is_behind = dx * (x - pose.x) + dy * (y - pose.y) < 0
        if (
            other is not pose
            and gap < reach
            and pose.meets(other)
            and gap + 2 * reach * is_behind < least
        ):
            nearest, least = other.number, gap + 2 * reach * is_behind
    return nearest


def first_on_line(
    pose: Pose, others: list[Pose], x: float, y: float, to_x: float, to_y: float, most: float
) -> int:
    """Return the number of the first body that a pose would touch within `most` along a line."""
    first, length = codes.NOBODY, length_of(to_x - x, to_y - y)
    way_x, way_y = (to_x - x) / (length + TINY), (to_y - y) / (length + TINY)
    for other in others:
        along = (other.x - x) * way_x + (other.y - y) * way_y
        nearest = min(max(along, 0.0), length)
        dx, dy = other.x - x - nearest * way_x, other.y - y - nearest * way_y
        touches = length_of(dx, dy) < pose.radius + other.radius
        if touches and 0 < along < most and other is not pose and pose.meets(other):
            first, most = other.number, along
    return first
