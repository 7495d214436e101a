"""Explanation: a reason, what is to blame, and a sentence that says so."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum
from pathlib import PurePath
from typing import Any

from navmesh_grid.geometry import Point
from navmesh_grid.phrases import quote

__all__ = ["Explanation", "Reason"]

_WHOLE_NUMBERS_FROM = 8  # On tiles at least this large, points are written without fractions.


class Reason(StrEnum):
    """Why an agent is or is not moving. Each reason equals its own name as a lower-case string."""

    IDLE = "idle"
    """The agent has no order."""
    ARRIVED = "arrived"
    """The agent has finished its order, or is pausing."""
    ON_ITS_WAY = "on_its_way"
    """There is a path."""
    PLANNING = "planning"
    """The agent is waiting for its path to be found."""
    WAITING_FOR_BODY = "waiting_for_body"
    """The agent is in a queue behind ``body``, or ``body`` is blocking its way."""
    WAITING_AT_OBSTACLE = "waiting_at_obstacle"
    """The agent's ``on_obstacle`` callback has not let it through the thing at ``point``."""
    STUNNED = "stunned"
    """The agent's speed is 0."""
    HELD_BY_GAME = "held_by_game"
    """A physics engine, or your game's own code, keeps undoing the agent's moves."""
    START_IN_WALL = "start_in_wall"
    """The start is in a wall or off the map."""
    GOAL_IN_WALL = "goal_in_wall"
    """The goal is in a wall or off the map."""
    TOO_NARROW = "too_narrow"
    """A smaller body could reach the goal. ``point`` is the gap that is too narrow."""
    ONE_WAY = "one_way"
    """There is a path only in the opposite direction. ``point`` is the ledge or the link."""
    CUT_OFF = "cut_off"
    """No body of any size could reach the goal.

    ``point`` is the thinnest barrier. In a platformer, ``point`` is the nearest place that the body
    can reach.
    """


@dataclass(frozen=True, slots=True)
class Explanation:
    """The answer of `Agent.why` or of a navigator's ``explain``. Print it to read a sentence.

    Attributes:
        reason: The `Reason`. You can compare it with a string, as in ``why.reason ==
            "too_narrow"``.
        sentence: The text that ``str`` gives. It is meant for the game's author, and its wording
            may change.
        point: The world point where the problem is, or None.
        body: The body or wall sprite that causes the problem, or None.
        map: In a game of several maps, the name of the map that `point` is on.
        goal: The point that the body cannot reach, if the body has no path or is stuck.
        goal_map: The name of the map that `goal` is on.
        width: The width of the gap that is too narrow. A body of this width would fit through.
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
    """Return a point as a sentence shows it. `tile` is the size of the map's tiles."""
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
