"""Roster: who is in a crowd."""

from __future__ import annotations

import weakref
from collections import deque
from typing import Any

from navmesh_grid.agents.bodies import BodyAdapter, position_of
from navmesh_grid.agents.member import Member
from navmesh_grid.agents.orders.order import BodyOrder
from navmesh_grid.errors import InvalidTypeError, InvalidValueError
from navmesh_grid.geometry import Point
from navmesh_grid.grid import Link
from navmesh_grid.maps import MapSet


class Roster:
    """A body joins or leaves by one change to one of two dicts, both keyed by its ``id``.

    Attributes:
        agents: Each member, with the handle that the game holds for it.
        avoided: The bodies that the game moves, each with its name if it has one.
        news: Oldest first, the members that have set off on a link or, with none, changed maps,
            and whose callbacks have yet to hear of it.
    """

    def __init__(self) -> None:
        self.agents: dict[int, tuple[Member, Any]] = {}
        self.avoided: dict[int, tuple[BodyAdapter, str | None]] = {}
        self.news: deque[tuple[Member, Link | None]] = deque()
        self._map_ids: dict[str | None, int] = {None: 0}
        self._sets = weakref.WeakSet[MapSet]()

    @property
    def has_maps(self) -> bool:
        """Whether its bodies are on named maps. All are, or none."""
        return (first := self._first()) is not None and first.map is not None

    def _first(self) -> BodyAdapter | None:
        for member, _ in self.agents.values():
            return member.adapter
        return next((adapter for adapter, _ in self.avoided.values()), None)

    def adapter_of(self, body: Any) -> BodyAdapter | None:
        if id(body) in self.agents:
            return self.agents[id(body)][0].adapter
        return self.avoided[id(body)][0] if id(body) in self.avoided else None

    def id_of_map(self, name: str | None) -> int:
        """Return the `Pose.map_id` of the bodies on a map."""
        return self._map_ids.setdefault(name, len(self._map_ids))

    def map_of_order(self, member: Member) -> str | None:
        """Return the map on which an agent's order is to be carried out."""
        order = member.order
        adapter = self.adapter_of(order.body) if isinstance(order, BodyOrder) else None
        return member.order_map if adapter is None else adapter.map

    def is_abroad(self, member: Member) -> bool:
        """Tell whether an agent is away from the map of its order."""
        return member.options.map is not None and member.options.map != self.map_of_order(member)

    def check_map(self, name: Any, what: str, maps: MapSet | None = None) -> None:
        """Raise unless a body, perhaps with a set of `maps`, can join the rest on a map."""
        if not isinstance(name, str | None):
            raise InvalidTypeError(f"the map of {what} is {name!r}; it must be a map's name.")
        other = self._first()
        if other is not None and (other.map is None) != (name is None):
            lacks, has = (what, other.name) if name is None else (other.name, what)
            raise InvalidValueError(
                f"{has} is on a named map and {lacks} is on none, so they could never meet; give "
                "map= for every body in this crowd."
            )
        known = [*self._sets, *filter(None, [maps])]
        earlier = [adapter.map for adapter, _ in self.avoided.values()] if not self._sets else []
        for each in filter(None, [name, *earlier]):
            if known and not any(each in some for some in known):
                known[-1][each]  # Raises an error that lists the names.
        self._sets.update(known)

    def remove(self, adapter: BodyAdapter) -> None:
        try:
            self._strike_off(adapter)
        except BaseException:  # Its agent must not be left thinking that it is still here.
            self._strike_off(adapter)
            raise

    def _strike_off(self, adapter: BodyAdapter) -> None:
        self.agents.pop(id(adapter.body), None)
        self.avoided.pop(id(adapter.body), None)
        adapter.detach()

    def adapters(self) -> list[BodyAdapter]:
        steered = [member.adapter for member, _ in self.agents.values()]
        return steered + [adapter for adapter, _ in self.avoided.values()]

    def feet_of(self, body: Any) -> Point:
        """Return the feet of a body in the crowd, or the position of any other."""
        adapter = self.adapter_of(body)
        if adapter is None:
            return position_of(body, f"the {type(body).__name__} that is being chased or fled")
        return adapter.pose.x, adapter.pose.y
