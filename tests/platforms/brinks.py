"""Seeded levels full of narrow pits, and agents that are given new orders at any moment."""

import random

import arcade
from arcade.geometry import are_polygons_intersecting

from navmesh_grid import Crowd
from navmesh_grid.arcade import PlatformNavigator

TILE = 32
AGENTS = 12
FARTHEST_TOUCH = 80  # Between the middles of the widest body and the widest block.


def block(left, bottom, width, height, chamfer=0):
    """Return a sprite whose hit box is a rectangle with its corners cut off by `chamfer`."""
    sprite = arcade.SpriteSolidColor(8, 8, left + width / 2, bottom + height / 2)
    x, y, cut = width / 2, height / 2, chamfer
    half = [(x - cut, -y), (x, cut - y), (x, y - cut), (x - cut, y)] if cut else [(x, -y), (x, y)]
    sprite.hit_box = arcade.hitbox.HitBox(half + [(-a, -b) for a, b in half], sprite.position)
    return sprite


def overlaps_any(body, sprites):
    """Judge by hit boxes alone. Arcade's collision test also goes by the size of the pictures."""
    points = body.hit_box.get_adjusted_points()
    near = (each for each in sprites if abs(each.center_x - body.center_x) < FARTHEST_TOUCH)
    return any(are_polygons_intersecting(points, n.hit_box.get_adjusted_points()) for n in near)


class Scene:
    """A row of ledges at slightly different heights. Some of the pits between them hold spikes."""

    def __init__(self, seed):
        self.chance = chance = random.Random(seed)
        self.width = chance.choice([8, 12, 20, 24, 28, 31, 32, 40, chance.uniform(8, 50)])
        self.height = chance.choice([16, 28, 48])
        self.chamfer = chance.choice([0, 0, 0.2, 0.45]) * min(self.width, self.height)
        self.walls, self.hazards, self.ledges = [], [], []
        left, top, corner = 0, TILE, chance.choice([0, 0, 3])
        for _ in range(6):
            length = chance.choice([TILE, 2 * TILE, 3 * TILE, chance.uniform(6, 100)])
            self.walls.append(block(left, top - TILE, length, TILE, min(corner, length / 3)))
            self.ledges.append((left, left + length, top))
            pit = chance.choice([TILE, self.width, self.width + chance.uniform(-4, 30), 2 * TILE])
            if chance.random() < 0.3:
                depth = chance.choice([0.5, 2, 6, 20])
                self.hazards.append(block(left + length, top - depth - 8, pit, 8))
                if chance.random() < 0.5:
                    self.walls.append(block(left + length, top - depth - 16, pit, 8))
            left += length + pit
            top += chance.choice([0, 0, 0, 0, -3, 3, -10, 10, -TILE, TILE])
        gravity = chance.choice([0.3, 0.5, 1, 1.1, 2])
        self.nav = PlatformNavigator(
            self.body((0, 0)),
            self.walls,
            hazards=self.hazards,
            gravity_constant=gravity,
            jump_speed=(2 * gravity * chance.choice([50, 100, 200])) ** 0.5,
            move_speed=chance.choice([1.5, 3, 3.5, 5, 5, 8, 12]),
        )
        self.rate = chance.choice([20, 60, 60, 144])

    def body(self, position):
        x, y = position
        size = self.width, self.height
        return block(x - size[0] / 2, y - size[1] / 2, *size, self.chamfer)

    def place_to_stand(self):
        left, right, top = self.chance.choice(self.ledges)
        x = self.chance.uniform(left + 3, right - 3)
        return self.chance.choice([x, round(x)]), top + self.height / 2

    def any_point(self):
        """Return a point that may be over a pit."""
        return self.chance.uniform(-20, self.ledges[-1][1] + 20), self.chance.uniform(40, 200)

    def is_harmed(self, body):
        lowest = min(top for _, _, top in self.ledges) - TILE
        return body.center_y + self.height / 2 < lowest or overlaps_any(body, self.hazards)

    def give_order(self, agent, player):
        chance = self.chance
        orders = [
            lambda: agent.move_to(self.place_to_stand()),
            lambda: agent.move_to(self.any_point()),
            lambda: agent.chase(player),
            lambda: agent.chase(player, stop_distance=chance.uniform(10, 150)),
            lambda: agent.flee(player, safe_distance=chance.uniform(50, 300)),
            lambda: agent.patrol([self.place_to_stand(), self.any_point()]),
            agent.wander,
            agent.stop,
        ]
        chance.choice(orders)()

    def play(self, seconds):
        """Return a line for each agent that falls off the map or touches a hazard."""
        crowd, chance, faults = Crowd(deterministic=True), self.chance, []
        player, pace = self.body(self.place_to_stand()), 0
        bodies = [self.body(self.place_to_stand()) for _ in range(AGENTS)]
        bodies = [each for each in bodies if not overlaps_any(each, self.walls + self.hazards)]
        agents = [crowd.add(body, self.nav) for body in bodies]
        for frame in range(seconds * self.rate):
            if chance.random() < 1 / self.rate:
                player.position, pace = self.place_to_stand(), chance.uniform(-120, 120)
            player.center_x += pace / self.rate
            for agent in agents:
                if frame == 0 or chance.random() < 1.5 / self.rate:
                    self.give_order(agent, player)
            crowd.update(1 / self.rate)
            for agent in [each for each in agents if self.is_harmed(each.body)]:
                faults.append(f"frame {frame}: {agent!r} at {agent.body.position}")
                agents.remove(agent)
        return faults
