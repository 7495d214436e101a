"""The crates that the thief drops behind him, and that anyone in a hurry can break."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass

from demo_game.rules.game import Body
from navmesh_grid import Cell, NavGrid, Obstacle

TERRAIN = "crate"
BREAKING_TIME = 1.5  # Seconds.
_CARRIED = 3
_CLEAR = 0.8  # Cells from the middle of a new crate to anyone.


@dataclass
class Crate:
    """A crate on the ground. Its `damage` is the seconds for which it has been attacked."""

    obstacle: Obstacle
    is_attacked: bool = False
    damage: float = 0.0


class Crates:
    """Keeps the thief's crates, and the cells that he has come by.

    Attributes:
        dropped: The crates on the ground, by cell.
        carried: How many he has left.
    """

    def __init__(self, grid: NavGrid, thief: Body) -> None:
        self._grid, self._thief = grid, thief
        self.dropped: dict[Cell, Crate] = {}
        self.carried = _CARRIED
        self._trail = [grid.cell_at(thief.position)]  # His last few cells, the latest first.
        grid.add_terrain(TERRAIN)

    def drop(self, people: Iterable[Body]) -> None:
        """Put a crate on the last cell that the thief has left, unless someone is in the way."""
        clear = _CLEAR * self._grid.geometry.cell_size[0]
        places = [person.position for person in people]
        for cell in self._trail if self.carried else ():
            is_clear = all(math.dist(self._grid.center_of(cell), at) > clear for at in places)
            if is_clear and not self._grid.obstacles_at(cell):
                self.dropped[cell] = Crate(self._grid.add_obstacle([cell], terrain=TERRAIN))
                self.carried -= 1
                return

    def attack(self, cell: Cell) -> None:
        """Begin to break the crate on a cell, if there is one."""
        if cell in self.dropped:
            self.dropped[cell].is_attacked = True

    def update(self, delta_time: float) -> None:
        if (here := self._grid.cell_at(self._thief.position)) != self._trail[0]:
            self._trail = [here, *self._trail[:2]]
        for cell, crate in list(self.dropped.items()):
            crate.damage += delta_time * crate.is_attacked
            if crate.damage >= BREAKING_TIME:
                self.dropped.pop(cell).obstacle.remove()
