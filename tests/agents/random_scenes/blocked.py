"""Scenes that cannot be solved, so that agents fail and say why. Only what they say is judged."""

import math
import random
from collections import Counter

import shapely

from navmesh_grid import AgentState

from .floor import SPARE, TILE
from .maps import MAP_KINDS, floor_of, make_map
from .playing import Game, judge_explanations
from .script import Door, Role, Scene

RADII, PLUG_RADII, SPEED = (3, 28), (8, 16), 240
LONGEST = 20  # Seconds.
TRIES = 300
TRIED = Counter()  # How often each reason has been put to the test.


def _with_more_walls(rng, floor):
    """Add small objects in the doorways, and perhaps a ring of fence or of thin walls."""
    plan = floor.plan
    if plan.hexagonal:
        return floor
    for tiles in (each for each in plan.doorways if rng.random() < 0.5):
        (x, y), size = rng.choice(tiles), rng.choice((8, rng.uniform(2, 40)))
        x, y = x * TILE + rng.uniform(0, TILE - 4), y * TILE + rng.uniform(0, TILE - 4)
        plan.objects.append({"x": x, "y": y, "width": size, "height": rng.choice((size, 48))})
    if rng.random() < 0.5:
        (height, width), radius = plan.costs.shape, rng.uniform(2, 4) * TILE
        middle = {"x": rng.uniform(0, width * TILE), "y": rng.uniform(0, height * TILE)}
        angles = [math.tau * n / 7 for n in range(7)] + [
            math.tau - rng.choice((0, rng.random() / 2))
        ]
        ring = [{"x": radius * math.cos(each), "y": radius * math.sin(each)} for each in angles]
        plan.objects.append({**middle, "polyline": ring})
    plan.is_plain = plan.is_plain and not plan.objects
    return floor_of(plan)


def _place(rng, floor, room, taken):
    """Return a point with some room round it. With none, it may be in a wall."""
    left, bottom, right, top = floor.extent.bounds
    for _ in range(TRIES):
        point = rng.uniform(left, right), rng.uniform(bottom, top)
        is_free = all(math.dist(point, each.start) > room + each.radius for each in taken)
        fits = not room or not floor.solid.dwithin(shapely.Point(point), room)
        if is_free and fits and floor.extent.contains(shapely.Point(point)):
            return point
    return None


def blocked_scene(seed):
    """Agents of any size, sent anywhere, among doors that stay shut and bodies that stay put."""
    rng = random.Random(f"blocked {seed}")
    kind = rng.choice([each for each in MAP_KINDS if each != "hazards"])
    floor, roles, doors = make_map(rng, kind), [], []
    has_plugs = bool(floor.doorways) and rng.random() < 0.4
    floor = floor if has_plugs else _with_more_walls(rng, floor)
    for tiles in (each for each in floor.doorways if rng.random() < 0.6):
        if has_plugs:
            middle = floor.tiles[rng.choice(tiles)].centroid.coords[0]
            roles += [Role(middle, rng.uniform(*PLUG_RADII), 0)] * (len(roles) < 6)
        elif rng.random() < 0.4:
            doors.append(Door(0, math.inf, tiles, 0))
    for _ in range(rng.randint(2, 5)):
        radius = rng.uniform(*PLUG_RADII if has_plugs else RADII)
        start = _place(rng, floor, radius + SPARE, roles)
        goal = _place(rng, floor, rng.choice((0, 4, radius + SPARE, radius + SPARE)), roles)
        roles += [Role(start, radius, SPEED, "move_to", goal=goal)] * bool(start and goal)
    return Scene(seed, kind, floor, roles, doors, 20, False) if roles else blocked_scene(-seed - 1)


def play_blocked(scene):
    """Return a scene's faults."""
    game = Game(scene)
    while game.frame() < LONGEST and any(each.state is AgentState.MOVING for each in game.agents):
        pass
    game.open_doors()
    judge_explanations(game)
    TRIED.update(game.advice)
    return {name: each for name, each in game.referee.faults.items() if name == "wrong blame"}
