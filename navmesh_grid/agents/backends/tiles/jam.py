"""Plans for all the walkers round one that is stalled, as steps that can be taken one at a time.

`Lacam` plans for walkers of one cell, and `shuffle` for a jam that has a larger one. Both find
a plan whenever there is one, but are cut short, and begun again over a wider area the next time.
"""

from __future__ import annotations

import itertools
from collections.abc import Generator, Iterator
from typing import NamedTuple

from navmesh_grid.agents.backends.tiles.shuffle import Mobile, shuffle
from navmesh_grid.agents.deadlock.solving import solve
from navmesh_grid.kernels.inlined import codes, compass, cost_limits
from navmesh_grid.kernels.locomotion.tiles.reservations import ReservationTable
from navmesh_grid.kernels.locomotion.tiles.stepper import TileStepper
from navmesh_grid.kernels.locomotion.tiles.walker import TileWalker
from navmesh_grid.kernels.mapf.lacam import Lacam

Move = tuple[TileWalker, int]
"""A walker, and the cell that it steps to."""

# For a walker's first jam, and each that soon follows: the cells of the area, and the searches.
_EFFORTS = ((30, 2), (90, 3), (270, 4), (800, 5), (1600, 5))
_SELFISH = 2  # How many of those plans are carried out only as far as the stalled walker needs.
_MOST_WALKERS = 40  # An area grows no more once it holds so many.
_BERTH = 1.5  # In cells: how far a fleer keeps from its threat.
_MOST_SHUFFLED = 8  # In a jam with a large walker. Those farther off stay where they are.


class _Ending(NamedTuple):
    """Where a walker's part in a plan ends, and the cells by which it would go there alone.

    At an exit it walks on, and so leaves the cell free.
    """

    cell: int
    is_exit: bool
    way: list[int]


def cells_under(table: ReservationTable, walker: TileWalker, cell: int) -> set[int]:
    return {table.under(walker, cell, part) for part in range(walker.size**2)}


def plan_jam(
    stepper: TileStepper, first: TileWalker, attempt: int, held: list[TileWalker]
) -> Generator[None, None, list[Move] | None]:
    """Those who must wait for the plan are led, and put in `held`."""
    attempt = (attempt - 1) % len(_EFFORTS) + 1  # In a throng, a small plan may do after all.
    size, searches = _EFFORTS[attempt - 1]
    area = _Area(stepper.table, first, first, size)
    walkers = list(area.walkers)
    if len(walkers) == 1:
        return None
    is_plain = all(walker.size == 1 for walker in walkers)
    walkers = walkers if is_plain else walkers[: min(attempt + 2, _MOST_SHUFFLED)]
    areas = {
        each: area if is_plain else _Area(stepper.table, each, first, size) for each in walkers
    }
    ends = _endings(stepper, areas)
    if ends[first].cell == first.cell:
        return None
    held[:] = walkers
    for walker in walkers:
        walker.follows_plan = True
        walker.aside.clear()
    if is_plain:
        moves = yield from _by_lacam(area, ends, searches)
        return _needed_by(first, moves) if moves and attempt <= _SELFISH else moves
    return (yield from _by_shuffling(stepper.table, areas, ends, searches))


