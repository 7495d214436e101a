"""Single paths, against each peer."""

from __future__ import annotations

import math
from collections import defaultdict
from dataclasses import dataclass, field

import numpy as np

from benchmarks import contenders
from benchmarks.contenders import Contender, navigator, ours
from benchmarks.maps import Map
from benchmarks.racing import Result, race, timed

NANO, W9 = "nano-astar", "w9-pathfinding"
PYASTAR = "pyastar2d (other rules: cuts corners, diagonals of length 1)"
ARCADE = "Arcade's A* (other rules: no costs, gives up after 500 cells)"


@dataclass
class Standings:
    """For each (case, peer), by map: the peer's total time over ours."""

    ratios: dict[tuple[str, str], dict[str, float]] = field(
        default_factory=lambda: defaultdict(dict)
    )
    excess: list[float] = field(default_factory=list)
    prepare_in_queries: list[float] = field(default_factory=list)
    arcade_answers: list[bool] = field(default_factory=list)

    def duel(
        self,
        case: str,
        level: Map,
        nav: Contender,
        peer: str,
        rival: Contender,
        numbers: range | None = None,
    ) -> dict[str, Result]:
        results = race(level, {peer: rival, "ours": nav}, numbers)
        if results[peer].seconds:
            self.ratios[case, peer][level.name] = results[peer].slower_than(results["ours"])
        return results

    def remarks(self) -> list[tuple[str, str]]:
        mean, worst = np.mean(self.excess), max(self.excess)
        rows = [
            (
                '"hierarchical" over the cheapest path',
                f"{mean:.2%} on average, {worst:.1%} at worst",
            )
        ]
        if self.prepare_in_queries:
            figure = f"{min(self.prepare_in_queries):.1f} to {max(self.prepare_in_queries):.1f}"
            rows.append((f"`prepare()` at 512 x 512, in {W9}'s average weighted queries", figure))
        if self.arcade_answers:
            figure = f"{sum(self.arcade_answers)} of {len(self.arcade_answers)}"
            rows.append(("Solvable queries that Arcade's A* answered", figure))
        return rows


def uniform(level: Map, standings: Standings) -> None:
    nano = contenders.nano(level)
    standings.duel("Uniform", level, ours(navigator(level)), NANO, nano)
    standings.duel("Uniform, prepared", level, ours(navigator(level, prepared=True)), NANO, nano)


def weighted(level: Map, standings: Standings, seed: int) -> None:
    w9 = contenders.w9(level)
    standings.duel('Weighted, "astar"', level, ours(navigator(level, "astar")), W9, w9)
    nav = navigator(level)
    results = standings.duel("Weighted", level, ours(nav), W9, w9)
    seconds, _ = timed(nav.prepare)
    if level.costs.shape == (512, 512):
        standings.prepare_in_queries.append(seconds / np.mean([*results[W9].seconds.values()]))
    standings.duel("Weighted, prepared", level, ours(nav), W9, w9)

    walled = level.walled(seed)
    nav.grid.set_costs(np.argwhere(walled.costs != level.costs)[:, ::-1], math.inf)
    nav.cache_info()  # Takes in the edit, as the peer does when it is built.
    case = "Weighted, prepared, then 1% of cells walled"
    standings.duel(case, walled, ours(nav), W9, contenders.w9(walled))

    rough, count = ours(navigator(level, "hierarchical")), len(level.queries)
    longest = range(count - count // 10, count)
    standings.excess += race(level, {"ours": rough}, range(longest.start))["ours"].excess.values()
    case = 'Weighted, "hierarchical", longest tenth'
    standings.excess += standings.duel(case, level, rough, W9, w9, longest)["ours"].excess.values()


def others(level: Map, case: str, standings: Standings) -> None:
    """The slower peers. Those in pure Python get every tenth query."""
    nav, few = ours(navigator(level)), range(0, len(level.queries), 10)
    if case == "Uniform":
        standings.duel(case, level, nav, W9, contenders.w9(level))
        results = standings.duel(case, level, nav, ARCADE, contenders.arcade_astar(level), few)
        standings.arcade_answers += [number in results[ARCADE].seconds for number in few]
    standings.duel(case, level, nav, "tcod", contenders.libtcod(level))
    standings.duel(case, level, nav, PYASTAR, contenders.pyastar(level))
    standings.duel(
        case, level, nav, "python-pathfinding", contenders.python_pathfinding(level), few
    )
