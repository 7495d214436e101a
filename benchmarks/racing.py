"""Times contenders query by query, and checks each answer."""

from __future__ import annotations

import gc
import math
import statistics
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

from benchmarks.contenders import Contender
from benchmarks.maps import Map


@dataclass
class Result:
    """By query number: the seconds taken, and the cost over the cheapest. Failures are absent."""

    seconds: dict[int, float] = field(default_factory=dict)
    excess: dict[int, float] = field(default_factory=dict)

    def slower_than(self, other: Result) -> float:
        """Return the ratio of total times, over the queries that both answered."""
        both = self.seconds.keys() & other.seconds.keys()
        return sum(self.seconds[n] for n in both) / sum(other.seconds[n] for n in both)


def timed(action: Callable[..., Any], *arguments: Any) -> tuple[float, Any]:
    """Return the seconds that a call takes, and its result."""
    gc.disable()  # Otherwise whoever allocates next pays to scan another library's objects.
    began = time.perf_counter()
    result = action(*arguments)
    seconds = time.perf_counter() - began
    gc.enable()
    return seconds, result


def medians(actions: list[Callable[[int], object]], rounds: int) -> list[float]:
    """Take turns, passing each action the round's number."""
    times = [[timed(action, number)[0] for action in actions] for number in range(rounds)]
    return [statistics.median(column) for column in zip(*times, strict=True)]


def race(
    level: Map, contenders: dict[str, Contender], numbers: Iterable[int] | None = None
) -> dict[str, Result]:
    """Run each query once, taking turns, so that processor caches are as cold as in a game."""
    results = {name: Result() for name in contenders}
    for number in range(len(level.queries)) if numbers is None else numbers:
        query, best = level.queries[number], level.answers[number]
        answers = {name: timed(each.find, *query) for name, each in contenders.items()}
        for name, (seconds, answer) in answers.items():
            contender = contenders[name]
            if contender.slack is not None:
                cells = contender.cells(answer)
                cost = level.walk(cells)
                ends = tuple(map(tuple, cells[[0, -1]].tolist()))
                if ends != query or not cost <= best * (1 + contender.slack):
                    raise AssertionError(f"{name} on {level.name}, {query}: {cost}, not {best}")
                results[name].excess[number] = cost / best - 1 if best else 0.0
            if answer is not None:
                results[name].seconds[number] = seconds + contender.unasked
                contender.unasked = 0.0
    return results


def geometric_mean(values: Iterable[float]) -> float:
    logs = [math.log(value) for value in values]
    return math.exp(sum(logs) / len(logs))
