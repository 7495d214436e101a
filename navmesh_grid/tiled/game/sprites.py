"""A layer's sprites: which tiles they are, and what scaling and offset they were placed with."""

from __future__ import annotations

import itertools
from collections import Counter, defaultdict
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from navmesh_grid.geometry import Point
from navmesh_grid.tiled.game.walls import properties_of
from navmesh_grid.tiled.read.model import FLIP_DIAGONAL, FLIP_X, FLIP_Y, Map, Tile, TileTable

NO_TILE = -1
_DIGITS = 6  # Two placements are the same if they agree to this many digits.
_ON_CELL = 1e-4  # In tiles.
_ENDS = 4  # How many of a layer's first and last tiles are tried as its first and last sprite.

# The order of a texture's corners after each of the ways in which Arcade turns a tile over.
_FLIPS = {
    "(0, 1, 2, 3)": 0,
    "(1, 0, 3, 2)": FLIP_X,
    "(2, 3, 0, 1)": FLIP_Y,
    "(3, 2, 1, 0)": FLIP_X | FLIP_Y,
    "(0, 2, 1, 3)": FLIP_DIAGONAL,
    "(2, 0, 3, 1)": FLIP_DIAGONAL | FLIP_X,
    "(1, 3, 0, 2)": FLIP_DIAGONAL | FLIP_Y,
    "(3, 1, 2, 0)": FLIP_DIAGONAL | FLIP_X | FLIP_Y,
}


class Frame(NamedTuple):
    """World units per pixel, and the world point of the map's bottom left."""

    scaling: Point
    offset: Point

    @staticmethod
    def even(scaling: float, offset: Any) -> Frame:
        return Frame((float(scaling), float(scaling)), (float(offset[0]), float(offset[1])))

    def is_near(self, other: Frame) -> bool:
        return bool(np.allclose(self, other, rtol=1e-9, atol=10.0**-_DIGITS))


class Sprites:
    """Each array has a row for each sprite of a list, in world units and clockwise degrees."""

    def __init__(self, sprite_list: Any) -> None:
        self.all = list(sprite_list)
        rows = [
            (*each.position, each.width, each.height, getattr(each, "angle", 0), each.scale_x)
            for each in self.all
        ]
        table = np.array(rows, float).reshape(-1, 6)
        self.centers, self.sizes = table[:, :2], np.abs(table[:, 2:4])
        self.angles, self.scales = table[:, 4] % 360, np.abs(table[:, 5])
        ids = (properties_of(each).get("tile_id") for each in self.all)
        self.tile_ids = np.array([each if isinstance(each, int) else NO_TILE for each in ids], int)

    @property
    def corners(self) -> NDArray[np.float64]:
        """The bottom-left corner of each sprite, ignoring its angle."""
        return np.asarray(self.centers - self.sizes / 2)

    def flips(self, index: int) -> int:
        """Return how a sprite is flipped, by its texture and by a negative scale."""
        sprite = self.all[index]
        # Arcade shows that order only at the end of this name.
        flips = _FLIPS.get(sprite.texture.atlas_name.rpartition("|")[2], 0)
        return flips ^ FLIP_X * int(sprite.scale_x < 0) ^ FLIP_Y * int(sprite.scale_y < 0)


