"""Runs the benchmark: ``python -m benchmarks``."""

from __future__ import annotations

import argparse
from collections import defaultdict
from collections.abc import Callable
from functools import partial
from pathlib import Path

from tqdm import tqdm

from benchmarks import (
    crowds,
    games,
    genres,
    hitches,
    living,
    loading,
    maps,
    orders,
    paths,
    platforms,
    report,
    rvo,
    scaling,
    walls,
    worlds,
)
from navmesh_grid import COMPILED

DOCS = Path(__file__).resolve().parent.parent / "docs"
PARTS = [
    "paths",
    "peers",
    "living",
    "genres",
    "worlds",
    "scaling",
    "loading",
    "crowds",
    "orders",
    "hitches",
    "walls",
    "games",
    "platforms",
]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument(
        "maps",
        nargs="?",
        type=Path,
        help="a folder of Moving AI maps and scenarios (default: generated maps)",
    )
    parser.add_argument(
        "--rpg-map", type=Path, help="a Tiled map for the drop-in A* (default: generated)"
    )
    parser.add_argument("--seed", type=int, default=1, help="for terrain and generated maps")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parser.add_argument("--write", action="store_true", help="update docs/performance.md")
    options = parser.parse_args()
    if not COMPILED:
        parser.error("the kernels are not compiled; install a C compiler and then the package.")
    if options.write and options.only != PARTS:
        parser.error("--write needs every part; leave out --only.")
    seed = options.seed
    uniform = maps.read_folder(options.maps) if options.maps else maps.generate(seed)
    if not uniform:
        parser.error(f"there is no .map file in {options.maps}")
    weighted = [level.weighted(seed) for level in uniform]
    rooms = next((level for level in uniform if "room" in level.name), uniform[0])

    standings = paths.Standings()
    jobs: list[tuple[str, str, Callable[[], list[tuple[str, str]] | None]]] = []
    for plain, patchy in zip(uniform, weighted, strict=True):
        jobs += [
            ("paths", "", partial(paths.uniform, plain, standings)),
            ("paths", "", partial(paths.weighted, patchy, standings, seed)),
            ("peers", "", partial(paths.others, plain, "Uniform", standings)),
            ("peers", "", partial(paths.others, patchy, "Weighted", standings)),
        ]
    jobs += [
        ("paths", "Other queries", standings.remarks),
        ("living", "Other queries", partial(living.short_queries, seed)),
        ("living", "Other queries", partial(living.small_map, seed)),
        ("living", "Other queries", partial(living.fields, weighted)),
        ("living", "Other queries", partial(living.batches, weighted[0])),
        ("living", "Other queries", partial(living.budget, seed)),
        ("genres", "Genre questions", partial(genres.field_of_view, seed)),
        ("genres", "Genre questions", partial(genres.threat_zones, seed)),
        ("genres", "Genre questions", partial(genres.penalties, seed)),
        ("genres", "Genre questions", partial(genres.blocked_cells, uniform, weighted, seed)),
        ("genres", "Genre questions", partial(genres.hexagons, uniform)),
        ("worlds", "Whole worlds", partial(worlds.links_and_fences, weighted, seed)),
        ("worlds", "Whole worlds", partial(worlds.routes, seed)),
        ("worlds", "Whole worlds", partial(worlds.tile_locked, seed)),
        ("living", "Edits", living.doors),
        ("living", "Edits", partial(living.cache_survival, rooms, seed)),
        ("scaling", "Size and memory", partial(scaling.measure, seed)),
        ("loading", "Loading", loading.measure),
        ("crowds", "Crowds", partial(crowds.measure, options.rpg_map)),
        ("crowds", "Crowds", partial(rvo.measure, seed)),
        ("orders", "Crowds", orders.measure),
        ("hitches", "Crowds", partial(hitches.measure, seed)),
        ("walls", "Outlines and wall sprites", walls.measure),
        ("games", "Guards, jobs and random points", partial(games.measure, seed)),
        ("platforms", "Platformers", platforms.measure),
    ]
    sections = defaultdict(list)
    for _, title, job in tqdm([job for job in jobs if job[0] in options.only], unit="job"):
        if rows := job():
            sections[title] += rows
    names = ", ".join(level.name for level in uniform)
    text = report.tables(standings, sections, f"the maps {names} with terrain seed {seed}")
    print(text)
    if options.write:
        report.write(DOCS / "performance.md", text)
        report.chart(standings, DOCS / "images" / "performance.png")


if __name__ == "__main__":
    main()
