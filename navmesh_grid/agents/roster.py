"""Roster: who is in a crowd."""

from __future__ import annotations

import weakref
from collections import deque
from collections.abc import Collection, Iterator
from functools import reduce
from operator import or_
from typing import Any, NamedTuple

from navmesh_grid.agents.bodies import BodyAdapter, position_of
from navmesh_grid.agents.member import Member, MetBarrier
from navmesh_grid.agents.options.fitting import Fitting
from navmesh_grid.agents.options.options import Options
from navmesh_grid.agents.orders.order import BodyOrder
from navmesh_grid.agents.wall_watch import WallWatch
from navmesh_grid.errors import InvalidTypeError, InvalidValueError
from navmesh_grid.geometry import Point
from navmesh_grid.grid import Link
from navmesh_grid.maps import MapSet

MOST_GROUPS = 63  # Each collision group has a bit of `Pose.groups`.

News = tuple[Member, Link | MetBarrier | None]
"""A member with the link that it has taken, the barrier that it is at, or None for a new map."""


class Avoided(NamedTuple):
    """A body that the game moves, with the arguments of `Crowd.avoid`."""

    adapter: BodyAdapter
    name: str | None
    radius: float | None
    anchor: Point


class _Bodies(Collection[Any]):
    """The bodies in a roster's two dicts."""

    def __init__(self, agents: dict[int, Any], avoided: dict[int, Any]) -> None:
        self._agents, self._avoided = agents, avoided

    def __contains__(self, body: object) -> bool:
        return id(body) in self._agents or id(body) in self._avoided

    def __iter__(self) -> Iterator[Any]:
        yield from (member.adapter.body for member, _ in self._agents.values())
        yield from (each.adapter.body for each in self._avoided.values())

    def __len__(self) -> int:
        return len(self._agents) + len(self._avoided)


