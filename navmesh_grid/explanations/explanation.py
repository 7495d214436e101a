"""Explanation: a reason, what is to blame, and a sentence that says so."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from pathlib import PurePath
from typing import Any

from navmesh_grid.geometry import Point
from navmesh_grid.tiled.read.node import quote

__all__ = ["Explanation", "Reason"]

_WHOLE_NUMBERS_FROM = 8  # On tiles at least this large, points are written without fractions.


class Reason(StrEnum):
    """Why an agent is or is not moving. Each equals its name in lower case, as a string."""

    IDLE = "idle"
    """It has no order."""
    ARRIVED = "arrived"
    """It has done what it was told, or is pausing."""
    ON_ITS_WAY = "on_its_way"
    """There is a way."""
    PLANNING = "planning"
    """It is waiting for its path."""
    WAITING_FOR_BODY = "waiting_for_body"
    """It queues behind `body`, or `body` bars its way."""
    WAITING_AT_OBSTACLE = "waiting_at_obstacle"
    """Its ``on_obstacle`` has not let it through the thing at `point`."""
    STUNNED = "stunned"
    """Its speed is 0."""
    HELD_BY_GAME = "held_by_game"
    """Its physics engine, or the game's own code, keeps undoing its moves."""
    START_IN_WALL = "start_in_wall"
    """The start is in a wall or off the map."""
    GOAL_IN_WALL = "goal_in_wall"
    """The goal is in a wall or off the map."""
    TOO_NARROW = "too_narrow"
    """A smaller body would get there. `point` is the gap that shuts this one out."""
    ONE_WAY = "one_way"
    """Only the way back is open. `point` is the ledge or the link."""
    CUT_OFF = "cut_off"
    """No body would get there. `point` is the thinnest barrier or, in a platformer, the nearest
    place that the body can get to."""


@dataclass(frozen=True, slots=True)
class Explanation:
    """The answer of `Agent.why` or of a navigator's ``explain``. Print it to read a sentence.

    Attributes:
        reason: Compare it with a string, as in ``why.reason == "too_narrow"``.
        sentence: What ``str`` gives. It is for the game's author, and its wording may change.
        point: The world point to blame, if there is one.
        body: The body or the wall sprite to blame, if there is one.
        map: In a game of several maps, the name of the map that `point` is on.
        goal: Where the body cannot get to, if it has no way or is stuck.
        goal_map: The name of the map that `goal` is on.
        width: The width of a gap that is too narrow. A body of that width fits through.
    """

    reason: Reason
    sentence: str
    point: Point | None = None
    body: Any = None
    map: str | None = None
    goal: Point | None = None
    goal_map: str | None = None
    width: float | None = None

    def __str__(self) -> str:
        return self.sentence


HAS_A_WAY = Explanation(Reason.ON_ITS_WAY, "There is a way.")


def written(point: Point, tile: float) -> str:
    """Return a point as a sentence shows it, on a map with some size of tile."""
    x, y = (round(each, 0 if tile >= _WHOLE_NUMBERS_FROM else 2) + 0.0 for each in point)
    return f"({x:.10g}, {y:.10g})"


def sprite_label(sprite: Any) -> str:
    """Return what a sentence calls one of the game's sprites, or a Pymunk shape."""
    properties = getattr(sprite, "properties", None)
    properties = properties if isinstance(properties, dict) else {}
    picture = getattr(getattr(sprite, "texture", None), "file_path", None)
    name = properties.get("name") or properties.get("class")
    if not name and "tile_id" in properties:
        return f"a sprite of tile {properties['tile_id']}"
    name = name or (picture and PurePath(picture).name)
    return f"the {type(sprite).__name__}" + (f" {quote(str(name))}" if name else "")
