"""The kinds of scene, each a function of a seed. All of them can be solved."""

import math
import random
from functools import partial

import numpy as np
import shapely

from .floor import NOTHING, SPARE, TILE, part_at
from .maps import MAP_KINDS, make_map
from .script import PACKING, Door, Role, Scene, Target

RADII, LARGE_RADII, MAZE_RADII = (4, 16), (16, 24), (10, 16)
CHASER_RADII = (6, 9, 12, 15)
SPEEDS = (60, 220)
FRAME_RATES = (20, 30, 60, 60, 144)
TRIP_FRAME_RATES = (20, 60, 144)
ACCELERATIONS = (60, 3000)
TURN_SPEEDS = (45, 90, 180, 360, 720)
LONE_ORDERS = ("move_to",) * 5 + ("chase",) * 3 + ("flee", "flee", "patrol", "wander")
CROWD_ORDERS = ("move_to",) * 4 + ("gather", "gather", "chase", "flee", "patrol", "wander", "idle")
GENRE_ORDERS = ("within", "approach", "approach", "kite", "follow", "walk", "move_group")
GENRE_ORDERS += ("move_to", "patrol", "idle")
MOST_COVERED = 0.1  # Of the floor, by a crowd's discs.
LEAST_REACHED = 0.6  # Of the floor, by the largest disc.
MAZE_AGENTS = 10
WANDER_PAUSES = (0.5, 2)
TRIES = 200


class NoRoomError(Exception):
    """The scene so far leaves no place for what is wanted."""


class Casting:
    """Hands out places that are joined to one another, and keeps them apart."""

    def __init__(self, rng, floor, largest, dry=True, least_reached=LEAST_REACHED):
        self.rng, self.floor, self.dry = rng, floor, dry
        while True:
            parts = shapely.get_parts(floor.space(largest + SPARE, dry))
            main = max(parts, key=lambda part: part.buffer(largest).area, default=NOTHING)
            self.area = main.buffer(largest + SPARE).area
            if self.area >= least_reached * floor.ground.area or largest == RADII[0]:
                break
            largest = max(RADII[0], largest - rng.uniform(0.5, 2))
        self.largest, self.inside = largest, main.representative_point().coords[0]
        self.starts, self.ends, self._parts = [], [], {}

    def part(self, radius):
        """Return the space for a disc's centre, and triangles that fill it."""
        if radius not in self._parts:
            part = part_at(self.floor.space(radius + SPARE, self.dry), self.inside)
            triangles = shapely.get_parts(shapely.constrained_delaunay_triangles(part))
            self._parts[radius] = part, triangles, np.cumsum(shapely.area(triangles)).tolist()
        return self._parts[radius]

    def draw(self, radius):
        part, triangles, areas = self.part(radius)
        corners = self.rng.choices(triangles, cum_weights=areas)[0].exterior.coords[:3]
        a, b = sorted((self.rng.random(), self.rng.random()))
        point = tuple(np.dot((a, b - a, 1 - b), corners).tolist())
        if self.rng.random() < 0.15:
            centre = self.floor.tiles[self.floor.tile_at(point)].centroid
            return centre.coords[0] if part.covers(centre) else point
        return point

    @staticmethod
    def is_free(point, room, *lists):
        return all(math.dist(point, p) > room + r + SPARE for each in lists for p, r in each)

    def take(self, radius, *lists, suits=lambda point: True):
        """Return a place that is free in each list of discs, and add it to them."""
        for _ in range(TRIES):
            point = self.draw(radius)
            if self.is_free(point, radius, *lists) and suits(point):
                for each in lists:
                    each.append((point, radius))
                return point
        raise NoRoomError

    def reserve(self, point, radii):
        """Keep other goals off the ground that a group would fill round a point."""
        needed, room = sum(math.pi * r * r for r in radii) / PACKING, TILE
        while room < 8 * TILE:
            if part_at(shapely.Point(point).buffer(room) & self.floor.ground, point).area > needed:
                break
            room += TILE / 2
        self.ends.append((point, room + self.largest))

    def target(self, alone):
        rng, part = self.rng, self.part(self.largest)[0]
        route = [self.take(self.largest, self.ends)]
        for _ in range(rng.choice((0, 12))):  # From its last place backwards.
            point = self.draw(self.largest)
            if len(route) < 4 and part.covers(shapely.LineString([point, route[0]])):
                route.insert(0, point)
        radius = rng.choice((0, rng.uniform(RADII[0], self.largest)))
        way_round = self.floor.space(radius + 2 * (self.largest + SPARE))
        if not alone and not shapely.contains_xy(way_round, *route[-1]):
            radius = 0  # It would plug a passage for ever.
        self.starts.append((route[0], max(radius, TILE * 1.5 - RADII[0])))
        return Target(route, rng.uniform(40, 160), radius)

    def move_beside_wall(self, role):
        """Slide a goal towards the nearest wall, until the disc no longer fits on it."""
        point = shapely.Point(role.goal)
        line = shapely.shortest_line(self.floor.solid, point)
        gap = self.rng.uniform(0.1, 0.95) * role.radius
        rest = line.interpolate(role.radius).coords[0]
        others = [end for end in self.ends if end[0] != role.goal]
        wet = self.floor.hazards.dwithin(point, line.length)
        if not wet and self.is_free(rest, role.radius, others):
            role.goal, role.shortfall = line.interpolate(gap).coords[0], role.radius - gap
            self.ends.append((rest, role.radius))

    def role(self, order, radius, speed, target=None, hub=None):
        rng, options = self.rng, {}
        near = rng.uniform(3, 8) * TILE

        def suits(point):
            return order != "flee" or math.dist(point, target.route[0]) < near

        lists = (self.starts, self.ends) if order == "idle" else (self.starts,)
        role = Role(self.take(radius, *lists, suits=suits), radius, speed, order, options)
        if order == "gather":
            role.order, role.goal = "move_to", hub
        elif order == "move_to":
            role.goal = self.take(radius, self.ends)
            if rng.random() < 0.2:
                self.move_beside_wall(role)
        elif order == "patrol":
            points = [self.take(radius, self.ends) for _ in range(rng.randint(2, 3))]
            options.update(points=points, mode="once", pause=rng.choice((0, 0.5)))
            role.goal = points[-1]
        elif order == "wander":
            options.update(radius=near, seed=rng.randrange(2**31), pause=WANDER_PAUSES)
        elif order == "chase":
            role.target, options["stop_distance"] = target, rng.choice((0, rng.uniform(20, 90)))
        elif order == "flee":
            role.target, options["safe_distance"] = target, rng.uniform(3, 10) * TILE
        return role


