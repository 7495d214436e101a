"""What a scene is made of: plain data, so that one scene can be played many times."""

import math
from dataclasses import dataclass, field

import shapely

from .floor import Floor

PACKING = 0.5  # The share of the ground that a settled group covers, at the least.


@dataclass(eq=False)
class Target:
    """A body that the game walks along `route` and then leaves. Unless avoided, it is a point."""

    route: list
    speed: float
    radius: float = 0

    @property
    def stops_at(self):
        return shapely.LineString(self.route).length / self.speed if self.route[1:] else 0

    def position_at(self, time):
        if time >= self.stops_at:
            return self.route[-1]
        return shapely.LineString(self.route).interpolate(time * self.speed).coords[0]


@dataclass(eq=False)
class Role:
    """One agent. `order` is "idle", "move_group" or the agent's method, which takes `options`."""

    start: tuple
    radius: float
    speed: float
    order: str = "idle"
    options: dict = field(default_factory=dict)
    goal: tuple | None = None  # Of a move_to, or the end of a patrol.
    target: Target | None = None
    shortfall: float = 0  # From the goal to the nearest place where the disc fits.
    thing: shapely.Geometry | None = None  # That it approaches.
    priority: float = 0
    handling: dict = field(default_factory=dict)  # Options for `crowd.add`, such as acceleration.
    keeps_dry: bool = True  # Whether it has a way that avoids hazards.


@dataclass(eq=False)
class Door:
    """It shuts on `tiles` or, if there are none, on the tile under the agent numbered `over`."""

    shuts_at: float
    opens_at: float
    tiles: list
    over: int


@dataclass
class Scene:
    seed: int
    map_kind: str
    floor: Floor
    roles: list
    doors: list
    fps: int
    uneven: bool
    pushes: list = field(default_factory=list)  # Of a time, an agent's number, and the offset.
    saves_at: float = math.inf  # When the crowd is saved, and another is restored in its place.

    @property
    def targets(self):
        return list(dict.fromkeys(role.target for role in self.roles if role.target))

    @property
    def _handling(self):
        """The least of each limit that any role has."""
        limits = {
            key: [r.handling[key] for r in self.roles if key in r.handling]
            for key in ("acceleration", "turn_speed")
        }
        return {key: min(values) for key, values in limits.items() if values}

    @property
    def traits(self):
        orders = "+".join(sorted({role.order for role in self.roles}))
        radii = [role.radius for role in self.roles]
        return (
            f"{self.map_kind} n={len(radii)} {orders} r={min(radii):.1f}-{max(radii):.1f} "
            f"doors={len(self.doors)} fps={self.fps}{'~' * self.uneven}"
            + "".join(f" {key}={value:.0f}" for key, value in self._handling.items())
        )
