"""Crowd scenes. Each draws its layout from a generator, and lists (start, goal) pairs."""

import math
import random
from dataclasses import dataclass

import numpy as np

from navmesh_grid import AgentState
from tests.agents.stage import Stage, Walls, closest_pair, open_ground, positions

RADIUS, SPEED = 1 / 3, 3.5


def head_on(chance):
    y = chance.choice([4.5, chance.uniform(3, 6)])
    return open_ground(14, 9), [((1.5, y), (12.5, y)), ((12.5, y), (1.5, y))]


def two_rooms(chance, count, length):
    """Equal sides swap rooms through a passage one cell wide."""
    side, height = chance.randint(6, 9), chance.randint(7, 11)
    door = chance.randrange(height)
    rows = ["." * side + ("." if y == door else "#") * length + "." * side for y in range(height)]
    left = [(x + 0.5, y + 0.5) for x in range(side - 1) for y in range(height)]
    right = [(2 * side + length - x, y) for x, y in left]
    trips = []
    for here, there in ((left, right), (right, left)):
        trips += zip(chance.sample(here, count), chance.sample(there, count), strict=True)
    return "\n".join(rows), trips


def door(chance, count=10):
    return two_rooms(chance, count, 1)


def corridor(chance, count=4):
    return two_rooms(chance, count, 5)


def circle(chance, count=30):
    reach, turn = chance.uniform(6, 10), chance.choice([0, chance.random()])
    angles = [turn + math.tau * index / count for index in range(count)]
    spokes = [(reach * math.cos(angle), reach * math.sin(angle)) for angle in angles]
    return open_ground(24, 24), [((12 + x, 12 + y), (12 - x, 12 - y)) for x, y in spokes]


def gathering(chance, count=50):
    """They come from all sides, or all from one."""
    width = chance.choice([30, 6])
    cells = [(x + 0.5, y + 0.5) for x in range(width) for y in range(30)]
    far = [cell for cell in cells if math.dist(cell, (17.5, 15.5)) > 6]
    return open_ground(30, 30), [(start, (17.5, 15.5)) for start in chance.sample(far, count)]


@dataclass
class Outcome:
    stage: Stage
    agents: list
    goals: np.ndarray
    times: np.ndarray
    alone: np.ndarray
    closest: float
    wall_distance: float
    states: set


def play(scene, seed, fps, *, radius=RADIUS, speed=SPEED, **options):
    """Run a scene, in a shuffled order, until all have arrived or a minute is up."""
    chance = random.Random(seed)
    text, trips = scene(chance, **options)
    chance.shuffle(trips)
    stage = Stage(text)
    agents = [stage.add(start, speed=speed, radius=radius) for start, _ in trips]
    for agent, (_, goal) in zip(agents, trips, strict=True):
        agent.move_to(goal)
    walls, states = Walls(stage.grid), set()
    times, closest, wall_distance = np.full(len(agents), math.inf), math.inf, math.inf
    for _ in stage.frames(60, fps):
        points = positions(agents)
        closest = min(closest, closest_pair(points))
        wall_distance = min(wall_distance, walls.distance(points))
        states.update(agent.state for agent in agents)
        arrived = [agent.state is AgentState.ARRIVED for agent in agents]
        times[arrived] = np.minimum(times[arrived], stage.time)
        if all(arrived):
            break
    alone = np.array([math.dist(*trip) / speed for trip in trips])
    goals = np.array([goal for _, goal in trips])
    return Outcome(stage, agents, goals, times, alone, closest, wall_distance, states)
