"""The checks on how bodies move, which are made in every frame."""

import math
from typing import NamedTuple

import numpy as np
import shapely

from .floor import NOTHING, SPARE, TILE, part_at

# The manual lets a disc overlap no wall and no hazard. This is too little to see. It allows
# for ellipses being polygons, and for a disc that is exactly as wide as a door.
OUTLINE_PIXELS = 0.09
# The manual: "In a crush their discs may overlap by a fifth." A much deeper overlap has a name of
# its own, so that a scene which is known to overlap slightly cannot hide it.
OVERLAPS = {"overlap": 0.2 + 1e-6, "deep overlap": 0.25}
SPEED_SHARE, SPEED_PIXELS = 0.001, 0.001  # For rounding.
ACCELERATION_SHARE, OFF_HEADING_DEGREES = 0.1, 5
LEAST_VELOCITY = 0.01  # In pixels a second. Anything slower is an error of rounding.
# The manual: a fleer never runs "through the body". One that was far must not come near.
THREAT_NEAR, THREAT_FAR = TILE, 1.25 * TILE
# The manual: when a door shuts on an agent "it walks out", and may overlap others as it does.
WAY_OUT = 2 * TILE  # How far one that a door has shut on may have to walk, besides its radius.
WAY_OUT_SECONDS = 2  # Besides the walk.
UNTANGLE_SECONDS = 1  # After leaving a door.

FAULTS = {
    "wall": "A disc overlapped a wall, or went through one.",
    "door": "A disc entered a shut door, or stayed in one that it could leave.",
    "hazard": "A disc touched a hazard, though it had a dry way.",
    "overlap": "Two discs overlapped by more than a fifth.",
    "deep overlap": "Two discs overlapped by more than a quarter.",
    "speed": "An agent went faster than its speed and any knock-back allow.",
    "acceleration": "A lone agent's velocity changed faster than its acceleration allows.",
    "sideways": "A lone agent that moves only forwards went another way than it points.",
    "velocity": "An agent's velocity was not how it had moved.",
    "through threat": "A fleer ran up to its threat.",
    "false arrival": "An agent said ARRIVED, but was not where its order asks.",
    "false idle": "An agent said IDLE with an order, or something else without one.",
    "false no path": "An agent said NO_PATH, but the map has a way.",
    "false stuck": "An agent said STUCK too soon, or with nobody to hold it up.",
    "wrong blame": "What an agent said of its failure did not stand an experiment.",
    "skipped stop": "A patrol passed over a stop that it could reach.",
    "restore": "A restored agent had another place, state or direction.",
    "unfinished": "An agent neither arrived nor waited behind its pack.",
    "free place": "One of a pack waited, but could have walked to a free place.",
    "jitter": "An agent still moved long after all had finished.",
    "not home": "An idle agent that made way did not go back.",
}


class Fault(NamedTuple):
    time: float
    agent: int
    place: tuple

    def __str__(self):
        return f"t={self.time:.2f} agent {self.agent} at ({self.place[0]:.0f}, {self.place[1]:.0f})"


