"""Game: makes calls on a crowd, from outside it and from its callbacks, and plays its frames."""

import math
from collections import Counter
from typing import NamedTuple

import arcade

from navmesh_grid import Crowd, NavigationError

from .calls import CALLS, Call, GameError
from .referee import Fault, Referee
from .watchdog import guarding_a_call
from .worlds import World

CALLBACKS = ("on_arrive", "on_fail", "on_link", "on_map_change")
_MOST_CALLBACKS = 2000  # In one update. More than this is a loop.


class Setup(NamedTuple):
    mode: str
    seed: int
    budget: float
    avoidance: bool


class Game:
    """Any call or frame that breaks a promise raises a `Fault`, or the error that it met.

    Args:
        skipped: The numbers of the calls to leave out.

    Attributes:
        calls: Those that it was given, without those that callbacks made.
        idle_calls: The numbers of the calls that should have changed nothing.
        is_judged: Whether the referee looks at each frame.
        trail: After each frame, where each body was and what its agent's state was.
        heard: How often each callback has been called, by actor and callback.
        reactions: By actor and callback, the call that the callback makes.
    """

    def __init__(self, setup, skipped=frozenset()):
        self.setup, self.world, self._skipped = setup, World(setup.mode, setup.seed), skipped
        self.crowd, self.referee = self.new_crowd(), Referee(self)
        self.sprites = arcade.SpriteList(lazy=True)
        self.lists, self.has_refused_a_door = {"sprites": self.sprites}, False
        self.actors, self.saves, self.orders = [], [], []
        self.calls, self.idle_calls, self.trail = [], set(), []
        self.heard, self.reactions, self.caller = Counter(), {}, None
        self.is_judged = True
        self.now, self._count, self._callbacks = 0.0, 0, 0

    def new_crowd(self):
        _, _, budget, avoidance = self.setup
        is_tile_locked = self.world.is_tile_locked
        return Crowd(
            avoidance=avoidance, budget=budget, deterministic=True, tile_locked=is_tile_locked
        )

    def cast(self):
        """Return the actors whose agents are in the crowd."""
        return [actor for actor in self.actors if actor.agent and actor.agent in self.crowd]

    def listen(self, actor):
        for name in CALLBACKS:
            setattr(actor.agent, name, lambda *given, name=name: self._hear(actor, name, given))
        actor.agent.on_obstacle = actor.answer and (lambda _, cell: self._answer(actor, cell))

    def _answer(self, actor, cell):
        ground = self.ground(actor.agent.map)
        self.has_refused_a_door |= actor.answer == "refuse"
        for door in ground.grid.obstacles_at(cell) if actor.answer == "open" else ():
            if door.terrain == "door":
                door.remove()
                ground.note_removed(door)
        self._hear(actor, "on_obstacle", ())
        return actor.answer == "allow"

    def play(self, call: Call):
        self.calls.append(call)
        with guarding_a_call():
            self._make(call)
        self.referee.judge_walls()

    def frame(self, seconds):
        if self.world.level:
            self.world.level.move_lifts(seconds)
        self.referee.before_frame()
        self._callbacks = 0
        try:
            self.crowd.update(seconds)
        except GameError:
            pass
        except NavigationError as error:
            raise Fault("raised", f"update raised {error!r}") from error
        self.now += seconds
        if self.is_judged:
            self.referee.after_frame(seconds)
        self.trail.append(
            [(*each.body.position, each.agent and each.agent.state) for each in self.actors]
        )

    def _make(self, call):
        kind, number = CALLS[call.name], self._count
        self._count += 1
        if number in self._skipped or (kind.needs_agent and not any(a.agent for a in self.actors)):
            return
        before = None if call.name == "update" else self._snapshot()
        try:
            kind.make(self, **call.arguments)
        except NavigationError as error:
            if before is None:
                raise
            self._check_unchanged(before, f"{call.name}, which raised {error!r},")
            self.idle_calls.add(number)
        else:
            if kind.is_question:
                self._check_unchanged(before, call.name)
                self.idle_calls.add(number)
            elif before is not None:
                self.referee.note_call()

    def _hear(self, actor, name, given):
        self._callbacks += 1
        if self._callbacks > _MOST_CALLBACKS:
            raise Fault("looped", f"one update called {_MOST_CALLBACKS} callbacks")
        self.heard[actor, name] += 1
        if name == "on_link":
            self.referee.note_link(actor, given[1])
        elif name == "on_arrive":
            self.referee.note_arrival(actor)
        if call := self.reactions.get((actor, name)):
            self.caller = actor
            try:
                self._make(call)
            finally:
                self.caller = None

    def _snapshot(self):
        """Return all that the game can see without asking for any work."""
        seen = [len(self.crowd), self.world.maps and self.world.maps.version]
        for each in self.world.grounds.values():
            seen += [each.grid.version, each.grid.terrains]
        for actor in self.actors:
            body, agent = actor.body, actor.agent
            seen += [actor.name, tuple(body.position), body.angle, body in self.crowd]
            if agent:
                seen += [agent.state, agent.order, agent.position, agent.direction, agent.map]
                seen += [getattr(agent, option) for option in ("nav", *actor.options)]
        return seen

    def _check_unchanged(self, before, what):
        after = self._snapshot()
        changes = [pair for pair in zip(before, after, strict=False) if pair[0] != pair[1]]
        if changes or len(before) != len(after):
            raise Fault("changed", f"{what} changed {changes}")

    def agent_of(self, who):
        """Return an actor that has an agent. In a callback, 0 is the one that it is about."""
        if who == 0 and self.caller:
            return self.caller
        actors = [actor for actor in self.actors if actor.agent]
        return actors[who % len(actors)]

    def ground(self, name):
        """Return the ground of a map, or of the first map if there is no such name."""
        return self.world.grounds.get(name) or next(iter(self.world.grounds.values()))

    def point(self, spot, name=None):
        """Return the world point that a spot stands for on a map."""
        (form, number), ground = spot, self.ground(name)
        geometry, cells = ground.grid.geometry, ground.cells
        if form == "open":
            cells = [cell for cell in cells if cell not in ground.walls] or cells
        elif form == "rim":
            ends = (0, geometry.width - 1), (0, geometry.height - 1)
            cells = [(x, y) for x, y in cells if x in ends[0] or y in ends[1]]
        (x, y), corners = geometry.center_of(cells[number % len(cells)]), geometry.outline
        (ax, ay), (bx, by) = (corners[(number // 7 + step) % len(corners)] for step in (0, 1))
        share = number * 0.618 % 1
        dx, dy = {
            "inside": ((ax + (bx - ax) * share) * share, (ay + (by - ay) * share) * share),
            "side": ((ax + bx) / 2, (ay + by) / 2),
            "corner": (ax, ay),
            "rim": (ax, ay) if number % 2 else ((ax + bx) / 2, (ay + by) / 2),
            "off": (ax * 24, ay * 24),
            "far": (ax * 10.0 ** (5 + number % 6), ay * 10.0 ** (5 + number % 6)),
            "huge": (ax * 10.0 ** (11 + 2 * number), ay * 1e15),
            "nan": (math.nan, 0),
        }.get(form, (0, 0))
        return x + dx, y + dy
