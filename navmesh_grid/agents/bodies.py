"""The one place where a crowd reads and writes the game's bodies, and calls their drivers.

Everything else knows a body only by its `Pose`. This module is compiled like a kernel, since it
touches every sprite in every frame.
"""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any

from navmesh_grid.agents.hit_boxes import load_hit_box, signature_of
from navmesh_grid.agents.protocols import Driver
from navmesh_grid.checks import as_number, as_point, describe
from navmesh_grid.errors import InvalidTypeError, InvalidValueError
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.locomotion.gait import Gait
from navmesh_grid.kernels.locomotion.handling import Handling
from navmesh_grid.kernels.locomotion.pose import Pose
from navmesh_grid.kernels.locomotion.progress_monitor import ProgressMonitor
from navmesh_grid.kernels.locomotion.targets.hit_box import HitBox

INF = float("inf")
DEGREES_PER_RADIAN = 180 / 3.141592653589793
FULL_TURN = 360.0
FASTEST_TURN = 1e9  # Degrees a second.
ROUNDING = 1e-9  # Degrees, or world units.
BALKED = 0.01  # A body that moves less than this share of its intended move has been blocked.
PUT_BACK = 2.0  # In tiles. A body that is this far from its pose was put there, not held back.
LEAST_TILE = 4.0  # If tiles are smaller, world units are not pixels.
ROUNDED_BY = 1.42  # Pixels: the farthest that rounding both numbers can move a position.
CONE_MARGIN = 1e-6  # Of a cosine.
PLACE_NUMBERS = 4  # See `nearest_first`.
ART_ANGLES = {"up": 0.0, "right": 90.0, "down": 180.0, "left": 270.0}
UNKNOWN = object()
_NUMBERS = int, float


class Gaze:
    """What `Agent.look_at` was given.

    Attributes:
        body: None for a point.
        position: The point, or where the body was when it was last seen.
        is_seen: The body is on the same map.
    """

    def __init__(self, body: Any, position: Point, is_seen: bool) -> None:
        self.body, self.position, self.was_listed = body, position, is_listed(body)
        self.is_seen = is_seen


