"""NavBinding: all that a crowd asks of one navigator."""

from __future__ import annotations

from navmesh_grid.geometry import Cell, Point
from navmesh_grid.navigator import Navigator
from navmesh_grid.path import Path
from navmesh_grid.queries.field import DistanceField, distance_field
from navmesh_grid.queries.jobs import Job, run
from navmesh_grid.queries.pathfinder import Pathfinder
from navmesh_grid.queries.paths import world_path
from navmesh_grid.queries.reachable import reachable

# A field costs about as much as a path for each of so many cells, within these limits.
_CELLS_PER_PATH = 8192
_LEAST_QUORUM, _MOST_QUORUM = 8, 64


class NavBinding:
    """A crowd's own fork of a navigator's pathfinder. Cells here are lattice indexes.

    The game's questions go to the navigator, and so cannot change what agents do: they share no
    cache, queue, lock or table with it. The fork takes in edits only in `catch_up`, so one that is
    undone before then never happened.

    Attributes:
        unit: The graph, for a mover to read.
        quorum: How many agents with one goal make a field cheaper than a path for each.
    """

    def __init__(self, nav: Navigator) -> None:
        self._finder = finder = nav.ask(Pathfinder.fork)
        self.unit, self.geometry, self.layers = finder.unit, nav.geometry, nav.grid.layers
        self._world, self._connectivity = finder.world, finder.unit.connectivity
        area = nav.grid.width * nav.grid.height
        self.quorum = min(max(area // _CELLS_PER_PATH, _LEAST_QUORUM), _MOST_QUORUM)

    def catch_up(self, nav: Navigator) -> bool:
        """Take in new edits and landmarks. Tell whether the map has changed for this unit."""
        finder, version = self._finder, self.unit.version
        if nav.prepared_at != finder.strategy.landmarks.version:
            nav.ask(lambda original: original.lend_landmarks(finder))
        finder.caught_up()
        return self.unit.changed_since(version)

    def cell_at(self, point: Point) -> int:
        """Return the cell at a point, or -1 off the map."""
        return self._world.cell_at(point)

    def is_open(self, cell: int) -> bool:
        return cell >= 0 and self.unit.graph.is_open(cell)

    def cost(self, cell: int) -> float:
        return self.unit.graph.costs[cell]

    def open_point_near(self, point: Point) -> Point | None:
        return self._world.open_point_near(point)

    def connected(self, source: int, target: int) -> bool:
        return self._finder.whole.paths.connected(source, target)

    def reachable(self, source: int, max_cost: float) -> dict[Cell, float]:
        return run(reachable(self._finder.whole, source, max_cost))

    def region(self, cell: int) -> int:
        """Return a number that all open cells with the same `stand_ins` share, until an edit."""
        self._connectivity.resolve()
        return self._connectivity.regions.of(cell)

    def stand_ins(self, source: int, target: int, goal: Point) -> list[int]:
        """Return the cells in reach that are nearest a goal; none if its cell `target` is."""
        self._connectivity.resolve()
        if target >= 0 and self._connectivity.may_connect(source, target):
            return []
        return self._connectivity.stand_ins(source, goal)

    def smooth(self, path: Path) -> Path:
        return self._world.smooth(path)

    def path(self, start: Point, goal: Point) -> Job[Path | None]:
        """Find the way to a point, or as near as can be. Only one job may be under way."""
        return world_path(self._finder.sliced, start, goal, closest=True)

    def field(self, cell: int, max_cost: float, fleeing: bool) -> Job[DistanceField]:
        """Make the field that leads to a cell or from it. Only one job may be under way."""
        return distance_field(self._finder.sliced, [cell], max_cost, fleeing)
