"""Carrying on with one order until a body is seen, and then chasing that."""

from __future__ import annotations

import math
from dataclasses import dataclass, field, replace
from enum import StrEnum, auto
from typing import Any

from navmesh_grid.agents.bodies import is_listed, position_of
from navmesh_grid.agents.orders.chase import ChaseOptions
from navmesh_grid.agents.orders.order import OnMap, Order, load_order, save_order, split_map
from navmesh_grid.agents.record import Data, Names, Record, Setting, seconds_of
from navmesh_grid.checks import as_number
from navmesh_grid.geometry import Point

FULL_CIRCLE = 360.0
_NOBODY: tuple[Any, ...] = ()


class Stage(StrEnum):
    WATCHING = auto()
    """The agent carries out its earlier order."""
    CHASING = auto()
    SEARCHING = auto()
    """It goes to where it last saw the body, and waits there."""


@dataclass(slots=True)
class Alarm:
    """How far a watch has got. The agent's alarm is changed in place, so the game gets copies.

    Attributes:
        earlier: The order to resume, unless the stage is `WATCHING`.
        last_seen: Where the body was, on the map `seen_on`.
        waited: The seconds for which the agent has waited there.
    """

    stage: Stage = Stage.WATCHING
    earlier: Order | None = None
    last_seen: Point = (0.0, 0.0)
    seen_on: str | None = None
    waited: float = 0.0


@dataclass(frozen=True, slots=True)
class ChaseOnSight(Order):
    """This order has no legs. The agent also has an ordinary order, which `Lookouts` changes.

    Attributes:
        bodies: One body or, if `is_list`, several.
        listed: That one body was in a sprite list when the order was given.
        alarm: None until the order is given.
        present: The agent's ordinary order. This is set only in the copy that `Agent.order` gives.
    """

    kind = "chase_on_sight"

    bodies: Any = field(compare=False, repr=False)
    is_list: bool
    distance: float
    angle: float
    give_up: float
    options: ChaseOptions
    alarm: Alarm | None = field(default=None, compare=False)
    present: Order | None = field(default=None, compare=False)
    identity: int = field(init=False)
    listed: bool = field(default=False, compare=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "identity", id(self.bodies))

    @staticmethod
    def check(
        bodies: Any, is_list: bool, distance: Any, angle: Any, give_up: Any, options: ChaseOptions
    ) -> ChaseOnSight:
        if not is_list:
            position_of(bodies, "body")
        sight = as_number(distance, "distance", 0), as_number(angle, "angle", 0, FULL_CIRCLE)
        seconds = as_number(give_up, "give_up", 0)
        return ChaseOnSight(bodies, is_list, *sight, seconds, options, listed=is_listed(bodies))

    def parts(self) -> list[Order]:
        """Return the other orders that it holds."""
        earlier = None if self.alarm is None else self.alarm.earlier
        return [each for each in (self.present, earlier) if each is not None]

    def copy_with(self, present: Order | None) -> ChaseOnSight:
        """Return a copy that holds the agent's ordinary order, and that frames do not change."""
        return replace(self, alarm=replace(self.alarm or Alarm()), present=present)

    @property
    def is_over(self) -> bool:
        """Whether its one body has left the game."""
        return self.bodies is _NOBODY or (self.listed and not is_listed(self.bodies))

    def subjects(self) -> list[Any]:
        own = [] if self.is_over else [self.bodies]
        return own + [each for part in self.parts() for each in part.subjects()]

    def save(self, names: Names) -> Data:
        alarm = self.alarm or Alarm()
        earlier, name = (None, None) if alarm.earlier is None else split_map(alarm.earlier)
        watched: Data = {"body": None}
        if not self.is_over:
            watched = {"list" if self.is_list else "body": names[self.identity]}
        return {
            **watched,
            "distance": None if self.distance == math.inf else self.distance,
            "angle": self.angle,
            "give_up": seconds_of(self.give_up),
            **self.options.save(),
            "stage": str(alarm.stage),
            "earlier": save_order(earlier, names),
            "earlier_map": name,
            "last_seen": list(alarm.last_seen),
            "seen_on": alarm.seen_on,
            "waited": alarm.waited,
        }

    @staticmethod
    def read(saved: Record, setting: Setting) -> ChaseOnSight:
        """As `Order.load`. If its one body has gone, it watches for an empty list."""
        if is_list := "list" in saved:
            bodies = setting.list_named(saved.text("list"))
        elif (bodies := setting.body_in(saved) if saved.has("body") else None) is None:
            bodies, is_list = _NOBODY, True
        earlier = load_order(saved, "earlier", setting)
        if earlier is not None and (name := setting.map_in(saved, "earlier_map")) is not None:
            earlier = OnMap(earlier, name)
        alarm = Alarm(
            saved.word("stage", Stage),
            earlier,
            saved.point("last_seen"),
            setting.map_in(saved, "seen_on"),
            saved.number("waited"),
        )
        sight = saved.seconds("distance"), saved.number("angle", 0, FULL_CIRCLE)
        return ChaseOnSight(
            bodies,
            is_list,
            *sight,
            saved.seconds("give_up"),
            ChaseOptions.load(saved),
            alarm,
            listed=is_listed(bodies),
        )
