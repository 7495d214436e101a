"""A small random world for each mode. It keeps its own record of the walls, for the referee."""

import json
import math
import random
import tempfile
from pathlib import Path

import arcade
import numpy as np
import shapely

from navmesh_grid import MapSet, MapSetNavigator, NavGrid, Navigator, load_tiled
from navmesh_grid.arcade import PlatformNavigator, SpriteObstacles, grid_from_sprites

TILE = 32
HAZARD_COST = 30
RUNNER_SIZE = 20, 28
_SEAM = 1e-6  # Closes the cracks that rounding leaves between the outlines of two cells.
_FENCE_WIDTH = 1e-3
_SLIVER = 0.01  # In square pixels.

# By mode, the layouts that its maps may have.
_ALL_LAYOUTS = ("squares", "squares", "outlines", "hexagons", "isometric", "staggered")
MODES = {
    "free": ("squares",),
    "outlines": ("outlines",),
    "hexagons": ("hexagons",),
    "isometric": ("isometric", "staggered"),
    "tile_locked": _ALL_LAYOUTS,
    "several_maps": _ALL_LAYOUTS,
    "platformer": ("level",),
    "mixed": ("level",),
}
# The options of each kind of top-down navigator.
UNITS = {
    "plain": {},
    "four_way": {"diagonals": "never"},
    "wide": {"size": 2},
    "corner_cutter": {"diagonals": "always"},
    "keyholder": {"costs": {"door": 2}},
}
# The options of each kind of platformer navigator.
RUNNERS = {
    "runner": {"gravity_constant": 1, "jump_speed": 13, "move_speed": 4},
    "floater": {
        "gravity_constant": 0.5,
        "jump_speed": 8,
        "move_speed": 2.5,
        "jumps": 2,
        "min_jump_speed": 3,
    },
    "plodder": {"gravity_constant": 1, "jump_speed": 0, "move_speed": 3, "max_fall": 2 * TILE},
}
_TILED_LAYOUTS = {
    "outlines": {"orientation": "orthogonal", "tilewidth": TILE, "tileheight": TILE},
    "hexagons": {"orientation": "hexagonal", "tilewidth": 36, "tileheight": 36},
    "isometric": {"orientation": "isometric", "tilewidth": 2 * TILE, "tileheight": TILE},
    "staggered": {"orientation": "staggered", "tilewidth": 2 * TILE, "tileheight": TILE},
}


