"""ClearanceMap: how much room there is all over a map, for bodies of every size."""

from __future__ import annotations

import math
import weakref
from collections.abc import Iterable, Iterator
from typing import NamedTuple, Protocol

from navmesh_grid.floor_plans.closures import Closures
from navmesh_grid.floor_plans.ground import TrueGround
from navmesh_grid.geometry import Geometry, Point
from navmesh_grid.grid import GridLayers
from navmesh_grid.kernels.clearance.sampler import Sampler
from navmesh_grid.kernels.floors.cell_floor import CellFloor
from navmesh_grid.kernels.graph.basins import Basins
from navmesh_grid.kernels.graph.clearances import Clearances
from navmesh_grid.kernels.graph.lattice import Lattice
from navmesh_grid.kernels.search.nodes import Nodes
from navmesh_grid.search.penalties import Penalties
from navmesh_grid.search.rules import UnitRules
from navmesh_grid.search.size_graph import graph_for, size_moves

MOST_NODES = 1 << 23
"""On a map so large that it would have more, nodes are spaced farther apart."""

_NODES_PER_TILE = 4  # Along each side. An even number puts a line of nodes down every corridor.
# In spacings. A body that walked exactly along the side of a cell would be in either, by rounding.
_OFF_SIDES = 4e-7, 1.5e-7
_ROUNDING = 1 + 1e-9
_PATCH = 32  # Nodes along each side of the squares in which edits are repaired.
_SPREAD = 3  # How many nodes beyond those that are sampled can change with them.

Window = tuple[int, int, int, int]
"""The nodes from a left and top up to a right and bottom."""


class Measure(NamedTuple):
    """What a size means.

    Attributes:
        grain: The radius of a disc of size 1, or half the longer side of such a box.
        door: Half the width of a gap of one cell.
        play: A body counts as fitting a whole number of such gaps if this share of it does.
        scale: Multiplies the usual spacing of the nodes. It is above 1 for huge bodies.
        proportions: Half the sides of a box whose longer side is 2, or zeros for a disc.
    """

    grain: float
    door: float
    play: float
    scale: int
    proportions: tuple[float, float]

    def door_for(self, half: float) -> float:
        """Return the room needed by a body that fills the narrowest door that `half` fits."""
        return math.ceil(half / self.door / _ROUNDING) * self.door * self.play

    def room_of(self, size: int) -> float:
        """Return the least room that counts as a given size."""
        return min(size * self.grain, self.door_for(size * self.grain))


class Reader(Protocol):
    """Something that is made from a map, and must hear of its changes."""

    def note_walls(self) -> None: ...

    def note_sampled(self) -> None: ...

    def note_repaired(self, gains: list[Point]) -> None: ...


