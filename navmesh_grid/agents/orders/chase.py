"""Going after a body, and keeping at a distance from it."""

from __future__ import annotations

from dataclasses import dataclass

from navmesh_grid.agents.orders.order import BodyOrder, Distances, Leg, Locate, Order, Strolling
from navmesh_grid.agents.orders.record import Data, Names, Record, Setting
from navmesh_grid.checks import MAX_MEASURE, as_number
from navmesh_grid.errors import InvalidValueError
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.inlined import codes


@dataclass(frozen=True, slots=True)
class Chase(BodyOrder):
    kind = "chase"

    stop_distance: float
    keep_away: float = 0.0
    see_through: tuple[str, ...] = ()

    @staticmethod
    def check_distances(stop_distance: float, keep_away: float) -> tuple[float, float]:
        stop = as_number(stop_distance, "stop_distance", 0, MAX_MEASURE)
        least = as_number(keep_away, "keep_away", 0, MAX_MEASURE)
        if 0 < stop < least:
            raise InvalidValueError(
                f"keep_away is {least:g} and stop_distance {stop:g}, so nowhere would do; "
                "stop_distance must be the larger."
            )
        return stop or least, least

    def leg(self, binding: Strolling, position: Point) -> Leg:
        distances = Distances(codes.CHASE, self.stop_distance, self.keep_away, self.see_through)
        return Leg(self.target(), distances)

    def destination(self, locate: Locate) -> Point:
        return locate(self.body)

    def save(self, names: Names) -> Data:
        return {
            "body": names[self.identity],
            "stop_distance": self.stop_distance,
            "keep_away": self.keep_away,
            "see_through": list(self.see_through),
        }

    @staticmethod
    def load(saved: Record, setting: Setting) -> Order:
        listed, least = saved.items("see_through"), saved.number("keep_away")
        names = [listed.text(index) for index in range(len(listed))]
        clear = tuple(sorted(set(names)))  # They may be of a map that it has since left.
        body = setting.body_named(saved.text("body"))
        return Chase(body, saved.number("stop_distance", least), least, clear)
