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
    """Finds paths through a platformer level, for bodies that have the same hit box.

    A path can include walking, jumping, falling, climbing and riding a moving platform. Give the
    same numbers that your game uses with ``PhysicsEnginePlatformer``. Speeds are in pixels per
    tick, and a tick is 1/60 of a second.

    Wherever you can give a sprite list, you can also give several lists. The navigator notices when
    sprites are added, removed or moved. You may call the navigator from any thread.

    Args:
        body: A sprite whose hit box is used. All bodies with that hit box can share the navigator.
        walls: Your game's ``PhysicsEnginePlatformer``, which gives the walls, ladders, platforms
            and gravity. You can also give the solid sprites instead.
        ladders: The sprites that can be climbed.
        platforms: More solid sprites. If your game moves such a sprite, it is a moving platform.
        hazards: The sprites that the body must never touch, such as spikes. If a hazard moves back
            and forth, agents predict where it will be.
        one_way: The sprites that are solid only when a body lands on them from above. Agents jump
            up through these sprites, and drop down through them.
        gravity_constant: The engine's gravity. You must give this if you do not give an engine.
        jump_speed: The ``change_y`` with which a jump begins. With 0 the body never jumps.
        move_speed: The ``change_x`` of the body when it walks.
        climb_speed: The ``change_y`` of the body on a ladder. The default is `move_speed`.
        jumps: How many times the body may jump before it lands, from 1 to 4. A double jump is 2.
        min_jump_speed: If given, a jump may begin at any speed from this up to `jump_speed`.
        max_fall: The longest drop allowed, in pixels, from where the body takes off to where it
            lands.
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
                "the hit box of body has no area, or has the same point twice in a row. Arcade "
                "would let such a body through every wall."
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
                f"a body of {level.width:g} x {level.height:g} pixels fits nowhere on these walls "
                "without touching another wall or a hazard. Check the scale of the sprite."
            )

    @property
    def move_speed(self) -> float:
        """The walking speed, in pixels per tick. There are 60 ticks in a second."""
        return self._physics.speed

    def find_world_path(self, start: Point, goal: Point) -> Path | None:
        """Return the quickest path between two positions of the sprite, or None if there is none.

        For a point in the air, the navigator uses the ladder that the point is on, or the place to
        stand below the point. The path's ``points`` follow the curves of jumps and falls. The
        path's ``cost`` is roughly the number of ticks that the path takes.
        """
        start, goal = as_point(start, "start"), as_point(goal, "goal")
        return self._internals.ask(lambda graph: ways.path_between(graph, start, goal))

    def explain(self, start: Point, goal: Point, *, radius: float = 0) -> Explanation:
        """Say whether the body can get from one position to another. If it cannot, say why.

        The points mean the same as in `find_world_path`. Do not give a `radius`. The reason is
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
        """Return a random position where the body can stand, or None if there is none.

        The positions are spread evenly along the ground. The arguments are the same as for
        `Navigator.random_point`. Do not give a `radius`, because the navigator has its own body.
        """
        request = PointRequest.check(near, min_distance, max_distance, area, hidden, rng)
        _check_no_radius(radius)
        return self._internals.ask(lambda graph: ground.random_place(graph, request))

    def unreachable(self, start: Point, sprites: Iterable[Sprite]) -> list[Sprite]:
        """Return the sprites that the body cannot touch if it starts from `start`.

        Use this to check coins and exits. A move that ends in a pit or on a hazard does not count
        as a way to touch a sprite.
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
            "radius has no meaning in a platformer, because the navigator already knows the size "
            "of the body. Leave radius out."
        )
