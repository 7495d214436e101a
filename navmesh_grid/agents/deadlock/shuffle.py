"""Single steps for a few bodies of any size, by a best-first search over all their places."""

from __future__ import annotations

import heapq
import math
from collections.abc import Generator, Iterator
from typing import NamedTuple

from navmesh_grid.agents.deadlock.jam import Graph

_GONE = -1  # In place of a cell: the body has left by its exit.
_GREED = 3  # A step still to be taken counts this many times as much as a step already taken.
_STATES_PER_FRAME = 60
_STATES_PER_SEARCH = 3000

_State = tuple[int, ...]


class Mobile(NamedTuple):
    """One body.

    Attributes:
        is_exit: At its goal it walks on, and is in nobody's way.
        covers: For each cell at which the body can stand, the cells that it then covers.
    """

    start: int
    goal: int
    is_exit: bool
    neighbours: Graph
    covers: dict[int, frozenset[int]]


def shuffle(
    mobiles: list[Mobile], effort: int
) -> Generator[None, None, list[tuple[int, int]] | None]:
    """Return each step as the index of a body and a cell, or None. It yields between frames."""
    distances = [_distances(mobile) for mobile in mobiles]
    first = tuple(_settled(mobile, mobile.start) for mobile in mobiles)
    came: dict[_State, tuple[_State, int, int] | None] = {first: None}
    queue = [(0.0, 0, first)]
    for count in range(effort * _STATES_PER_SEARCH):
        if not queue:
            break
        _, steps, state = heapq.heappop(queue)
        if not any(each[cell] for each, cell in zip(distances, state, strict=True)):
            return _steps_to(state, came)
        for index, cell, following in _successors(mobiles, state):
            if following not in came:
                came[following] = state, index, cell
                left = sum(each[at] for each, at in zip(distances, following, strict=True))
                heapq.heappush(queue, (steps + _GREED * left, steps + 1, following))
        if count % _STATES_PER_FRAME == _STATES_PER_FRAME - 1:
            yield
    return None


def _distances(mobile: Mobile) -> dict[int, float]:
    """Count the steps to its goal from each cell. If it cannot get there, anywhere will do."""
    found, cells = {_GONE: 0.0}, [mobile.goal]
    found.update(dict.fromkeys(cells, 0.0))
    for cell in cells:
        new = [at for at in mobile.neighbours[cell] if at in mobile.covers and at not in found]
        found.update(dict.fromkeys(new, found[cell] + 1))
        cells += new
    if mobile.start not in found:
        return dict.fromkeys([_GONE, *mobile.neighbours], 0.0)
    return dict.fromkeys(mobile.neighbours, math.inf) | found


def _settled(mobile: Mobile, cell: int) -> int:
    return _GONE if mobile.is_exit and cell == mobile.goal else cell


def _successors(mobiles: list[Mobile], state: _State) -> Iterator[tuple[int, int, _State]]:
    covered = [
        mobile.covers.get(cell, frozenset()) for mobile, cell in zip(mobiles, state, strict=True)
    ]
    everything = frozenset[int]().union(*covered)
    for index, (mobile, cell) in enumerate(zip(mobiles, state, strict=True)):
        others = everything - covered[index]
        for beyond in mobile.neighbours.get(cell, ()):
            if beyond in mobile.covers and others.isdisjoint(mobile.covers[beyond]):
                yield index, beyond, (*state[:index], _settled(mobile, beyond), *state[index + 1 :])


def _steps_to(
    state: _State, came: dict[_State, tuple[_State, int, int] | None]
) -> list[tuple[int, int]]:
    steps = []
    while step := came[state]:
        state = step[0]
        steps.append(step[1:])
    return steps[::-1]
