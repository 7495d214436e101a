"""Finder: paths between cells, through the cache, the regions and then a search."""

from __future__ import annotations

import struct
from collections.abc import Iterable

from navmesh_grid.cache import PathCache
from navmesh_grid.geometry import Point
from navmesh_grid.kernels.route import Route
from navmesh_grid.kernels.search import Search
from navmesh_grid.path import Path
from navmesh_grid.search.board import Board, Edit
from navmesh_grid.search.choice import make_method
from navmesh_grid.search.method import TO_THE_END, Engine
from navmesh_grid.search.rules import Algorithm

_PROBE = 128  # A search this short is cheaper than settling a doubt about the regions.
_REPAIR_PER_QUERY = 512


class Finder:
    """Owns a board's method and cache, and passes edits on to them."""

    def __init__(self, board: Board, algorithm: Algorithm, cache_size: int) -> None:
        self.board = board
        self.method = make_method(algorithm, board)
        self.cache = PathCache(cache_size, self.method)
        self.builder = Route(board.graph)
        self._may_refuse, self._repairing = algorithm is Algorithm.BFS, False
        self._make_engines()

    def _make_engines(self) -> None:
        self._revision = self.method.revision
        self._engine = self.method.engine(self.board.nodes)
        self._reverse = Search(self.board.graph, self.board.nodes, self.method.heuristic())
        self._reverse.stride = 4

    def prepare(self) -> None:
        self.method.prepare()
        self._make_engines()

    def follow(self, edit: Edit) -> None:
        self.method.follow(edit)
        self._repairing = self.method.repair(0)
        self.cache.follow(edit)
        if self._revision != self.method.revision:
            self._make_engines()

    def between(self, source: int, target: int) -> Path | None:
        if not self.cache.maxsize:  # A short query is mostly overhead, so spare it two calls.
            self.cache.misses += 1
            return self.search(source, target)
        entry = self.cache.get(source, target)
        if entry is not None:
            return entry.path  # type: ignore[no-any-return]
        path = self.search(source, target)
        self.cache.put(source, target, path)
        return path

    def search(self, source: int, target: int) -> Path | None:
        """Answer without the cache."""
        board, engine = self.board, self._engine
        if source == target:
            return self.standing(source)
        if self._may_refuse:
            self.method.check()
        if board.regions.joined(source, target):
            engine.start(source, target)
        elif not board.may_connect(source, target):
            return None
        else:
            engine.start(source, target)
            if board.regions.doubts and not engine.advance(_PROBE):
                board.settle()
                if not board.may_connect(source, target):
                    return None
        engine.advance(TO_THE_END)
        if self._repairing:
            # Unfinished repairs get about as much time as the searches that they would speed up.
            self._repairing = self.method.repair(_REPAIR_PER_QUERY + engine.expanded // 2)
        return self.result(engine)

    def result(self, engine: Engine) -> Path | None:
        if not engine.found:
            return None
        packed, cost, links = engine.route()
        return Path(self.board.geometry, packed, cost, links, engine.expanded)

    def standing(self, cell: int) -> Path:
        """Return the path that goes nowhere."""
        return Path(
            self.board.geometry, struct.pack("2i", *self.board.lattice.cell(cell)), 0.0, (), 1
        )

    def connected(self, source: int, target: int) -> bool:
        if (
            self.board.regions.doubts
            and source != target
            and self.board.may_connect(source, target)
        ):
            self._engine.start(source, target)
            if self._engine.advance(_PROBE):
                return self._engine.found
            self.board.settle()
        return self.board.may_connect(source, target)

    def stand_ins(self, source: int, goal: Point) -> list[int]:
        """Return the cells nearest a point among those that `source` may reach.

        If none of them proves reachable, settle the regions and ask again.
        """
        regions = self.board.regions_from(source)
        return self.board.nearest_open(goal, regions) if regions else [source]

    def towards(self, source: int, goal: Point) -> Path:
        """Return the cheapest path to a stand-in for an unreachable goal."""
        while True:
            path = short_of_goal(
                self.between(source, cell) for cell in self.stand_ins(source, goal)
            )
            if path is not None:
                return path
            self.board.settle()

    def nearest(self, source: int, goals: list[int]) -> Path | None:
        """Search back from all the goals at once, so that the heuristic has a single target."""
        board, search = self.board, self._reverse
        if source in goals:
            return self.standing(source)
        regions = board.regions_from(source)
        goals = [goal for goal in goals if board.regions.of(goal) in regions]
        # A backward search cannot enter a wall, so from one it aims at each way out in turn.
        ways_out = [(source, 0.0)] if board.graph.is_open(source) else board.graph.exits(source)
        paths = []
        for cell, _ in ways_out if goals else ():
            self.builder.clear()
            if cell != source:
                self.builder.add_step(source, cell)
            expanded = 1
            if cell not in goals:
                search.begin(cell, True)
                for goal in goals:
                    search.seed(goal, 0.0)
                search.advance(TO_THE_END)
                if not search.found:
                    board.settle()  # So that asking again needs no search.
                    continue
                self.builder.add_trail(search.nodes, cell, True)
                expanded = search.expanded
            paths.append(Path(board.geometry, *self.builder.pack(source), expanded))
        return min(paths, key=lambda path: path.cost, default=None)


def short_of_goal(paths: Iterable[Path | None]) -> Path | None:
    """Return the cheapest of some paths to stand-ins, marked as not having reached the goal."""
    best = min(filter(None, paths), key=lambda path: path.cost, default=None)
    if best is None:
        return None
    return Path(best._geometry, best._packed, best.cost, best.links, best.expanded, reached=False)