class Roster:
    """A body joins or leaves by one change to one of two dicts. Both are keyed by its ``id``.

    Attributes:
        agents: Each member, with the handle that the game holds for it.
        avoided: The bodies that the game moves.
        news: The calls of `on_link`, `on_obstacle` and `on_map_change` that are due, oldest first.
        pooled: The members whose sprites were taken out of their lists, and may be used again.
    """

    def __init__(self) -> None:
        self.agents: dict[int, tuple[Member, Any]] = {}
        self.avoided: dict[int, Avoided] = {}
        self.news: deque[News] = deque()
        self.pooled = weakref.WeakValueDictionary[int, Member]()
        self.walls = WallWatch(_Bodies(self.agents, self.avoided))
        self._map_ids: dict[str | None, int] = {None: 0}
        self._group_bits: dict[str, int] = {}
        self._adapters: list[BodyAdapter] | None = None
        self._numbered: tuple[list[BodyAdapter], dict[int, BodyAdapter]] = [], {}
        self._sets = weakref.WeakSet[MapSet]()

    @property
    def has_maps(self) -> bool:
        """Whether the bodies are on named maps. Either every body is, or no body is."""
        return (first := self._first()) is not None and first.map is not None

    def _first(self) -> BodyAdapter | None:
        for member, _ in self.agents.values():
            return member.adapter
        return next((each.adapter for each in self.avoided.values()), None)

    def member_of(self, body: Any) -> Member | None:
        entry = self.agents.get(id(body))
        return entry and entry[0]

    def adapter_of(self, body: Any) -> BodyAdapter | None:
        if id(body) in self.agents:
            return self.agents[id(body)][0].adapter
        return self.avoided[id(body)][0] if id(body) in self.avoided else None

    def id_of_map(self, name: str | None) -> int:
        """Return the `Pose.map_id` of the bodies on a map."""
        return self._map_ids.setdefault(name, len(self._map_ids))

    def bits_of_groups(self, names: tuple[str, ...]) -> int:
        """Return the `Pose.groups` of the bodies in some collision groups, or raise."""
        bits = self._group_bits
        if len(names) == 1 and names[0] in bits:
            return bits[names[0]]
        if new := [name for name in names if name not in bits]:
            used = reduce(or_, (adapter.pose.groups for adapter in self.adapters()), 0)
            bits = {name: bit for name, bit in bits.items() if bit & used or name in names}
            if len(bits) + len(new) > MOST_GROUPS:
                raise InvalidValueError(
                    f"the collision group {new[-1]!r} is one too many. A crowd can have "
                    f"{MOST_GROUPS} groups at a time."
                )
            free = sorted({1 << place for place in range(MOST_GROUPS)} - set(bits.values()))
            self._group_bits = bits = bits | dict(zip(new, free, strict=False))
        return sum(bits[name] for name in names)

    def map_of_body(self, body: Any) -> str | None:
        """Return the map that a body is on, or None if that has no name or is not known."""
        adapter = self.adapter_of(body)
        return None if adapter is None else adapter.map

    def map_of_order(self, member: Member) -> str | None:
        """Return the map on which an agent's order is to be carried out."""
        order = member.order
        adapter = self.adapter_of(order.body) if isinstance(order, BodyOrder) else None
        return member.order_map if adapter is None else adapter.map

    def is_abroad(self, member: Member) -> bool:
        """Tell whether an agent is away from the map of its order."""
        return member.options.map is not None and member.options.map != self.map_of_order(member)

    def check_map(self, name: Any, what: str, maps: MapSet | None = None) -> None:
        """Raise unless a body can join the others on a map. `maps` is its set of maps, if any."""
        if not isinstance(name, str | None):
            raise InvalidTypeError(f"the map of {what} is {name!r}; it must be a map's name.")
        other = self._first()
        if other is not None and (other.map is None) != (name is None):
            lacks, has = (what, other.name) if name is None else (other.name, what)
            raise InvalidValueError(
                f"{has} is on a named map, but {lacks} has no map, so they could never meet. Give "
                "map= for every body in this crowd."
            )
        if name is None:
            return
        known = [*self._sets, *filter(None, [maps])]
        earlier = [each.adapter.map for each in self.avoided.values()] if not self._sets else []
        for each in filter(None, [name, *earlier]):
            if known and not any(each in some for some in known):
                known[-1][each]  # Raises an error that lists the names.
        self._sets.update(known)

    def add(self, member: Member, handle: Any) -> None:
        self.pooled.pop(id(member.adapter.body), None)
        self._adapters, self.agents[id(member.adapter.body)] = None, (member, handle)

    def avoid(self, avoided: Avoided) -> None:
        self.pooled.pop(id(avoided.adapter.body), None)
        self._adapters, self.avoided[id(avoided.adapter.body)] = None, avoided

    def refit(self, member: Member, options: Options, fitting: Fitting) -> None:
        """Give a member new options, and the adapter that was made for them."""
        old, self._adapters = member.adapter, None
        member.options, member.adapter, member.build, member.offset, member.box = options, *fitting
        old.detach()

    def remove(self, adapter: BodyAdapter) -> None:
        try:
            self._strike_off(adapter)
        except BaseException:  # Its agent must not be left thinking that it is still here.
            self._strike_off(adapter)
            raise

    def _strike_off(self, adapter: BodyAdapter) -> None:
        self._adapters, self._numbered = None, ([], {})
        self.agents.pop(id(adapter.body), None)
        self.avoided.pop(id(adapter.body), None)
        adapter.detach()

    def adapters(self) -> list[BodyAdapter]:
        """Return every body's adapter, the agents' first. Do not change the list."""
        if self._adapters is None:
            steered = [member.adapter for member, _ in self.agents.values()]
            self._adapters = steered + [each.adapter for each in self.avoided.values()]
        return self._adapters

    def adapter_numbered(self, number: int) -> BodyAdapter | None:
        """Return the adapter whose pose has a number."""
        if self._numbered[0] is not (adapters := self.adapters()):
            self._numbered = adapters, {each.pose.number: each for each in adapters}
        return self._numbered[1].get(number)

    def feet_of(self, body: Any) -> Point:
        """Return the feet of a body in the crowd, or the position of any other."""
        adapter = self.adapter_of(body)
        if adapter is None:
            return position_of(body, f"the {type(body).__name__} that is being chased or fled")
        # The pose of a body that its engine holds back is a step ahead of the body.
        is_ahead = adapter.pose.balked or adapter.pose.is_coming_in()
        return adapter.feet() if is_ahead else (adapter.pose.x, adapter.pose.y)
