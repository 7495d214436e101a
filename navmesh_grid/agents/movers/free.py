"""Free movement: discs that walk at any angle, steer round one another and slide along walls."""

from __future__ import annotations

import weakref
from typing import Any

from navmesh_grid.agents.binding import NavBinding
from navmesh_grid.agents.bodies import half_sides
from navmesh_grid.agents.member import Member
from navmesh_grid.agents.movers.mover import Event, Route
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.crowd.goal import Goal
from navmesh_grid.kernels.crowd.motion import Motion
from navmesh_grid.kernels.crowd.pose import Pose
from navmesh_grid.kernels.crowd.walker import Walker
from navmesh_grid.kernels.crowd.wall_collider import WallCollider

# How far a body keeps from walls, in `Geometry.room`.
_LEAST_CLEARANCE = 0.01
_MOST_CLEARANCE = 0.99  # A disc that exactly filled a door would wedge between its posts.
_TO_PASS = 2.1  # In radii: the room that two need to pass each other.
_EVENTS = {event.value: event for event in Event}


class FreeMover:
    """A `Mover` whose poses are walkers, over the kernels in ``kernels.crowd``."""

    def __init__(self, now: float, avoidance: bool) -> None:
        self._motion = Motion(now, avoidance)
        self._walls: weakref.WeakKeyDictionary[NavBinding, WallCollider]
        self._walls = weakref.WeakKeyDictionary()

    def add(self, member: Member, binding: NavBinding) -> Walker:
        like, nav, walls = member.link.pose, member.nav, self._walls_of(binding)
        walker = Walker(like.number, like.x, like.y, like.radius, walls)
        square, room = nav.geometry.orientation != "hexagonal", nav.geometry.room
        walker.speed, walker.driven = member.speed, member.link.driver is not None
        # A physics engine stops the whole hit box at a wall, not just the disc.
        walker.boxy = boxy = walker.driven and square
        reach = max([like.radius, *half_sides(member.link.body)]) if boxy else like.radius
        reach -= (nav.size - 1) * room  # A wide unit's graph already leaves this much.
        most = room if boxy else room * _MOST_CLEARANCE
        walker.clearance = min(max(reach, room * _LEAST_CLEARANCE), most)
        walker.terrain_speed, walker.any_angle = member.terrain_speed, member.any_angle
        walker.axial = square and not member.any_angle and nav.diagonals == "never"
        walker.takes_turns = _TO_PASS * like.radius > nav.size * room
        self._motion.add(walker)
        return walker

    def add_fixed(self, like: Pose) -> Walker:
        walker = Walker(like.number, like.x, like.y, like.radius, None)
        self._motion.add(walker)
        return walker

    def remove(self, walker: Walker) -> None:
        self._motion.remove(walker)

    def set_speed(self, walker: Walker, speed: float) -> None:
        walker.speed = speed

    def place(self, walker: Walker, point: Point) -> None:
        self._motion.place(walker, *point)

    def follow(self, walker: Walker, route: Route) -> None:
        walker.stop_distance = route.within
        self._motion.steering.follow(walker, route.goal, route.points, route.hops, route.start_at)

    def halt(self, walker: Walker, goal: Goal | None = None) -> None:
        walker.set_goal(goal)
        if goal is None:
            walker.rest()
        else:
            walker.settle()

    def follow_edit(self, binding: NavBinding) -> None:
        self._motion.doubt_routes(self._walls_of(binding))

    def is_walking(self, walker: Walker) -> bool:
        return walker.is_walking()

    def is_route_clear(self, walker: Walker) -> bool:
        return self._motion.steering.is_route_clear(walker)

    def touching_distance(self, radius: float, other_radius: float) -> float:
        return self._motion.touching_distance(radius, other_radius)

    def run(self, seconds: float) -> None:
        self._motion.run(seconds)

    def catch_up(self, walker: Walker) -> bool:
        return self._motion.catch_up(walker)

    def take_events(self) -> list[tuple[int, Event]]:
        reported = self._motion.clock.events
        events = [(number, _EVENTS[code]) for number, code in reported]
        reported.clear()
        return events

    def _walls_of(self, binding: NavBinding) -> WallCollider:
        if binding not in self._walls:
            # Units of one size on one grid number their cells alike, and so share the passages.
            locks: dict[int, Any] = {}
            for other, walls in self._walls.items():
                if other.layers is binding.layers and other.geometry == binding.geometry:
                    locks = walls.locks
            self._walls[binding] = WallCollider(binding.unit.graph, binding.geometry, locks)
        return self._walls[binding]
