"""Footing: a body that always knows which spot it is at, or is flying to, or finds one."""

from __future__ import annotations

import math

from navmesh_grid.kernels.core.numbers import INF
from navmesh_grid.kernels.inlined import platforms
from navmesh_grid.kernels.locomotion.pose import Pose
from navmesh_grid.kernels.platforms.body import FOOTING
from navmesh_grid.kernels.platforms.field import Field
from navmesh_grid.kernels.platforms.piece import Lift
from navmesh_grid.kernels.platforms.pilot import THERE, UNDERFOOT, Pilot
from navmesh_grid.kernels.platforms.running.rehearsal import Rehearsal
from navmesh_grid.kernels.platforms.spots import Move, Spot

MOST_SLIDES = 16  # In one tick of a knock-back. Each is at most half the body's width.
CHECKS_EVERY = 6  # Ticks between two looks at what the lifts will do to it.


class Footing(Pilot):
    """The body is on a spot's chain, in a move, or *lost*: in the air with no move planned.

    Attributes:
        spot: The nearest spot on its chain or, in a move, the one that it will land on.
        age: The ticks that it has played.
        is_fresh: It has not walked since it landed or got a way, so it may take off from here.
        is_asleep: It is at rest on something still, so a tick would change nothing.
        is_improvising: Its move was chosen with no field that knew the way on.
        last_dx: With `last_dy`, how far it went in its last tick.
    """

    def __init__(self, rehearsal: Rehearsal, pose: Pose) -> None:
        Pilot.__init__(self, rehearsal.spots)
        self.rehearsal, self.pose = rehearsal, pose
        self.spot, self.action, self.age = platforms.NOWHERE, platforms.STANDS, 0
        self.is_flying = self.is_improvising = self.is_asleep = False
        self.is_fresh, self.last_dx, self.last_dy = True, 0.0, 0.0
        self.place(self.pose.x, self.pose.y, self.pose.rise)
        self.recover(None, False)

    def shift(self, x: float, y: float) -> None:
        """Take note that the game has put it somewhere. A short way off, it keeps its speed."""
        is_near = abs(x - self.x) + abs(y - self.y) < self.level.spacing
        self.place(x, y, self.vy if is_near else 0.0)
        self.pose.x, self.pose.y = x, y
        self.lose_footing()
        self.recover(None, False)

    def kick(self, height: float) -> None:
        """Throw it up by some height, or down."""
        speed = math.sqrt(2 * self.level.gravity * abs(height))
        if height > 0:
            self.vy = max(self.vy, min(speed, self.level.jump + self.level.height))
        else:
            self.vy = min(self.vy, -min(speed, self.level.height))
        self.pose.rise = self.vy

    def follow_edit(self) -> None:
        """Take note that tiles or spots have changed."""
        self.kinds, self.is_asleep = self.level.sense(self.x, self.y), False
        if self.is_flying and self.rehearsal.is_on_course(self, True):
            self.spot = self.rehearsal.landing
        elif self.is_flying or self.spot < 0 or not self._find(self.spots.at(self.spot).kind):
            was_standing = self.spot >= 0 and not self.is_flying
            self.lose_footing()
            if was_standing and not self.can_jump():
                self._drops(-INF)

    def follow_stir(self) -> None:
        """Take note that tiles which the graph does not follow have moved."""
        self.kinds, self.is_asleep = self.level.sense(self.x, self.y), False
        if self.is_flying and self.age % CHECKS_EVERY == 0:
            self.follow_edit()

    def trace(self) -> list[tuple[float, float]]:
        """Return the points of what is left of its move or, with none, its position."""
        return self.rehearsal.trace(self) if self.is_flying else [(self.x, self.y)]

    def lose_footing(self) -> None:
        self.spot, self.is_flying, self.is_asleep = platforms.NOWHERE, False, False

    def stride_of_push(self) -> float:
        """Return how far its knock-back would take it in the next tick."""
        pose = self.pose
        return pose.push_x * pose.share_of_push(1.0 / platforms.TICKS_PER_SECOND, pose.push_for)

    def be_shoved(self) -> None:
        """Play a tick of a knock-back. No slide is over half its width, so no wall is passed."""
        pose, most, tick = self.pose, self.level.width / 2, 1.0 / platforms.TICKS_PER_SECOND
        wish = self.stride_of_push()
        slides = int(min(abs(wish) / most, MOST_SLIDES - 1.0)) + 1
        x, vx = self.x, min(max(wish / slides, -most), most)
        self.go(vx)
        for _ in range(slides - 1):
            self.slide(vx)
        is_spent = self.x == x or self.y < self.level.bottom
        pose.push_x = 0.0 if is_spent else pose.push_x - slides * vx
        pose.push_for, pose.shoved = pose.push_for - tick, True
        if pose.push_for < THERE:
            pose.push_for = 0.0 if abs(pose.push_x) < THERE else tick
        pose.shoves &= pose.push_for > 0
        self.lose_footing()

    def recover(self, field: Field | None, may_improvise: bool) -> None:
        """Find a spot to be at or, if there is time in this frame, a move that leads to one."""
        if self._find(platforms.RIDE) or self._find(platforms.GROUND) or self._find(platforms.RUNG):
            return
        if self.level.is_far_above(self.y, self.vy):
            return  # Trying every move takes a time that grows with the square of the fall's.
        if may_improvise and field is None and self._drops(-INF):
            self.is_improvising = True
        elif may_improvise and self.rehearsal.allowance > 0:
            self.improvises(field, INF, platforms.NOWHERE, -INF)
            if self.level.saws and not self.is_flying:  # A saw is better than a fall off the map.
                self.rehearsal.minds_saws = False
                self.improvises(field, INF, platforms.NOWHERE, -INF)
                self.rehearsal.minds_saws = True

    def _drops(self, lowest: float) -> bool:
        """Begin to fall straight down, if that is safe and does not end below some height."""
        move = Move(platforms.STEP, 0, 0, self.x, 0)
        works = self.rehearsal.works(self, move, platforms.NOWHERE, None, INF, True)
        if not works or self.rehearsal.pilot.y < lowest:
            return False
        self._take_flight(move, platforms.NOWHERE, self.rehearsal.landing)
        self.is_improvising = False
        return True

    def gets_past_loose(self, x: float, field: Field | None) -> bool:
        """Begin a move, if that gets past a loose tile that is on the way to an x."""
        if not (self.level.loose and field is not None and self._is_barred(x)):
            return False
        most = field.cost(self.spot) - self.level.spacing / self.level.speed
        lowest = self.y - self.level.max_fall - UNDERFOOT
        return self.rehearsal.allowance > 0 and self.improvises(
            field, most, platforms.NOWHERE, lowest
        )

    def _is_barred(self, x: float) -> bool:
        """Tell whether a loose tile is just ahead. It looks only now and then."""
        if self.age % (CHECKS_EVERY // 2) or self.towards(x, INF) == 0:
            return False
        ahead = self.x + (self.level.width if x > self.x else -self.level.width)
        return self.level.first(platforms.WALL, ahead, self.y) in self.level.loose

    def improvises(self, field: Field | None, most: float, shunned: int, lowest: float) -> bool:
        """Begin the best safe move from just here. See `Rehearsal.improvise`."""
        move = self.rehearsal.improvise(self, platforms.NOWHERE, field, most, shunned, lowest)
        if move is None:
            return False
        move = self.rehearsal.slowed(self, move, platforms.NOWHERE, None)
        self._take_flight(move, platforms.NOWHERE, self.rehearsal.landing)
        self.is_improvising = field is None or field.cost(self.spot) == INF
        return True

    def _find(self, kind: int) -> bool:
        """Take the nearest spot of a kind, if it stands or hangs where it can get to that."""
        index, lift = platforms.NOWHERE, self.ridden()
        if (kind == platforms.RUNG and self.kinds & platforms.LADDER) or (
            kind == platforms.GROUND and self.vy <= 0 and self.can_jump()
        ):
            index = self.spots.nearest(kind, self.x, self.y)
        elif kind == platforms.RIDE and lift is not None:
            index = lift.ride_at(self.x)
        if index < 0 or self.kinds & platforms.WALL or not self.rehearsal.gets_to(self, index):
            return False
        self.spot, self.is_fresh = index, True
        return True

    def _take_flight(self, move: Move, source: int, landing: int) -> None:
        self.begin(move, source)
        self.spot, self.is_flying, self.is_asleep = landing, True, False

    def set_off(self, move: Move, field: Field | None) -> None:
        """Begin a move that has just been rehearsed, and play its first tick."""
        move = self.rehearsal.slowed(self, move, self.spot, field)
        self._take_flight(move, self.spot, self.rehearsal.landing)
        self.fly_on(field)

    def hop(self, move: Move, field: Field | None) -> None:
        """Begin a move to a target on its own chain, and play its first tick."""
        self._take_flight(move, platforms.NOWHERE, move.target)
        self.fly_on(field)

    def fly_on(self, field: Field | None) -> None:
        """Play a tick of its move, or of another if a lift or a saw has not gone as foreseen.

        A runner that has been stunned drops straight down as soon as that is safe.
        """
        has_movers = len(self.level.lifts) + len(self.level.saws) > 0
        is_due = has_movers and self.elapsed % CHECKS_EVERY == CHECKS_EVERY - 1
        if self.pace == 0 and (self.aim != self.x or self.air_jumps or self.launch):
            self._drops(self.lowest)
        if is_due and self.rehearsal.allowance > 0 and not self.rehearsal.is_on_course(self, False):
            self.improvises(field, INF, platforms.NOWHERE, -INF)
        end = self.fly()
        if end != platforms.FLYING:
            self.spot, self.is_flying, self.is_fresh, self.is_improvising = end, False, True, False

    def head_for(self, spot: Spot, x: float, y: float) -> None:
        """Play a tick towards a position, if that is safe. Then see which spot is nearest."""
        is_rung = spot.kind == platforms.RUNG
        is_there = self.towards(x, INF) == 0 and not (is_rung and abs(y - self.y) > THERE)
        if is_there and self.is_asleep and self.level.lift_at(self.x, self.y) is None:
            return
        from_x, from_y = self.x, self.y
        # Where a ladder turns gravity off, a body on the ground must climb down to stay there.
        if is_there and not is_rung:
            y = self.y - UNDERFOOT * self.level.has_floor(self.x, self.y, self.level.spacing)
        if not (self._steps_safely(spot, x, y) or self._steps_safely(spot, spot.x, spot.y)):
            self.steer(self.x, self.y)
            self.lose_footing()
            return
        if self.level.lifts and not is_rung:
            self._holds_ground(from_x)
        self.is_fresh &= self.x == from_x
        is_held = self.y == from_y if is_rung else self.support is not None and self.support.vx == 0
        self.is_asleep = self.x == from_x and is_held
        nearest = spot
        for index in (spot.before, spot.after):
            if index >= 0 and self._along(self.spots.at(index)) < self._along(nearest):
                nearest = self.spots.at(index)
        self.spot = nearest.index
        most = 2 * self.level.spacing + self.level.climb
        if abs(self.y - nearest.y) > most or self.ridden() is not None:
            self.lose_footing()

    def _holds_ground(self, from_x: float) -> None:
        """Undo a tick's ride on a lift that has docked at its feet, if it also stands on a tile."""
        x = self.x if self.pressed else from_x
        if x == self.x and self.ridden() is None:
            return
        floor = self.level.first(platforms.FLOORS, x, self.y - FOOTING)
        if floor is None or isinstance(floor, Lift) or self.level.is_blocked(x, self.y):
            return
        if floor.kind == platforms.WALL or floor.is_under(x, self.y):
            self.x, self.support, self.kinds = x, floor, self.level.sense(x, self.y)

    def _steps_safely(self, spot: Spot, x: float, y: float) -> bool:
        """Play a tick towards a position, unless that leads into a hazard or over a brink.

        The graph promises that its links are safe, but it may not have caught up with an edit.
        """
        from_x, from_y, vy, kinds = self.x, self.y, self.vy, self.kinds
        lowest = min(spot.y, from_y)
        for index in (spot.before, spot.after):
            if index >= 0:
                lowest = min(lowest, self.spots.at(index).y)
        self.steer(x, y)
        is_safe = not self.kinds & ~kinds & platforms.HAZARD
        if is_safe and self.x != from_x:
            is_safe = self.can_halt(lowest - self.level.spacing / 2)
        if not is_safe:
            self.place(from_x, from_y, vy)
        return is_safe

    def _along(self, spot: Spot) -> float:
        return abs(self.x - spot.x) if spot.kind == platforms.GROUND else abs(self.y - spot.y)

    def show(self, dx: float, dy: float) -> None:
        """End a tick: bring its pose and its `action` up to date."""
        pose, kind = self.pose, self.spots.at(self.spot).kind if self.spot >= 0 else platforms.GONE
        pose.x, pose.y, pose.rise = self.x, self.y, self.vy
        # Only its own steps turn it: not its rise, and not a lift that carries it.
        pose.moved_x += dx if self.pressed != 0 else 0.0
        pose.hopped |= dx != 0 or dy != 0
        pose.pace = self.pace * platforms.TICKS_PER_SECOND if self.pace < self.level.speed else 0.0
        self.last_dx, self.last_dy, self.age = dx, dy, self.age + 1
        is_aloft = (self.is_flying or self.spot < 0) and self.support is None
        if self.kinds & platforms.LADDER and (kind == platforms.RUNG or is_aloft):
            self.action = platforms.CLIMBS
        elif is_aloft and self.vy > 0:  # A climber comes off the top of a ladder still rising.
            self.action = platforms.CLIMBS if self.action == platforms.CLIMBS else platforms.JUMPS
        elif is_aloft and (self.action >= platforms.JUMPS or not self.can_jump()):
            self.action = platforms.FALLS
        elif kind == platforms.RIDE and not self.is_flying:
            self.action = platforms.RIDES
        else:
            walks = self.pressed != 0 and (dx != 0 or dy != 0) and not pose.shoved
            self.action = platforms.WALKS if walks else platforms.STANDS
