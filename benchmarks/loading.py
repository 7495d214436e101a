"""How long load_tiled takes, beside pytiled-parser, and how that grows with the map."""

from __future__ import annotations

import base64
import math
import tempfile
import time
import zlib
from collections.abc import Callable
from functools import partial
from pathlib import Path

import arcade
import numpy as np
import pytiled_parser

from navmesh_grid import load_tiled
from navmesh_grid.arcade import grid_from_sprites

ROUNDS, TILE = 3, 32


def write_map(path: Path, side: int, objects: int) -> tuple[Path, int]:
    """Write a map of three zlib layers and some wall shapes. Return it with its wall tile count."""
    rng = np.random.default_rng(side + objects)
    shape = side, side
    layers = {
        "Ground": rng.integers(1, 33, shape),
        "Details": rng.integers(33, 57, shape) * (rng.random(shape) < 0.1),
        "Walls": rng.integers(57, 65, shape) * (rng.random(shape) < 0.2),
    }
    parts = [
        f'<map version="1.10" tiledversion="1.10.2" orientation="orthogonal" '
        f'renderorder="right-down" width="{side}" height="{side}" tilewidth="16" tileheight="16" '
        f'infinite="0" nextlayerid="5" nextobjectid="{objects + 1}">',
        '<tileset firstgid="1" name="set" tilewidth="16" tileheight="16" tilecount="64" '
        'columns="8"><image source="set.png" width="128" height="128"/>',
        *(
            f'<tile id="{tile}" type="kind{tile % 4}"><properties>'
            f'<property name="cost" type="float" value="{1 + tile % 4}"/></properties></tile>'
            for tile in range(0, 56, 3)
        ),
        "</tileset>",
    ]
    for number, (name, gids) in enumerate(layers.items(), 1):
        data = base64.b64encode(zlib.compress(gids.astype("<u4").tobytes(), 1)).decode()
        parts.append(
            f'<layer id="{number}" name="{name}" width="{side}" height="{side}">'
            f'<data encoding="base64" compression="zlib">{data}</data></layer>'
        )
    parts.append('<objectgroup id="4" name="Things">')
    kinds = ("", "<ellipse/>", '<polygon points="0,0 40,8 24,36 -6,20"/>')
    for number in range(objects):
        (x, y), (width, height) = rng.uniform(0, side * 16, 2), rng.uniform(8, 48, 2)
        parts.append(
            f'<object id="{number + 1}" type="obstacle" x="{x:.2f}" y="{y:.2f}" '
            f'width="{width:.2f}" height="{height:.2f}" rotation="{rng.integers(360)}">'
            f"{kinds[number % 3]}</object>"
        )
    path.write_text("".join([*parts, "</objectgroup></map>"]))
    return path, int(np.count_nonzero(layers["Walls"]))


def best_times(*jobs: Callable[[], object]) -> list[float]:
    """Return each job's best time in seconds, taking turns between them."""
    best = [math.inf] * len(jobs)
    for _ in range(ROUNDS):
        for number, job in enumerate(jobs):
            start = time.perf_counter()
            job()
            best[number] = min(best[number], time.perf_counter() - start)
    return best


def measure_sprites() -> tuple[str, str]:
    """Time `grid_from_sprites` on walls that are whole tiles, and on as many that lie anywhere."""
    rng, side = np.random.default_rng(0), 316 * TILE
    cells = np.column_stack(np.divmod(rng.choice(316**2, 10_000, replace=False), 316))
    whole, strewn = (
        [arcade.SpriteSolidColor(TILE, TILE, x, y) for x, y in places.tolist()]
        for places in ((cells + 0.5) * TILE, (cells + rng.random(cells.shape)) * TILE)
    )
    on_cells, on_edges = best_times(
        *(partial(grid_from_sprites, walls, (0, side, 0, side)) for walls in (whole, strewn))
    )
    return (
        "`grid_from_sprites` on 10,000 walls that overlap cell edges, over whole tiles",
        f"{on_edges / on_cells:.1f}x the time "
        f"({on_cells * 1000:.0f} ms to {on_edges * 1000:.0f} ms)",
    )


def measure() -> list[tuple[str, str]]:
    """Return rows of (what, figure)."""
    with tempfile.TemporaryDirectory() as folder:
        sizes = [(1000, 0), (316, 0), (316, 1000), (316, 10_000)]
        maps = [write_map(Path(folder, f"{n}.tmx"), *size) for n, size in enumerate(sizes)]
        for (path, wall_tiles), (_, objects) in zip(maps[:3], sizes, strict=False):
            grid = load_tiled(path)
            walls = np.isinf(grid.costs).sum()
            if (
                len(grid.objects) != objects
                or (walls > wall_tiles) != bool(objects)
                or walls < wall_tiles
            ):
                raise AssertionError(f"{path.name} was misread")
        large, small, few, many, peer = best_times(
            *(partial(load_tiled, path) for path, _ in maps),
            partial(pytiled_parser.parse_map, maps[0][0]),
        )
    return [
        (
            "Load 1000 x 1000, three zlib layers, against pytiled-parser's parse alone",
            f"{peer / large:.1f}x as fast ({large * 1000:.0f} ms against {peer * 1000:.0f} ms)",
        ),
        (
            "Load ten times the tiles (316 x 316 to 1000 x 1000)",
            f"{large / small:.1f}x the time ({small * 1000:.0f} ms to {large * 1000:.0f} ms)",
        ),
        (
            "Load ten times the wall objects (1,000 to 10,000)",
            f"{many / few:.1f}x the time ({few * 1000:.0f} ms to {many * 1000:.0f} ms)",
        ),
        measure_sprites(),
    ]


if __name__ == "__main__":
    for what, figure in measure():
        print(f"{what}: {figure}")
