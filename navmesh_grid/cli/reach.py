"""Which regions of some maps lead to which, for one kind of unit."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

from navmesh_grid import Cell
from navmesh_grid.cli.game import Game
from navmesh_grid.cli.regions import MapRegions

Area = tuple[str, int]
"""A map's name, and the label of a region on it."""


class Reach:
    """The small directed graph of links, doors and one-way steps among regions.

    Attributes:
        regions: By map.
    """

    def __init__(self, game: Game) -> None:
        self.regions = {name: MapRegions(game, name) for name in game.navs}
        self._navs, self._onward, self._back = game.navs, _edges(), _edges()
        for name, regions in self.regions.items():
            for label, others in regions.leads_to.items():
                for other in others:
                    self._join((name, label), (name, other))
        for door in game.doors:
            a, b = self.area_at(*door.a), self.area_at(*door.b)
            for start, end in [(a, b), (b, a)][: 1 if door.one_way else 2] * bool(a[1] and b[1]):
                self._join(start, end)
        self._groups = self._strong_components()

    def area_at(self, name: str, cell: Cell) -> Area:
        left, top = self._navs[name].grid.origin
        return name, int(self.regions[name].by_cell[cell[1] - top, cell[0] - left])

    def group_of(self, area: Area) -> Area:
        """Return the area that stands for a group of areas which can all reach one another."""
        return self._groups.get(area, area)

    def reached_from(self, area: Area) -> set[Area]:
        return set(_spread([area], self._onward, set()))

    def traps(self, main: Area | None, ways_out: set[Area]) -> Iterator[list[Area]]:
        """Yield each group of areas that can be entered (from `main`, if given) and never left."""
        members, reached = defaultdict(list), None if main is None else self.reached_from(main)
        for area, group in self._groups.items():
            members[group].append(area)
        for group, areas in members.items():
            entries, exits = (
                any(self.group_of(other) != group for area in areas for other in edges[area])
                for edges in (self._back, self._onward)
            )
            is_near = reached is None or (group in reached and main not in areas)
            if entries and is_near and not exits and ways_out.isdisjoint(areas):
                yield sorted(areas)

    def _join(self, start: Area, end: Area) -> None:
        self._onward[start][end] = self._back[end][start] = None

    def _strong_components(self) -> dict[Area, Area]:
        """Return each area's group, by Kosaraju's algorithm for strongly connected components."""
        finished, seen = [], set()
        for root in list(self._onward):
            stack = [] if root in seen else [(root, iter(self._onward[root]))]
            seen.add(root)
            while stack:
                if (area := next((at for at in stack[-1][1] if at not in seen), None)) is None:
                    finished.append(stack.pop()[0])
                else:
                    seen.add(area)
                    stack.append((area, iter(self._onward[area])))
        placed: set[Area] = set()
        return {
            area: root for root in finished[::-1] for area in _spread([root], self._back, placed)
        }


def _edges() -> dict[Area, dict[Area, None]]:
    return defaultdict(dict)


def _spread(
    roots: list[Area], edges: dict[Area, dict[Area, None]], seen: set[Area]
) -> Iterator[Area]:
    for area in roots:
        if area not in seen:
            seen.add(area)
            roots += edges[area]
            yield area
