"""What a scene is made of, and the kinds of scene. Each is a function of a seed."""

import math
import random
from dataclasses import dataclass
from functools import partial

import arcade
import numpy as np

TILE = 64
MOST_AGENTS = 100
TILES_EACH = 3  # Of open ground, for each agent.
ENGINES = ("none", "solid agents", "simple", "simple, solid target", "pymunk")
_CHARACTERS = ":resources:images/animated_characters/"
PICTURES = (
    f"{_CHARACTERS}female_person/femalePerson_idle.png",
    f"{_CHARACTERS}zombie/zombie_idle.png",
    f"{_CHARACTERS}robot/robot_idle.png",
    ":resources:images/enemies/slimeBlue.png",
    ":resources:images/enemies/wormGreen.png",
    ":resources:images/enemies/bee.png",
)
OUTLINES = {
    "low": [(-24, -64), (24, -64), (24, -16), (-24, -16)],
    "long": [(-56, -18), (56, -18), (56, 18), (-56, 18)],
    "wedge": [(-40, -30), (50, -10), (-20, 45)],
}


@dataclass(frozen=True)
class Look:
    """A stock picture, at some scale, with its own hit box or else one of the `OUTLINES`."""

    picture: str
    scale: float
    outline: str | None

    def sprite(self, position):
        sprite = arcade.Sprite(self.picture, self.scale, *position)
        if self.outline:
            points = OUTLINES[self.outline]
            sprite.hit_box = arcade.hitbox.HitBox(points, sprite.position, sprite.scale)
        return sprite


@dataclass
class Role:
    look: Look
    start: tuple
    speed: float
    options: dict  # Those of its order.
    facing: str | None


@dataclass
class Scene:
    """Agents that go after one target, which walks at a `velocity` until it `stops_at` a time."""

    seed: int
    order: str
    walls: np.ndarray
    engine: str
    is_avoided: bool
    target: Look
    target_start: tuple
    velocity: tuple
    stops_at: float
    roles: list
    fps: int

    @property
    def traits(self):
        options = {name for role in self.roles for name, value in role.options.items() if value}
        return (
            f"{self.order} n={len(self.roles)} {self.engine} avoided={self.is_avoided} "
            f"{'+'.join(sorted(options))} walks={self.stops_at:.1f} fps={self.fps}"
        )


def _walls(rng, side):
    """Return a walled square that is open, has pillars, or is parted by a wall with doors."""
    walls = np.pad(np.zeros((side, side), bool), 1, constant_values=True)
    layout = rng.choice(("open", "pillars", "rooms"))
    if layout == "pillars":
        for y in range(2, side, 3):
            for x in range(2, side, 3):
                walls[y, x] = rng.random() < 0.5
    elif layout == "rooms":
        middle = side // 2
        walls[:, middle] = True
        for _ in range(2 + side // 8):
            door = rng.randrange(1, side)
            walls[door : door + rng.randint(1, 2), middle] = False
    return walls


def _look(rng):
    outline = rng.choice((None, None, None, *OUTLINES))
    return Look(rng.choice(PICTURES), rng.uniform(0.25, 0.45), outline)


def _options(rng, order):
    if order == "approach":
        return {"within": rng.choice((0, 0, rng.uniform(5, 60)))}
    reach = rng.choice((0, 0, 0, rng.uniform(50, 160)))
    return {"stop_distance": reach, "keep_away": rng.choice((0, 0, reach / 2))}


def _scene(order, seed):
    rng = random.Random(f"{order} {seed}")
    count = round(math.exp(rng.uniform(0, math.log(MOST_AGENTS))))
    walls = _walls(rng, max(math.ceil(math.sqrt(TILES_EACH * count)) + 4, 9))
    cells = np.argwhere(~walls).tolist()
    places = [((x + 0.5) * TILE, (len(walls) - y - 0.5) * TILE) for y, x in cells]
    rng.shuffle(places)
    target = places.pop()
    if rng.random() < 0.5:  # They come from one side.
        corner = rng.choice(places)
        places.sort(key=partial(math.dist, corner))
    starts = [place for place in places if math.dist(place, target) > 1.5 * TILE][:count]
    engine = rng.choice(ENGINES)
    looks = [_look(rng) for _ in range(rng.choice((1, 3)))]
    speeds = [rng.uniform(80, 240) for _ in range(rng.choice((1, 4)))]
    options = [_options(rng, order) for _ in range(rng.choice((1, 1, 3)))]
    facing = rng.choice((None, None, None, "right")) if engine == "none" else None
    roles = [
        Role(rng.choice(looks), start, rng.choice(speeds), rng.choice(options), facing)
        for start in starts
    ]
    angle, speed = rng.uniform(0, math.tau), rng.uniform(40, 160)
    velocity, stops_at = (speed * math.cos(angle), speed * math.sin(angle)), rng.choice((0, 4))
    stops_at *= rng.random()
    is_avoided, fps = rng.random() < 0.5, rng.choice((30, 60))
    return Scene(
        seed, order, walls, engine, is_avoided, _look(rng), target, velocity, stops_at, roles, fps
    )


KINDS = {"chase": partial(_scene, "chase"), "approach": partial(_scene, "approach")}
