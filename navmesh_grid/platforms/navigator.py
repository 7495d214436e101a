"""PlatformNavigator: answers questions about a platformer's level for one shape of body."""

from __future__ import annotations

import math
import random
from collections.abc import Iterable
from typing import TypeVar

from navmesh_grid.checks import as_list, as_number, as_point
from navmesh_grid.errors import InvalidValueError
from navmesh_grid.explanations.explanation import Explanation
from navmesh_grid.floor_plans.area import Area, PointRequest
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.inlined import platforms
from navmesh_grid.kernels.platforms.outline import Outline
from navmesh_grid.path import Path
from navmesh_grid.platforms import ground, ways
from navmesh_grid.platforms.graph import PlatformGraph
from navmesh_grid.platforms.keeper import GraphKeeper, checked_corners
from navmesh_grid.platforms.physics import checked_physics, level_of
from navmesh_grid.platforms.sprite_watch import checked_sprites
from navmesh_grid.platforms.sprites import HitBoxOutlines, look_of
from navmesh_grid.platforms.why import explain_way
from navmesh_grid.sprite_types import HasHitBox, PlatformEngine, Sprites
from navmesh_grid.strict import Strict, Uncopyable

__all__ = ["PlatformNavigator"]

Sprite = TypeVar("Sprite")


class PlatformNavigator(Strict, Uncopyable):
    """Finds the ways by which one shape of body can walk, jump, fall, climb and ride about a level.

    The numbers are those that the game uses with ``PhysicsEnginePlatformer``, in pixels a tick.
    Each list may be several, and is watched for sprites that come, go or move. Any thread may
    call it.

    Args:
        body: A sprite, for its hit box. All bodies with that hit box share the navigator.
        walls: The game's ``PhysicsEnginePlatformer``, which gives the walls, ladders, platforms and
            gravity. Or else the sprites that are solid.
        ladders: What can be climbed.
        platforms: What is solid, and is a lift if the game moves it.
        hazards: What no move may touch. Agents foresee one that goes to and fro.
        one_way: What is solid only to a body that comes down on it. Agents jump up through these,
            and drop through them.
        gravity_constant: The engine's. It is needed if no engine is given.
        jump_speed: The ``change_y`` with which a jump begins. With 0 the body never jumps.
        move_speed: The ``change_x`` of a walk.
        climb_speed: The ``change_y`` on a ladder. By default, `move_speed`.
        jumps: How many times it may jump before it lands, from 1 to 4. A double jump is 2.
        min_jump_speed: If given, a jump may begin at any speed from this up to `jump_speed`.
        max_fall: The farthest, in pixels, that it may land below where it took off.
    """

    _advice = "Options are given to PlatformNavigator(...); make one for each kind of body."
    _instead = "Make a new one from the level's sprites."

    def __init__(
        self,
        body: HasHitBox,
        walls: PlatformEngine | Sprites | None = None,
        *,
        ladders: Sprites | None = None,
        platforms: Sprites | None = None,
        hazards: Sprites | None = None,
        one_way: Sprites | None = None,
        gravity_constant: float | None = None,
        jump_speed: float = 20,
        move_speed: float = 5,
        climb_speed: float | None = None,
        jumps: int = 1,
        min_jump_speed: float | None = None,
        max_fall: float = math.inf,
    ) -> None:
        corners = checked_corners(body, "body")
        self._body = Outline(corners, None)
        outline = self._body
        if outline.is_void or outline.left == outline.right or outline.bottom == outline.top:
            raise InvalidValueError(
                "the hit box of body has no area, or has a point twice running, so Arcade would "
                "let it through every wall."
            )
        own = {"platforms": platforms, "ladders": ladders, "gravity_constant": gravity_constant}
        given = level_of(walls, own) | {"hazards": hazards, "one_way": one_way}
        self._physics = checked_physics(
            given.pop("gravity_constant"),
            jump_speed,
            move_speed,
            climb_speed,
            jumps,
            min_jump_speed,
            max_fall,
        )
        lists = {role: checked_sprites(each, role) for role, each in given.items()}
        self._internals = GraphKeeper(body, corners, self._body, self._physics, lists)
        if not self._internals.ask(lambda graph: graph.has_floors):
            raise InvalidValueError(
                'there are no walls to stand on; pass some, as in walls=scene["Platforms"].'
            )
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

    def explain(self, start: Point, goal: Point, *, radius: float = 0) -> Explanation:
        """Say whether the body can get from one position to another and, if it cannot, why.

        The points are as for `find_world_path`. There is no `radius` to give, and so the reason is
        never "too_narrow".
        """
        start, goal = as_point(start, "start"), as_point(goal, "goal")
        _check_no_radius(radius)
        return self._internals.ask(lambda graph: explain_way(graph, start, goal))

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
        _check_no_radius(radius)
        return self._internals.ask(lambda graph: ground.random_place(graph, request))

    def unreachable(self, start: Point, sprites: Iterable[Sprite]) -> list[Sprite]:
        """Return those of some sprites, such as coins and exits, that no move from a start touches.

        A move that ends in a pit or on a hazard does not count.
        """
        start, listed = as_point(start, "start"), as_list(sprites, "sprites", "sprites")
        for sprite in listed:
            checked_corners(sprite, "one of sprites")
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
            raise InvalidValueError(f"there is nowhere safe to stand beneath start {start}.")
        return missed

    def __repr__(self) -> str:
        gravity, jump, speed, *_ = self._physics
        return f"<PlatformNavigator: gravity {gravity:g}, jump {jump:g}, speed {speed:g}>"


def _check_no_radius(radius: float) -> None:
    if as_number(radius, "radius", 0):
        raise InvalidValueError(
            "radius has no meaning in a platformer, where the navigator has its own body."
        )
