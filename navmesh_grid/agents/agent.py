"""Agent: one body in a crowd, and the orders that it takes."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, Literal

from navmesh_grid.agents.backends.backend import Action
from navmesh_grid.agents.backends.platformer.machine import check_order
from navmesh_grid.agents.backends.why import NOT_IN_CROWD, explain_agent
from navmesh_grid.agents.bindings.straight_runs import step_along
from navmesh_grid.agents.bodies import Gaze, position_of
from navmesh_grid.agents.handle import Handle
from navmesh_grid.agents.hit_boxes import half_sides
from navmesh_grid.agents.options import (
    DIRECTIONS,
    Direction,
    Direction8,
    checked_heading,
    direction8_of,
)
from navmesh_grid.agents.orders import flee, wander
from navmesh_grid.agents.orders.approach import approach
from navmesh_grid.agents.orders.chase import Chase, ChaseOptions
from navmesh_grid.agents.orders.follow import Follow
from navmesh_grid.agents.orders.lists import ChaseNearest, FleeAll, is_list
from navmesh_grid.agents.orders.move_to import MoveTo
from navmesh_grid.agents.orders.on_sight import ChaseOnSight
from navmesh_grid.agents.orders.order import BodyOrder, Order, split_map
from navmesh_grid.agents.orders.pace import Pace
from navmesh_grid.agents.orders.patrol import Patrol
from navmesh_grid.agents.orders.step import OneStep
from navmesh_grid.agents.orders.walk import Walk
from navmesh_grid.agents.protocols import Body, BodyType
from navmesh_grid.agents.states import AgentState
from navmesh_grid.agents.watches.sight import as_sight_point, can_see
from navmesh_grid.checks import MAX_MEASURE, as_number, as_point, describe
from navmesh_grid.errors import InvalidTypeError, InvalidValueError
from navmesh_grid.explanations.explanation import Explanation
from navmesh_grid.floor_plans.area import Area
from navmesh_grid.geometry import Cell, Point
from navmesh_grid.grid import Link, Obstacle
from navmesh_grid.maps.map_set import map_of
from navmesh_grid.path import Path, with_reached
from navmesh_grid.queries.fields.field import DistanceField
from navmesh_grid.queries.sight.vision import as_see_through
from navmesh_grid.strict import internals
from navmesh_grid.tiled import MapObject

__all__ = ["Agent"]


class Agent(Handle[BodyType]):
    """A body that a crowd moves. `Crowd.add` makes these.

    Each order replaces the last and takes effect in `Crowd.update`. Giving the present one again
    does nothing, unless it is finished and a callback gives it. An agent that has left its crowd
    ignores orders, unless its sprite has come back into a sprite list. Every option of `Crowd.add`
    but `map` can be set on it later.

    Attributes:
        on_arrive: Called with the agent when it arrives, but not when it is back at a point from
            which others had pushed it.
        on_fail: Called with the agent whenever its state becomes `AgentState.NO_PATH` or
            `AgentState.STUCK`.
        on_link: Called with the agent and the `Link` as it sets off on one.
        on_map_change: Called with the agent when it has gone through a door to another map.
    """

    _settable = ("on_arrive", "on_fail", "on_link", "on_map_change")
    _advice = (
        "Move it by agent.body or crowd.place, turn it by face(...), and keep your own data on "
        "agent.body."
    )
    _instead = "To save a game, use crowd.save()."

    on_arrive: Callable[[Agent[BodyType]], object] | None = None
    on_fail: Callable[[Agent[BodyType]], object] | None = None
    on_link: Callable[[Agent[BodyType], Link], object] | None = None
    on_map_change: Callable[[Agent[BodyType]], object] | None = None
    _on_obstacle: Callable[[Agent[BodyType], Cell], object] | None = None

    @property
    def on_obstacle(self) -> Callable[[Agent[BodyType], Cell], object] | None:
        """Called with the agent and a cell, when it has stopped in front of something on its way.

        That is an obstacle, a wall or a fence that its navigator's ``costs`` let it plan through.
        If this returns True it goes through. Otherwise it waits until the game removes the thing.
        """
        return self._on_obstacle

    @on_obstacle.setter
    def on_obstacle(self, callback: Callable[[Agent[BodyType], Cell], object] | None) -> None:
        member = self._member
        if callback is not None:
            member.options.check_top_down("on_obstacle")
            if not callable(callback):
                raise InvalidTypeError(
                    f"on_obstacle is {describe(callback)}; give a function of an agent and a cell."
                )
        self._on_obstacle = callback
        if member.asks_at_barriers != (callback is not None):
            member.asks_at_barriers, member.answers = callback is not None, {}
            self._in_crowd(lambda simulation: simulation.ground.equip(member))

    @property
    def state(self) -> AgentState:
        """What it is doing."""
        return self._member.state

    @property
    def why(self) -> Explanation:
        """The reason for its state, with what is to blame. Print it to read a sentence.

        Reading it changes nothing. It costs a search only if the agent has no way to its goal.
        """
        return self._ask(lambda backend: explain_agent(backend, self._member)) or NOT_IN_CROWD

    @property
    def order(self) -> Order | None:
        """A record of its order and how far that has got, for `resume`; None if it has none."""
        order, watch = self._member.order_to_resume, self._member.watch
        return order if watch is None else watch.copy_with(order)

    @property
    def target(self) -> Any:
        """The body that it is now chasing, following or approaching, or None."""
        order = self._member.order
        if isinstance(order, BodyOrder) and not isinstance(order, flee.Flee):
            return order.body
        return None

    @property
    def position(self) -> Point:
        """The world point of its feet, as of the last update."""
        pose, (dx, dy) = self._member.adapter.pose, self._member.offset
        return pose.x + pose.lag_x - dx, pose.y + pose.lag_y - dy

    @property
    def cell(self) -> Cell:
        """The cell where it stands or, if it is tile-locked, the one that it is stepping to."""
        self._member.options.check_top_down("cell")
        pose, geometry = self._member.adapter.pose, self._member.options.nav.geometry
        return geometry.cell_at(
            (pose.x, pose.y) if self._member.options.tile_locked else self.position
        )

    @property
    def velocity(self) -> Point:
        """How it moved in the last update, in world units a second. Instant hops do not count."""
        return self._ask(lambda backend: backend.velocity(self._member)) or (0.0, 0.0)

    @property
    def action(self) -> Action:
        """What to show it doing: "stand", "walk", "jump", "fall", "climb" or "ride".

        A top-down agent only stands or walks.
        """
        return self._ask(lambda backend: backend.action(self._member)) or "stand"

    @property
    def direction(self) -> Direction:
        """The way that it faces: "up", "down", "left" or "right". It is steady, even at rest."""
        return DIRECTIONS[self._member.adapter.gait.direction]

    @property
    def direction8(self) -> Direction8:
        """The same among eight ways, such as "up-right". On tiles it is the name of its step."""
        return direction8_of(self._member.adapter, self._member.options)

    @property
    def heading(self) -> float:
        """The way that it faces, in degrees clockwise from up, whichever way its picture points."""
        # The remainder of a tiny negative angle is 360, so it is taken twice.
        return math.degrees(math.atan2(*self._member.adapter.heading())) % 360 % 360

    @property
    def is_walking(self) -> bool:
        """Whether to show it walking. Waiting in a queue and being knocked back do not count."""
        return self.action == "walk"

    @property
    def distance_left(self) -> float:
        """How far it has yet to walk to its next stop, in world units. It is never too small.

        That is 0 once it has arrived, and infinity if it has no way there.
        """
        return self._ask(lambda backend: backend.distance_left(self._member)) or 0.0

    @property
    def path(self) -> Path | None:
        """The path that it was last given, or None before there is one and after `stop`.

        For one of many that share a field, this is the field's way from its present cell.
        """
        return self._ask(lambda backend: backend.path(self._member))

    @property
    def field(self) -> DistanceField | None:
        """The field that it follows if it is fleeing or one of many with a goal, else None."""
        return self._in_crowd(lambda simulation: simulation.ground.field(self._member))

    @property
    def waypoints(self) -> tuple[Point, ...]:
        """Its position and the points that it has yet to walk through; empty when at rest."""
        return self._ask(lambda backend: backend.waypoints(self._member)) or ()

    def can_see(
        self,
        body: Body | Point,
        *,
        distance: float = math.inf,
        angle: float = 360,
        see_through: Iterable[str] = (),
    ) -> bool:
        """Tell whether a body is in its cone of sight, with no wall between them.

        Args:
            body: A sprite, another agent, anything else with a position, or a world point.
            distance: How far it sees, from centre to centre.
            angle: The whole width of the cone about the way that it faces, in degrees.
            see_through: As for `Navigator.line_of_sight`.
        """
        # Games ask this of every guard in every frame, so what is usual takes the fewest calls.
        is_usual = type(see_through) is tuple and not see_through
        clear, supervisor = () if is_usual else self._terrains(see_through), self._supervisor()
        body = body.body if isinstance(body, Agent) else body
        other = None if supervisor is None else supervisor.roster.adapter_of(body)
        return can_see(self._member, body, other, distance, angle, clear)

    def face(self, point: Point) -> None:
        """Turn towards a world point, until it next walks. With `facing`, the body turns too."""
        (x, y), (dx, dy) = as_point(point), self._member.offset
        self._member.adapter.face((x + dx, y + dy))
        self._member.adapter.gait.keep()

    def look_at(self, target: Body | Point | None) -> None:
        """Keep facing a body or a world point, wherever it walks and whatever its orders.

        That holds its `direction`, its `heading`, the cone of `can_see` and, with `facing`, the
        body's angle. If it is `forward_only`, only the cone turns.

        Args:
            target: None has it look where it goes again. So does a sprite that leaves its last
                sprite list.
        """
        body, look = target.body if isinstance(target, Agent) else target, None
        if body is self.body:
            raise InvalidValueError(f"{self._member.adapter.name} cannot look at itself.")
        if hasattr(body, "position"):
            name = (
                supervisor.roster.map_of_body(body) if (supervisor := self._supervisor()) else None
            )
            look = Gaze(body, position_of(body, "target"), name in (None, self.map))
        elif body is not None:
            look = Gaze(None, as_sight_point(body, "target"), True)
        self._member.adapter.look_at(look)

    def move_to(self, point: Point, *, within: float = 0, map: str | None = None) -> None:
        """Walk to a world point or, if there is no way, as near to it as possible.

        Args:
            point: Where its position, or its anchor, is to end up.
            within: Stop this far from the point, whatever lies between.
            map: The map that the point is on, if not the agent's own.
        """
        # Games give this order to thousands at once, so it is made with the fewest calls.
        is_default = type(within) is int and not within
        fields = as_point(point), 0.0 if is_default else as_number(within, "within", 0, MAX_MEASURE)
        name = map if map is None else self._checked_map(map)
        if supervisor := self._supervisor():
            if not self._member.adapter.present:
                supervisor.bring_back(self._member, self)
            supervisor.give(self._member, MoveTo(*fields), name)

    def approach(
        self,
        thing: Body | Obstacle | MapObject | Point,
        *,
        within: float = 0,
        map: str | None = None,
    ) -> None:
        """Walk up to the side of a thing that is cheapest to reach, and face it.

        Args:
            thing: A sprite, an agent, an `Obstacle`, a `MapObject` or a world point, solid or not.
            within: The gap to leave between its hit box and the thing's outline.
            map: As for `move_to`. An object of a map says that itself.
        """
        options = self._member.options
        name, geometry = self._checked_map(map) or self._map_of(thing), None
        if isinstance(thing, Obstacle):
            options.check_top_down("approaching an Obstacle")
            geometry = (
                options.maps.maps[name] if options.maps and name else options.nav.grid
            ).geometry
        self._give(approach(self._other(thing), within, geometry), name)

    def chase(
        self,
        body: Body | Iterable[Body],
        *,
        stop_distance: float = 0,
        keep_away: float = 0,
        see_through: Iterable[str] = (),
    ) -> None:
        """Go after a body for as long as it lasts, setting off again whenever it moves away.

        Args:
            body: A sprite, another agent, or anything else with a position. Given a list of
                them, it goes after the nearest by route, and follows the list as that changes.
            stop_distance: How near to come, from position to position, with no wall between. The
                agent also stops when the two hit boxes touch.
            keep_away: Back off when it is nearer than this. With no `stop_distance`, stop here too.
            see_through: Terrain names that do not count as walls between them, such as "water".
        """
        options = ChaseOptions.check(stop_distance, keep_away, self._terrains(see_through))
        bodies: Any = body
        self._give(
            ChaseNearest(bodies, options) if is_list(body) else Chase(self._other(body), *options)
        )

    def chase_on_sight(
        self,
        bodies: Body | Iterable[Body],
        *,
        distance: float,
        angle: float = 360,
        give_up: float = 3,
        stop_distance: float = 0,
        keep_away: float = 0,
        see_through: Iterable[str] = (),
    ) -> None:
        """Go on with the present order until one of some bodies is seen, and then chase that.

        On losing sight of it, go to where it was last seen, wait, and resume the earlier order,
        still watching. Any later order ends the watch.

        Args:
            bodies: One body or a list of them, as for `chase`.
            distance: How far it sees.
            angle: The width of its cone of sight, as for `can_see`. In a chase it sees all round.
            give_up: The seconds that it waits where it last saw the body.
            stop_distance: As for `chase`.
            keep_away: As for `chase`.
            see_through: As for `chase`, and also for its sight.
        """
        options = ChaseOptions.check(stop_distance, keep_away, self._terrains(see_through))
        are_many = is_list(bodies)
        watched = bodies if are_many else self._other(bodies)
        self._give(ChaseOnSight.check(watched, are_many, distance, angle, give_up, options))

    def follow(self, leader: Body, *, distance: float | None = None) -> None:
        """Be a companion: trail behind, always let the leader by, and never stop in a door.

        Args:
            leader: A sprite, another agent, or anything else with a position.
            distance: How near to keep, from position to position. By default there is a tile
                between them. It always leaves the leader room to move.
        """
        leader = self._other(leader)
        if distance is not None:
            distance = as_number(distance, "distance", 0, MAX_MEASURE)
        self._give(Follow(leader, distance))

    def walk(self, path: Path) -> None:
        """Walk that very path, from its start. If an edit cuts it, wait there as `NO_PATH`."""
        if not isinstance(path, Path):
            raise InvalidTypeError(
                f"path is {describe(path)}; give a Path that a navigator found. For a list of "
                'points, use patrol(points, mode="once").'
            )
        # Made anew, a path has just the centres of its cells.
        self._give(
            Walk(with_reached(path, path.reached) if self._member.options.tile_locked else path)
        )

    def flee(self, body: Body | Iterable[Body], *, safe_distance: float | None = None) -> None:
        """Run from a body whenever it is near, towards room rather than into dead ends.

        Args:
            body: A sprite, another agent, or anything else with a position. Given a list of
                them, it runs from all, and follows the list as that changes.
            safe_distance: It runs when the body is nearer than this, and stops a little beyond. By
                default, ten tiles.
        """
        if safe_distance is None:
            safe_distance = flee.USUAL_TILES * self._tile()
        distance = as_number(safe_distance, "safe_distance", 0, MAX_MEASURE)
        bodies: Any = body
        self._give(
            FleeAll(bodies, distance) if is_list(body) else flee.Flee(self._other(body), distance)
        )

    def pace(self, *, axis: Literal["x", "y"] = "x", pause: float = 0) -> None:
        """Walk to and fro, turning at a wall, a ledge, a hazard or its sprite's ``boundary_*``.

        Args:
            axis: "x" for left and right, or "y" for up and down.
            pause: Seconds to wait at each turn.
        """
        order, options = Pace.check(axis, pause), self._member.options
        if options.tile_locked and step_along(options.nav.geometry, order.way(1)) is None:
            raise InvalidValueError(
                f"{options.title} cannot pace along {axis}, since no step on its map goes that way."
            )
        self._give(order)

    def patrol(
        self,
        points: Iterable[Point] | MapObject,
        *,
        mode: Literal["loop", "back_and_forth", "once"] | None = None,
        pause: float | Iterable[float] = 0,
        map: str | None = None,
    ) -> None:
        """Visit points in turn, from the first. One out of reach is approached, then passed over.

        Args:
            points: World points, or a polyline, polygon or other shape from ``grid.objects``.
            mode: By default an open polyline is walked back and forth, and anything else in a loop.
            pause: Seconds to wait at each point: one number, or one for each.
            map: As for `move_to`.
        """
        self._give(Patrol.check(points, mode, pause), self._checked_map(map))

    def wander(
        self,
        *,
        radius: float | None = None,
        center: Point | None = None,
        pause: float | tuple[float, float] = (0.5, 2.0),
        seed: int | None = None,
        area: Area | None = None,
        map: str | None = None,
    ) -> None:
        """Stroll to one random place after another.

        Args:
            radius: How far from `center` those places may be. By default five tiles or, with an
                `area`, any distance.
            center: By default, where the body is now.
            pause: Seconds to wait at each: one number, or the least and the most.
            seed: The same seed gives the same places and pauses.
            area: Keep those places in an ``arcade.Rect``, (left, right, bottom, top) or a
                `MapObject`. If it can reach none of that, it is `NO_PATH`.
            map: As for `move_to`. With no `center`, it strolls about where it comes in.
        """
        if radius is None:
            radius = wander.USUAL_TILES * self._tile() if area is None else MAX_MEASURE
        order = wander.Wander.check(center, radius, pause, seed, area)
        name, present = self._checked_map(map) or self._map_of(area), self._member.order
        is_repeat = present == order and name is None
        feet = self._member.adapter.feet
        if is_repeat and isinstance(present, wander.Wander) and present.is_left_behind(feet()):
            self.stop()  # The game has put it elsewhere, as when it spawns a sprite again.
        self._give(order, name)

    def push(self, offset: Point, seconds: float = 0.2, *, shove: bool = False) -> None:
        """Knock it back, as far as walls and other bodies let it go. Its order then carries on.

        Args:
            offset: How far, as (dx, dy). It adds to what is left of an earlier push.
            seconds: How long that takes. It starts at once, and slows to a stop.
            shove: Knock agents whose `priority` is no higher out of its way.
        """
        member, (dx, dy) = self._member, as_point(offset, "offset")
        as_number(math.hypot(dx, dy), "the length of offset", 0, MAX_MEASURE)
        seconds = as_number(seconds, "seconds", 0, MAX_MEASURE)
        self._ask(lambda backend: backend.push(member, (dx, dy), seconds))
        member.adapter.pose.shoves |= bool(shove)

    def resume(self, order: Order | None) -> None:
        """Take up an order that `order` gave, from where it had got to. None stops the agent."""
        if order is None:
            self.stop()
            return
        if not isinstance(order, Order):
            raise InvalidTypeError(f"order is {describe(order)}; pass what agent.order gave.")
        if isinstance(order, ChaseOnSight):
            self._other(order.bodies)
        for part in order.parts() if isinstance(order, ChaseOnSight) else [order]:
            inner, name = split_map(part)
            self._checked_map(name)
            if isinstance(inner, BodyOrder):
                self._other(inner.body)
        self._give(*split_map(order))

    def step(self, direction: str) -> bool:
        """Take one step now, in a tile-locked crowd. Return whether it could.

        It cannot while it is still on a step. But if that step ends in the next update, this one
        follows on at once, and the next call returns True for it. If the way is barred, it only
        turns to face that way. A step replaces its order, and where one ends, it makes way for
        nobody.

        Args:
            direction: "up", "down", "left" or "right"; or, where there are such steps, "up-left"
                and the like.
        """
        member = self._member
        heading = checked_heading(direction, member.options)
        self._bring_back()
        if not self._in_crowd(lambda simulation: simulation.tiles.step(member, heading)):
            return False
        self._give(OneStep((member.adapter.pose.x, member.adapter.pose.y)))
        return True

    def stop(self) -> None:
        """Drop the order and stand still, though still making way for others."""
        self._bring_back()
        self._in_crowd(lambda simulation: simulation.stop(self._member))

    def _give(self, order: Order, name: str | None = None) -> None:
        if self._member.options.platforms is not None:
            check_order(order, self._member.options)
        if supervisor := self._supervisor():
            self._bring_back()
            supervisor.give(self._member, order, name)

    def _bring_back(self) -> None:
        if not self._member.adapter.present and (supervisor := self._supervisor()):
            supervisor.bring_back(self._member, self)

    def _map_of(self, thing: Any) -> str | None:
        maps = self._member.options.maps
        return None if maps is None else map_of(maps.maps, thing)

    def _checked_map(self, name: Any) -> str | None:
        options = self._member.options
        if name is None or name == options.map:
            return None if name is None else options.map
        options.check_can_go_to(name)
        return str(name)

    def _terrains(self, see_through: Iterable[str]) -> tuple[str, ...]:
        options = self._member.options
        if options.platforms is not None:
            if see_through:
                options.check_top_down("see_through")
            return ()
        return as_see_through(partial(options.check_terrain, options.nav), see_through)

    def _tile(self) -> float:
        """In a platformer, the width of the body stands for a tile."""
        options = self._member.options
        if options.platforms is not None:
            return 2 * half_sides(self.body)[0]
        return options.nav.geometry.stride * internals(options.nav.grid).subdivide

    def _other(self, body: Any) -> Any:
        body = body.body if isinstance(body, Agent) else body
        if body is self.body:
            raise InvalidValueError(
                f"{self._member.adapter.name} cannot go after itself, or flee itself."
            )
        return body

    def __repr__(self) -> str:
        x, y = self.position
        return f"<Agent: {self._member.adapter.name}, {self.state} at ({x:g}, {y:g})>"
