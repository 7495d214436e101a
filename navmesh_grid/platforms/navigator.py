"""PlatformNavigator: answers questions about a platformer's level for one shape of body."""

from __future__ import annotations

import math
import random
import threading
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from navmesh_grid.checks import as_list, as_number, as_point, describe
from navmesh_grid.errors import InvalidTypeError, InvalidValueError
from navmesh_grid.floor_plans.area import Area, PointRequest
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.inlined import platforms
from navmesh_grid.kernels.platforms.outline import Outline
from navmesh_grid.path import Path
from navmesh_grid.platforms import ground, ways
from navmesh_grid.platforms.graph import Physics, PlatformGraph
from navmesh_grid.platforms.sprites import (
    HitBoxOutlines,
    SpriteWatch,
    corners_of,
    look_of,
    sprite_lists,
)
from navmesh_grid.sprite_types import HasHitBox, Sprites
from navmesh_grid.strict import Strict, Uncopyable, internals

__all__ = ["PlatformNavigator"]

Answer = TypeVar("Answer")
Sprite = TypeVar("Sprite")

_SLOWEST, _FASTEST = 0.02, 1000.0  # The engine rounds heights to hundredths.
_LONGEST_JUMP = 600  # Ticks.
_SAME_SHAPE = 4  # Decimal places.


class PlatformNavigator(Strict, Uncopyable):
    """Finds the ways by which one shape of body can walk, jump, fall, climb and ride about a level.

    The numbers are those that the game uses with ``PhysicsEnginePlatformer``, in pixels a tick.
    Each list may be several, and is watched for sprites that come, go or move. Any thread may
    call it.

    Args:
        body: A sprite, for its hit box. All bodies with that hit box share the navigator.
        walls: What is solid.
        ladders: What can be climbed.
        platforms: What is solid, and is a lift if the game moves it.
        hazards: What no move may touch.
        gravity_constant: The engine's.
        jump_speed: The ``change_y`` with which a jump begins.
        move_speed: The ``change_x`` of a walk.
        climb_speed: The ``change_y`` on a ladder. By default, `move_speed`.
    """

    _advice = "Options are given to PlatformNavigator(...); make one for each kind of body."
    _instead = "Make a new one from the level's sprites."

    def __init__(
        self,
        body: HasHitBox,
        walls: Sprites | None = None,
        *,
        ladders: Sprites | None = None,
        platforms: Sprites | None = None,
        hazards: Sprites | None = None,
        gravity_constant: float = 1,
        jump_speed: float = 20,
        move_speed: float = 5,
        climb_speed: float | None = None,
    ) -> None:
        corners = _corners_of(body, "body")
        self._body = Outline(corners, None)
        outline = self._body
        if outline.is_void or outline.left == outline.right or outline.bottom == outline.top:
            raise InvalidValueError(
                "the hit box of body has no area, or has a point twice running, so Arcade would "
                "let it through every wall."
            )
        self._physics = _checked_physics(gravity_constant, jump_speed, move_speed, climb_speed)
        given = {"walls": walls, "platforms": platforms, "ladders": ladders, "hazards": hazards}
        lists = {role: sprite_lists(each, role) for role, each in given.items()}
        if not any(map(len, lists["walls"] + lists["platforms"])):
            raise InvalidValueError(
                'there are no walls to stand on; pass some, as in walls=scene["Platforms"].'
            )
        self._internals = GraphKeeper(corners, self._body, self._physics, lists)
        if not self._internals.ask(lambda graph: graph.spots.all):
            level = self._internals.ask(lambda graph: graph.level)
            raise InvalidValueError(
                f"a body of {level.width:g} x {level.height:g} fits nowhere on these walls, clear "
                "of the others and of the hazards; check its scale."
            )

    @property
    def move_speed(self) -> float:
        """In pixels a tick, of which there are 60 to a second."""
        return self._physics.speed

    def find_world_path(self, start: Point, goal: Point) -> Path | None:
        """Return the quickest way between two positions of the sprite, or None if there is none.

        A point in the air means the place to stand beneath it, or the ladder that it is on. The
        path's `points` trace the arcs, and its `cost` is about the ticks that it takes.
        """
        start, goal = as_point(start, "start"), as_point(goal, "goal")
        return self._internals.ask(lambda graph: ways.path_between(graph, start, goal))

    def random_point(
        self,
        near: Point | None = None,
        *,
        min_distance: float = 0,
        max_distance: float = math.inf,
        area: Area | None = None,
        radius: float = 0,
        hidden: bool = False,
        rng: random.Random | None = None,
    ) -> Point | None:
        """Return a position at which the body can stand, chosen evenly along the ground, or None.

        The arguments are those of `Navigator.random_point`. There is no `radius` to give, since the
        navigator has its own body.
        """
        request = PointRequest.check(near, min_distance, max_distance, area, hidden, rng)
        if as_number(radius, "radius", 0):
            raise InvalidValueError(
                "radius has no meaning in a platformer, where the point is a place for the "
                "navigator's own body to stand."
            )
        return self._internals.ask(lambda graph: ground.random_place(graph, request))

    def unreachable(self, start: Point, sprites: Iterable[Sprite]) -> list[Sprite]:
        """Return those of some sprites, such as coins and exits, that no move from a start touches.

        A move that ends in a pit or on a hazard does not count.
        """
        start, listed = as_point(start, "start"), as_list(sprites, "sprites", "sprites")
        for sprite in listed:
            _corners_of(sprite, "one of sprites")
        outlines = HitBoxOutlines(self._body)
        prizes = [outlines.tile(look_of(sprite), platforms.PRIZE) for sprite in listed]

        def find(graph: PlatformGraph) -> list[Sprite] | None:
            if (spot := graph.finder.landing(*start, 0.0, 0.0)) < 0:
                return None
            reach = ways.field_from(graph, spot, backward=False)
            reach.advance(ways.ALL_SPOTS, math.inf)
            touched = [prize and ways.is_touched(graph, reach, prize) for prize in prizes]
            return [sprite for sprite, is_met in zip(listed, touched, strict=True) if not is_met]

        if (missed := self._internals.ask(find)) is None:
            raise InvalidValueError(
                f"start {start} is in a wall, or there is nowhere safe to stand beneath it."
            )
        return missed

    def __repr__(self) -> str:
        gravity, jump, speed, _ = self._physics
        return f"<PlatformNavigator: gravity {gravity:g}, jump {jump:g}, speed {speed:g}>"


