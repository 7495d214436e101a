"""Memory, and how building and preparing grow with the map. Each size gets a fresh process."""

from __future__ import annotations

import math
import multiprocessing
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import psutil

from benchmarks.maps import patches
from benchmarks.racing import timed
from navmesh_grid import NavGrid, Navigator

SIDES = (256, 1024, 4096)


def _measure_side(side: int, seed: int, algorithm: str) -> list[float]:
    """Per cell: seconds to build and bytes held after queries and requests; then for preparing."""
    costs = np.tile(patches((256, 256), seed), (side // 256, side // 256))
    pairs = np.random.default_rng(seed).integers(side, size=(12, 2, 2)).tolist()
    pairs.append([(0, 0), (side - 1, side - 1)])
    Navigator(NavGrid(costs[:9, :9]), algorithm=algorithm).prepare()  # Loads all the code.
    resident = psutil.Process().memory_info().rss
    seconds, nav = timed(lambda: Navigator(NavGrid(costs), algorithm=algorithm, cache_size=0))
    figures = []
    for preparing in (False, True):
        if preparing:
            seconds, _ = timed(nav.prepare)
        for pair in pairs:
            nav.find_path(*pair)
            nav.request_path(*pair[::-1])
        nav.update(math.inf)
        figures += [seconds, psutil.Process().memory_info().rss - resident]
    return [figure / costs.size for figure in figures]


def measure(seed: int) -> list[tuple[str, str]]:
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, context, max_tasks_per_child=1) as pool:
        figures = [pool.submit(_measure_side, side, seed, "auto").result() for side in SIDES]
        rough = pool.submit(_measure_side, 1024, seed, "hierarchical").result()
    sides = " / ".join(f"{side}²" for side in SIDES)
    titles = ["Building, ns", "Resident bytes", "Preparing, ns", "Resident bytes once prepared,"]
    rows = [
        (f"{title} a cell at {sides}", " / ".join(f"{each * scale:.0f}" for each in column))
        for title, scale, column in zip(
            titles, [1e9, 1] * 2, zip(*figures, strict=True), strict=True
        )
    ]
    return [*rows, ('Resident bytes a cell with "hierarchical" at 1024²', f"{rough[3]:.0f}")]
