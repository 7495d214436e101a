"""FineGrid: a grid of small squares over a map, open wherever one shape fits."""

from __future__ import annotations

import math
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from navmesh_grid.floor_plans.ground import TrueGround
from navmesh_grid.geometry import Cell, Geometry, positions_at
from navmesh_grid.grid import GridLayers, Link
from navmesh_grid.grid.tables import WALL
from navmesh_grid.kernels.core.buffers import zeros
from navmesh_grid.kernels.floors.sampler import Sampler
from navmesh_grid.kernels.floors.shape import Shape

MOST_NODES = 1 << 22
"""On a map so large that it would have more, nodes are spaced farther apart."""

_NODES_PER_TILE = (4, 8)  # Along each side. A shape gets the fewest that are close enough.
_WIDEST_SPACING = 1.0  # In the shape's clearance.
_CLOSEST_SPACING = 0.25  # Likewise, for a shape much larger than a tile.
_BLOCK = 8  # Nodes along each side of the blocks that an edit has sampled again.


class FineGrid:
    """It is a grid like any other, so the same searches, regions and cache serve it.

    Attributes:
        scale: What its costs are multiplied by, to give those of the map.
        shifts: As `Sampler` fills them in.
        originals: By each of its links, the map's.
    """

    def __init__(self, layers: GridLayers, ground: TrueGround, shape: Shape) -> None:
        self._source, self._ground = layers, ground
        left, bottom, right, top = layers.geometry.bounds
        spacing = _spacing(layers, shape)
        width, height = (
            math.ceil(round(side / spacing, 6)) for side in (right - left, top - bottom)
        )
        geometry = Geometry.orthogonal(width, height, (spacing, spacing), (left, bottom))
        self.scale = spacing / layers.geometry.stride
        self.layers = fine = GridLayers(geometry, np.zeros((height, width)))
        fences = fine.fences.drawn[WALL] = np.zeros((height, width), np.uint8)
        self.shifts = zeros(2 * width * height, np.float64)
        arrays = fine.costs.reshape(-1).data, fences.reshape(-1).data, self.shifts
        self._sampler = Sampler(ground.walls, shape.copy(), geometry, *arrays)  # type: ignore[arg-type]
        self._allow_ledges()
        self._sampler.sample(0, 0, width, height)
        self.originals: dict[Link, Link] = {}
        self._copies: dict[Link, Link] = {}
        self._nodes: dict[Cell, Cell] = {}  # By a link's end, as `_node_in` gave it.
        self._copy_links()

    @cached_property
    def positions(self) -> NDArray[np.int64]:
        """By ``[y, x]``, the position of the map's cell under each node; -1 off the map."""
        fine, source = self.layers.geometry, self._source.geometry
        down, across = np.indices((fine.height, fine.width)).reshape(2, -1)
        u, v = source.to_lattice(*fine.centers_of(np.column_stack([across, down])).T)
        whole_u, whole_v = np.rint(u), np.rint(v)
        if source.orientation == "hexagonal":
            # Of a hexagon's three coordinates, the one that was rounded most follows the others.
            whole_sum = np.rint(u + v)
            worst = np.argmax(np.abs([whole_u - u, whole_v - v, whole_sum - u - v]), axis=0)
            whole_u = np.where(worst == 0, whole_sum - whole_v, whole_u)
            whole_v = np.where(worst == 1, whole_sum - whole_u, whole_v)
        positions = positions_at(source, whole_u.astype(np.int64), whole_v.astype(np.int64))
        return positions.reshape(fine.height, fine.width)

    def resample(self, cells: list[int]) -> None:
        """Catch up with changes to the links, and to the ground of some of the map's cells."""
        geometry, blocks = self.layers.geometry, set[tuple[int, int]]()
        reach = self._sampler.reach + max(self._source.geometry.cell_size) / 2
        for x, y in map(self._ground.unit.center, cells):
            xs, ys = geometry.window(x - reach, y - reach, x + reach, y + reach)
            columns = range(xs.start // _BLOCK, (xs.stop - 1) // _BLOCK + 1)
            rows = range(ys.start // _BLOCK, (ys.stop - 1) // _BLOCK + 1)
            blocks.update((column * _BLOCK, row * _BLOCK) for column in columns for row in rows)
        self._allow_ledges()
        for left, top in sorted(blocks):
            right, bottom = min(left + _BLOCK, geometry.width), min(top + _BLOCK, geometry.height)
            self._sampler.sample(left, top, right, bottom)
            # The steps into a block change the fences of the nodes around it as well.
            xs = range(max(left - 1, 0), min(right + 1, geometry.width))
            ys = range(max(top - 1, 0), min(bottom + 1, geometry.height))
            self.layers.log.note([y * geometry.width + x for y in ys for x in xs])
        self._nodes = {
            cell: (x, y)
            for cell, (x, y) in self._nodes.items()
            if (x - x % _BLOCK, y - y % _BLOCK) not in blocks
        }
        self._copy_links()

    def _allow_ledges(self) -> None:
        """A graph that can have one-way steps is larger and slower, so it waits for the first."""
        fine = self.layers
        if self._ground.walls.has_ledges and not fine.forbidden.drawn:
            bits = fine.forbidden.drawn[WALL] = np.zeros(fine.costs.shape, np.uint8)
            self._sampler.forbidden = bits.reshape(-1).data

    def _copy_links(self) -> None:
        with self._source.lock:
            links, nodes = list(self._source.links), self._nodes
        for cell in {end for link in links for end in (link.a, link.b)} - nodes.keys():
            nodes[cell] = self._node_in(cell)
        wanted = {link: (nodes[link.a], nodes[link.b]) for link in links}
        for link, copy in list(self._copies.items()):
            if wanted.get(link) != (copy.a, copy.b):
                del self._copies[link], self.originals[copy]
                copy.remove()
        for link, (a, b) in wanted.items():
            if link not in self._copies and a != b:
                copy = Link(self.layers, a, b, link.cost / self.scale, link.one_way)
                self._copies[link], self.originals[copy] = copy, link
                self.layers.add_link(copy)

    def _node_in(self, cell: Cell) -> Cell:
        """Return the open node nearest the centre of one of the map's cells, or any if none is."""
        fine, source = self.layers, self._source.geometry
        x, y = center = source.center_of(cell)
        reach = max(source.cell_size) / 2
        xs, ys = fine.geometry.window(x - reach, y - reach, x + reach, y + reach)

        def demerit(node: Cell) -> tuple[bool, float]:
            place = fine.geometry.center_of(node)
            may_overlap_wall = fine.costs[node[::-1]] == math.inf or source.cell_at(place) != cell
            return may_overlap_wall, math.dist(place, center)

        return min(((column, row) for row in ys for column in xs), key=demerit)


def _spacing(layers: GridLayers, shape: Shape) -> float:
    left, bottom, right, top = layers.geometry.bounds
    tile = layers.geometry.stride * layers.subdivide
    size = min(shape.half_x, shape.half_y) if shape.boxy else shape.clearance
    close = (count for count in _NODES_PER_TILE if tile / count <= _WIDEST_SPACING * size)
    spacing = max(tile / next(close, _NODES_PER_TILE[-1]), _CLOSEST_SPACING * size)
    return max(spacing, math.sqrt((right - left) * (top - bottom) / MOST_NODES))
