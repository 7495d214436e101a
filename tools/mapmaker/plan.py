"""A square map being laid out: terrains and props on grass."""

from __future__ import annotations

import itertools
import math
import random
from collections.abc import Iterable

from demo_game.autotile import TILE, tile_id
from tools.mapmaker.tiled import MapFile, Point
from tools.mapmaker.tilesets import FIRST_GRASS, GRASSES, Stamps

Cell = tuple[int, int]


def box(x: int, y: int, width: int, height: int) -> set[Cell]:
    return set(itertools.product(range(x, x + width), range(y, y + height)))


def ring(x: int, y: int, width: int, height: int) -> set[Cell]:
    return box(x, y, width, height) - box(x + 1, y + 1, width - 2, height - 2)


def oval(x: float, y: float, across: float, down: float) -> set[Cell]:
    around = box(int(x - across) - 1, int(y - down) - 1, int(2 * across) + 4, int(2 * down) + 4)
    return {(u, v) for u, v in around if math.hypot((u - x) / across, (v - y) / down) <= 1}


def stroke(points: list[Point], width: float) -> set[Cell]:
    cells: set[Cell] = set()
    for (x, y), (to_x, to_y) in itertools.pairwise(points):
        for step in range(41):
            share = step / 40
            cells |= oval(x + (to_x - x) * share, y + (to_y - y) * share, width / 2, width / 2)
    return cells


class Plan:
    """What lies on each cell. Whatever is put down later replaces what was there."""

    def __init__(self, width: int, height: int, stamps: Stamps) -> None:
        self._size, self._stamps = (width, height), stamps
        self._cells = box(0, 0, width, height)
        self._terrain: dict[Cell, str] = {}
        self._props: dict[Cell, int] = {}
        self._bridges: dict[Cell, int] = {}
        self._dice = random.Random(1)

    def paint(self, terrain: str, cells: Iterable[Cell]) -> None:
        self._terrain.update(dict.fromkeys(cells, terrain))

    def put(self, prop: str, *corners: Cell) -> None:
        """Place a prop with its top-left tile at each of `corners`."""
        for left, top in corners:
            for (x, y), id_ in self._stamps[prop].items():
                self._props[left + x, top + y] = id_

    def scatter(self, kinds: list[str], cells: set[Cell], share: float) -> None:
        """Place props on about `share` of the cells, where there is bare grass for them."""
        for left, top in sorted(cells):
            prop = self._dice.choice(kinds)
            under = {(left + x, top + y) for x, y in self._stamps[prop]}
            taken = any(cell in self._terrain or cell in self._props for cell in under)
            if self._dice.random() < share and not taken and under <= cells & self._cells:
                self.put(prop, (left, top))

    def fill_pockets(self, outside: Cell) -> None:
        """Plant a tree on each cell that cannot be reached on foot from `outside`."""
        solid = {cell for cell, name in self._terrain.items() if name in ("water", "wall", "hedge")}
        unseen = self._cells - (solid - self._bridges.keys()) - self._props.keys()
        queue = [outside]
        for x, y in queue:
            beside = unseen & {(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)}
            unseen -= beside
            queue += beside
        for cell in sorted(unseen):
            self.put(self._dice.choice(["tree", "pine"]), cell)

    def span(self, prop: str, cells: set[Cell]) -> None:
        """Lay planks on those of the cells that are water."""
        for cell in cells:
            if self._terrain.get(cell) == "water":
                self._bridges[cell] = self._stamps[prop][0, 0]

    def bridge(self, x: int, y: int, length: int, width: int) -> None:
        """Lay a bridge from west to east over whatever water there is in a box."""
        middle = ["bridge"] * (width - 2)
        rows = ["footbridge"] if width == 1 else ["bridge top", *middle, "bridge bottom"]
        cells = box(x, y, length, width)
        wet = {cell[0] for cell in cells if self._terrain.get(cell) == "water"}
        self.paint("water", (cell for cell in cells if cell[0] in wet))
        for row, prop in enumerate(rows):
            self.span(prop, box(x, y + row, length, 1))

    def file(self) -> MapFile:
        """Return the map with its tile layers written."""
        file = MapFile(self._size, (TILE, TILE), "terrain.tsx")
        weights = [30, 4, 4, 4, 4, 1, 1, 1]
        grass = self._dice.choices(range(GRASSES), weights, k=len(self._cells))
        ground = zip(sorted(self._cells), grass, strict=True)
        file.tiles("Ground", {cell: FIRST_GRASS + variant for cell, variant in ground})
        # A wall beats a cost, so no water may lie under the planks.
        shown = (self._terrain.keys() & self._cells) - self._bridges.keys()
        file.tiles("Terrain", {cell: self._tile(cell) for cell in shown})
        for name, tiles in (("Bridges", self._bridges), ("Scenery", self._props)):
            if tiles:
                file.tiles(name, tiles)
        return file

    def _tile(self, cell: Cell) -> int:
        terrain, (width, height) = self._terrain[cell], self._size

        def joins(other: Cell) -> bool:
            if terrain in ("road", "water"):  # These run on past the map's edge.
                other = min(max(other[0], 0), width - 1), min(max(other[1], 0), height - 1)
            beside = self._terrain.get(other)
            leads_on = terrain == "road" and (beside == "paving" or other in self._bridges)
            return beside == terrain or leads_on

        return tile_id(terrain, cell, joins)