def _doors(rng, floor, agents):
    if not floor.hazards.is_empty or rng.random() > 0.3:  # A door could force a way over hazards.
        return []
    doors = []
    for _ in range(rng.randint(1, 3)):
        tiles = rng.choice(floor.doorways) if floor.doorways and rng.random() < 0.6 else []
        shuts_at = rng.uniform(0.1, 6)
        doors.append(Door(shuts_at, shuts_at + rng.uniform(1, 9), tiles, rng.randrange(agents)))
    return doors


def _scene(name, seed, cast):
    rng = random.Random(f"{name} {seed}")
    kind = "maze" if name == "maze" else rng.choice(list(MAP_KINDS))
    while True:
        floor = make_map(rng, kind)
        try:
            roles = cast(rng, floor)
        except NoRoomError:
            continue
        doors = [] if name == "maze" else _doors(rng, floor, len(roles))
        uneven = name == "crowd" or rng.random() < 0.5
        return Scene(seed, kind, floor, roles, doors, rng.choice(FRAME_RATES), uneven)


def _cast_lone(rng, floor):
    order, radius = rng.choice(LONE_ORDERS), rng.uniform(*RADII)
    radius = rng.uniform(*LARGE_RADII) if rng.random() < 0.15 else radius
    casting = Casting(rng, floor, radius, dry=order != "move_to" or rng.random() < 0.8)
    target = casting.target(alone=True) if order in ("chase", "flee") else None
    role = casting.role(order, casting.largest, rng.uniform(*SPEEDS), target)
    if not casting.dry and not floor.hazards.is_empty:
        dry = part_at(floor.space(role.radius + SPARE), role.start, slack=0)
        role.keeps_dry = bool(shapely.intersects_xy(dry, *role.goal))
    return [role]