class BodyAdapter:
    """Keeps a body and its pose in step. Here the body's *feet* are the middle of its disc.

    Attributes:
        name: What errors call the body.
        gait: Which way the body faces, and whether it is walking.
        progress: Tells when the body is stuck.
        map: The name of the map that the body is on, in a game of several.
        present: False once the body has left its crowd.
        hit_box: The body's hit box, once `measure` has been called.
        look: What the body keeps facing, or None.
    """

    def __init__(self, body: Any, name: str, number: int, radius: float, anchor: Point) -> None:
        self.body, self.name, self.present = body, name, True
        self.anchor_x, self.anchor_y = anchor
        self.map: str | None = None
        self.hit_box: HitBox = None  # type: ignore[assignment]
        # The radius at which a body with no hit box touches others. See `load_hit_box`.
        self.disc: float | None = radius
        self.signature: Any = UNKNOWN  # All that decided the hit box when it was measured.
        x, y = position_of(body, name)
        self.attach(Pose(number, x + self.anchor_x, y + self.anchor_y, radius))
        self.listable, self.listed = hasattr(body, "sprite_lists"), is_listed(body)
        self.driver: Any = None
        self.gait, self.has_facing, self.is_turning = Gait(0.0, -1.0), False, False
        self.look: Gaze = None  # type: ignore[assignment]
        self.progress = ProgressMonitor()
        self.from_x = self.from_y = INF  # Where its feet were read in this frame.
        self.turns_to = 0.0, 0.0  # Where a body that moves only forwards is to point, at rest.
        self.steered, self.art_angle, self.turn_speed, self.seconds = False, 0.0, 0.0, 0.0

    def steer(self, driver: Driver | None, facing: str | None, turn_speed: float) -> None:
        """Have the body follow its pose from now on, or raise if it cannot."""
        if facing is not None:
            if str(facing) not in ART_ANGLES or not hasattr(self.body, "angle"):
                raise InvalidValueError(
                    f'facing is {facing!r}; it must be "up", "right", "down" or "left", '
                    f"and {self.name} must have an angle."
                )
            self.art_angle, self.turn_speed = ART_ANGLES[facing], turn_speed
            self.has_facing = True
            self.gait = Gait(*self.heading())
        if driver is None:
            _check_movable(self.body, self.name)
        elif hasattr(driver, "move"):
            driver.check(self.body)
        else:
            raise InvalidTypeError(
                f"driver is a {type(driver).__name__}; wrap a physics engine in SimpleDriver or "
                "PymunkDriver from navmesh_grid.arcade."
            )
        self.driver, self.steered = driver, True

    def set_handling(self, acceleration: float | None, is_forward_only: bool) -> None:
        """Give the body's pose its `Handling`, if it needs one. Call `steer` first."""
        if acceleration is not None or is_forward_only:
            turn_speed = min(self.turn_speed, FASTEST_TURN) / DEGREES_PER_RADIAN
            self.pose.handling = Handling(
                acceleration or INF, turn_speed if is_forward_only else INF
            )

    def is_forward_only(self) -> bool:
        return self.pose.handling is not None and self.pose.handling.is_forward_only

    def take_over(self, old: BodyAdapter) -> None:
        """Carry on from another adapter for the same body."""
        self.gait, self.listed = old.gait, self.listed or old.listed
        self.progress, self.look, self.seconds = old.progress, old.look, old.seconds
        self.is_turning, self.turns_to = old.is_turning, old.turns_to
        pose, before = self.pose, old.pose
        pose.push_x, pose.push_y, pose.push_for = before.push_x, before.push_y, before.push_for
        pose.rise, pose.shoves = before.rise, before.shoves
        if pose.handling is not None and before.handling is not None:
            pose.handling.vx, pose.handling.vy = before.handling.vx, before.handling.vy
        elif pose.handling is not None and not before.shoved:
            pose.handling.vx, pose.handling.vy = old.velocity()

    def attach(self, pose: Pose) -> None:
        """Use another pose. The next read tells whether the body is really there."""
        # The body's position as last read or written, if that is a tuple and so cannot change.
        self.known: Any = UNKNOWN
        self.pose = pose

    def detach(self) -> None:
        """Keep only the last position, and let go of the mover's part of the pose."""
        self.present = False
        self.attach(Pose(self.pose.number, self.pose.x, self.pose.y, self.pose.radius))

    def measure(self) -> HitBox:
        """Return the body's hit box as it now is."""
        if self.hit_box is None:
            self.hit_box = HitBox(self.pose.x, self.pose.y, self.anchor_x, self.anchor_y)
        signature = signature_of(self.body)
        if signature != self.signature:
            load_hit_box(self.hit_box, self.body, self.disc)
            self.signature = signature
        return self.hit_box

    def reanchor(self, anchor: Point, radius: float) -> None:
        """Give a body that the game moves another disc."""
        self.anchor_x, self.anchor_y = anchor
        self.disc, self.signature = radius, UNKNOWN
        (x, y), groups = self.feet(), self.pose.groups
        self.attach(Pose(self.pose.number, x, y, radius))
        self.pose.groups = groups
        if self.hit_box is not None:
            self.hit_box.anchor_x, self.hit_box.anchor_y = anchor
            self.measure()

    def velocity(self) -> Point:
        if self.seconds == 0 or self.pose.balked:
            return 0.0, 0.0
        return self.pose.moved_x / self.seconds, self.pose.moved_y / self.seconds

    def heading(self) -> Point:
        """Return the unit vector in which the body faces. If it turns, its angle gives that."""
        if not self.has_facing:
            return self.gait.heading_x, self.gait.heading_y
        angle = (self.body.angle + self.art_angle) / DEGREES_PER_RADIAN
        return math.sin(angle), math.cos(angle)

    def sight_direction(self) -> Point:
        """Return the unit vector in which the body sees. A tank's turret looks by itself."""
        look = self.look
        if look is not None and look.is_seen and (self.is_forward_only() or not self.has_facing):
            x, y = position_of(self.body, self.name)
            to_x, to_y = look.position if look.body is None else position_of(look.body, "body")
            if (distance := math.hypot(to_x - x, to_y - y)) > 0:
                return (to_x - x) / distance, (to_y - y) / distance
        return self.heading()

    def feet(self) -> Point:
        """Return where its feet are now, even if the game has moved it since the last frame."""
        x, y = position_of(self.body, self.name)
        return x + self.anchor_x, y + self.anchor_y

    def has_in_cone(self, position: Point, feet: Point, distance: Any, angle: Any) -> bool:
        """Tell whether another body's position is in range, and its feet in the cone of sight."""
        is_plain = type(distance) in _NUMBERS and type(angle) in _NUMBERS
        if not (is_plain and distance >= 0 and 0 <= angle <= FULL_TURN):
            distance = as_number(distance, "distance", 0)
            angle = as_number(angle, "angle", 0, FULL_TURN)
        (x, y), (to_x, to_y) = position_of(self.body, self.name), position
        if math.hypot(to_x - x, to_y - y) > distance:
            return False
        dx, dy = feet[0] - (x + self.anchor_x), feet[1] - (y + self.anchor_y)
        if self.look is not None:  # A look runs from position to position.
            dx, dy = to_x - x, to_y - y
        ahead_x, ahead_y = self.sight_direction()
        # Adding 0.0 turns -0.0 into 0.0, for which atan2 gives 0 and not 180.
        bearing = math.atan2(abs(dx * ahead_y - dy * ahead_x), dx * ahead_x + dy * ahead_y + 0.0)
        return bool(bearing * DEGREES_PER_RADIAN <= angle / 2 + ROUNDING)

    def angle(self) -> float | None:
        """Return the body's angle, if the crowd turns it."""
        return float(self.body.angle) if self.has_facing else None

    def put(self, position: Point, angle: float | None) -> None:
        """Set the body's position, whatever lies between, and its angle if the crowd turns it."""
        self.progress.forget_ground()
        if self.driver is None:
            self.body.position = position
        else:
            self.driver.place(self.body, position)
        if angle is not None and self.has_facing:
            self.body.angle = angle
            self._set_angle(angle)

    def put_at_pose(self) -> None:
        """Set the body's position to that of its pose, whatever lies between."""
        self.put(self.position_for((self.pose.x, self.pose.y)), None)

    def position_for(self, feet: Point) -> Point:
        """Return the position that the body has when its pose is at a point."""
        return feet[0] - self.anchor_x, feet[1] - self.anchor_y

    def has_left(self) -> bool:
        """Tell whether it is a sprite that has been taken out of the last of its lists."""
        return self.listed and not self.body.sprite_lists

    def read(self) -> Point | None:
        """Return where the body's feet are, or None if that is where its pose is."""
        if self.hit_box is not None and self.hit_box.is_wanted:
            self.measure().is_wanted = False
        if self.is_forward_only():
            self.pose.handling.heading_x, self.pose.handling.heading_y = self.heading()
        position = self.body.position
        if position is self.known:
            return None
        try:
            x, y = position
            x, y = x + self.anchor_x, y + self.anchor_y
        except (TypeError, ValueError, OverflowError):
            x = y = INF
        if not (abs(x) < INF and abs(y) < INF):
            x, y = position_of(self.body, self.name)  # Raises an error that says what is wrong.
            x, y = x + self.anchor_x, y + self.anchor_y
        self.known = position if type(position) is tuple else UNKNOWN
        if self.driver is not None:
            tried = abs(self.pose.moved_x) + abs(self.pose.moved_y)
            self.pose.balked = abs(x - self.from_x) + abs(y - self.from_y) < BALKED * tried
            self.from_x, self.from_y = x, y
        pose = self.pose
        if self._is_rounded(x, y):
            self.measure().blur = ROUNDED_BY
            return None
        dx, dy = x - pose.x - pose.lag_x, y - pose.y - pose.lag_y
        if abs(dx) + abs(dy) > PUT_BACK * self.progress.tile:
            self.progress.forget_ground()
        self.progress.note_shift(pose, dx, dy)
        return None if x == pose.x + pose.lag_x and y == pose.y + pose.lag_y else (x, y)

    def _is_rounded(self, x: float, y: float) -> bool:
        """Tell whether the game has only rounded to whole pixels the position that it was given.

        The pose then keeps the fractions, or the body would go at the wrong speed.
        """
        if not self.steered or self.driver is not None or self.progress.tile < LEAST_TILE:
            return False
        pose, across, up = self.pose, x - self.anchor_x, y - self.anchor_y
        off = max(abs(x - pose.x - pose.lag_x), abs(y - pose.y - pose.lag_y))
        return ROUNDING < off < 1 and across == math.floor(across) and up == math.floor(up)

    def write(self, seconds: float, again: bool) -> None:
        """Give the body a frame's motion. It is written `again` if a new leg took it farther."""
        pose, self.seconds, gait = self.pose, seconds, self.gait
        is_led = self.is_forward_only() or (self.look is not None and self.look.is_seen)
        gait.follow(pose, seconds, 0.0 if again else seconds, is_led)
        if self.pose.balked:
            gait.halt()
        moved, is_on_course = pose.moved_x != 0 or pose.moved_y != 0, pose.is_on_course
        if moved or pose.hopped or self.driver is not None:
            position = (pose.x + pose.lag_x - self.anchor_x, pose.y + pose.lag_y - self.anchor_y)
            self.known = position if self.driver is None else UNKNOWN
            if self.driver is None:
                self.body.position = position
            elif pose.hopped:
                self.driver.place(self.body, position)
            else:
                self.driver.move(self.body, position, seconds)
            pose.hopped = False
            if self.driver is not None and self.present and self.hit_box is not None:
                x, y = self.body.position
                self.hit_box.move_to(x + self.anchor_x, y + self.anchor_y)
        is_looking, pose.is_looking, pose.is_on_course = pose.is_looking, False, False
        self.is_turning = self.is_turning or (is_looking and not self.is_forward_only())
        if self.turn_speed == 0 or not self.present:
            return
        if self.is_forward_only():
            self._turn_hull(moved and not pose.shoved)
            if is_looking:
                self.face((pose.look_x, pose.look_y))
        elif not is_led:
            if moved and not (pose.shoved or gait.is_looking):
                self._turn(pose.moved_x, pose.moved_y, 0.0 if is_on_course else pose.pace)
            elif self.is_turning:
                self.is_turning = self._turn(gait.heading_x, gait.heading_y, 0.0)

    def _turn_hull(self, has_driven: bool) -> None:
        """Turn a body that moves only forwards. It faces anything else only while it stands."""
        handling = self.pose.handling
        if handling.has_turned:
            angle = math.atan2(handling.heading_x, handling.heading_y) * DEGREES_PER_RADIAN
            angle -= self.art_angle
            self._set_angle(angle - FULL_TURN * math.floor(angle / FULL_TURN))
        if handling.has_turned or has_driven:
            self.is_turning = handling.has_turned = False
        elif self.is_turning:
            self.is_turning = self._turn(self.turns_to[0], self.turns_to[1], 0.0)
        x, y = self.heading()
        self.gait.track(x, y)

    def look_at(self, look: Gaze | None) -> None:
        self.look = look  # type: ignore[assignment]
        if look is not None and look.is_seen and not self.is_forward_only():
            x, y = position_of(self.body, self.name)
            self.gait.track(look.position[0] - x, look.position[1] - y)

    def keep_looking(self, map_of: Callable[[Any], str | None]) -> None:
        """Turn towards what the body looks at, now that every body has been moved."""
        look = self.look
        if look.body is not None:
            if look.was_listed and not is_listed(look.body):
                self.look = None  # type: ignore[assignment]
                return
            look.position = position_of(look.body, f"the body that {self.name} looks at")
            look.is_seen, look.was_listed = (
                map_of(look.body) in (None, self.map),
                is_listed(look.body),
            )
        if look.is_seen and not self.is_forward_only():
            self.look_at(look)
            if self.turn_speed > 0:
                self._turn(self.gait.heading_x, self.gait.heading_y, 0.0)

    def watch_progress(self, now: float, seconds: float, bodies: int) -> bool:
        """As `ProgressMonitor.follow`. Call it before the frame is written."""
        pose, progress = self.pose, self.progress
        if not progress.is_running:
            return False
        if self.driver is None:
            x, y = pose.x + pose.lag_x, pose.y + pose.lag_y
            progress.begin_at(x - pose.moved_x, y - pose.moved_y)
            return progress.follow(pose, x, y, now, seconds, bodies)
        # What its engine makes of a frame is known only when the body is next read.
        if self.pose.balked:
            pose.advanced_at = -INF  # It is its engine that holds it up, and not a queue.
        if progress.begin_at(self.from_x, self.from_y):
            return False
        return progress.follow(pose, self.from_x, self.from_y, now, self.seconds, bodies)

    def face(self, point: Point) -> None:
        """Look towards a point, unless it has a `look`. A body that turns takes its time."""
        dx, dy = point[0] - self.pose.x, point[1] - self.pose.y
        if self.is_forward_only():
            self.turns_to, self.is_turning = (dx, dy), dx != 0 or dy != 0
        elif self.look is None:
            self.gait.face(dx, dy)
            self.is_turning = True

    def _turn(self, dx: float, dy: float, pace: float) -> bool:
        """Turn towards a motion. A slow motion turns the body slowly, so a nudge cannot spin it.

        Tell whether there is farther to turn.
        """
        angle = self.body.angle
        error = math.atan2(dx, dy) * DEGREES_PER_RADIAN - self.art_angle - angle
        error -= FULL_TURN * math.floor(error / FULL_TURN + 0.5)
        walking = math.sqrt(dx * dx + dy * dy) / pace if pace > 0 else INF
        most = self.turn_speed * min(walking, self.seconds)
        if abs(error) > ROUNDING:
            angle += min(max(error, -most), most)
            self._set_angle(angle - FULL_TURN * math.floor(angle / FULL_TURN))
        return bool(abs(error) > most)

    def _set_angle(self, angle: float) -> None:
        if self.driver is None:
            self.body.angle = angle
        else:
            self.driver.turn(self.body, angle)
        if self.hit_box is not None and self.hit_box.is_wanted:
            self.measure()