class Tiles:
    """The tiles of a layer, each known by its index in `kinds`.

    Attributes:
        by_cell: By ``[y, x]``, the kind; `NO_TILE` where there is none.
        cells: The x and y of each, in the order in which Arcade makes their sprites.
    """

    def __init__(self, table: TileTable, tiled: Map, bottom_first: bool = False) -> None:
        self.kinds = list(dict.fromkeys(tile for tile, _ in table.palette if tile))
        numbers: dict[Tile | None, int] = {tile: number for number, tile in enumerate(self.kinds)}
        by_slot = np.array([numbers.get(tile, NO_TILE) for tile, _ in table.palette])
        self._size, self._tile_size = (tiled.box.width, tiled.box.height), tiled.tile_size
        self.by_cell = np.full(self._size[::-1], NO_TILE)
        for box, slots in table.parts():
            self.by_cell[box.within(tiled.box)] = by_slot[slots]
        rows, columns = np.nonzero(self.by_cell[:: -1 if bottom_first else 1] != NO_TILE)
        self.cells = np.column_stack([columns, self._size[1] - 1 - rows if bottom_first else rows])

    def kinds_of(self, sprites: Sprites, own: Frame) -> NDArray[np.int64]:
        """Tell which tile each sprite is, or `NO_TILE`.

        A sprite knows only its id within its tileset. Of the tiles with that id, this picks the one
        with the most similar properties. A tie goes to the tile that the map had in those places.
        """
        looks: dict[tuple[int, str, str], list[int]] = defaultdict(list)
        for index, sprite in enumerate(sprites.all):
            picture = "" if hasattr(sprite, "animation") else sprite.texture.image_data.hash
            looks[sprites.tile_ids[index], picture, repr(properties_of(sprite))].append(index)
        with_id, were = defaultdict(list), self._were(sprites, own)
        for number, tile in enumerate(self.kinds):
            with_id[tile.id].append(number)
        guesses = []
        for (tile_id, picture, _), indexes in looks.items():
            properties = properties_of(sprites.all[indexes[0]])
            ranked = [
                (
                    _differences(self.kinds[number], properties),
                    -(were[:, indexes] == number).sum(),
                    number,
                )
                for number in with_id.get(tile_id, ())
            ]
            if ranked:
                guesses.append((*min(ranked), picture, indexes))
        kinds, best = np.full(len(sprites.all), NO_TILE), dict[int, tuple[int, str]]()
        for differences, _, number, picture, indexes in sorted(guesses):
            # A sprite whose picture differs from a better match has come from another layer.
            least, true_picture = best.setdefault(number, (differences, picture))
            if differences == least or picture == true_picture:
                kinds[indexes] = number
        return kinds

    def _were(self, sprites: Sprites, frame: Frame) -> NDArray[np.int64]:
        """Return the kind on each sprite's cell and, if the count is unchanged, at its index."""
        cells = [self.cells_of(sprites, frame)[0], self.cells]
        return np.array(
            [self.by_cell[*each.T[::-1]] for each in cells if len(each) == len(sprites.all)]
        )

    def cells_of(
        self, sprites: Sprites, frame: Frame
    ) -> tuple[NDArray[np.int64], NDArray[np.bool_]]:
        """Return each sprite's cell in a frame, and whether it lies exactly like a tile there."""
        exact = (sprites.corners - frame.offset) / frame.scaling / self._tile_size
        cells = exact.round().clip(0, np.subtract(self._size, 1)).astype(np.int64)
        is_laid = (np.abs(exact - cells) < _ON_CELL).all(axis=1) & (sprites.angles == 0)
        cells[:, 1] = self._size[1] - 1 - cells[:, 1]
        return cells, is_laid & np.isclose(sprites.scales, frame.scaling[0])

    def frame_of(self, sprites: Sprites, kinds: NDArray[np.int64], own: Frame) -> Frame | None:
        """Return the frame that puts most sprites on their own tiles. `own` is tried first."""
        known = kinds != NO_TILE

        def score(frame: Frame) -> int:
            cells, is_laid = self.cells_of(sprites, frame)
            return int((known & is_laid & (self.by_cell[cells[:, 1], cells[:, 0]] == kinds)).sum())

        if not known.any() or score(own) == known.sum():
            return own if known.any() else None
        scaling = Counter(sprites.scales[known].tolist()).most_common(1)[0][0] or 1.0
        theirs = sprites.corners[known]
        ours = (self.cells * (1, -1) + (0, self._size[1] - 1)) * self._tile_size * scaling
        low, high = (theirs.min(axis=0) - ours.min(axis=0), theirs.max(axis=0) - ours.max(axis=0))
        offsets = [own.offset, *itertools.product(*zip(low, high, strict=True))]
        offsets += [*(theirs[0] - ours[:_ENDS]), *(theirs[-1] - ours[-_ENDS:])]
        frames = [own, *(Frame.even(scaling, np.round(each, _DIGITS)) for each in offsets)]
        best = max(frames, key=score)
        return best if 2 * score(best) > known.sum() else None


def _differences(tile: Tile, properties: dict[str, Any]) -> int:
    """Count how a sprite's properties differ from those that Arcade gives one of a tile."""
    own = {**tile.scopes[0], "tile_id": tile.id, **({"class": tile.class_} if tile.class_ else {})}
    return sum(own.get(name) != properties.get(name) for name in own.keys() | properties.keys())
