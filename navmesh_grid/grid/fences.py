"""The steps that fences bar, as a bit for each direction in ``geometry.STEPS``."""

from __future__ import annotations

import functools
from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from navmesh_grid.geometry import STEPS, Cell, Geometry, positions_at
from navmesh_grid.grid.tables import WALL
from navmesh_grid.kernels.inlined import compass

Bits = NDArray[np.uint8]
Step = tuple[int, int]
"""The position of a cell, and a direction out of it."""


class BarredSteps:
    """The steps that one kind of fence bars, in ``[y, x]`` arrays.

    Attributes:
        drawn: By terrain name, the steps barred by the fences that came with the map.
        placed: The steps barred by the fences that the game has added, whose terrain is "wall".
            None until the game adds a fence.
    """

    def __init__(self, shape: tuple[int, ...]) -> None:
        self.drawn: dict[str, Bits] = {}
        self.placed: Bits | None = None
        self._shape = shape
        self._holders: dict[Step, tuple[object, ...]] = {}

    def __bool__(self) -> bool:
        """Tell whether there has ever been a fence of this kind."""
        return self.placed is not None or bool(self.drawn)

    def arrays(self, counts: Callable[[str], bool]) -> list[Bits]:
        """Return the arrays whose terrain names pass the test `counts`."""
        named = [*self.drawn.items(), (WALL, self.placed)]
        return [bits for name, bits in named if bits is not None and counts(name)]

    def joined(self, counts: Callable[[str], bool] = lambda name: True) -> Bits | None:
        """Return those arrays joined, or None if there are none. Do not change the result."""
        arrays = self.arrays(counts)
        return functools.reduce(np.bitwise_or, arrays) if arrays else None

    def set(self, fence: object, steps: list[Step], is_present: bool) -> None:
        """Make a fence bar some steps, or stop barring them. A repeated call changes nothing."""
        if self.placed is None:
            self.placed = np.zeros(self._shape, np.uint8)
        bits = self.placed.reshape(-1).data
        for step in steps:
            position, direction = step
            others = tuple(each for each in self._holders.get(step, ()) if each is not fence)
            if is_present:
                self._holders[step] = (*others, fence)
                bits[position] |= 1 << direction
            elif others:
                self._holders[step] = others
            else:
                self._holders.pop(step, None)
                bits[position] &= ~(1 << direction)

    def copy(self) -> BarredSteps:
        twin = BarredSteps(self._shape)
        twin.drawn, twin._holders = self.drawn, self._holders.copy()
        twin.placed = None if self.placed is None else self.placed.copy()
        return twin


def side_directions(geometry: Geometry) -> tuple[int, ...]:
    """Return the directions that lead across a side of a cell, and not a corner."""
    is_hexagonal = geometry.orientation == "hexagonal"
    return geometry.directions if is_hexagonal else geometry.directions[: compass.STRAIGHTS]


def side_between(geometry: Geometry, a: Cell, b: Cell) -> int | None:
    """Return the direction from one cell to another, if they share a side."""
    (u, v), (to_u, to_v) = geometry.lattice_of(*a), geometry.lattice_of(*b)
    step = to_u - u, to_v - v
    return next((each for each in side_directions(geometry) if STEPS[each] == step), None)


def steps_across(
    geometry: Geometry, cells: NDArray[np.int64], direction: int
) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Return the positions and directions of the steps that cross one side of some cells outward.

    Those are the straight step, and on squares the four diagonals that pass the side's ends.
    """
    ways = [((0, 0), direction)]
    if geometry.orientation != "hexagonal":
        du, dv = STEPS[direction]
        for aside_u, aside_v in ((dv, du), (-dv, -du)):
            diagonal = STEPS.index((du + aside_u, dv + aside_v))
            ways += [((0, 0), diagonal), ((-aside_u, -aside_v), diagonal)]
    (u, v), starts = geometry.lattice_of(*cells.T), np.array([start for start, _ in ways])
    positions = positions_at(geometry, u[:, None] + starts[:, 0], v[:, None] + starts[:, 1])
    directions = np.broadcast_to([each for _, each in ways], positions.shape)
    return positions[positions >= 0], directions[positions >= 0]