def read_all(
    adapters: list[BodyAdapter],
) -> tuple[list[tuple[BodyAdapter, Point]], list[BodyAdapter]]:
    """Return the bodies that the game has moved, each with its feet, and those that left."""
    moved, gone = [], []
    for adapter in adapters:
        if adapter.has_left():
            gone.append(adapter)
        elif (feet := adapter.read()) is not None:
            moved.append((adapter, feet))
    return moved, gone


def note_listed(adapters: list[BodyAdapter]) -> None:
    """Note the sprites that are now in a list. They leave the crowd when they leave all lists."""
    for adapter in adapters:
        if adapter.listable and not adapter.listed:
            adapter.listed = bool(adapter.body.sprite_lists)


def write_all(
    adapters: list[BodyAdapter], now: float, seconds: float, map_of: Callable[[Any], str | None]
) -> list[BodyAdapter]:
    """Move each body for the frame that ends `now`. Return the adapters with news of progress."""
    with_news, looking = [], []
    for adapter in adapters:
        # The game's code runs here, and may take any body out of the crowd.
        if adapter.steered and adapter.present:
            if adapter.watch_progress(now, seconds, len(adapters)):
                with_news.append(adapter)
            adapter.write(seconds, False)
            if adapter.look is not None:
                looking.append(adapter)
    for adapter in looking:
        if adapter.present and adapter.look is not None:
            adapter.keep_looking(map_of)
    return with_news