class GraphKeeper:
    """The way in to a navigator's graph. `corners` are those of the hit box that it is for."""

    def __init__(self, corners: list[Point], body: Outline, physics: Physics, lists: Any) -> None:
        self.corners, self._lock = corners, threading.RLock()
        self._body, self._physics, self._lists = body, physics, lists
        self._graph: PlatformGraph | None = None

    def ask(self, question: Callable[[PlatformGraph], Answer]) -> Answer:
        """Call a function with the graph, locked and up to date."""
        with self._lock:
            # Only a graph that no exception has interrupted is kept.
            graph, self._graph = self._graph, None
            graph = graph or PlatformGraph(self._body, self._physics, SpriteWatch(self._lists))
            graph.catch_up_wholly()
            answer = question(graph)
            self._graph = graph
            return answer


def check_body(nav: PlatformNavigator, body: Any, name: str) -> None:
    """Raise unless a body has a navigator's hit box, facing either way."""
    theirs, ours = _corners_of(body, name), internals(nav).corners
    if _shape(ours, 1) not in (_shape(theirs, 1), _shape(theirs, -1)):
        raise InvalidValueError(
            f"{name} has another hit box than the sprite that its navigator was made for; make a "
            "PlatformNavigator for each kind of body."
        )


def _corners_of(sprite: Any, what: str) -> list[Point]:
    if not hasattr(sprite, "hit_box"):
        raise InvalidTypeError(f"{what} is {describe(sprite)}; it must be a sprite.")
    return corners_of(look_of(sprite)._replace(position=(0.0, 0.0)))  # Wherever the sprite is.


def _shape(corners: list[Point], sense: int) -> set[Point]:
    return {(round(sense * x, _SAME_SHAPE), round(y, _SAME_SHAPE)) for x, y in corners}


def _checked_physics(gravity: float, jump: float, speed: float, climb: float | None) -> Physics:
    given = {"gravity_constant": gravity, "jump_speed": jump, "move_speed": speed}
    given["climb_speed"] = speed if climb is None else climb
    physics = Physics(
        *(as_number(value, name, _SLOWEST, _FASTEST) for name, value in given.items())
    )
    if 2 * physics.jump / physics.gravity > _LONGEST_JUMP:
        raise InvalidValueError(
            f"with a jump_speed of {jump} and a gravity_constant of {gravity}, a jump would last "
            f"over {_LONGEST_JUMP} ticks. Both are in pixels a tick, not a second."
        )
    return physics
