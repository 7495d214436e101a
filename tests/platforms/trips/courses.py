"""Seeded courses: any size of tile and body, any physics, and one obstacle after another."""

import math
import random

import arcade

from tests.platforms.levels import Level, Physics, set_track

OBSTACLES = 8
HIGHEST_GROUND = 7  # In tiles.


def block(x, y, width, height, cut=0, corners=None):
    """Return a sprite whose hit box is a rectangle with its corners cut off, or some corners."""
    sprite = arcade.SpriteSolidColor(math.ceil(width), math.ceil(height), x, y)
    dx, dy = width / 2, height / 2
    half = [(dx - cut, -dy), (dx, cut - dy), (dx, dy - cut), (dx - cut, dy)]
    half = half if cut else [(dx, -dy), (dx, dy)]
    points = corners or half + [(-a, -b) for a, b in half]
    sprite.hit_box = arcade.hitbox.HitBox(points, sprite.position)
    return sprite


class Course(Level):
    """Each saw can be passed: one on the floor is laid only for a body that can jump over it.

    Attributes:
        kinds: The names of its obstacles.
        tracks: A box round all that each saw sweeps.
    """

    def __init__(self, seed):
        self.chance = chance = random.Random(seed)
        self.tile = tile = chance.choice([16, 32, 48, 64])
        self.size = tile * chance.uniform(0.5, 0.95), tile * chance.uniform(0.6, 1.5)
        self.cut = chance.choice([0, 0, 0.15]) * min(self.size)
        self.rise, self.length = chance.uniform(1.4, 3.4), chance.uniform(2.5, 4.5)  # In tiles.
        ticks = chance.uniform(30, 60)
        gravity, jump = 8 * self.rise * tile / ticks**2, 4 * self.rise * tile / ticks
        jump = 0 if chance.random() < 0.1 else round(jump, 1)
        speed = round(self.length * tile / ticks, 1)
        super().__init__(Physics(round(gravity, 2), jump, speed, 1))
        self.moves = {
            "jumps": chance.choice([1, 1, 2, 2, 3]),
            "min_jump_speed": chance.choice([None, jump * chance.uniform(0.3, 0.7)]),
            "max_fall": chance.choice([math.inf, math.inf, tile * chance.randint(1, 4)]),
        }
        self.column, self.ground, self.tracks = 0, 2, []
        obstacles = [name for name in vars(Course) if name.startswith("lay_")]
        self.kinds = chance.choices(obstacles, k=OBSTACLES)
        self.floor(3)
        for kind in self.kinds:
            getattr(self, kind)()
            self.floor(chance.randint(2, 3))

    def hero(self, position=None):
        return block(*position, *self.size, self.cut)

    def put(self, sprites, column, row, width=1, height=1):
        """Add a block by its bottom left corner and its size, all in tiles."""
        x, y, tile = column + width / 2, row + height / 2, self.tile
        sprites.append(block(x * tile, y * tile, width * tile, height * tile))
        return sprites[-1]

    def floor(self, length):
        for column in range(self.column, self.column + length):
            self.put(self.walls, column, 0, 1, self.ground)
        self.column += length

    def saw(self, start, end, side):
        """Add a saw whose bottom left corner goes between two points, in tiles."""
        chance, saw = self.chance, self.put(self.hazards, *start, side, side)
        dx, dy = ((b - a) * self.tile for a, b in zip(start, end, strict=True))
        self.tracks.append((saw.left, saw.right + dx, saw.bottom, saw.top + dy))
        speed = self.physics.speed * chance.uniform(0.15, 0.45)
        set_track(saw, (saw.center_x + dx, saw.center_y + dy), speed)
        self.saws.append(saw)

    def lay_narrow_pit(self):
        if self.chance.random() < 0.5:
            self.put(self.hazards, self.column, self.ground - 0.8, 1, 0.5)
        self.column += 1

    def lay_wide_pit(self):
        self.column += self.chance.randint(2, max(2, int(self.length * self.moves["jumps"] * 0.9)))

    def lay_cliff(self):
        most = int(self.rise * self.moves["jumps"])
        self.ground = min(max(self.ground + self.chance.randint(-most, most), 1), HIGHEST_GROUND)

    def lay_slope(self):
        way, half = -1 if self.ground > 3 else 1, self.tile / 2
        for _ in range(2):
            self.ground -= way < 0
            corners = [(-half, -half), (half, -half), (way * half, half)]
            x, y = (self.column + 0.5) * self.tile, (self.ground + 0.5) * self.tile
            self.walls.append(block(x, y, self.tile, self.tile, corners=corners))
            self.floor(1)
            self.ground += way > 0

    def lay_spikes(self):
        self.put(self.hazards, self.column, self.ground, 1, 0.4)
        self.floor(1)

    def lay_spiked_ceiling(self):
        """It hangs over a pit, and a full jump would meet it."""
        row = self.ground + self.size[1] / self.tile + self.rise * self.chance.uniform(0.3, 0.9)
        pit = self.chance.randint(1, 2)
        self.put(self.hazards, self.column - 1, row, pit + 2, 0.4)
        self.put(self.walls, self.column - 1, row + 0.4, pit + 2, 0.5)
        self.column += pit

    def lay_rising_saw(self):
        self.saw((self.column + 1, self.ground), (self.column + 1, self.ground + 4), 0.8)
        self.floor(3)

    def lay_saw_in_pit(self):
        self.saw((self.column + 0.2, self.ground - 2), (self.column + 0.2, self.ground + 3), 0.6)
        self.column += 1

    def lay_floor_saw(self):
        if self.physics.jump:
            self.saw((self.column + 1, self.ground), (self.column + 5, self.ground), 0.4)
        self.floor(7)

    def lay_one_way_stack(self):
        step = self.chance.randint(1, max(int(self.rise), 1))
        for row in range(1, self.chance.randint(2, 4)):
            for column in range(self.column, self.column + 3):
                self.put(self.one_way, column, self.ground + row * step - 0.25, 1, 0.25)
        self.floor(3)

    def lay_one_way_bridge(self):
        for column in range(self.column, self.column + 3):
            self.put(self.one_way, column, self.ground - 0.25, 1, 0.25)
        self.column += 3

    def lay_ladder(self):
        height = self.chance.randint(2, 5)
        for row in range(height):
            self.put(self.ladders, self.column, self.ground + row)
        kind = self.chance.choice([self.walls, self.one_way])
        self.put(kind, self.column + (kind is self.walls), self.ground + height - 0.5, 2, 0.5)
        self.floor(3)

    def lay_ferry(self):
        """A lift crosses a wide pit, and may pass under low spikes."""
        lift, width = self.put(self.lifts, self.column, self.ground - 0.4, 2, 0.4), 10
        speed = self.physics.speed * self.chance.uniform(0.25, 0.45)
        set_track(lift, (lift.center_x + (width - 2) * self.tile, lift.center_y), speed)
        if self.chance.random() < 0.5:
            self.put(self.hazards, self.column + width / 2, self.ground, 0.25, 0.25)
        self.column += width

    def lay_hoist(self):
        """A lift rises to a ledge, and may go on into spikes."""
        lift = self.put(self.lifts, self.column, self.ground - 0.4, 2, 0.4)
        speed = self.physics.speed * self.chance.uniform(0.2, 0.4)
        set_track(lift, (lift.center_x, lift.center_y + 7 * self.tile), speed)
        self.put(self.walls, self.column + 2, self.ground + 4.5, 2, 0.5)
        if self.chance.random() < 0.4:
            self.put(self.hazards, self.column, self.ground + 7.5, 2, 0.4)
        self.column += 2