def adapters_near(
    adapters: list[BodyAdapter], x: float, y: float, reach: float
) -> list[BodyAdapter]:
    """Return the steered bodies whose positions may be within reach of a point."""
    near = []
    for adapter in adapters:
        apart = reach + abs(adapter.anchor_x) + abs(adapter.anchor_y)
        apart += abs(adapter.pose.lag_x) + abs(adapter.pose.lag_y)
        is_near = abs(adapter.pose.x - x) <= apart and abs(adapter.pose.y - y) <= apart
        if is_near and adapter.steered and not adapter.has_left():
            near.append(adapter)
    return near


def nearest_first(
    places: memoryview[float], body: Any, distance: float, viewer: BodyAdapter | None, angle: float
) -> list[tuple[float, int]]:
    """List the distance and index of each place that is within a distance of a body's position.

    Args:
        places: For each in turn, the x and y of a position, and then those of its feet.
        viewer: If given, leave out the places that are clearly outside a cone about its heading.
    """
    x, y = position_of(body, "body")
    feet_x, feet_y, ahead_x, ahead_y, found = x, y, 0.0, 0.0, []
    if viewer is not None and viewer.look is not None:
        viewer = None  # Its cone is measured between positions.
    least = -INF if viewer is None else math.cos(angle / 2 / DEGREES_PER_RADIAN) - CONE_MARGIN
    if viewer is not None:
        feet_x, feet_y = x + viewer.anchor_x, y + viewer.anchor_y
        ahead_x, ahead_y = viewer.heading()
    for index in range(len(places) // PLACE_NUMBERS):
        at = PLACE_NUMBERS * index
        dx, dy = places[at] - x, places[at + 1] - y
        apart = math.sqrt(dx * dx + dy * dy)
        dx, dy = places[at + 2] - feet_x, places[at + 3] - feet_y
        is_behind = dx * ahead_x + dy * ahead_y < least * math.sqrt(dx * dx + dy * dy)
        if apart <= distance and not is_behind:
            found.append((apart, index))
    found.sort()
    return found


def position_of(body: Any, what: str) -> Point:
    """Return a body's checked position."""
    position: Any = getattr(body, "position", UNKNOWN)
    if position is UNKNOWN:
        raise InvalidTypeError(
            f"{what} is {describe(body)}; it must have a position, as a sprite does."
        )
    if type(position) is tuple and len(position) == 2:
        x, y = position
        # Only a finite number less itself is 0.
        if type(x) is type(y) is float and x - x == y - y:
            return x, y
    return as_point(position, f"the position of {what}")


def is_listed(body: Any) -> bool:
    """Tell whether a body is a sprite in some sprite list."""
    return bool(getattr(body, "sprite_lists", None))


def _check_movable(body: Any, what: str) -> None:
    """Raise unless a body's position can be set."""
    try:
        body.position = body.position
    except AttributeError:
        raise InvalidTypeError(
            f"the position of {what} cannot be set, so the crowd cannot move it. If agents should "
            "only keep clear of it, use crowd.avoid."
        ) from None
