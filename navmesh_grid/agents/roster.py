"""Roster: who is in a crowd."""

from __future__ import annotations

from typing import Any

from navmesh_grid.agents.bodies import BodyLink, position_of
from navmesh_grid.agents.member import Member
from navmesh_grid.geometry import Point


class Roster:
    """A body joins or leaves by one change to one of two dicts, both keyed by its ``id``.

    Attributes:
        agents: Each member, with the handle that the game holds for it.
        avoided: The bodies that the game moves, each with its name if it has one.
    """

    def __init__(self) -> None:
        self.agents: dict[int, tuple[Member, Any]] = {}
        self.avoided: dict[int, tuple[BodyLink, str | None]] = {}

    def link_of(self, body: Any) -> BodyLink | None:
        if id(body) in self.agents:
            return self.agents[id(body)][0].link
        return self.avoided[id(body)][0] if id(body) in self.avoided else None

    def remove(self, link: BodyLink) -> None:
        try:
            self._strike_off(link)
        except BaseException:  # Its agent must not be left thinking that it is still here.
            self._strike_off(link)
            raise

    def _strike_off(self, link: BodyLink) -> None:
        self.agents.pop(id(link.body), None)
        self.avoided.pop(id(link.body), None)
        link.detach()

    def links(self) -> list[BodyLink]:
        steered = [member.link for member, _ in self.agents.values()]
        return steered + [link for link, _ in self.avoided.values()]

    def feet_of(self, body: Any) -> Point:
        """Return the feet of a body in the crowd, or the position of any other."""
        link = self.link_of(body)
        if link is None:
            return position_of(body, f"the {type(body).__name__} that is being chased or fled")
        return link.pose.x, link.pose.y
