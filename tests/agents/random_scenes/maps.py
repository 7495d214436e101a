"""Random maps. Each is planned in Tiled's frame, y down, then made into a grid and a Floor."""

import json
import math
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import shapely
from shapely import affinity

from navmesh_grid import NavGrid, load_tiled

from .floor import TILE, Floor

SIDES = (12, 22)  # In tiles.
HAZARD_COSTS = (50, 200, 1e6)
HEX_HEIGHT, HEX_SIDE, HEX_PITCH = 36, 18, 27
HEX_CORNERS = ((16, 0), (32, 9), (32, 27), (16, 36), (0, 27), (0, 9))


@dataclass
class Plan:
    costs: np.ndarray  # By [y, x], with inf for a wall.
    objects: list = field(default_factory=list)  # As in a Tiled JSON file. None is one removed.
    doorways: list = field(default_factory=list)
    hexagonal: bool = False
    subdivide: int = 1
    is_plain: bool = False  # Its grid is made from the costs, and not from a file.


def _blank(rng):
    return Plan(np.ones((rng.randint(*SIDES), rng.randint(*SIDES))))


def _scatter(rng, plan, cost, tiles_for_each):
    height, width = plan.costs.shape
    for _ in range(width * height // tiles_for_each):
        x, y = rng.randrange(width), rng.randrange(height)
        plan.costs[y : y + rng.randint(1, 2), x : x + rng.randint(1, 2)] = cost


def _open(plan, xs, ys):
    plan.costs[np.ix_(ys, xs)] = 1
    plan.doorways.append([(x, y) for x in xs for y in ys])


def _span(rng, first, end, widths=(1, 1, 2, 3)):
    width = min(rng.choice(widths), end - first)
    at = rng.randint(first, end - width)
    return range(at, at + width)


def _barrier(rng, plan, thickness, cost):
    """Cut the map in two from top to bottom, and return the columns that do it."""
    left = (plan.costs.shape[1] - thickness) // 2 + rng.randint(-1, 1)
    plan.costs[:, left : left + thickness] = cost
    return range(left, left + thickness)


def pillars(rng):
    plan = _blank(rng)
    _scatter(rng, plan, math.inf, rng.randint(14, 30))
    return plan


def _lattice(rng, across, down, room, loops):
    """Square rooms, joined by a random tree of doors and a share of the other doors."""
    pitch = room + 1
    plan = Plan(np.full((down * pitch + 1, across * pitch + 1), math.inf))
    group = {(x, y): (x, y) for x in range(across) for y in range(down)}
    pairs = [((x, y), b) for x, y in group for b in ((x + 1, y), (x, y + 1)) if b in group]
    for x, y in group:
        plan.costs[y * pitch + 1 : (y + 1) * pitch, x * pitch + 1 : (x + 1) * pitch] = 1
    for a, b in rng.sample(pairs, len(pairs)):
        if group[a] != group[b] or rng.random() < loops:
            group = {key: group[a] if old == group[b] else old for key, old in group.items()}
            xs, ys = (_span(rng, n * pitch + 1, (n + 1) * pitch) for n in a)
            _open(plan, *((xs, [b[1] * pitch]) if a[0] == b[0] else ([b[0] * pitch], ys)))
    return plan


def rooms(rng):
    return _lattice(rng, rng.randint(2, 3), rng.randint(2, 3), rng.randint(4, 7), loops=0.3)


def maze(rng):
    return _lattice(rng, rng.randint(5, 10), rng.randint(5, 10), 1, rng.choice((0, 0.1, 0.25)))


def corridors(rng):
    plan = Plan(np.ones((rng.randint(9, 16), rng.randint(20, 26))))
    columns = _barrier(rng, plan, rng.randint(3, 10), math.inf)
    for _ in range(rng.choice((1, 1, 2))):
        _open(plan, columns, _span(rng, 0, len(plan.costs)))
    return plan


def porch(rng):
    plan = _blank(rng)
    columns = _barrier(rng, plan, rng.randint(3, 5), math.inf)
    rows = _span(rng, 1, len(plan.costs) - 1, widths=(2, 2, 3))
    plan.costs[np.ix_(rows, columns[1:-1])] = 1
    for x in (columns[0], columns[-1]):
        _open(plan, [x], [rng.choice(rows)])
    return plan


def hazards(rng):
    plan, cost = _blank(rng), rng.choice(HAZARD_COSTS)
    _scatter(rng, plan, math.inf, 80)
    _scatter(rng, plan, cost, 50)
    columns = _barrier(rng, plan, rng.randint(2, 6), cost)
    for _ in range(rng.choice((1, 1, 2))):
        _open(plan, range(columns[0] - 1, columns[-1] + 2), _span(rng, 0, len(plan.costs)))
    return plan


def hexagons(rng):
    plan = _blank(rng)
    plan.hexagonal = True
    _scatter(rng, plan, math.inf, rng.randint(20, 40))
    return plan


def _anywhere(rng, plan):
    height, width = plan.costs.shape
    return {"x": rng.uniform(0, width * TILE), "y": rng.uniform(0, height * TILE)}


def _polar(length, angle):
    return {"x": length * math.cos(angle), "y": length * math.sin(angle)}


def fences(rng):
    plan = _blank(rng)
    for _ in range(rng.randint(3, 8)):
        points, heading = [{"x": 0, "y": 0}], rng.uniform(0, math.tau)
        for _ in range(rng.randint(1, 5)):
            heading += rng.uniform(-1.4, 1.4)
            step = _polar(rng.uniform(0.5, 4) * TILE, heading)
            points.append({axis: points[-1][axis] + step[axis] for axis in "xy"})
        plan.objects.append({**_anywhere(rng, plan), "polyline": points})
    return plan


def shapes(rng):
    plan = _blank(rng)
    for _ in range(plan.costs.size // rng.randint(10, 25)):
        size, corners = rng.choice((0.4, 1, 3)) * TILE, rng.randint(3, 7)
        box = {"width": rng.uniform(3, size), "height": rng.uniform(3, size)}
        star = [_polar(rng.uniform(3, size / 2), math.tau * i / corners) for i in range(corners)]
        form = rng.choice((box, {**box, "ellipse": True}, {"polygon": star}))
        rotation = rng.choice((0, rng.uniform(0, 360)))
        plan.objects.append({**_anywhere(rng, plan), **form, "rotation": rotation})
    return plan


def off_grid(rng):
    """Thin walls from top to bottom, each with a door, none of them on the tiles' edges."""
    plan = _blank(rng)
    height, width = (side * TILE for side in plan.costs.shape)
    for share in rng.choice(((0.5,), (0.33, 0.67))):
        x, thickness = width * share + rng.uniform(-16, 16), rng.uniform(3, 24)
        gap = rng.uniform(0.8, 2) * TILE
        top = rng.uniform(TILE, height - TILE - gap)
        for y, end in ((0, top), (top + gap, height)):
            plan.objects.append({"x": x, "y": y, "width": thickness, "height": end - y})
        rows = range(int(top // TILE), int((top + gap) // TILE) + 1)
        plan.doorways.append([(int((x + thickness / 2) // TILE), y) for y in rows])
    return plan


def subdivide(rng):
    plan = rng.choice((pillars, rooms, fences, shapes, off_grid))(rng)
    plan.subdivide = rng.randint(2, 4)
    return plan


_ON_TILES = (pillars, rooms, corridors, porch, maze, hazards)
MAP_KINDS = {f.__name__: f for f in (*_ON_TILES, fences, shapes, off_grid, hexagons, subdivide)}


def _object_outline(thing):
    if "polyline" in thing:
        shape = shapely.LineString([(p["x"], p["y"]) for p in thing["polyline"]])
    elif "polygon" in thing:
        shape = shapely.Polygon([(p["x"], p["y"]) for p in thing["polygon"]])
    else:
        disc = shapely.Point(0.5, 0.5).buffer(0.5, quad_segs=24)
        unit = disc if "ellipse" in thing else shapely.box(0, 0, 1, 1)
        shape = affinity.scale(unit, thing["width"], thing["height"], origin=(0, 0))
    shape = affinity.rotate(shape, thing.get("rotation", 0), origin=(0, 0))
    return affinity.translate(shape, thing["x"], thing["y"])


def _tile_outline(plan, x, y):
    if plan.hexagonal:
        return shapely.Polygon(np.add(HEX_CORNERS, ((x + y % 2 / 2) * TILE, y * HEX_PITCH)))
    return shapely.box(x * TILE, y * TILE, (x + 1) * TILE, (y + 1) * TILE)


def _load(plan):
    size = dict(zip(("height", "width"), plan.costs.shape, strict=True))
    tile = {"tilewidth": TILE, "tileheight": HEX_HEIGHT if plan.hexagonal else TILE}
    data = np.isinf(plan.costs).astype(int).ravel().tolist()
    objects = [{"id": i, **thing} for i, thing in enumerate(plan.objects, 1) if thing]
    tiled = {"type": "map", "orientation": "orthogonal", **size, **tile}
    tiled["tilesets"] = [{"firstgid": 1, "name": "stone", "tilecount": 1, "columns": 1, **tile}]
    tiled["layers"] = [
        {"type": "tilelayer", "name": "Tiles", "data": data, **size},
        {"type": "objectgroup", "name": "Shapes", "objects": objects},
    ]
    if plan.hexagonal:
        tiled.update(orientation="hexagonal", hexsidelength=HEX_SIDE)
        tiled.update(staggeraxis="y", staggerindex="odd")
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "map.json")
        file.write_text(json.dumps(tiled))
        return load_tiled(file, walls=["layer:Tiles", "layer:Shapes"], subdivide=plan.subdivide)


def make_map(rng, kind):
    """Return a Floor of one of MAP_KINDS."""
    plan = MAP_KINDS[kind](rng)
    plan.is_plain = MAP_KINDS[kind] in _ON_TILES
    return floor_of(plan)


def floor_of(plan):
    tiles = {(x, y): _tile_outline(plan, x, y) for y, x in np.ndindex(plan.costs.shape)}
    bottom = shapely.total_bounds(list(tiles.values()))[3]

    def upright(shape):
        return shapely.transform(shape, lambda points: points * (1, -1) + (0, bottom))

    tiles = dict(zip(tiles, upright(list(tiles.values())), strict=True))
    walls = [shape for (x, y), shape in tiles.items() if plan.costs[y, x] == math.inf]
    objects = [thing and upright(_object_outline(thing)) for thing in plan.objects]
    walls += filter(None, objects)
    costly = [shape for (x, y), shape in tiles.items() if 1 < plan.costs[y, x] < math.inf]
    grid = NavGrid(plan.costs, cell_size=TILE) if plan.is_plain else _load(plan)
    floor = Floor(grid, tiles, walls, costly, plan.doorways, plan.subdivide)
    floor.plan, floor.objects = plan, objects
    return floor