class _Area:
    """The cells nearest a walker, by steps that it could take back, less those that it cannot use.

    Attributes:
        neighbours: By cell, nearest first, those of the area next to it.
        walkers: Those in it that would make way for `first`, nearest first.
    """

    def __init__(
        self, table: ReservationTable, walker: TileWalker, first: TileWalker, size: int
    ) -> None:
        self._table, self._walker, self._first, self._graph = (
            table,
            walker,
            first,
            walker.floor.graph,
        )
        self._limit = self._graph.costs[walker.cell] * cost_limits.HAZARD / cost_limits.PERCENT
        self.walkers: dict[TileWalker, None] = {walker: None}
        self.neighbours: dict[int, list[int]] = {walker.cell: []}
        cells = [walker.cell]
        for cell in cells:
            for beyond in self._steps(cell):
                grows = len(cells) < size and len(self.walkers) < _MOST_WALKERS
                if grows and beyond not in self.neighbours and self._admits(beyond):
                    self.neighbours[beyond] = []
                    cells.append(beyond)
                if beyond in self.neighbours:
                    self.neighbours[cell].append(beyond)
        if not self._graph.is_open(walker.cell):
            # No step leads into a wall, but the planners find a walker by going out from its goal.
            for beyond in self.neighbours[walker.cell]:
                self.neighbours[beyond].append(walker.cell)

    def outward(self, start: int) -> Iterator[int]:
        """Yield the cells that can be reached from one, nearest first."""
        cells, seen = [start], {start}
        for cell in cells:
            yield cell
            cells += (new := [each for each in self.neighbours[cell] if each not in seen])
            seen.update(new)

    def _steps(self, cell: int) -> Iterator[int]:
        """A diagonal is left out where two straight steps stand in for it, so that none cross."""
        graph, offsets = self._graph, self._table.lattice.offsets
        both_ways = graph.steps_out[cell] & graph.steps_in[cell]
        for direction in range(compass.DIRECTIONS):
            is_needless = direction >= compass.STRAIGHTS and not self._table.hexagonal
            if is_needless:
                flanks = (offsets[(direction + each) & compass.FLANK] for each in (0, 1))
                is_needless = any(graph.is_open(cell + each) for each in flanks)
            if both_ways >> direction & 1 and not is_needless:
                yield cell + offsets[direction]

    def _admits(self, cell: int) -> bool:
        table, under = self._table, cells_under(self._table, self._walker, cell)
        if self._graph.costs[cell] >= self._limit:
            return False
        if any(table.booked[each] or table.fixed[each] for each in under):
            return False
        others = list(filter(None, map(table.walker_on, sorted(under))))
        if not all(self._would_join(each) for each in others):
            return False
        self.walkers.update(
            dict.fromkeys(each for each in others if each.size > 1 or each.cell in under)
        )
        return True

    def _would_join(self, other: TileWalker) -> bool:
        if other is self._first:
            return True
        is_free = not (
            other.follows_plan or other.push_for or other.is_leaping()
        ) and other.floor.is_open(other.cell)
        return is_free and other.is_movable_by(self._first)


def _endings(stepper: TileStepper, areas: dict[TileWalker, _Area]) -> dict[TileWalker, _Ending]:
    """Those at rest go home. The others go as far along their ways as there is room."""
    ways = {walker: _way_in(stepper, walker, area) for walker, area in areas.items()}
    taken, ends = set[int](), {}
    for walker in sorted(ways, key=lambda each: len(ways[each][0]) if _is_bound(each) else 0):
        way, leaves = ways[walker]
        if leaves:
            ends[walker] = _Ending(way[-1], True, way)
            continue
        choices = itertools.chain(way[::-1], areas[walker].outward(way[-1]))
        free = (
            each for each in choices if taken.isdisjoint(cells_under(stepper.table, walker, each))
        )
        ends[walker] = _Ending(next(free, walker.cell), False, way)
        taken |= cells_under(stepper.table, walker, ends[walker].cell)
    return {walker: ends[walker] for walker in areas}


def _is_bound(walker: TileWalker) -> bool:
    return walker.mode == codes.WALKING and walker.wait_reason != codes.FOR_SLOT


def _way_in(stepper: TileStepper, walker: TileWalker, area: _Area) -> tuple[list[int], bool]:
    """Return the cells of a walker's way through an area, and whether it can walk on from there."""
    if not _is_bound(walker):
        is_away = walker.mode == codes.RESTING and walker.home in area.neighbours
        return [walker.home if is_away else walker.cell], False
    ahead = stepper.way_ahead(walker, 2 * len(area.neighbours))
    way = list(itertools.takewhile(area.neighbours.__contains__, ahead))
    if len(way) == len(ahead):
        return way, walker.goal.is_exact  # That is a door, by which it leaves the map.
    beyond = ahead[len(way)]
    other = stepper.table.holder(walker, beyond) if beyond >= 0 else None
    stays = other is not None and other.mode != codes.WALKING and not other.is_movable_by(walker)
    return way, not stays


