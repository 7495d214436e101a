"""The joint search, against a breadth-first search over every configuration."""

import itertools
import random

import pytest

from navmesh_grid.kernels.mapf.lacam import Lacam


def random_graph(rng):
    """Return the neighbours in a small tree, with perhaps a loop."""
    size = rng.randint(4, 8)
    edges = {(rng.randrange(max(at - 2, 0), at), at) for at in range(1, size)}
    edges |= {tuple(sorted(rng.sample(range(size), 2))) for _ in range(rng.randrange(2))}
    return [sorted(a + b - at for a, b in edges if at in (a, b)) for at in range(size)]


def has_ring(moves):
    """Tell whether some agents could only move all at once, as two that swap places would."""
    moves = {a: b for a, b in moves.items() if a != b}
    while free := [a for a, b in moves.items() if b not in moves]:
        del moves[free[0]]
    return bool(moves)


def is_legal(neighbours, before, after):
    moves = set(zip(before, after, strict=True))
    steps = all(b == a or b in neighbours[a] for a, b in moves)
    return steps and not has_ring(dict(moves)) and len(set(after)) == len(after)


def can_be_solved(neighbours, starts, goals):
    seen, stack = {starts}, [starts]
    while stack:
        before = stack.pop()
        for after in itertools.product(*([at, *neighbours[at]] for at in before)):
            if after not in seen and is_legal(neighbours, before, after):
                seen.add(after)
                stack.append(after)
    return goals in seen


@pytest.mark.parametrize("seed", range(150))
def test_finds_a_legal_plan_exactly_when_there_is_one(seed):
    rng = random.Random(seed)
    neighbours, count = random_graph(rng), rng.randint(2, 3)
    starts, goals = (tuple(rng.sample(range(len(neighbours)), count)) for _ in range(2))
    search = Lacam(neighbours, [*starts], [*goals], [False] * count, [[]] * count)
    assert search.advance(10**6)
    plan = search.solution
    assert (plan is not None) == can_be_solved(neighbours, starts, goals)
    if plan is not None:
        assert (plan[0], plan[-1]) == (starts, goals)
        assert all(is_legal(neighbours, *step) for step in itertools.pairwise(plan))
