"""Random maps of turned sprites, and Shapely's account of where a disc or a box fits on them."""

import math
import random

import arcade
import numpy as np
import shapely

from navmesh_grid import Navigator
from navmesh_grid.arcade import grid_from_sprites
from navmesh_grid.floor_plans.choice import Build, choose
from navmesh_grid.floor_plans.plans import Models, Plans
from navmesh_grid.strict import internals

TILE, SIDE = 32, 16
EXTENT = TILE * SIDE


def random_wall(chance):
    """Return a whole tile, an upright or turned box, a thin bar, or a round rock."""
    kind = chance.choice(["tile", "box", "turned", "bar", "rock"])
    x, y = chance.uniform(0, EXTENT), chance.uniform(0, EXTENT)
    if kind == "tile":
        return arcade.SpriteSolidColor(TILE, TILE, *(TILE * (at // TILE + 0.5) for at in (x, y)))
    size = (chance.randint(40, 160), 2) if kind == "bar" else chance.choices(range(8, 90), k=2)
    wall = arcade.SpriteSolidColor(*size, x, y)
    if kind == "rock":
        turns = np.linspace(0, math.tau, 20, endpoint=False)
        corners = np.column_stack([np.cos(turns), np.sin(turns)]) * size / 2
        wall.hit_box = arcade.hitbox.RotatableHitBox(corners.tolist(), position=(x, y))
    wall.angle = 0 if kind == "box" else chance.uniform(0, 180)
    return wall


class Scene:
    def __init__(self, seed, count=None):
        self.chance = chance = random.Random(seed)
        self.walls = arcade.SpriteList(lazy=True)
        self.grid = grid_from_sprites(self.walls, (0, EXTENT, 0, EXTENT), cell_size=TILE)
        self.walls.extend([random_wall(chance) for _ in range(count or chance.randint(15, 70))])
        self.grid.sync()
        self.nav = Navigator(self.grid)
        self.plans = Plans(internals(self.grid), Models())

    def plan(self, radius, box=None, plans=None):
        """Return the plan of a body, and its shape."""
        rules = internals(self.nav).settings.rules
        key, shape = choose(internals(self.grid), rules, Build(radius, box))
        return (plans or self.plans).make(internals(self.nav).finder, key, False), shape

    def space(self, radius, box=None):
        """Return the places at which the middle of a disc, or of a box, can be."""
        outlines = [np.array(wall.hit_box.get_adjusted_points()) for wall in self.walls]
        if box is None:
            solid = shapely.buffer([*map(shapely.Polygon, outlines)], radius, quad_segs=32)
        else:
            corners = np.array([(1, 1), (1, -1), (-1, 1), (-1, -1)]) * box
            sums = ((outline[:, None] + corners).reshape(-1, 2) for outline in outlines)
            solid = [shapely.MultiPoint(points).convex_hull for points in sums]
        x, y = box or (radius, radius)
        return shapely.box(x, y, EXTENT - x, EXTENT - y) - shapely.union_all(solid)


def points_in(part, chance, count):
    """Return some corners of an area, which lie in its nooks as well as in the open."""
    corners = shapely.get_coordinates(part).tolist()
    return [tuple(each) for each in chance.choices(corners, k=count)]


def false_blocks(scene, radius, box, spare):
    """Count the areas that would be connected with some room to spare, and those that are not."""
    plan, _ = scene.plan(radius, box)
    roomy = scene.space(radius + spare, box and (box[0] + spare, box[1] + spare))
    parts, split = [each for each in shapely.get_parts(roomy) if not each.is_empty], 0
    for part in parts:
        nodes = [plan.floor.locate(*point) for point in points_in(part, scene.chance, 40)]
        regions = {plan.finder.unit.connectivity.regions.of(max(node, 0)) for node in nodes}
        split += len(regions) > 1 or 0 in regions
    return len(parts), split
