"""What the loader understood of a map, in a form that a level designer can read."""

from __future__ import annotations

import math
from dataclasses import dataclass

from navmesh_grid.phrases import count, quote
from navmesh_grid.tiled.rasterise.painter import Painting
from navmesh_grid.tiled.read.model import Map
from navmesh_grid.tiled.read.pieces import Effect, Stroke

__all__ = ["LayerEntry", "Report", "ReportEntry"]


@dataclass(frozen=True, kw_only=True)
class ReportEntry:
    """What one rule did with one kind of thing on one layer.

    Attributes:
        layer: The layer's name.
        reason: The selector that picked the things, or the marking that a default rule found.
        terrain: The terrain name that the cells got.
        cost: The cost that the cells got. The cost of a wall is infinite.
        cells: How many cells of the finished grid this rule decided. No cell is counted twice.
        steps: How many steps between cells this rule blocks with a fence.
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
class LayerEntry:
    """One tile layer or object layer.

    Attributes:
        holds: What the layer holds: "tiles" or "objects".
        count: How many tiles or objects the layer holds.
        blocks: Whether anything on the layer became a wall or a fence.
    """

    name: str
    holds: str
    count: int
    blocks: bool

    def __str__(self) -> str:
        contents = count(self.count, self.holds.removesuffix("s"))
        return f"{quote(self.name)}: {contents}, {'blocks' if self.blocks else 'open'}"


@dataclass(frozen=True, kw_only=True)
class Report:
    """Says what made the grid's walls and costs, and what had no effect. Print it to read it.

    Attributes:
        layers: Every layer of tiles or objects, bottom first.
        walls: What made walls and fences.
        costs: What set costs.
        opened: The things that `walkable` picked, and the wall cells that those things opened.
        one_way: A line for each kind of one-way ground on each layer.
        links: A line for each link.
        unused: A line for each thing that looked relevant and had no effect.
        slips: A line for each likely spelling mistake: a name or property that is almost the same
            as one that the loader knows.
        notes: A line for each thing that differs between Tiled, the file and the screen.
    """

    layers: tuple[LayerEntry, ...]
    walls: tuple[ReportEntry, ...]
    costs: tuple[ReportEntry, ...]
    opened: tuple[ReportEntry, ...]
    one_way: tuple[str, ...]
    links: tuple[str, ...]
    unused: tuple[str, ...]
    slips: tuple[str, ...]
    notes: tuple[str, ...]

    def __str__(self) -> str:
        sections = {
            "Layers": self.layers,
            "Walls": self.walls or ("none",),
            "Costs": self.costs or ("none",),
            "Opened": self.opened,
            "One way": self.one_way,
            "Links": self.links,
            "Not used": self.unused,
            "Perhaps misspelt": self.slips,
            "Notes": self.notes,
        }
        return "\n".join(
            "\n  ".join([f"{title}:", *map(str, lines)])
            for title, lines in sections.items()
            if lines
        )


def layer_entries(tiled: Map, strokes: list[Stroke]) -> tuple[LayerEntry, ...]:
    blocking = {each.pick.piece.layer for each in strokes if each.effect is Effect.WALL}
    return tuple(
        LayerEntry(
            name=layer.name,
            holds="objects" if layer.kind == "objectgroup" else "tiles",
            count=layer.count,
            blocks=layer in blocking,
        )
        for layer in tiled.layers
        if layer.kind in ("tilelayer", "objectgroup")
    )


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