class ClearanceMap:
    """An edit reaches its walls at once, in `take_edits`, and its nodes by `repair`.

    A new one is all in need of repair, unless it has copied a `model`.

    Attributes:
        geometry: The geometry of the nodes. Some of the nodes lie on the corners of the tiles.
        stale: By patch, the nodes in it that need repair.
        versions: The versions of the grid's two logs. Edits up to these are repaired or in `stale`.
        cells: A floor of the map's own cells.
        whole_nodes: With `sliced_nodes`, the memory that the searches of all sizes share.
    """

    def __init__(
        self, layers: GridLayers, rules: UnitRules, measure: Measure, model: ClearanceMap | None
    ) -> None:
        self.layers, self.measure = layers, measure
        self.tile = layers.geometry.stride * layers.subdivide
        self.geometry = _fine_geometry(layers.geometry, self.tile * measure.scale)
        lattice = Lattice(self.geometry)
        self.clearances = Clearances(lattice)
        self.basins = Basins(graph_for(self.clearances, 1, 1))
        self.whole_nodes, self.sliced_nodes = Nodes(lattice.size), Nodes(lattice.size)
        self._readers = weakref.WeakKeyDictionary[Reader, None]()
        self._penalties: Penalties | None = None
        self.stale: dict[tuple[int, int], Window] = {}  # By patch.
        self._gains: list[Point] = []
        with layers.lock:
            self.ground = ground = TrueGround(layers, rules)
            self._sampler = Sampler(ground.walls, self.clearances, size_moves(), measure, self.tile)
            if model is None or not self._copy(model):
                self._mark((0, 0, lattice.width, lattice.height))
            self.versions = self._versions_now()
        self.cells = CellFloor(ground.unit.graph, layers.geometry)
        self.closures = Closures(layers, ground.unit, has_outlines=True)
        self._is_unreported = False

    @property
    def needs_repair(self) -> bool:
        return bool(self.stale) or self._is_unreported

    @property
    def has_readers(self) -> bool:
        return bool(self._readers)

    def add_reader(self, reader: Reader) -> None:
        self._readers[reader] = None

    def set_penalties(self, penalties: Penalties | None) -> None:
        if penalties is not self._penalties:
            self._penalties = penalties
            self.ground.unit.set_penalties(penalties)

    def take_edits(self) -> None:
        """Bring the walls up to date, and note which nodes are not."""
        if not self.ground.is_behind:
            return
        with self.layers.lock:
            change, center = self.ground.catch_up(), self.ground.unit.center
            self._mark_round(map(center, change.cells))
            self.versions = self._versions_now()
        self.closures.follow(change.recosted, self.ground.walls.ground)
        if change.cells or change.has_new_links:
            self._gains += map(center, change.gains)
            self._is_unreported = True
            for reader in self._readers:
                reader.note_walls()

    def repair(self, nodes_per_slice: float) -> Iterator[int]:
        """Sample the nodes that are stale now, and yield how many after each slice.

        Between slices the map is fit to search, though parts of it are out of date.
        """
        if not self.needs_repair:
            return
        patches, gains, count = list(self.stale), self._gains, 0
        self._gains, self._is_unreported = [], False
        while patches:
            count = 0
            with self.layers.lock:
                while patches and count < nodes_per_slice:
                    count += self._sample(patches.pop())
                self.basins.settle()
            for reader in self._readers:
                reader.note_sampled()
            if patches:
                yield count
        for reader in self._readers:
            reader.note_repaired(gains)
        yield count

    def repair_now(self) -> None:
        self.take_edits()
        list(self.repair(math.inf))

    def _sample(self, patch: tuple[int, int]) -> int:
        if patch not in self.stale:
            return 0  # Another repair has overtaken this one.
        left, top, right, bottom = self.stale[patch]
        self.basins.note(left - _SPREAD, top - _SPREAD, right + _SPREAD, bottom + _SPREAD)
        self._sampler.sample(left, top, right, bottom)
        del self.stale[patch]
        return (right - left) * (bottom - top)

    def _copy(self, model: ClearanceMap) -> bool:
        """Take over another's nodes, unless too much has changed since. Tell whether it did."""
        logs = self.layers.log, self.layers.outlines.log
        edits = [
            log.cells_since(version) for log, version in zip(logs, model.versions, strict=True)
        ]
        if edits[0] is None or edits[1] is None:
            return False
        self.clearances.copy_from(model.clearances)
        self.basins.copy_from(model.basins)
        self.basins.settle()
        self.stale = model.stale.copy()
        unit = self.ground.unit
        self._mark_round(map(unit.center, unit.lattice.indexes_at([*{*edits[0], *edits[1]}])))
        return True

    def _versions_now(self) -> tuple[int, int]:
        return self.layers.log.version, self.layers.outlines.log.version

    def _mark_round(self, centers: Iterable[Point]) -> None:
        """Mark the nodes that a change to some of the map's cells can affect."""
        reach_x, reach_y = (
            self._sampler.reach + side / 2 for side in self.layers.geometry.cell_size
        )
        for x, y in centers:
            xs, ys = self.geometry.window(x - reach_x, y - reach_y, x + reach_x, y + reach_y)
            self._mark((xs.start, ys.start, xs.stop, ys.stop))

    def _mark(self, window: Window) -> None:
        left, top, right, bottom = window
        for y in range(top - top % _PATCH, bottom, _PATCH):
            for x in range(left - left % _PATCH, right, _PATCH):
                new = max(left, x), max(top, y), min(right, x + _PATCH), min(bottom, y + _PATCH)
                old = self.stale.get((x, y), new)
                self.stale[x, y] = (
                    min(new[0], old[0]),
                    min(new[1], old[1]),
                    max(new[2], old[2]),
                    max(new[3], old[3]),
                )


def _fine_geometry(coarse: Geometry, tile: float) -> Geometry:
    left, bottom, right, top = coarse.bounds
    spacing = tile / _NODES_PER_TILE
    while (right - left) * (top - bottom) > MOST_NODES * spacing * spacing:
        spacing *= 2
    width, height = (
        math.ceil(round(side / spacing, 6)) + 1 for side in (right - left, top - bottom)
    )
    corner = left + (_OFF_SIDES[0] - 0.5) * spacing, bottom + (_OFF_SIDES[1] - 0.5) * spacing
    return Geometry.orthogonal(width, height, (spacing, spacing), corner)