def _by_lacam(
    area: _Area, ends: dict[TileWalker, _Ending], searches: int
) -> Generator[None, None, list[Move] | None]:
    cells, walkers = list(area.neighbours), list(ends)
    vertex = {cell: index for index, cell in enumerate(cells)}
    search = Lacam(
        [[vertex[each] for each in area.neighbours[cell]] for cell in cells],
        [vertex[walker.cell] for walker in walkers],
        [vertex[end.cell] for end in ends.values()],
        [end.is_exit for end in ends.values()],
        [
            [vertex[cell] for cell in _bans(walker, walkers, area, ends[walker])]
            for walker in walkers
        ],
        rotates=False,
    )
    plan = yield from solve(search, len(walkers), searches)
    if plan is None:
        return None
    moves = []
    for before, after in itertools.pairwise(plan):
        movers = {at: index for index, at in enumerate(before) if 0 <= after[index] != at}
        while movers:  # Each goes once the cell that it wants has been left.
            for at in [each for each, index in movers.items() if after[index] not in movers]:
                index = movers.pop(at)
                moves.append((walkers[index], cells[after[index]]))
    return _without_idle_loops(moves, walkers)


def _bans(walker: TileWalker, walkers: list[TileWalker], area: _Area, end: _Ending) -> list[int]:
    """Return the cells that it cannot stand on, or will not: for a fleer, those by its threat."""
    floor, goal = walker.floor, walker.goal
    if _outranks_all(walker, walkers):
        return list(area.neighbours.keys() - {*end.way, end.cell})
    banned = [at for at in area.neighbours if not (floor.is_open(at) or at == walker.cell)]
    if goal is not None and goal.fleeing:
        least = min(floor.distance(cell, goal.x, goal.y) for cell in (walker.cell, end.cell))
        least = min(least, _BERTH * floor.stride)
        banned += [at for at in area.neighbours if floor.distance(at, goal.x, goal.y) < least]
    return banned


def _outranks_all(walker: TileWalker, walkers: list[TileWalker]) -> bool:
    """Tell whether it makes way for none of the others, and so keeps to its own cells."""
    return all(other is walker or other.priority < walker.priority for other in walkers)


def _without_idle_loops(moves: list[Move], walkers: list[TileWalker]) -> list[Move]:
    """Drop each walk that brings a walker back to a cell which nobody has needed meanwhile."""
    kept: dict[int, Move] = {}
    walks = {walker: [-1] for walker in walkers}  # The numbers of its moves that are kept.
    entries = {
        walker.cell: [(walker, -1)] for walker in walkers
    }  # By cell, who came, in which move.
    for number, (walker, cell) in enumerate(moves):
        if (came := entries.get(cell)) and came[-1][0] is walker:
            while walks[walker][-1] != came[-1][1]:
                dropped = walks[walker].pop()
                entries[kept.pop(dropped)[1]].remove((walker, dropped))
        else:
            kept[number] = walker, cell
            walks[walker].append(number)
            entries.setdefault(cell, []).append((walker, number))
    return list(kept.values())


def _needed_by(first: TileWalker, moves: list[Move]) -> list[Move]:
    """Keep one walker's moves, and those that clear the way for them. The rest are let go."""
    at, leaving = {walker: walker.cell for walker, _ in moves}, []
    for walker, cell in moves:
        leaving.append(at[walker])
        at[walker] = cell
    needed, wanted, kept = {first}, set[int](), []
    for (walker, cell), left in zip(moves[::-1], leaving[::-1], strict=True):
        if walker in needed or left in wanted:
            needed.add(walker)
            wanted.discard(left)
            wanted.add(cell)
            kept.append((walker, cell))
    return kept[::-1]


def _by_shuffling(
    table: ReservationTable,
    areas: dict[TileWalker, _Area],
    ends: dict[TileWalker, _Ending],
    searches: int,
) -> Generator[None, None, list[Move] | None]:
    walkers = list(areas)
    around = {other for each in areas.values() for other in each.walkers} - set(walkers)
    taken = {cell for other in around for cell in cells_under(table, other, other.cell)}
    mobiles = []
    for walker, own in areas.items():
        covers = {cell: frozenset(cells_under(table, walker, cell)) for cell in own.neighbours}
        end = ends[walker]
        usable = end.way if _outranks_all(walker, walkers) else covers
        usable = [cell for cell in usable if taken.isdisjoint(covers[cell])]
        covers = {cell: covers[cell] for cell in (*usable, walker.cell)}  # It can always stay.
        way = [cell for cell in own.outward(end.cell) if cell in covers]
        is_exit = end.is_exit and way[0] == end.cell
        mobiles.append(Mobile(walker.cell, way[0], is_exit, own.neighbours, covers))
    steps = yield from shuffle(mobiles, searches)
    return None if steps is None else [(walkers[index], cell) for index, cell in steps]
