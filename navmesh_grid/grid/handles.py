"""The handles that a grid's edits return."""

from __future__ import annotations

import weakref
from typing import TYPE_CHECKING, Any, Generic, Protocol, Self, TypeVar

from navmesh_grid.checks import MAX_COST, MAX_MEASURE, MIN_COST, as_number, describe
from navmesh_grid.errors import InvalidTypeError, InvalidValueError
from navmesh_grid.geometry import Cell
from navmesh_grid.strict import Strict

__all__ = ["Fence", "Link", "Obstacle"]


class _Owner(Protocol):
    def take_away(self, handle: Any) -> None: ...


class _Handle(Strict):
    """Holds its grid weakly, since the grid holds it: a dropped level is then freed at once."""

    _advice = "Remove it, and add another."

    def __init__(self, owner: _Owner) -> None:
        self._owner = weakref.ref(owner)

    def remove(self) -> None:
        """Remove this from the map. Calling `remove` again does nothing."""
        if owner := self._owner():
            owner.take_away(self)

    def __copy__(self) -> Self:
        """There is only one such thing on the grid, so a copy is the handle itself."""
        return self

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "_owner": self._owner()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        owner = state["_owner"]
        # NoneType() is None, as a dead reference gives.
        vars(self).update(state, _owner=type(None) if owner is None else weakref.ref(owner))


class Obstacle(_Handle):
    """An obstacle, such as a shut door or a crate, blocks cells until you remove it.

    `NavGrid.add_obstacle` makes obstacles.
    """

    def __init__(self, owner: _Owner, cells: tuple[Cell, ...], terrain: str | None) -> None:
        super().__init__(owner)
        self._cells, self._terrain, self._active = cells, terrain, True

    @property
    def cells(self) -> tuple[Cell, ...]:
        """The cells that the obstacle covers."""
        return self._cells

    @property
    def terrain(self) -> str | None:
        """The obstacle's terrain name, or None.

        A navigator's ``costs`` can use this name to let a unit pass the obstacle.
        """
        return self._terrain

    @property
    def active(self) -> bool:
        """True until the obstacle is removed."""
        return self._active

    def remove(self) -> None:
        """Remove the obstacle, and uncover its cells. Calling `remove` again does nothing."""
        if self._active:
            super().remove()
        self._active = False


if TYPE_CHECKING:  # The default lets a game write plain ``Link``. It needs Python 3.13 to run.
    End = TypeVar("End", default=Any)
else:
    End = TypeVar("End")


class _Between(_Handle, Generic[End]):
    def __init__(self, owner: _Owner, a: End, b: End, one_way: bool) -> None:
        super().__init__(owner)
        self._a, self._b, self._one_way = a, b, one_way

    @property
    def a(self) -> End:
        """The first end."""
        return self._a

    @property
    def b(self) -> End:
        """The other end."""
        return self._b

    @property
    def one_way(self) -> bool:
        """Whether this works only from `a` to `b`, and not from `b` to `a`."""
        return self._one_way


class Fence(_Between[Cell]):
    """A barrier along the side between the cells `a` and `b`. `NavGrid.add_fence` makes fences."""

    def __repr__(self) -> str:
        return f"<Fence {self.a} {'<-' if self.one_way else '|'} {self.b}>"


class Link(_Between[End]):
    """A link lets a unit hop between two places. Use links for stairs, teleporters and doors.

    `NavGrid.add_link` and `MapSet.add_link` make links. Each end of a link is a cell. If the link
    joins two maps, each end is a (map name, cell) pair.
    """

    def __init__(
        self,
        owner: _Owner,
        a: End,
        b: End,
        cost: float,
        one_way: bool,
        duration: float = 0,
        terrain: str | None = None,
    ) -> None:
        super().__init__(owner, a, b, one_way)
        self._cost, self._duration, self._terrain = cost, duration, terrain

    @property
    def terrain(self) -> str | None:
        """The link's terrain name, or None.

        A navigator's ``costs`` can use this name to change the link's cost, or to forbid the link.
        """
        return self._terrain

    @property
    def duration(self) -> float:
        """How many seconds an agent takes to cross the link."""
        return self._duration

    @property
    def cost(self) -> float:
        """The cost of crossing the whole link."""
        return self._cost

    def __repr__(self) -> str:
        return f"<Link {self.a} {'->' if self.one_way else '<->'} {self.b}, cost {self.cost:g}>"


def checked_link(
    owner: _Owner, a: Any, b: Any, cost: Any, one_way: Any, duration: Any, terrain: Any
) -> Link:
    """Make a link between checked ends from a game's other arguments, or raise."""
    cost = as_number(cost, f"the cost of the link from {a} to {b}", MIN_COST, MAX_COST)
    duration = as_number(duration, f"the duration of the link from {a} to {b}", 0, MAX_MEASURE)
    if not isinstance(terrain, str | None):
        raise InvalidTypeError(
            f'terrain is {describe(terrain)}; it must be a name, such as "ladder".'
        )
    if terrain in ("", "*"):
        raise InvalidValueError(f'terrain is {terrain!r}; give a name, such as "ladder", or None.')
    return Link(owner, a, b, cost, bool(one_way), duration, terrain)
