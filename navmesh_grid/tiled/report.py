"""What the loader understood of a map, in a form that a level designer can read."""

from __future__ import annotations

import math
from dataclasses import dataclass

from navmesh_grid.tiled.rasterise.painter import Painting
from navmesh_grid.tiled.read.node import quote
from navmesh_grid.tiled.read.pieces import Effect

__all__ = ["Report", "ReportEntry"]


@dataclass(frozen=True, kw_only=True)
class ReportEntry:
    """What one rule did with one kind of thing on one layer.

    Attributes:
        layer: The layer's name.
        reason: The selector, or the marking that a default rule found.
        terrain: The name that the cells got.
        cost: The cost that they got; infinite for a wall.
        cells: How many cells it decides in the finished grid, so no cell is counted twice.
        steps: How many steps between cells it forbids as a fence.
    """

    layer: str
    reason: str
    terrain: str
    cost: float
    cells: int
    steps: int

    def __str__(self) -> str:
        amounts = [count(self.cells, "cell")] if self.cells or not self.steps else []
        amounts += [count(self.steps, "fenced step")] if self.steps else []
        price = f" at cost {self.cost:g}" if self.terrain and self.cost < math.inf else ""
        named = f" as {quote(self.terrain)}" if self.terrain and self.cells else ""
        return f"{' and '.join(amounts)}{price}{named}: layer {quote(self.layer)}, by {self.reason}"


@dataclass(frozen=True, kw_only=True)
class Report:
    """What made the grid's walls and costs, and what did not. Print it to read it.

    Attributes:
        walls: What made walls and fences.
        costs: What set costs.
        opened: What ``walkable`` picked, with the cells of other things' walls that it opened.
        links: A line for each link.
        unused: A line for each thing that looked relevant and had no effect.
    """

    walls: tuple[ReportEntry, ...]
    costs: tuple[ReportEntry, ...]
    opened: tuple[ReportEntry, ...]
    links: tuple[str, ...]
    unused: tuple[str, ...]

    def __str__(self) -> str:
        sections = {
            "Walls": self.walls or ("none",),
            "Costs": self.costs or ("none",),
            "Opened": self.opened,
            "Links": self.links,
            "Not used": self.unused,
        }
        return "\n".join(
            "\n  ".join([f"{title}:", *map(str, lines)])
            for title, lines in sections.items()
            if lines
        )


def count(number: int, noun: str) -> str:
    """Return "1 cell" or "1,200 cells"."""
    return f"{number:,} {noun}{'s' * (number != 1)}"


def entries(painting: Painting, effect: Effect) -> tuple[ReportEntry, ...]:
    """Return the totals of the strokes with one effect."""
    totals: dict[tuple[str, str, str, float], tuple[int, int]] = {}
    amounts = zip(painting.cells[1:].tolist(), painting.steps[1:].tolist(), strict=True)
    for stroke, (cells, steps) in zip(painting.strokes, amounts, strict=True):
        if stroke.effect is effect:
            key = stroke.pick.piece.layer.name, stroke.reason, stroke.terrain, stroke.cost
            before = totals.get(key, (0, 0))
            totals[key] = before[0] + cells, before[1] + steps
    return tuple(
        ReportEntry(layer=layer, reason=reason, terrain=name, cost=cost, cells=cells, steps=steps)
        for (layer, reason, name, cost), (cells, steps) in totals.items()
    )