class Ground:
    """One grid, and what the game has built on it.

    Attributes:
        walls: The cells that are permanent walls.
        shapes: The outlines of the shapes that are drawn on the map.
        handles: Its obstacles, fences and links, of which `removed` are no longer there.
        crates: Sprites that the game adds, moves and removes. If they are given, they are walls
            that the grid follows. Otherwise they are obstacles.
    """

    def __init__(self, grid, walls, shapes=(), crates=None):
        self.crates = arcade.SpriteList(lazy=True) if crates is None else crates
        self.obstacles = SpriteObstacles(grid, self.crates) if crates is None else None
        self._cleared = {}  # By wall crate, the cells whose cost has been set since it last moved.
        self.grid, self.walls, self.shapes = grid, set(walls), list(shapes)
        self.cells = [(x, y) for y in range(grid.height) for x in range(grid.width)]
        self.handles, self.removed = [], set()
        self._repainted, self._spaces = set(), {}
        self._closed_at_first = [cell for cell in self.cells if grid.cost_at(cell) == math.inf]
        corners = grid.geometry.centers_of(np.array(self.cells))[:, None] + grid.geometry.outline
        self._outlines = dict(zip(self.cells, shapely.polygons(corners), strict=True))
        self._extent = self._union(self.cells, _SEAM)  # Walls at the rim must cover all of it.
        for name in ("door", "mud"):
            grid.add_terrain(name)

    def note_costs(self, cells, cost):
        self.walls = self.walls | set(cells) if cost == math.inf else self.walls - set(cells)
        self._repainted.update(cells)
        for crate in () if self.obstacles else self.crates:
            self._cleared[crate].update(cells)
        self._spaces.clear()

    def note_crate(self, crate):
        self._cleared[crate] = set()
        self._spaces.clear()

    def note_added(self, handle):
        self.handles.append(handle)
        self._spaces.clear()

    def note_removed(self, handle):
        self.removed.add(handle)
        self._spaces.clear()

    def open_space(self, passes_doors, goes_by_cells):
        """Return all that is on the map and not solid. It is the same object until an edit.

        To a unit that `goes_by_cells`, a shape is solid only on the cells that it has closed.
        """
        if (passes_doors, goes_by_cells) not in self._spaces:
            closed, fences = set(self.walls), []
            for handle in (each for each in self.handles if each not in self.removed):
                kind = type(handle).__name__
                if kind == "Obstacle" and not (passes_doors and handle.terrain == "door"):
                    closed.update(handle.cells)
                elif kind == "Fence" and not handle.one_way:
                    a, b = (self._outlines[at].buffer(_FENCE_WIDTH) for at in (handle.a, handle.b))
                    fences.append(a & b)
            shapes = shapely.union_all(self.shapes)
            if self.shapes and self._repainted:
                shapes -= self._union(self._repainted, 2 * _FENCE_WIDTH)
            if self.shapes and goes_by_cells:
                shapes &= self._union(self._closed_at_first)
            self._spaces[passes_doors, goes_by_cells] = self._extent - shapely.union_all(
                [self._union(closed), shapes, *fences, *self._crate_shapes(goes_by_cells)]
            )
        return self._spaces[passes_doors, goes_by_cells]

    def _crate_shapes(self, goes_by_cells):
        for crate in self.crates:
            shape = shapely.Polygon(crate.hit_box.get_adjusted_points())
            if goes_by_cells:
                under = (at for at in self.cells if (self._outlines[at] & shape).area > _SLIVER)
                shape = self._union(set(under) - self._cleared[crate])
            yield shape - self._union(self._cleared[crate] if not goes_by_cells else ())

    def _union(self, cells, seam=2 * _SEAM):
        outlines = [self._outlines[cell] for cell in sorted(cells)]
        return shapely.union_all(shapely.buffer(outlines, seam, join_style="mitre"))


