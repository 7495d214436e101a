"""Jobs: each query is written once, as a generator that can run whole or a slice at a time."""

from __future__ import annotations

from collections.abc import Callable, Generator
from typing import TypeVar

from navmesh_grid.search.engine import TO_THE_END
from navmesh_grid.search.unit_graph import UnitGraph

Answer = TypeVar("Answer")
Job = Generator[None, None, Answer]
"""Yields after each slice of work, and returns the answer. Edits may come between slices."""

_GROWTH = 4  # How many times larger a job's slices get each time that an edit spoils it.


def run(job: Job[Answer]) -> Answer:
    """Do a whole job now."""
    try:
        while True:
            next(job)
    except StopIteration as finished:
        return finished.value  # type: ignore[no-any-return]


def until_edited(unit: UnitGraph, job: Job[Answer]) -> Job[Answer | None]:
    """Do a job that needs the map to hold still. Give it up, and return None, if that changes."""
    revision = unit.revision
    try:
        while not unit.changed_since(revision):
            next(job)
            yield
    except StopIteration as finished:
        return finished.value  # type: ignore[no-any-return]
    return None


def restarting(
    unit: UnitGraph, slice_size: int, attempt: Callable[[int], Job[Answer]]
) -> Job[Answer]:
    """Start a job over after each edit, with larger slices, so that it ends however many come."""
    while (answer := (yield from until_edited(unit, attempt(slice_size)))) is None:
        slice_size = enlarged(slice_size)
    return answer


def enlarged(slice_size: int) -> int:
    """Return the size of slice for the next attempt at something that an edit has spoilt."""
    return min(_GROWTH * slice_size, TO_THE_END)
