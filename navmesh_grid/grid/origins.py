"""Where the walls that came with a map came from, so that an explanation can name them."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from numpy.typing import NDArray


class Labelled(Protocol):
    @property
    def label(self) -> str:
        """What an explanation calls this thing."""


class Sources(NamedTuple):
    """Some things of a map, and which of them is on each cell.

    Attributes:
        ranks: By ``[y, x]``, the place of a thing in `things` plus one, or 0 for none.
    """

    things: Sequence[Labelled]
    ranks: NDArray[Any] | None

    def label_of(self, rank: int) -> str | None:
        return self.things[rank - 1].label if rank else None

    def label_at(self, position: int) -> str | None:
        return None if self.ranks is None else self.label_of(self.ranks.item(position))


class Origins(NamedTuple):
    """What made a map's walls and ledges. These are empty for a grid that came from no map.

    Attributes:
        walls: The topmost wall on each cell. A `Figure` has a rank among these too.
        whole_walls: The same, among the tiles that block their whole cells.
        ledges: What lets each cell be crossed only in some directions.
    """

    walls: Sources = Sources((), None)
    whole_walls: Sources = Sources((), None)
    ledges: Sources = Sources((), None)