class Level:
    """A platformer's sprites: a floor with pits, ledges, a ladder, and perhaps more."""

    WIDTH, HEIGHT = 12, 7

    def __init__(self, chance):
        self.walls, self.ladders, self.hazards, self.lifts, self.one_way = (
            arcade.SpriteList(lazy=True) for _ in range(5)
        )
        self.blocks, self._space = {}, None
        floor = self.HEIGHT - 1
        for x in range(self.WIDTH):
            if x < 2 or chance.random() < 0.85:
                self.toggle((x, floor))
        for _ in range(chance.randint(1, 4)):
            left, y = chance.randrange(self.WIDTH - 3), chance.randint(2, floor - 1)
            for x in range(left, left + chance.randint(1, 4)):
                if (x, y) not in self.blocks:
                    self.toggle((x, y))
        x = chance.randrange(self.WIDTH)
        self.ladders.extend(self._tile((x, y)) for y in range(chance.randint(1, 5), floor))
        if chance.random() < 0.3:
            self.hazards.append(self._tile((chance.randrange(3, self.WIDTH), floor - 1)))
        if chance.random() < 0.3:
            lift = arcade.SpriteSolidColor(2 * TILE, 8, (self.WIDTH + 1) * TILE, TILE)
            lift.change_y, lift.boundary_bottom, lift.boundary_top = 2, TILE / 2, 4 * TILE
            self.lifts.append(lift)
        self._ticks_owed, self._movers = 0.0, list(self.lifts)
        left, y = chance.randrange(self.WIDTH - 3), chance.randint(2, floor - 1)
        self.one_way.extend(self._tile((x, y)) for x in range(left, left + chance.randint(0, 3)))
        if chance.random() < 0.3:
            saw = arcade.SpriteSolidColor(16, 16, chance.randrange(3, self.WIDTH) * TILE, TILE)
            saw.change_y, saw.boundary_bottom, saw.boundary_top = 2, TILE / 2, 4 * TILE
            self.hazards.append(saw)
            self._movers.append(saw)

    def toggle(self, cell):
        """Build a wall on a cell, or take away the one that is there."""
        if cell in self.blocks:
            self.walls.remove(self.blocks.pop(cell))
        else:
            self.blocks[cell] = self._tile(cell)
            self.walls.append(self.blocks[cell])
        self._space = None

    def move_lifts(self, seconds):
        ticks, self._ticks_owed = divmod(self._ticks_owed + 60 * seconds + 1e-9, 1)
        for lift in self._movers:
            for _ in range(int(ticks)):
                lift.center_y += lift.change_y
                if not lift.boundary_bottom < lift.bottom < lift.boundary_top - lift.height:
                    lift.change_y = math.copysign(2, 2 * TILE - lift.center_y)

    def open_space(self):
        """Return the positions at which a runner's hit box overlaps no wall."""
        if self._space is None:
            dx, dy = ((TILE + side) / 2 for side in RUNNER_SIZE)
            middles = (sprite.position for sprite in self.blocks.values())
            solid = shapely.union_all(
                [shapely.box(x - dx, y - dy, x + dx, y + dy) for x, y in middles]
            )
            self._space = shapely.box(-1e7, -1e7, 1e7, 1e7) - solid
        return self._space

    def _tile(self, cell):
        x, y = (cell[0] + 0.5) * TILE, (self.HEIGHT - cell[1] - 0.5) * TILE
        return arcade.SpriteSolidColor(TILE, TILE, x, y)


class World:
    """The same mode and seed always give the same world.

    Attributes:
        grounds: By the map's name, which is None in a world of one map.
        level: A platformer's sprites, or None. Its one ground then has the same walls at first.
    """

    def __init__(self, mode, seed):
        chance = random.Random(seed)
        self.mode, self.maps, self.level, self._navs = mode, None, None, {}
        self.is_tile_locked = mode == "tile_locked" or (
            mode == "several_maps" and chance.random() < 0.4
        )
        if MODES[mode] == ("level",):
            self.level = Level(chance)
            costs = np.ones((Level.HEIGHT, Level.WIDTH))
            for x, y in self.level.blocks:
                costs[y, x] = math.inf
            self.grounds = {None: Ground(NavGrid(costs, cell_size=TILE), self.level.blocks)}
        elif mode == "several_maps":
            self.grounds = {name: _ground(chance, mode) for name in ("town", "inn")}
            self.maps = MapSet({name: each.grid for name, each in self.grounds.items()})
            for _ in range(chance.randint(1, 2)):
                ends = [(name, chance.choice(each.cells)) for name, each in self.grounds.items()]
                link = self.maps.add_link(*ends, duration=chance.choice([0, 0, 0.3]))
                self.grounds["town"].note_added(link)
        else:
            self.grounds = {None: _ground(chance, mode)}

    def unit_for(self, wish):
        """Return the kind of navigator that a body gets here, given the kind that it wishes."""
        runs = self.mode == "platformer" or (self.mode == "mixed" and wish in ("plain", "wide"))
        if runs:
            return {"plain": "runner", "keyholder": "plodder", "four_way": "plodder"}.get(
                wish, "floater"
            )
        return wish

    def nav(self, unit):
        """Return the one navigator for a kind of unit."""
        if unit not in self._navs:
            self._navs[unit] = self.new_nav(unit)
        return self._navs[unit]

    def new_nav(self, unit):
        if unit in RUNNERS:
            level, body = self.level, arcade.SpriteSolidColor(*RUNNER_SIZE)
            lists = {"ladders": level.ladders, "platforms": level.lifts, "hazards": level.hazards}
            return PlatformNavigator(
                body, level.walls, one_way=level.one_way, **lists, **RUNNERS[unit]
            )
        if self.maps is not None:
            return MapSetNavigator(self.maps, **UNITS[unit])
        return Navigator(self.grounds[None].grid, **UNITS[unit])