def _cast_crowd(rng, floor, is_pack=False):
    casting = Casting(rng, floor, rng.uniform(*LARGE_RADII if rng.random() < 0.1 else (8, 16)))
    sizes = [casting.largest]
    sizes += [rng.uniform(RADII[0], casting.largest) for _ in range(rng.choice((0, 2, 4)))]
    count = rng.randint(4, 24) if rng.random() < (0.7 if is_pack else 0.85) else rng.randint(25, 60)
    radii = [rng.choice(sizes) for _ in range(count)]
    while sum(math.pi * r * r for r in radii) > MOST_COVERED * casting.area and len(radii) > 4:
        radii.pop()
    menu = rng.choice((CROWD_ORDERS,) * 3 + (("move_to",), ("gather",), ("move_to", "idle")))
    menu = ("chase",) if is_pack or rng.random() < 0.08 else menu
    orders = ["move_to" if menu[-1] == "idle" else menu[0]]
    orders += [rng.choice(menu) for _ in radii[1:]]
    sides = 1 if is_pack else rng.randint(1, 2)
    groups = [(order, rng.randrange(sides)) for order in orders]
    shared = {}
    for group in dict.fromkeys(groups):
        members = [r for r, each in zip(radii, groups, strict=True) if each == group]
        if group[0] == "gather":
            shared[group] = {"hub": casting.take(casting.largest, casting.ends)}
            casting.reserve(shared[group]["hub"], members)
        elif group[0] in ("chase", "flee"):
            shared[group] = {"target": casting.target(alone=False)}
            casting.reserve(shared[group]["target"].route[-1], members)
    speeds = [rng.uniform(*SPEEDS) for _ in range(rng.choice((1, 8, 8)))]
    return [
        casting.role(group[0], radius, rng.choice(speeds), **shared.get(group, {}))
        for group, radius in zip(groups, radii, strict=True)
    ]


def _cast_maze(rng, floor):
    centres = [tile.centroid for tile in floor.tiles.values()]
    centres = [centre.coords[0] for centre in centres if not floor.solid.intersects(centre)]
    starts, goals = rng.sample(centres, MAZE_AGENTS), rng.sample(centres, MAZE_AGENTS)
    radii = [rng.choice((rng.uniform(*MAZE_RADII), *MAZE_RADII)) for _ in range(rng.choice((1, 9)))]
    speeds = [rng.uniform(*SPEEDS) for _ in range(rng.choice((1, 9)))]
    return [
        Role(start, rng.choice(radii), rng.choice(speeds), "move_to", goal=goal)
        for start, goal in zip(starts, goals, strict=True)
    ]


def _genre_role(casting, order, radius, speed, shared):
    rng = casting.rng
    if order in ("move_to", "patrol", "idle"):
        return casting.role(order, radius, speed)
    if order in ("within", "walk"):
        role = casting.role("move_to", radius, speed)
        role.order = "walk" if order == "walk" else "move_to"
        role.options = {} if order == "walk" else {"within": rng.uniform(5, 90)}
        return role
    role = Role(casting.take(radius, casting.starts), radius, speed, order)
    if order == "kite":
        stop = rng.uniform(60, 120)
        role.order, role.target = "chase", shared
        role.options = {"stop_distance": stop, "keep_away": stop * rng.uniform(0.3, 0.8)}
    elif order == "follow":
        role.target, role.options = shared, {"distance": rng.uniform(60, 110)}
    elif order == "approach":
        role.thing, role.options = shared, {"within": rng.choice((0, 0, rng.uniform(5, 50)))}
    else:
        role.goal = shared
    return role


def _cast_genre(rng, floor, is_lone=False):
    casting = Casting(rng, floor, rng.uniform(8, 15))
    count = rng.choice((1, 1, rng.randint(2, 6), rng.randint(4, 14)))
    count = 1 if is_lone else count
    radii = [
        rng.choice((casting.largest, rng.uniform(RADII[0], casting.largest))) for _ in range(count)
    ]
    while sum(math.pi * r * r for r in radii) > MOST_COVERED * casting.area and len(radii) > 2:
        radii.pop()
    menu = rng.choice((GENRE_ORDERS, [rng.choice(GENRE_ORDERS[:7])]))
    orders, shared = [rng.choice(menu) for _ in radii], {}
    orders = [
        "walk" if o == "follow" and orders[:i].count(o) > 1 else o for i, o in enumerate(orders)
    ]
    for order in dict.fromkeys(orders):
        members = [r for r, each in zip(radii, orders, strict=True) if each == order]
        if order in ("kite", "follow"):
            shared[order] = casting.target(alone=len(radii) == 1)
            casting.reserve(shared[order].route[-1], members)
            way_round = floor.space(2 * (casting.largest + SPARE))
            if len(radii) > 1 and not shapely.contains_xy(way_round, *shared[order].route[-1]):
                raise NoRoomError  # To be saved it must be in the crowd, where it would be a plug.
        elif order in ("approach", "move_group"):
            shared[order] = x, y = casting.take(casting.largest, casting.ends)
            casting.reserve((x, y), members)
            if order == "approach":
                dx, dy = rng.uniform(3, 24), rng.uniform(3, 24)
                shared[order] = rng.choice(
                    (shapely.Point(x, y), shapely.box(x - dx, y - dy, x + dx, y + dy))
                )
    return [
        _genre_role(casting, order, radius, rng.uniform(*SPEEDS), shared.get(order))
        for order, radius in zip(orders, radii, strict=True)
    ]


