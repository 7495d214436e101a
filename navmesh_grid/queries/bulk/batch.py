"""Many paths at once: one field for a crowded goal, and several cores for the rest."""

from __future__ import annotations

import math
import os
from collections import defaultdict

from navmesh_grid.kernels import COMPILED
from navmesh_grid.kernels.search.nodes import Nodes
from navmesh_grid.path import Path
from navmesh_grid.queries.cache import PathCache
from navmesh_grid.queries.fields.filling import distance_field
from navmesh_grid.queries.jobs import run
from navmesh_grid.queries.path_search import PathSearch
from navmesh_grid.queries.workspace import Workspace
from navmesh_grid.search.cores import Work, finish_together
from navmesh_grid.strict import internals

Pair = tuple[int, int]

_SAMPLE = 3  # How many of some pairs are answered first, to judge how hard the rest are.
_MOST_WORKERS = 8
# In cells expanded. Shorter searches spend their time handing the interpreter's lock around.
_LONG_SEARCH = 400
_LONG_BATCH = 50_000
_NODES_PER_EXPANSION = 4  # How many cells of a new store of nodes cost as much as one expansion.
_FIELD_CELLS_PER_EXPANSION = 2

Answers = dict[Pair, Path | None]


def find_all(space: Workspace, pairs: list[Pair]) -> list[Path | None]:
    """The choices rest on counts of cells, never on time, so the paths are repeatable."""
    size, paths = space.unit.lattice.size, _uncached(space, space.nodes, upkeep=True)
    answers: Answers = {}
    by_goal: dict[int, list[Pair]] = defaultdict(list)
    space.strategy.check()
    for pair in dict.fromkeys(pairs):
        entry = space.cache.get(*pair)
        if entry is not None:
            answers[pair] = entry.path
        elif pair[0] == pair[1] or not space.unit.connectivity.connects(*pair):
            answers[pair] = paths.find(*pair)
        else:
            by_goal[pair[1]].append(pair)
    rest: list[Pair] = []
    for goal, group in by_goal.items():
        if len(group) > _SAMPLE:
            effort, group = _sample(paths, group, answers)
            if _FIELD_CELLS_PER_EXPANSION * effort * len(group) > size:
                field = run(distance_field(space, [goal], math.inf, fleeing=False))
                answers.update({pair: internals(field).path_from(pair[0]) for pair in group})
                continue
        rest += group
    effort, rest = _sample(paths, rest, answers)
    workers = min(os.cpu_count() or 1, _MOST_WORKERS, len(rest))
    heavy = effort * len(rest) > max(_LONG_BATCH, size // _NODES_PER_EXPANSION)
    if COMPILED and workers > 1 and effort > _LONG_SEARCH and heavy:
        _in_parallel(space, rest, workers, answers)
    else:
        finish_together(_in_turn(paths, rest, answers))
    for pair, path in answers.items():
        space.cache.put(*pair, path)
    return [answers[pair] for pair in pairs]


def _uncached(space: Workspace, nodes: Nodes, upkeep: bool) -> PathSearch:
    no_cache = PathCache(0, space.unit, space.strategy.landmarks)
    return PathSearch(space.unit, space.strategy, no_cache, nodes, upkeep)


def _sample(paths: PathSearch, pairs: list[Pair], answers: Answers) -> tuple[float, list[Pair]]:
    """Answer a few pairs from across a list. Return their mean expansions, and the others."""
    chosen = pairs[:: max(len(pairs) // _SAMPLE, 1)][:_SAMPLE]
    answers.update({pair: paths.find(*pair) for pair in chosen})
    effort = sum(path.expanded for pair in chosen if (path := answers[pair])) / _SAMPLE
    return effort, [pair for pair in pairs if pair not in answers]


def _in_turn(paths: PathSearch, pairs: list[Pair], answers: Answers) -> Work:
    """Take pairs until none is left. Several threads may share the list."""
    while True:
        try:
            pair = pairs.pop()
        except IndexError:
            return
        answers[pair] = paths.find(*pair)
        yield


def _in_parallel(space: Workspace, pairs: list[Pair], workers: int, answers: Answers) -> None:
    answers.update(dict.fromkeys(pairs))  # Fixes the order in which they enter the cache.
    borrowed = [Nodes(space.unit.lattice.size) for _ in range(workers - 1)]
    searches = [_uncached(space, nodes, upkeep=False) for nodes in (space.nodes, *borrowed)]
    finish_together(*(_in_turn(paths, pairs, answers) for paths in searches))
    for nodes in borrowed:
        space.strategy.engines.pop(nodes, None)