def _ground(chance, mode):
    layout = chance.choice(MODES[mode])
    width, height = chance.randint(6, 11), chance.randint(4, 8)
    costs = np.ones((height, width))
    for cost, most in ((math.inf, 0.25), (3, 0.1), (HAZARD_COST, 0.15)):
        for _ in range(int(costs.size * most * chance.choice([0, 0.3, 1]))):
            costs[chance.randrange(height), chance.randrange(width)] = cost
    if chance.random() < 0.5:  # Two rooms, joined by a door or a corridor.
        left, door = chance.randint(2, width - 4), chance.randrange(height)
        costs[:, left : left + chance.randint(1, 3)] = math.inf
        costs[door : door + chance.randint(1, 2), left - 1 : left + 3] = 1
    walls = [(int(x), int(y)) for y, x in np.argwhere(np.isinf(costs))]
    if layout == "squares":
        (x, y), crates = chance.choice([(0, 0), (-70, 9)]), arcade.SpriteList(lazy=True)
        bounds = x, x + width * TILE, y, y + height * TILE
        grid = grid_from_sprites(crates, bounds, cell_size=TILE)
        grid.set_costs([(x, y) for y in range(height) for x in range(width)], costs.ravel())
        return Ground(grid, walls, crates=crates)
    count = chance.randint(1, 4) if layout == "outlines" else 0
    objects, shapes = (
        zip(*(_shape(chance, costs) for _ in range(count)), strict=True) if count else ((), ())
    )
    grid = _load(chance, layout, np.isinf(costs), objects)
    if layout != "outlines":  # A cost would open a cell that a shape covers.
        for y, x in np.argwhere(np.isfinite(costs) & (costs > 1)).tolist():
            grid.set_cost((x, y), costs[y, x])
    return Ground(grid, walls, shapes)


def _shape(chance, costs):
    """Return a triangle, a box or a fence: as Tiled saves it, and in world points."""
    height, width = (side * TILE for side in costs.shape)
    x, y = chance.randrange(0, width, 4), chance.randrange(0, height, 4)
    dx, dy = chance.choice([4, 16, 30, 50]), chance.choice([4, 16, 30, 50])
    kind, corners = chance.choice(
        [
            ("polygon", [(0, 0), (dx, dy // 2), (0, dy)]),
            ("polygon", [(0, 0), (dx, 0), (dx, dy), (0, dy)]),
            ("polyline", [(0, 0), (dx, dy), (2 * dx, 0)]),
        ]
    )
    points = [(x + right, height - y - down) for right, down in corners]
    is_line = kind == "polyline"
    shape = shapely.LineString(points).buffer(_FENCE_WIDTH) if is_line else shapely.Polygon(points)
    return {"x": x, "y": y, kind: [{"x": right, "y": down} for right, down in corners]}, shape


def _load(chance, layout, walls, objects):
    size = dict(zip(("height", "width"), walls.shape, strict=True))
    tiled = {"type": "map", **size, **_TILED_LAYOUTS[layout], "hexsidelength": 18}
    tiled.update(staggeraxis=chance.choice("xy"), staggerindex=chance.choice(["odd", "even"]))
    tile = {key: tiled[key] for key in ("tilewidth", "tileheight")}
    tiled["tilesets"] = [{"firstgid": 1, "name": "stone", "tilecount": 1, "columns": 1, **tile}]
    numbered = [{"id": number, **each} for number, each in enumerate(objects, 1)]
    tiled["layers"] = [
        {"type": "tilelayer", "name": "Tiles", "data": walls.ravel().astype(int).tolist(), **size},
        {"type": "objectgroup", "name": "Shapes", "objects": numbered},
    ]
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "map.json")
        file.write_text(json.dumps(tiled))
        return load_tiled(file, walls=["layer:Tiles", "layer:Shapes"])
