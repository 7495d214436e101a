"""Going after a body, and keeping at a distance from it."""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import NamedTuple

from navmesh_grid.agents.orders.approach import ApproachBody
from navmesh_grid.agents.orders.order import (
    BodyOrder,
    Distances,
    Leg,
    Locate,
    Order,
    Strolling,
    Traveller,
)
from navmesh_grid.agents.record import Data, Names, Record, Setting
from navmesh_grid.checks import MAX_MEASURE, as_number
from navmesh_grid.errors import InvalidValueError
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.inlined import codes


class ChaseOptions(NamedTuple):
    """The checked options of `Agent.chase`."""

    stop_distance: float
    keep_away: float
    see_through: tuple[str, ...]

    @staticmethod
    def check(stop_distance: float, keep_away: float, see_through: tuple[str, ...]) -> ChaseOptions:
        stop = as_number(stop_distance, "stop_distance", 0, MAX_MEASURE)
        least = as_number(keep_away, "keep_away", 0, MAX_MEASURE)
        if 0 < stop < least:
            raise InvalidValueError(
                f"keep_away is {least:g} and stop_distance {stop:g}, so the agent could not stop "
                "anywhere. stop_distance must be the larger of the two."
            )
        return ChaseOptions(stop or least, least, see_through)

    def save(self) -> Data:
        return {**self._asdict(), "see_through": list(self.see_through)}

    @staticmethod
    def load(saved: Record) -> ChaseOptions:
        listed, least = saved.items("see_through"), saved.number("keep_away")
        names = [listed.text(index) for index in range(len(listed))]
        clear = tuple(sorted(set(names)))  # They may be of a map that it has since left.
        return ChaseOptions(saved.number("stop_distance", least), least, clear)


@dataclass(frozen=True, slots=True)
class Chase(BodyOrder):
    kind = "chase"

    stop_distance: float
    keep_away: float = 0.0
    see_through: tuple[str, ...] = ()

    @property
    def options(self) -> ChaseOptions:
        return ChaseOptions(self.stop_distance, self.keep_away, self.see_through)

    def leg(self, ground: Strolling, traveller: Traveller) -> Leg:
        """A wall has no floor at its middle, so a chaser that must touch one goes to a side."""
        if self.keep_away == 0 and ground.is_wall(self.body):
            half_diagonal = math.hypot(self.body.width, self.body.height) / 2
            if self.stop_distance < half_diagonal + traveller.adapter.progress.tile:
                return ApproachBody(self.body, 0.0).leg(ground, traveller)
        distances = Distances(codes.CHASE, self.stop_distance, self.keep_away, self.see_through)
        return Leg(self.target(), distances)

    def destination(self, locate: Locate) -> Point:
        return locate(self.body)

    def save(self, names: Names) -> Data:
        return {"body": names[self.identity], **self.options.save()}

    @staticmethod
    def load(saved: Record, setting: Setting) -> Order:
        return Chase(setting.body_in(saved), *ChaseOptions.load(saved))
