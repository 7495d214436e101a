"""Agent: one body in a crowd, and the orders that it takes."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, Literal

from navmesh_grid.agents.backends.backend import Action
from navmesh_grid.agents.backends.platformer.machine import check_order
from navmesh_grid.agents.backends.why import NOT_IN_CROWD, explain_agent
from navmesh_grid.agents.bodies import Gaze, position_of
from navmesh_grid.agents.handle import Handle
from navmesh_grid.agents.hit_boxes import half_sides
from navmesh_grid.agents.options.directions import (
    DIRECTIONS,
    DIRECTIONS8,
    Direction,
    Direction8,
    checked_heading,
    has_step_along,
    nearest_step,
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
    """An agent moves one body, such as a sprite, in a crowd. `Crowd.add` makes agents.

    A new order replaces the old order, and takes effect in `Crowd.update`. Giving the current order
    again does nothing, unless the order is finished and a callback gives it.

    An agent that has left its crowd ignores orders, unless its sprite is back in a sprite list. You
    can set every option of `Crowd.add` on the agent later, except `map`.

    Attributes:
        on_arrive: Called with the agent when the agent arrives. It is not called again when the
            agent returns to its place after being pushed away by others.
        on_fail: Called with the agent whenever its state becomes `AgentState.NO_PATH` or
            `AgentState.STUCK`.
        on_link: Called with the agent and a `Link` when the agent starts to cross that link.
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
        """Called with the agent and a cell when the agent stops at something that is in its way.

        That thing is an obstacle, a wall or a fence that the navigator's ``costs`` allow a path
        through. If the callback returns True, the agent goes through. Otherwise the agent waits
        until your game removes the thing.
        """
        return self._on_obstacle

    @on_obstacle.setter
    def on_obstacle(self, callback: Callable[[Agent[BodyType], Cell], object] | None) -> None:
        member = self._member
        if callback is not None:
            member.options.check_top_down("on_obstacle")
            if not callable(callback):
                raise InvalidTypeError(
                    f"on_obstacle is {describe(callback)}; it must be a function that takes an "
                    "agent and a cell."
                )
        self._on_obstacle = callback
        if member.asks_at_barriers != (callback is not None):
            member.asks_at_barriers, member.answers = callback is not None, {}
            self._in_crowd(lambda simulation: simulation.ground.equip(member))

    @property
    def state(self) -> AgentState:
        """What the agent is doing."""
        return self._member.state

    @property
    def why(self) -> Explanation:
        """The reason for the agent's state, and what caused it. Print this to read a sentence.

        Reading `why` changes nothing. It runs a search only if the agent has no path to its goal.
        """
        return self._ask(lambda backend: explain_agent(backend, self._member)) or NOT_IN_CROWD

    @property
    def order(self) -> Order | None:
        """The agent's order and its progress, to pass to `resume`. None if there is no order."""
        order, watch = self._member.order_to_resume, self._member.watch
        return order if watch is None else watch.copy_with(order)

    @property
    def target(self) -> Any:
        """The body that the agent is now chasing, following or approaching, or None."""
        order = self._member.order
        if isinstance(order, BodyOrder) and not isinstance(order, flee.Flee):
            return order.body
        return None

    @property
    def position(self) -> Point:
        """The world point where the agent's feet were after the last update."""
        pose, (dx, dy) = self._member.adapter.pose, self._member.offset
        return pose.x + pose.lag_x - dx, pose.y + pose.lag_y - dy

    @property
    def cell(self) -> Cell:
        """The cell where the agent stands. A tile-locked agent gives the cell it is stepping to."""
        self._member.options.check_top_down("cell")
        pose, geometry = self._member.adapter.pose, self._member.options.nav.geometry
        return geometry.cell_at(
            (pose.x, pose.y) if self._member.options.tile_locked else self.position
        )

    @property
    def velocity(self) -> Point:
        """How the agent moved in the last update, in pixels per second.

        An instant hop, such as a teleport, does not count.
        """
        return self._ask(lambda backend: backend.velocity(self._member)) or (0.0, 0.0)

    @property
    def action(self) -> Action:
        """Which animation to show: "stand", "walk", "jump", "fall", "climb" or "ride".

        A top-down agent only stands or walks.
        """
        return self._ask(lambda backend: backend.action(self._member)) or "stand"

    @property
    def direction(self) -> Direction:
        """The way that the agent faces: "up", "down", "left" or "right".

        The direction does not flicker, and keeps its value when the agent stops.
        """
        return DIRECTIONS[self._member.adapter.gait.direction]

    @property
    def direction8(self) -> Direction8:
        """Like `direction`, but with the four diagonals too, such as "up-right".

        In a tile-locked crowd, this is the name of the agent's step.
        """
        gait, options = self._member.adapter.gait, self._member.options
        if options.tile_locked:
            return nearest_step(gait, options.nav.geometry)
        return DIRECTIONS8[gait.eighth]

    @property
    def heading(self) -> float:
        """The way that the agent faces, in degrees clockwise from up.

        The heading does not depend on the way that the sprite's picture points.
        """
        # The remainder of a tiny negative angle is 360, so it is taken twice.
        return math.degrees(math.atan2(*self._member.adapter.heading())) % 360 % 360

    @property
    def is_walking(self) -> bool:
        """Whether to show the agent walking.

        This is False while the agent waits in a queue or is being knocked back.
        """
        return self.action == "walk"

    @property
    def distance_left(self) -> float:
        """How far the agent still has to walk to its next stop, in pixels.

        The distance may be an overestimate, but is never an underestimate. It is 0 once the agent
        has arrived, and infinity if there is no path.
        """
        return self._ask(lambda backend: backend.distance_left(self._member)) or 0.0

    @property
    def path(self) -> Path | None:
        """The agent's latest path. This is None before the first path, and after `stop`.

        If the agent shares a `field` with other agents, this is the path that the field gives from
        the agent's current cell.
        """
        return self._ask(lambda backend: backend.path(self._member))

    @property
    def field(self) -> DistanceField | None:
        """The distance field that the agent follows, or None.

        An agent follows a field when it flees, or when many agents have the same goal.
        """
        return self._in_crowd(lambda simulation: simulation.ground.field(self._member))

    @property
    def waypoints(self) -> tuple[Point, ...]:
        """The agent's position, followed by the points that it still has to walk through.

        The tuple is empty when the agent is at rest.
        """
        return self._ask(lambda backend: backend.waypoints(self._member)) or ()

    def can_see(
        self,
        body: Body | Point,
        *,
        distance: float = math.inf,
        angle: float = 360,
        see_through: Iterable[str] = (),
    ) -> bool:
        """Tell whether a body is in the agent's cone of sight, with no wall between them.

        Args:
            body: A sprite, another agent, anything else with a position, or a world point.
            distance: How far the agent sees, measured from centre to centre.
            angle: The full width of the cone, in degrees. The cone points the way that the agent
                faces.
            see_through: As for `Navigator.line_of_sight`.
        """
        # Games call this for every guard in every frame, so the usual case is kept quick.
        is_usual = type(see_through) is tuple and not see_through
        clear, supervisor = () if is_usual else self._terrains(see_through), self._supervisor()
        body = body.body if isinstance(body, Agent) else body
        other = None if supervisor is None else supervisor.roster.adapter_of(body)
        return can_see(self._member, body, other, distance, angle, clear)

    def face(self, point: Point) -> None:
        """Turn the agent towards a world point, until the agent next walks.

        If the agent has the `facing` option, its body turns too.
        """
        (x, y), (dx, dy) = as_point(point), self._member.offset
        self._member.adapter.face((x + dx, y + dy))
        self._member.adapter.gait.keep()

    def look_at(self, target: Body | Point | None) -> None:
        """Keep the agent facing a body or a world point, wherever it walks and whatever its order.

        This controls `direction`, `heading` and the cone of `can_see`. With `facing`, it also
        controls the body's angle. If the agent is `forward_only`, only the cone turns.

        Args:
            target: What to look at. Pass None to make the agent look where it is going again. The
                same happens when the target is a sprite that leaves its last sprite list.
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
        """Walk to a world point. If there is no path, the agent goes as near as it can.

        Args:
            point: The goal. The agent brings its body's position, or its anchor, to this point.
            within: The agent stops this far from the point, even if a wall lies between them.
            map: The name of the map that the point is on. The default is the agent's own map.
        """
        # Games give this order to thousands of agents at once, so it makes few calls.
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
        """Walk up to a thing and face it. The agent picks the side that is cheapest to reach.

        Args:
            thing: A sprite, an agent, an `Obstacle`, a `MapObject` or a world point. The thing does
                not have to be solid.
            within: The gap to leave between the agent's hit box and the thing's outline.
            map: As for `move_to`. You do not need this for a map's object, which knows its own map.
        """
        options = self._member.options
        name, geometry = self._checked_map(map) or self._map_of(thing), None
        if isinstance(thing, Obstacle):
            options.check_top_down("approaching an Obstacle")
            geometry = options.grid_of(name).geometry
        self._give(approach(self._other(thing), within, geometry), name)

    def chase(
        self,
        body: Body | Iterable[Body],
        *,
        stop_distance: float = 0,
        keep_away: float = 0,
        see_through: Iterable[str] = (),
    ) -> None:
        """Go after a target for as long as the target is in the game.

        The agent sets off again whenever the target moves away.

        Args:
            body: The target: a sprite, another agent, or anything else with a position. If you give
                a list, the agent goes after the body that is nearest by path. The agent notices
                when the list changes.
            stop_distance: The agent stops this near to the target, if no wall is between them. The
                distance is measured from position to position. The agent also stops when the two
                hit boxes touch.
            keep_away: The agent backs off when the target is nearer than this. If you give no
                `stop_distance`, the agent also stops at this distance.
            see_through: Names of terrains, such as "water", that do not count as walls between the
                agent and the target.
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
        """Go on with the current order until the agent sees a target. Then chase that target.

        If the agent loses sight of the target, it goes to where it last saw the target, and waits.
        Then the agent resumes its earlier order, and keeps watching. Any new order ends the watch.

        Args:
            bodies: The body to watch for, or a list of bodies, as for `chase`.
            distance: How far the agent sees.
            angle: The width of the cone of sight, as for `can_see`. During a chase, the agent sees
                in all directions.
            give_up: How many seconds the agent waits at the place where it last saw the target.
            stop_distance: As for `chase`.
            keep_away: As for `chase`.
            see_through: As for `chase`. The agent can also see through these terrains.
        """
        options = ChaseOptions.check(stop_distance, keep_away, self._terrains(see_through))
        are_many = is_list(bodies)
        watched = bodies if are_many else self._other(bodies)
        self._give(ChaseOnSight.check(watched, are_many, distance, angle, give_up, options))

    def follow(self, leader: Body, *, distance: float | None = None) -> None:
        """Walk behind a leader. The agent always lets the leader pass, and never stops in a door.

        Args:
            leader: A sprite, another agent, or anything else with a position.
            distance: How near to the leader the agent stays, measured from position to position.
                The default leaves a gap of one tile. The agent always leaves the leader room to
                move.
        """
        leader = self._other(leader)
        if distance is not None:
            distance = as_number(distance, "distance", 0, MAX_MEASURE)
        self._give(Follow(leader, distance))

    def walk(self, path: Path) -> None:
        """Walk exactly this path, from the start of the path.

        If a change to the map blocks the path, the agent waits at the blocked place, and its state
        is `NO_PATH`.
        """
        if not isinstance(path, Path):
            raise InvalidTypeError(
                f"path is {describe(path)}; give a Path that a navigator found. For a list of "
                'points, use patrol(points, mode="once").'
            )
        # `with_reached` makes a copy whose points are just the centres of the path's cells.
        self._give(
            Walk(with_reached(path, path.reached) if self._member.options.tile_locked else path)
        )

    def flee(self, body: Body | Iterable[Body], *, safe_distance: float | None = None) -> None:
        """Run away whenever a body is near. The agent runs to open space, not into dead ends.

        Args:
            body: A sprite, another agent, or anything else with a position. If you give a list, the
                agent runs from all of the bodies. The agent notices when the list changes.
            safe_distance: The agent runs when the body is nearer than this, and stops a little
                farther away than this. The default is ten tiles.
        """
        if safe_distance is None:
            safe_distance = flee.USUAL_TILES * self._tile()
        distance = as_number(safe_distance, "safe_distance", 0, MAX_MEASURE)
        bodies: Any = body
        self._give(
            FleeAll(bodies, distance) if is_list(body) else flee.Flee(self._other(body), distance)
        )

    def pace(self, *, axis: Literal["x", "y"] = "x", pause: float = 0) -> None:
        """Walk back and forth in a straight line.

        The agent turns at a wall, a ledge, very costly ground or a platformer's hazard. It also
        turns at its sprite's boundaries, such as ``boundary_left``.

        Args:
            axis: "x" for left and right, or "y" for up and down.
            pause: Seconds to wait at each turn.
        """
        order, options = Pace.check(axis, pause), self._member.options
        if options.tile_locked and not has_step_along(options.nav, order.way(1)):
            raise InvalidValueError(
                f"{options.title} cannot pace along {axis}, because none of its steps goes that "
                "way. Try the other axis, or use patrol."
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
        """Visit points one after another, starting with the first point.

        If a point cannot be reached, the agent goes as near as it can, and then goes on to the next
        point.

        Args:
            points: World points, or a polyline, polygon or other shape from ``grid.objects``.
            mode: "loop", "back_and_forth" or "once". By default an open polyline is walked back and
                forth, and anything else is walked in a loop.
            pause: Seconds to wait at each point. Give one number, or one number for each point.
            map: As for `approach`.
        """
        order = Patrol.check(points, mode, pause)
        self._give(order, self._checked_map(map) or self._map_of(points))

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
        """Walk to one random goal after another.

        Args:
            radius: How far from `center` the goals may be. The default is five tiles, or any
                distance if you give an `area`.
            center: The point to wander around. The default is where the body is now.
            pause: Seconds to wait at each goal. Give one number, or a (shortest, longest) pair.
            seed: The same seed gives the same goals and pauses.
            area: Keep the goals inside an ``arcade.Rect``, a (left, right, bottom, top) tuple or a
                `MapObject`. If the agent cannot reach any part of the area, its state is `NO_PATH`.
            map: As for `move_to`. If you give no `center`, the agent wanders around the place where
                it enters that map.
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
        """Knock the agent back. Walls and other bodies stop the push.

        Afterwards, the agent goes on with its order.

        Args:
            offset: How far to push, as (dx, dy). This is added to what is left of an earlier push.
            seconds: How long the push takes. The push starts at once, and slows to a stop.
            shove: If True, the agent also pushes the agents in its way, unless their `priority` is
                higher.
        """
        member, (dx, dy) = self._member, as_point(offset, "offset")
        as_number(math.hypot(dx, dy), "the length of offset", 0, MAX_MEASURE)
        seconds = as_number(seconds, "seconds", 0, MAX_MEASURE)
        self._ask(lambda backend: backend.push(member, (dx, dy), seconds))
        member.adapter.pose.shoves |= bool(shove)

    def resume(self, order: Order | None) -> None:
        """Continue an order that you read earlier from `order`. Passing None stops the agent.

        The agent goes on from where that order had got to.
        """
        if order is None:
            self.stop()
            return
        if not isinstance(order, Order):
            raise InvalidTypeError(
                f"order is {describe(order)}; it must be an order that you got from agent.order."
            )
        if isinstance(order, ChaseOnSight):
            self._other(order.bodies)
        for part in order.parts() if isinstance(order, ChaseOnSight) else [order]:
            inner, name = split_map(part)
            self._checked_map(name)
            if isinstance(inner, BodyOrder):
                self._other(inner.body)
        self._give(*split_map(order))

    def step(self, direction: str) -> bool:
        """Take one step now, in a tile-locked crowd. Return whether the agent could step.

        The agent cannot start a step while it is still taking another step. But if the old step
        ends in the next update, the new step follows at once, and your next call returns True for
        the new step.

        If the way is blocked, the agent only turns to face that way. A step replaces the agent's
        order. After a step, the agent does not make way for anybody.

        Args:
            direction: "up", "down", "left" or "right". Where diagonal steps are possible, you can
                also give a diagonal such as "up-left".
        """
        member = self._member
        member.options.check_can_step()
        heading = checked_heading(direction, member.options.nav, member.options.title)
        self._bring_back()
        if not self._in_crowd(lambda simulation: simulation.tiles.step(member, heading)):
            return False
        self._give(OneStep((member.adapter.pose.x, member.adapter.pose.y)))
        return True

    def stop(self) -> None:
        """Drop the order and stand still. The agent still makes way for other agents."""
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
        """Return the size of a tile. In a platformer, that is the width of the body."""
        options = self._member.options
        if options.platforms is not None:
            return 2 * half_sides(self.body)[0]
        return options.nav.geometry.stride * internals(options.nav.grid).subdivide

    def _other(self, body: Any) -> Any:
        body = body.body if isinstance(body, Agent) else body
        if body is self.body:
            raise InvalidValueError(
                f"{self._member.adapter.name} cannot go after itself, or flee itself. Give it "
                "another body."
            )
        return body

    def __repr__(self) -> str:
        x, y = self.position
        return f"<Agent: {self._member.adapter.name}, {self.state} at ({x:g}, {y:g})>"
