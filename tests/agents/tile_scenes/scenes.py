"""Draws a map, and fills a tenth of its floor with bodies that have orders."""

import random
from dataclasses import dataclass, field

import numpy as np

from tests.search.reference import INF, SQUARE, Reference, make_grid

OCCUPIED = 0.1
HEXAGONS = ("hexagonal", "y", False)
ORDERS = ("move_to",) * 6 + ("idle", "gather", "patrol", "walk", "within")
ORDERS += ("chase", "follow", "flee", "wander", "approach")


def rooms(rng):
    """Rooms in rows and columns, each with a door of one or two cells to the next."""
    side, across, down = rng.randint(4, 7), rng.randint(2, 4), rng.randint(1, 3)
    costs = np.ones((down * (side + 1) - 1, across * (side + 1) - 1))
    costs[side :: side + 1] = costs[:, side :: side + 1] = INF
    for top in range(0, costs.shape[0], side + 1):
        for left in range(0, costs.shape[1], side + 1):
            x, y = left + rng.randrange(side - 1), top + rng.randrange(side - 1)
            costs[y : y + rng.choice([1, 1, 2]), left + side : left + side + 1] = 1
            costs[top + side : top + side + 1, x : x + rng.choice([1, 1, 2])] = 1
    return costs


def maze(rng):
    """Corridors one cell wide, with no loop or a few."""
    across, down = rng.randint(5, 10), rng.randint(4, 8)
    costs = np.full((2 * down - 1, 2 * across - 1), INF)
    stack, costs[0, 0] = [(0, 0)], 1
    while stack:
        x, y = stack[-1]
        around = [(x + 2, y), (x - 2, y), (x, y + 2), (x, y - 2)]
        inside = [(a, b) for a, b in around if 0 <= a < 2 * across and 0 <= b < 2 * down]
        if fresh := [(a, b) for a, b in inside if costs[b, a] == INF]:
            a, b = rng.choice(fresh)
            costs[b, a] = costs[(y + b) // 2, (x + a) // 2] = 1
            stack.append((a, b))
        else:
            stack.pop()
    for _ in range(rng.choice([0, 0, 3, 6])):
        costs[2 * rng.randrange(down), 2 * rng.randrange(across - 1) + 1] = 1
    return costs


def door(rng):
    """Two halls, and one way of one cell between them through a thick wall."""
    side, thickness = rng.randint(7, 12), rng.randint(1, 5)
    costs = np.ones((side, 2 * side + thickness))
    costs[:, side : side + thickness] = INF
    costs[rng.randrange(side), side : side + thickness] = 1
    return costs


KINDS = {"rooms": rooms, "maze": maze, "door": door}


@dataclass
class Role:
    start: tuple
    size: int
    speed: float
    order: str
    goal: tuple
    within: float = 0
    stops: list = field(default_factory=list)


@dataclass
class Scene:
    """`rules` are by size. The `target` is a cell that an avoided body stands on, or None."""

    seed: int
    traits: str
    grid: object
    diagonals: str
    rules: dict
    roles: list
    target: tuple | None
    fps: int
    pushes: list
    saves_at: float


def make_scene(seed):
    rng = random.Random(seed)
    kind = rng.choice(list(KINDS))
    costs = KINDS[kind](rng)
    layout = HEXAGONS if rng.random() < 0.15 else SQUARE
    diagonals = rng.choice(["never", "never", "no_corner_cutting", "always"])
    menu = rng.choice([ORDERS, ORDERS[:1], ORDERS[:7]])
    has_large = kind != "maze" and layout == SQUARE and rng.random() < 0.3
    rules = {
        size: Reference(costs, diagonals, size=size, layout=layout)
        for size in [1, 2][: 1 + has_large]
    }
    floor = [cell for cell in rules[1].cells if rules[1].cost(cell) < INF]
    # The target stands where it shuts nobody out, and so do those who gather round it.
    roomy = [
        (x, y)
        for x, y in floor
        if min(x, y) > 1 and (costs[y - 2 : y + 3, x - 2 : x + 3] == 1).sum() == 25
    ]
    target = rng.choice(roomy) if roomy and menu is ORDERS and not has_large else None
    starts, goals = ({target} - {None} for _ in range(2))
    meeting, roles = rng.choice([cell for cell in floor if cell != target]), []
    goals.add(meeting)
    speeds = rng.choice([[4], [2, 3, 4, 7]])
    while len(starts) < OCCUPIED * len(floor):
        size = 2 if has_large and len(roles) < 2 else 1
        start = _free(rng, rules[size], floor, starts)
        order = "move_to" if size > 1 else rng.choice(menu)
        order = "move_to" if order in ("chase", "follow", "flee") and not target else order
        if order == "idle" and start in goals:
            order = "move_to"
        reached = [cell for cell, cost in rules[size].from_cell(start).items() if cost < INF]
        goal = {"idle": start, "gather": meeting}.get(order) or _free(
            rng, rules[size], reached, goals
        )
        goals.add(goal)
        role = Role(start, size, rng.choice(speeds), order, goal)
        role.within = rng.uniform(1, 3) if order == "within" else 0
        role.stops = [rng.choice(floor)] if order == "patrol" else []
        roles.append(role)
    pushes = [
        (rng.uniform(0, 3), rng.randrange(len(roles)), (rng.uniform(-3, 3), rng.uniform(-3, 3)))
        for _ in range(2 * (menu is ORDERS))
    ]
    traits = f"{kind} {layout[0]} {diagonals} n={len(roles)} orders={len(set(menu))}"
    traits += " large" * has_large
    grid, fps = make_grid(costs, layout), rng.choice([20, 30, 60])
    saves_at = rng.choice([INF, rng.uniform(0, 4)])
    return Scene(seed, traits, grid, diagonals, rules, roles, target, fps, pushes, saves_at)


def _free(rng, rules, among, taken):
    """Pick a cell for a unit, and add all that it covers to `taken`."""
    fits = [
        cell for cell in among if rules.cost(cell) < INF and taken.isdisjoint(rules.under(cell))
    ]
    cell = rng.choice(fits or among)
    taken.update(rules.under(cell))
    return cell
