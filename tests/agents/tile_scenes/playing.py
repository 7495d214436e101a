"""Plays a scene as a game would, until it is decided, and judges how it ends."""

import json
import math
import random

import numpy as np

from navmesh_grid import Crowd, Navigator
from tests.agents.stage import Body

from .referee import PUSH_SECONDS, SAFE_DISTANCE, WANDER_PAUSES, Referee

LONGEST = 200  # Seconds.
SETTLE_SECONDS = 15  # From when all have finished.
QUIET_SECONDS = 1  # Of stillness, after which a scene with nothing amiss is over.


class Game:
    def __init__(self, scene):
        self.scene, self.roles, self.agents = scene, scene.roles, []
        self.referee = Referee(scene, self.agents)
        self.navs = {
            size: Navigator(scene.grid, diagonals=scene.diagonals, size=size)
            for size in scene.rules
        }
        self.center, self.stride = self.referee.center, self.referee.stride
        self.chance = random.Random(scene.seed)
        self.target = scene.target and Body(self.center(scene.target))
        self.pushes, self.saves_at = sorted(scene.pushes), scene.saves_at
        self.arrivals = []  # For each call of `on_arrive` in this frame, the number of the agent.
        self._populate()
        for role, agent in zip(self.roles, self.agents, strict=True):
            self._give(role, agent)

    def _populate(self):
        self.crowd = Crowd(tile_locked=True, deterministic=True)
        if self.target:
            self.crowd.avoid(self.target, name="target")
        self.agents[:] = [
            self.crowd.add(
                Body(self.center(role.start, role.size)),
                self.navs[role.size],
                speed=role.speed * self.stride,
                name=str(index),
            )
            for index, role in enumerate(self.roles)
        ]
        for agent in self.agents:
            agent.on_arrive = lambda agent: self.arrivals.append(int(agent.name))

    def _give(self, role, agent):
        goal = self.center(role.goal, role.size)
        if role.order in ("move_to", "gather", "within"):
            agent.move_to(goal, within=role.within * self.stride)
        elif role.order == "patrol":
            agent.patrol([*map(self.center, role.stops), goal], mode="once")
        elif role.order == "walk":
            blocked = [self.scene.target] if self.target else []
            agent.walk(agent.nav.find_path(role.start, role.goal, blocked=blocked))
        elif role.order == "approach":
            agent.approach(goal)
        elif role.order == "wander":
            agent.wander(seed=self.scene.seed, pause=WANDER_PAUSES)
        elif role.order == "flee":
            agent.flee(self.target, safe_distance=SAFE_DISTANCE * self.stride)
        elif role.order != "idle":
            getattr(agent, role.order)(self.target)

    def frame(self):
        seconds = self.chance.uniform(0.6, 1.4) / self.scene.fps
        while self.pushes and self.pushes[0][0] < self.referee.time:
            _, index, (dx, dy) = self.pushes.pop(0)
            self.agents[index].push((dx * self.stride, dy * self.stride), PUSH_SECONDS)
            self.referee.pushed(index, dx, dy)
        if self.referee.time > self.saves_at:
            data, self.saves_at = json.dumps(self.crowd.save()), math.inf
            saved = [(agent.cell, agent.state) for agent in self.agents]
            self._populate()
            self.crowd.restore(json.loads(data))
            for index, agent in enumerate(self.agents):
                if (agent.cell, agent.state) != saved[index]:
                    self.referee.record("restore", index)
        before = np.array([agent.body.position for agent in self.agents])
        self.arrivals.clear()
        self.crowd.update(seconds)
        self.referee.watch(before, seconds, self.arrivals)

    def stop_wanderers(self):
        for index, role in enumerate(self.roles):
            if role.order == "wander":
                self.agents[index].stop()
                self.referee.has_order[index] = False

    def settle(self):
        """Play on until all is quiet and in order, or else record what is not."""
        referee, shut_out = self.referee, None  # That is worked out again only after a move.
        deadline, quiet_since = referee.time + SETTLE_SECONDS, referee.time
        while referee.time < min(deadline, quiet_since) + QUIET_SECONDS:
            self.frame()
            if referee.moved:
                amiss, shut_out = {"jitter": referee.moved}, None
            else:
                shut_out = referee.shut_out_needlessly() if shut_out is None else shut_out
                amiss = {"free place": shut_out, "unfinished": referee.unfinished()}
            for name, guilty in amiss.items():
                if guilty:
                    quiet_since = referee.time
                if guilty and referee.time > deadline:
                    referee.record(name, guilty[0])

    def play(self):
        """Play to the end, and return the first fault of each name."""
        referee = self.referee
        self.frame()
        while referee.unfinished() or self.pushes or self.saves_at < math.inf:
            if referee.time > LONGEST:
                referee.record("unfinished", referee.unfinished()[0])
                return referee.faults
            self.frame()
        self.stop_wanderers()
        self.settle()
        return referee.faults


def play(scene):
    return Game(scene).play()
