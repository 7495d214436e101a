"""Many paths at once: one field for a crowded goal, and several cores for the rest."""

from __future__ import annotations

import os
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor

from navmesh_grid.kernels import COMPILED
from navmesh_grid.kernels.nodes import Nodes
from navmesh_grid.path import Path
from navmesh_grid.queries.field import make_field
from navmesh_grid.queries.finder import Finder
from navmesh_grid.search.method import TO_THE_END, Engine

Pair = tuple[int, int]

_SAMPLE = 3
_MOST_WORKERS = 8
# In cells expanded. Shorter searches spend their time handing the interpreter's lock around.
_LONG_SEARCH = 400
_LONG_BATCH = 50_000


def find_all(finder: Finder, pairs: list[Pair]) -> list[Path | None]:
    """The choices rest on counts of cells, never on time, so the paths are repeatable."""
    board, cache = finder.board, finder.cache
    answers: dict[Pair, Path | None] = {}
    by_goal: dict[int, list[Pair]] = defaultdict(list)
    finder.method.check()
    for pair in dict.fromkeys(pairs):
        entry = cache.get(*pair)
        if entry is not None:
            answers[pair] = entry.path
        elif pair[0] == pair[1] or not finder.connected(*pair):
            answers[pair] = finder.search(*pair)
        else:
            by_goal[pair[1]].append(pair)
    rest: list[Pair] = []
    for goal, group in by_goal.items():
        if len(group) > _SAMPLE:
            effort, group = _sample(finder, group, answers)
            # A field visits each cell once, at about half the price of an expansion.
            if 2 * effort * len(group) > board.lattice.size:
                field = make_field(board, [goal], float("inf"), fleeing=False)
                answers.update({pair: field._path(pair[0]) for pair in group})
                continue
        rest += group
    effort, rest = _sample(finder, rest, answers)
    workers = min(os.cpu_count() or 1, _MOST_WORKERS, len(rest))
    heavy = effort * len(rest) > max(_LONG_BATCH, board.lattice.size // 4)
    if COMPILED and workers > 1 and effort > _LONG_SEARCH and heavy:
        _in_parallel(finder, rest, workers, answers)
    else:
        _in_turn(finder, finder.method.engine(board.nodes), rest, answers)
    for pair, path in answers.items():
        cache.put(*pair, path)
    return [answers[pair] for pair in pairs]


def _sample(
    finder: Finder, pairs: list[Pair], answers: dict[Pair, Path | None]
) -> tuple[float, list[Pair]]:
    """Answer a few pairs from across a list. Return their mean expansions, and the others."""
    chosen = pairs[:: max(len(pairs) // _SAMPLE, 1)][:_SAMPLE]
    answers.update({pair: finder.search(*pair) for pair in chosen})
    effort = sum(path.expanded for pair in chosen if (path := answers[pair])) / _SAMPLE
    return effort, [pair for pair in pairs if pair not in answers]


def _in_turn(
    finder: Finder, engine: Engine, pairs: list[Pair], answers: dict[Pair, Path | None]
) -> None:
    """Take pairs until none is left. Several threads may share the list."""
    while True:
        try:
            pair = pairs.pop()
        except IndexError:
            return
        engine.start(*pair)
        engine.advance(TO_THE_END)
        answers[pair] = finder.result(engine)


def _in_parallel(
    finder: Finder, pairs: list[Pair], workers: int, answers: dict[Pair, Path | None]
) -> None:
    answers.update(dict.fromkeys(pairs))  # Fixes the order in which they enter the cache.
    stores = [finder.board.nodes, *(Nodes(finder.board.lattice.size) for _ in range(workers - 1))]
    with ThreadPoolExecutor(workers) as pool:
        engines = [finder.method.engine(nodes) for nodes in stores]
        list(pool.map(lambda engine: _in_turn(finder, engine, pairs, answers), engines))
