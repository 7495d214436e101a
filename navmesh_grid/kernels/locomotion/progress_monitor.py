"""Decides when an agent is stuck, whichever way it moves.

The monitor goes by what the game sees: the body's own position. A body *makes progress* when it
has walked some way from its last mark, to a place that it has not already passed twice. So it makes
none while it stands, trembles, or goes back and forth between the same places.

A body that queues shares the progress of the body ahead, unless that body is going to and fro. A
short patrol is progress for the body that walks it, but could hold others up for good.

A queue, or a target that keeps moving, could still excuse a body for ever. So the monitor also adds
up the time for which the body stands or is hindered, until it gets somewhere new or walks freely.
A body that shuffles about, and makes no progress of its own, is not walking freely.
"""

from __future__ import annotations

from navmesh_grid.kernels.core.numbers import INF
from navmesh_grid.kernels.inlined import codes
from navmesh_grid.kernels.locomotion.pose import Pose

STUCK_SECONDS = 3.0  # An agent that makes no progress for this long is stuck.
# So is an agent that has been hindered for this long, whatever its excuse. A queue takes longer
# the more bodies it has, so each body in the crowd adds to the time.
LONGEST_WAIT = 8.0
WAIT_PER_BODY = 0.5
MARK_TILES = 0.5  # How far apart the marks are.
MARK_SECONDS = 0.75  # For a slow body, they are only as far apart as it walks in this time.
SAME_PLACE = 0.6  # Two marks are at the same place if they are within this share of that distance.
MOST_HALF_TURNS = 4.0  # A tank may turn this much, between two marks, and not be held up.
UNDONE = 0.5  # A move is undone if the game takes back more than this share of it.
REMEMBERED_MARKS = 128  # The size of the arrays in the .pxd.
NO_MARK = -1


