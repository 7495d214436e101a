"""What the games share."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from pathlib import Path
from typing import TypeVar

from navmesh_grid import Cell, NavGrid, Point, TiledGrid, load_tiled

T = TypeVar("T")

FRAME = 1 / 60
"""The seconds in a frame, where no clock sets them."""


class Outcome(Enum):
    PLAYING = "still playing"
    WON = "won"
    LOST = "lost"


@dataclass(eq=False)
class Body:
    """All that a crowd needs of the thing it moves. A sprite would do as well."""

    position: Point
    angle: float = 0.0


class Game(ABC):
    """A game on a Tiled map.

    Attributes:
        time: Seconds of game time so far.
        autopilot: Whether the game plays itself, by the same moves that a player has.
    """

    def __init__(self, file: Path | str, grid: TiledGrid | None = None) -> None:
        self.file = file
        self.grid = grid or load_tiled(file)
        self.time = 0.0
        self.autopilot = False
        self.outcome = Outcome.PLAYING

    def update(self, delta_time: float) -> None:
        if self.autopilot and self.outcome is Outcome.PLAYING:
            self._autoplay()
        self.time += delta_time
        self._advance(delta_time)

    @abstractmethod
    def summary(self) -> str:
        """Return one line that begins with how many agents arrived."""

    @abstractmethod
    def _autoplay(self) -> None:
        """Make this frame's move, if any, on the player's behalf."""

    @abstractmethod
    def _advance(self, delta_time: float) -> None:
        """Move the world on."""


def between(a: Point, b: Point, share: float) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def all_cells(grid: NavGrid) -> list[Cell]:
    return [(x, y) for x in range(grid.width) for y in range(grid.height)]


def cells_along(grid: NavGrid, start: Point, end: Point) -> list[Cell]:
    """Return the cells that a brush stroke crosses, with no gaps even at corners."""
    steps = math.ceil(4 * math.dist(start, end) / min(grid.geometry.cell_size)) or 1
    cells = [grid.cell_at(start)]
    for step in range(1, steps + 1):
        x, y = grid.cell_at(between(start, end, step / steps))
        cells += [(x, cells[-1][1]), (x, y)]
    return [cell for cell in dict.fromkeys(cells) if cell in grid]


def next_after(options: Sequence[T], present: T) -> T:
    return options[(options.index(present) + 1) % len(options)]
