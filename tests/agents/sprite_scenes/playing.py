"""Plays a scene as an Arcade game would, until all have come to rest or the time is up."""

import math

import arcade
import numpy as np

from navmesh_grid import AgentState, Crowd, NavGrid, Navigator
from navmesh_grid.arcade import PymunkDriver, SimpleDriver

from .referee import Referee
from .scenes import TILE

REST_SECONDS = 15  # From when the slowest could have got there.
QUIET_SECONDS = 2.5  # Of stillness, after which a scene is over. An agent may try again after 2.
STILL_PIXELS = 0.5  # A sprite that stays this near one place is still. Pymunk lets bodies creep.


class Game:
    def __init__(self, scene):
        self.scene, self.time = scene, 0.0
        self.grid = NavGrid.from_walls(scene.walls, cell_size=TILE)
        self.nav, self.crowd = Navigator(self.grid), Crowd(deterministic=True)
        self.walls = _listed(
            arcade.SpriteSolidColor(TILE, TILE, *self.grid.center_of((x, y)))
            for y, x in np.argwhere(scene.walls).tolist()
        )
        self.target = scene.target.sprite(scene.target_start)
        sprites = [role.look.sprite(role.start) for role in scene.roles]
        # Each sprite starts with the middle of its hit box on the middle of its cell.
        for sprite in (self.target, *sprites):
            sprite.center_x -= (sprite.left + sprite.right) / 2 - sprite.center_x
            sprite.center_y -= (sprite.bottom + sprite.top) / 2 - sprite.center_y
        self.space = self._make_space(sprites) if scene.engine == "pymunk" else None
        solid = [self.walls, _listed(sprites)] if scene.engine == "solid agents" else self.walls
        self.engine = arcade.PhysicsEngineSimple(self.target, solid)
        if scene.is_avoided:
            self.crowd.avoid(self.target)
        self.agents = [self._add(*each) for each in zip(scene.roles, sprites, strict=True)]
        self.referee = Referee(scene, self.agents, self.target)

    def _make_space(self, sprites):
        space = arcade.PymunkPhysicsEngine(damping=0.01)
        space.add_sprite_list(self.walls, body_type=space.STATIC)
        for sprite in (self.target, *sprites):
            space.add_sprite(sprite, moment_of_inertia=space.MOMENT_INF)
        return space

    def _add(self, role, sprite):
        driver = self.space and PymunkDriver(self.space)
        if self.scene.engine.startswith("simple"):
            solid = [self.walls, _listed([self.target] * ("solid" in self.scene.engine))]
            driver = SimpleDriver(arcade.PhysicsEngineSimple(sprite, solid))
        agent = self.crowd.add(
            sprite, self.nav, speed=role.speed, driver=driver, facing=role.facing
        )
        getattr(agent, self.scene.order)(self.target, **role.options)
        return agent

    def frame(self):
        seconds = 1 / self.scene.fps
        walks, self.time = self.time < self.scene.stops_at, self.time + seconds
        if self.space is None:
            self.target.velocity = tuple(np.multiply(self.scene.velocity, seconds * walks))
            self.engine.update()
        elif self.time < self.scene.stops_at + 2 * seconds:
            walks = walks and not self._meets_wall(seconds)
            self.space.set_velocity(self.target, self.scene.velocity if walks else (0, 0))
        self.crowd.update(seconds)
        self.referee.watch(self.time)
        if self.space is not None:
            self.space.step(seconds)

    def _meets_wall(self, seconds):
        """Tell whether the target is about to walk into a wall, which Pymunk would let it enter."""
        before = self.target.position
        self.target.position = tuple(np.add(before, np.multiply(self.scene.velocity, seconds)))
        hits, self.target.position = self.target.collides_with_list(self.walls), before
        return bool(hits)

    def slowest_walk(self):
        """Return how long the slowest agent would take to get to the target, if it were alone."""
        end, seconds = _middle(self.target), []
        for agent in self.agents:
            points = self.nav.find_world_path(_middle(agent.body), end, closest=True).points
            seconds.append(sum(map(math.dist, points, points[1:])) / agent.speed)
        return max(seconds)

    def places(self):
        return np.array([agent.body.position for agent in self.agents])


def _listed(sprites):
    listed = arcade.SpriteList(use_spatial_hash=True, lazy=True)
    listed.extend(sprites)
    return listed


def _middle(sprite):
    return (sprite.left + sprite.right) / 2, (sprite.bottom + sprite.top) / 2


def play(scene):
    """Play a scene and return its faults, by name."""
    game = Game(scene)
    while game.time <= scene.stops_at:
        game.frame()
    deadline, moved_at, places = game.time + game.slowest_walk() + REST_SECONDS, 0, game.places()
    while game.time < moved_at + QUIET_SECONDS or moved_at == 0:
        game.frame()
        is_moving = np.abs(game.places() - places).max(axis=1) > STILL_PIXELS
        if is_moving.any() or moved_at == 0:
            moved_at, places = game.time, game.places()
        if moved_at > deadline:
            game.referee.record("restless", game.time, int(is_moving.argmax()))
            return game.referee.faults
    states = [agent.state for agent in game.agents]
    for index, state in enumerate(states):
        if state is not AgentState.ARRIVED and not (state == "moving" and "arrived" in states):
            game.referee.record("unfinished", game.time, index)
    return game.referee.faults