def genre_scene(seed):
    """Up to 14 agents with the remaining orders, knocked about, and saved and restored."""
    scene, rng = _scene("genre", seed, _cast_genre), random.Random(f"events {seed}")
    busy = [i for i, role in enumerate(scene.roles) if role.order != "idle"]
    for _ in range(rng.choice((0, 3)) if busy and scene.floor.hazards.is_empty else 0):
        offset = rng.uniform(-60, 60), rng.uniform(-60, 60)
        scene.pushes.append((rng.uniform(0, 8), rng.choice(busy), offset))
    scene.saves_at = rng.uniform(0, 10)
    return scene


def lone_trip(seed):
    """One agent with any order, on any kind of map."""
    return _scene("lone", seed, _cast_lone)


def crowd_scene(seed):
    """From 4 to 60 agents of mixed sizes, speeds and orders, on any kind of map."""
    return _scene("crowd", seed, _cast_crowd)


def pack_scene(seed):
    """The same, but all chase one target, some to touch it and some to stand off."""
    return _scene("pack", seed, partial(_cast_crowd, is_pack=True))


def maze_scene(seed):
    """Ten agents, too wide to pass each other, with a goal each in a one-cell maze."""
    return _scene("maze", seed, _cast_maze)


def _with_acceleration(rng):
    return {"acceleration": math.exp(rng.uniform(*map(math.log, ACCELERATIONS)))}


def _as_tank(rng):
    handling = {"forward_only": True, "facing": rng.choice(("up", "right", "down", "left"))}
    handling["turn_speed"] = rng.choice(TURN_SPEEDS)
    return handling | (_with_acceleration(rng) if rng.random() < 0.5 else {})


def _weighed_trip(seed, handling_from):
    """Every third is of the remaining orders."""
    rng = random.Random(f"weight {seed}")
    scene = (
        lone_trip(seed) if seed % 3 else _scene("genre", seed, partial(_cast_genre, is_lone=True))
    )
    scene.roles[0].handling, scene.fps = handling_from(rng), rng.choice(TRIP_FRAME_RATES)
    return scene


def heavy_trip(seed):
    """A lone trip with a random acceleration."""
    return _weighed_trip(seed, _with_acceleration)


def tank_trip(seed):
    """A lone trip by an agent that moves only forwards, with an acceleration or without."""
    return _weighed_trip(seed, _as_tank)


def heavy_crowd(seed):
    """A crowd, pack, maze or genre scene, in which some have an acceleration or are tanks."""
    rng = random.Random(f"weights {seed}")
    scene = rng.choice((crowd_scene,) * 3 + (pack_scene, maze_scene, genre_scene))(seed)
    kinds = rng.choice(([_with_acceleration], [_as_tank], [_with_acceleration, _as_tank, None]))
    choices = [kind(rng) if kind else {} for kind in kinds for _ in range(rng.choice((1, 4)))]
    for role in scene.roles:
        role.handling = rng.choice(choices)
    return scene


def chase_on(floor, seed):
    """One chaser, and a target that stands anywhere that its disc can get to, on a given floor."""
    rng = random.Random(f"chase {seed}")
    casting = Casting(rng, floor, rng.choice(CHASER_RADII), least_reached=0)
    target = Target([casting.draw(casting.largest)], 0)
    start, options = casting.draw(casting.largest), {"stop_distance": 0}
    role = Role(start, casting.largest, rng.uniform(*SPEEDS), "chase", options, target=target)
    return Scene(seed, "real", floor, [role], [], rng.choice(FRAME_RATES), True)


KINDS = {
    "lone": lone_trip,
    "crowd": crowd_scene,
    "pack": pack_scene,
    "maze": maze_scene,
    "genre": genre_scene,
    "heavy": heavy_trip,
    "tank": tank_trip,
    "heavy_crowd": heavy_crowd,
}