class ProgressMonitor:
    """Watches one agent from when it sets off until it comes to rest.

    Attributes:
        tile: The distance across one of the map's tiles.
        is_stuck: The agent has made no progress for `STUCK_SECONDS`, and none since.
        has_advanced: It has made some since the monitor was restarted.
        leaps: How many links the body has set off on since its last mark.
        is_retracing: The body's last mark was at a place that it had passed too often.
        held_for: The seconds since it last made progress, or shared another's.
        own_held_for: The seconds since it last made progress of its own.
        turned_for: The seconds for which it has turned since then, if it is a tank.
        undone_ago: The seconds since the game last took back most of the body's move.
    """

    def __init__(self) -> None:
        self.tile, self.is_running, self.is_stuck = 1.0, False, False
        self.held_for, self.mark_x, self.mark_y = 0.0, INF, INF
        self.undone_ago = INF
        self.own_held_for = self.hindered_for = self.free_for = self.lag_for = self.turned_for = 0.0
        self.revision, self.target_x, self.target_y = -1, INF, INF  # See `note_circumstances`.
        # A ring of the latest marks that were progress. `count` is how many there have been.
        # `began` is the count at the last restart, and `first` that at the last `forget_ground`.
        self.marks_x = [0.0 for _ in range(REMEMBERED_MARKS)]
        self.marks_y = [0.0 for _ in range(REMEMBERED_MARKS)]
        self.began = self.first = self.count = self.leaps = 0
        self.has_advanced = self.is_retracing = False

    def restart(self) -> None:
        """Count the time without progress from the next frame."""
        self.is_running, self.is_stuck, self.held_for, self.mark_x = True, False, 0.0, INF
        self.has_advanced, self.is_retracing, self.turned_for = False, False, 0.0
        self.began, self.hindered_for, self.own_held_for, self.leaps = self.count, 0.0, 0.0, 0

    def forget_ground(self) -> None:
        """Count all ground as new, since the agent has a reason to walk over it again."""
        self.first, self.is_retracing = self.count, False

    def await_progress(self) -> None:
        """Watch a walk that counts as stuck until it has made some progress."""
        self.restart()
        self.is_stuck = True

    def stop(self) -> None:
        self.is_running = self.is_stuck = False

    def note_circumstances(self, revision: int, target_x: float, target_y: float) -> None:
        """Forget the ground, if the map has changed or the target has gone some way since."""
        moved = abs(target_x - self.target_x) + abs(target_y - self.target_y)
        if revision != self.revision or moved > MARK_TILES * self.tile:
            self.revision, self.target_x, self.target_y = revision, target_x, target_y
            self.forget_ground()

    def note_shift(self, pose: Pose, dx: float, dy: float) -> None:
        """Take note that the game has put the body some way from where its last move took it."""
        against = -(dx * pose.moved_x + dy * pose.moved_y)
        if against > UNDONE * (pose.moved_x * pose.moved_x + pose.moved_y * pose.moved_y):
            self.undone_ago = 0.0

    def allow(self, seconds: float) -> None:
        """Clear `is_stuck` if the agent has been held for less than `seconds`."""
        self.is_stuck = self.is_stuck and self.held_for >= seconds

    def begin_at(self, x: float, y: float) -> bool:
        """Make the first mark, where the body set off, if there is none. Tell whether it did."""
        is_first = self.mark_x == INF
        if is_first:
            self.mark_x, self.mark_y = x, y
        return is_first

    def follow(
        self, pose: Pose, x: float, y: float, now: float, seconds: float, bodies: int
    ) -> bool:
        """Take in where the body is after a frame of some seconds, in a crowd of some bodies.

        Return True if `is_stuck` has changed, or if the body has just retraced its steps.
        """
        was_stuck, has_retraced, self.undone_ago = self.is_stuck, False, self.undone_ago + seconds
        self.leaps += pose.is_leaping() and pose.lag_for > self.lag_for
        is_on_its_way = pose.is_leaping() and self.leaps <= 1 and not self.is_retracing
        extra = pose.seconds_to_turn_back(self.tile)
        is_turning = pose.handling is not None and pose.handling.has_turned
        if is_turning and pose.wait_reason == codes.NOT_WAITING:
            self.turned_for += seconds
            is_on_its_way = is_on_its_way or self.turned_for < MOST_HALF_TURNS * extra
        self.own_held_for += seconds * (not is_on_its_way)
        self.lag_for = pose.lag_for
        self._count_hindrance(pose, seconds)
        if pose.shoved or pose.has_reason_to_stand():
            self.own_held_for, self.hindered_for, self.is_stuck = 0.0, 0.0, False
            self.forget_ground()
        dx, dy, least = x - self.mark_x, y - self.mark_y, MARK_TILES * self.tile
        if pose.pace > 0:
            least = min(least, MARK_SECONDS * pose.pace)
        if dx * dx + dy * dy >= least * least:
            self.mark_x, self.mark_y, self.leaps = x, y, 0
            last = self._last_pass(x, y, least, self.count)
            last_but_one = self._last_pass(x, y, least, last)
            # A body may walk one way and back again, and still be making progress.
            has_retraced = self.is_retracing = last_but_one >= self.first
            if not has_retraced:
                self.own_held_for, self.is_stuck, self.has_advanced = 0.0, False, True
                self.turned_for = 0.0
                if last_but_one == NO_MARK:
                    pose.share_progress(now)
                if last < self.began:
                    self.hindered_for = 0.0
                index = self.count % REMEMBERED_MARKS
                self.marks_x[index], self.marks_y[index], self.count = x, y, self.count + 1
        self.held_for = min(self.own_held_for, now - pose.advanced_at)
        longest_wait = LONGEST_WAIT + WAIT_PER_BODY * bodies
        if self.held_for >= STUCK_SECONDS + extra or self.hindered_for >= longest_wait + extra:
            self.is_stuck = True
        return has_retraced or self.is_stuck != was_stuck

    def _count_hindrance(self, pose: Pose, seconds: float) -> None:
        walks = pose.moved_x != 0 or pose.moved_y != 0 or pose.is_leaping()
        is_free = walks and pose.wait_reason == codes.NOT_WAITING and not pose.follows_plan
        is_free = is_free and self.own_held_for < STUCK_SECONDS
        if not (is_free or pose.wait_reason == codes.IN_DOOR):
            self.hindered_for, self.free_for = self.hindered_for + seconds, 0.0
        else:
            self.free_for += seconds
            if self.free_for >= STUCK_SECONDS:
                self.hindered_for = 0.0

    def _last_pass(self, x: float, y: float, spacing: float, before: int) -> int:
        """Return the number of the last mark at a point, among those before some mark."""
        reach = SAME_PLACE * spacing
        for mark in range(before - 1, max(self.count - REMEMBERED_MARKS, 0) - 1, -1):
            index = mark % REMEMBERED_MARKS
            dx, dy = self.marks_x[index] - x, self.marks_y[index] - y
            if dx * dx + dy * dy < reach * reach:
                return mark
        return NO_MARK