class MotionReferee:
    """Watches where a scene's bodies go. `faults` holds the first Fault of each name."""

    def __init__(self, scene, agents):
        self.scene, self.floor, self.roles, self.agents = scene, scene.floor, scene.roles, agents
        self.faults, self.clock = {}, 0.0
        self.places = np.array([role.start for role in self.roles])
        self.radii = np.array([role.radius for role in self.roles])
        self.speeds = np.array([role.speed for role in self.roles])
        self.depths = self.radii - OUTLINE_PIXELS
        self.dry = np.array([role.keeps_dry for role in self.roles])
        self.avoided = [target for target in scene.targets if target.radius]
        self.all_radii = np.append(self.radii, [target.radius for target in self.avoided])
        self.doors, self._fled_from = NOTHING, {}
        self.leave_by = np.full(len(agents), -math.inf)  # For those that a door has shut on.
        self.in_door_at = np.full(len(agents), -math.inf)
        self.pushes = []  # For each knock-back: the agent's number, the speed, and when it ends.
        self.velocity, self.last_delta_time = np.zeros(2), 0.0  # Of a lone agent.
        self.collides_until = -math.inf  # It is knocked back, or may have no room to brake.
        self.moved = self.crept = np.zeros(len(agents), bool)

    def blame(self, name, guilty):
        """Record a fault if it is true of any agent."""
        if name not in self.faults and np.any(guilty):
            self.record(name, int(np.argmax(guilty)))

    def record(self, name, index):
        assert name in FAULTS
        self.faults.setdefault(name, Fault(self.clock, index, tuple(self.places[index].tolist())))

    def doors_are(self, doors):
        """Take note of the doors that are now shut, and give those in them time to leave."""
        caught = shapely.dwithin(doors - self.doors, shapely.points(self.places), self.depths)
        for i in np.flatnonzero(caught | np.isposinf(self.leave_by)):
            at, radius = self.places[i], self.radii[i]
            nearby = shapely.Point(at).buffer(WAY_OUT + radius) & self.floor.space(radius + SPARE)
            if not self.doors.contains(shapely.Point(at)):
                nearby -= self.doors  # It does not leave through one that was shut before.
            trapped = (part_at(nearby, at) - doors.buffer(radius + SPARE)).is_empty
            seconds = WAY_OUT_SECONDS + (WAY_OUT + radius) / self.speeds[i]
            handling = self.roles[i].handling  # It may have to stop, turn round and set off again.
            seconds += 2 * 180 / handling.get("turn_speed", math.inf)
            seconds += 3 * math.sqrt(2 * WAY_OUT / handling.get("acceleration", math.inf))
            self.leave_by[i] = math.inf if trapped and doors.area else self.clock + seconds
        if len(self.roles) == 1:
            speed, acceleration = self.speeds[0], self.roles[0].handling.get("acceleration")
            braking = speed / (acceleration or math.inf)
            room = self.radii[0] + speed * (braking / 2 + 1 / self.scene.fps)
            if (doors - self.doors).dwithin(shapely.Point(self.places[0]), room):
                self.collides_until = self.clock + braking + WAY_OUT_SECONDS
        self.doors = doors

    def check_frame(self, delta_time, targets):
        """Check the frame that has just been played. `targets` gives each Target's position."""
        self.clock += delta_time
        before, self.places = self.places, np.array([a.body.position for a in self.agents], float)
        steps = np.hypot(*(self.places - before).T)
        self.moved = steps > 0
        self._check_motion(before, steps, delta_time)
        if len(self.roles) == 1 and self.roles[0].handling:
            self._check_handling((self.places[0] - before[0]) / delta_time, delta_time, targets)
        bodies = self.bodies = np.array(
            [*self.places, *(targets[target] for target in self.avoided)]
        )
        if self.moved.any() or self.doors.area or self.leave_by.max() > -math.inf:
            self._check_ground(before, steps, delta_time)
            self._check_threats(targets)
        if len(bodies) > 1 and "deep overlap" not in self.faults:
            self._check_overlap(before, bodies)

    def pushed(self, index, offset, seconds):
        """Take note of a knock-back, which adds to what is left of any earlier one."""
        speed = 2 * math.hypot(*offset) / seconds  # It slows evenly, from twice its mean speed.
        speed += sum(fast for i, fast, end in self.pushes if i == index and end > self.clock)
        self.pushes.append((index, speed, self.clock + seconds))
        self.collides_until = max(self.collides_until, self.clock + seconds + 4 / self.scene.fps)

    def strides(self, delta_time):
        """Return how far each agent may have gone in the last frame."""
        extra = np.zeros(len(self.roles))
        for index, speed, end in self.pushes:
            if self.clock - delta_time < end:
                extra[index] = max(extra[index], speed)
        return (self.speeds + extra) * delta_time

    def _check_motion(self, before, steps, delta_time):
        allowed = self.strides(delta_time) * (1 + SPEED_SHARE) + SPEED_PIXELS
        self.blame("speed", ~(steps <= allowed))
        velocities = np.array([agent.velocity for agent in self.agents], float)
        sizes = np.hypot(*velocities.T)
        errors = np.hypot(*(velocities - (self.places - before) / delta_time).T)
        creeping = (sizes > 0) & (sizes < LEAST_VELOCITY)
        self.blame("velocity", (creeping & self.crept) | ~(errors <= LEAST_VELOCITY))
        self.blame("velocity", (sizes > 0) & ~self.moved)
        self.crept = creeping  # The last step of a walk may be of any length.

    def _check_handling(self, velocity, delta_time, targets):
        """Check a lone agent's acceleration and heading, except at a collision."""
        role, body, seconds = (
            self.roles[0],
            self.agents[0].body,
            max(delta_time, self.last_delta_time),
        )
        change = math.dist(velocity, self.velocity)
        self.velocity, self.last_delta_time = velocity, delta_time
        if (
            role.target
            and role.target.speed
            and self.clock
            < role.target.stops_at
            + role.speed / role.handling.get("acceleration", math.inf)
            + seconds
        ):
            # The game walks its target about, with no regard for it.
            gap = math.dist(self.places[0], targets[role.target]) - role.radius - role.target.radius
            if gap < (role.target.speed + role.speed) * seconds:
                self.collides_until = max(self.collides_until, self.clock + 2 * seconds)
        if self.clock <= self.collides_until:
            return
        most = role.handling.get("acceleration", math.inf) * seconds * (1 + ACCELERATION_SHARE)
        self.blame("acceleration", change > most)
        if role.handling.get("forward_only") and velocity.any():
            art = ("up", "right", "down", "left").index(role.handling["facing"]) * 90
            error = math.degrees(math.atan2(*velocity)) - body.angle - art
            self.blame("sideways", abs((error + 180) % 360 - 180) > OFF_HEADING_DEGREES)

    def _check_ground(self, before, steps, delta_time):
        points = shapely.points(self.places)
        in_door = shapely.dwithin(self.doors, points, self.depths)
        leaving = self.clock <= self.leave_by
        self.blame("wall", shapely.dwithin(self.floor.solid, points, self.depths))
        self.blame("door", in_door & ~leaving)
        self.in_door_at[leaving] = self.clock
        self.leave_by[~(in_door & leaving)] = -math.inf
        for i in np.flatnonzero(self.moved & (leaving | (steps > self.depths))):
            if self._went_through(before[i], self.places[i], self.strides(delta_time)[i]):
                self.record("wall", int(i))
        if not self.floor.hazards.is_empty:
            wet = shapely.dwithin(self.floor.hazards, points, self.depths)
            self.blame("hazard", wet & self.dry)

    def _went_through(self, a, b, stride):
        """Tell whether a step crosses something solid that one stride could not have rounded."""
        line = shapely.LineString([a, b])
        if not self.floor.solid.intersects(line):
            return False
        nearby = line.centroid.buffer(max(stride, line.length) / 2 + 1) - self.floor.solid
        return not shapely.intersects_xy(part_at(nearby, a, slack=0), *b)

    def _check_overlap(self, before, bodies):
        apart = np.linalg.norm(bodies[:, None] - bodies, axis=2)
        np.fill_diagonal(apart, math.inf)
        shares = 1 - apart / np.add.outer(self.all_radii, self.all_radii)
        if shares.max() > OVERLAPS["overlap"]:
            is_free = self.clock > self.in_door_at + UNTANGLE_SECONDS
            counts = np.append(is_free, [True] * len(self.avoided)) > 0
            pairs = np.logical_and.outer(counts, counts)
            for column, target in enumerate(self.avoided, len(self.roles)):
                # The game may walk this body into an agent. The agent must not add to that, and
                # must get clear once the body has stopped, if it has room.
                has_stopped = self.clock > target.stops_at + WAY_OUT_SECONDS
                for i in np.flatnonzero(shares[: len(before), column] > OVERLAPS["overlap"]):
                    closed_in = (
                        apart[i, column] < math.dist(before[i], bodies[column]) - SPEED_PIXELS
                    )
                    pairs[i, column] &= closed_in or (has_stopped and self._has_room(i, target))
            for name, most in OVERLAPS.items():
                self.blame(name, ((shares > most) & pairs).any(axis=1)[: len(self.roles)])

    def _has_room(self, index, target):
        """Tell whether walls let an agent get clear of a target without first going nearer."""
        at, radius, end = self.places[index], self.radii[index], target.route[-1]
        nearer = shapely.Point(end).buffer(math.dist(at, end))
        corners = shapely.get_coordinates(self.floor.within_reach(at, radius, self.doors, nearer))
        return np.any(np.hypot(*(corners - end).T) >= radius + target.radius)

    def _check_threats(self, targets):
        for i, role in enumerate(self.roles):
            if role.order == "flee" and self.clock >= role.target.stops_at:
                away = math.dist(self.places[i], targets[role.target])
                if self.in_door_at[i] == self.clock:
                    self._fled_from[i] = away
                if self._fled_from.setdefault(i, away) > THREAT_FAR and away < THREAT_NEAR:
                    self.record("through threat", i)
