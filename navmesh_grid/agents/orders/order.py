"""What an order is: it says where each leg leads, and when one at rest should set off again."""

from __future__ import annotations

import random
from abc import ABC, abstractmethod
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any, ClassVar, NamedTuple

from navmesh_grid.agents.binding import NavBinding
from navmesh_grid.agents.bodies import half_sides, is_listed, position_of
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.crowd.goal import Goal
from navmesh_grid.queries.field import DistanceField
from navmesh_grid.queries.jobs import Job

SLACK = 0.2
"""In radii: how far from where it should be an agent at rest may be before it sets off again."""
RETRY = 0.5
"""The least pause after a leg that led nowhere, so that trying again costs little."""


class Target:
    """What a leg leads to. Agents whose targets have the same `key` share their searches.

    Attributes:
        point: Where it is, unless it is a body.
        body: The body that it is, whose position the crowd tracks.
        listed: That body was in a sprite list when the order was given, so leaving it ends that.
        radius: That body's, for when it is not in the crowd.
        fleeing: The field leads away, and wherever it ends will do.
    """

    fleeing: ClassVar[bool] = False

    def __init__(
        self, key: Hashable, point: Point | None = None, body: Any = None, listed: bool = False
    ) -> None:
        self.key, self.point, self.body, self.listed = key, point, body, listed
        self.radius = 0.0 if body is None else min(half_sides(body), default=0.0)

    def describe(self, goal: Goal) -> None:
        """Set whatever else a mover must know about it."""

    def field(self, binding: NavBinding, node: int, point: Point) -> Job[DistanceField]:
        """Make the field that agents share while the target is at a point, by a node."""
        return binding.field(node)


def spot(point: Point) -> Target:
    """Return the target that is a fixed point."""
    return Target(point, point)


@dataclass(slots=True)
class Leg:
    """One walk of an order.

    Attributes:
        within: How near the target ends it or, if fleeing, how far away.
        then: The order as it stands for the next leg, or None if this is the last.
        pause: Seconds between the two.
        is_for_disc: The target is a place for the middle of the disc, and not for the feet.
    """

    target: Target
    within: float = 0.0
    then: Order | None = None
    pause: float = 0.0
    is_for_disc: bool = False


class Outlook(NamedTuple):
    """How things stand for an agent that has come to the end of a walk.

    Attributes:
        distance: To the target.
        in_view: Nothing solid lies between them.
        touch: The distance at which it touches the target.
        cornered: Its field, if it has one, leads no farther.
    """

    distance: float
    in_view: bool
    radius: float
    touch: float
    cornered: bool


class Order(ABC):
    """An immutable value: equal orders are the same order, so giving one again does nothing.

    Make a subclass a frozen dataclass, with ``compare=False`` on the fields that record progress.

    Attributes:
        effort: What `leg` is reckoned to take, in seconds.
    """

    __slots__ = ()
    effort: ClassVar[float] = 0.0

    @abstractmethod
    def leg(self, binding: NavBinding, position: Point, chance: random.Random) -> Leg:
        """Choose the next walk of an agent that is at a position."""

    def is_finished(self, arrived: bool) -> bool:
        """Tell whether the end of the last leg completes the order, for a callback to restart."""
        return arrived


@dataclass(frozen=True, slots=True)
class BodyOrder(Order):
    """An order about another body, which lasts for as long as that does."""

    body: Any = field(compare=False)  # Bodies are told apart by identity, whatever their ``==``.
    identity: int = field(init=False)
    listed: bool = field(init=False, compare=False)

    def __post_init__(self) -> None:
        position_of(self.body, "the body to follow")
        object.__setattr__(self, "identity", id(self.body))
        object.__setattr__(self, "listed", is_listed(self.body))

    def is_finished(self, arrived: bool) -> bool:
        return False

    @abstractmethod
    def has_arrived(self, outlook: Outlook) -> bool:
        """Tell whether an agent at rest is as the order asks. It is asked as the body moves."""
