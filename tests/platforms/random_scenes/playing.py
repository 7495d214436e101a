"""Random orders, knock-backs, edits and frame times, after which each state must be true."""

import math
import random

from navmesh_grid import AgentState
from navmesh_grid.strict import internals
from tests.platforms import levels, reference
from tests.platforms.playing import PLACE_PIXELS, Play

EVENTS = 12
SAFE_DISTANCE = 250
FINISH_SECONDS = 90
ENDS = AgentState.ARRIVED, AgentState.NO_PATH


def places_of(nav):
    return internals(nav).ask(
        lambda graph: [(each.x, each.y) for each in graph.spots.all if each.kind == 1]
    )


class Game(Play):
    """An agent and a player who presses keys at random, by default on a generated level."""

    def __init__(self, seed, level=None):
        self.chance = random.Random(seed)
        super().__init__(level or levels.generated(seed), rate=self.chance.choice([20, 60, 144]))
        self.player, self.places, self.keys = self.level.hero(), places_of(self.nav), (0, 0)
        self.goal, self.last_order = self.chance.choice(self.places), None
        self.traits = f"{'lift' if self.level.lifts else 'plain'} fps={self.rate}"
        engine = self.level.engine(self.player)
        self.move_lifts = lambda: reference.press(engine, *self.keys, self.level.physics)
        self.orders = {
            "move_to": lambda: self.agent.move_to(self.goal),
            "chase": lambda: self.agent.chase(self.player),
            "flee": lambda: self.agent.flee(self.player, safe_distance=SAFE_DISTANCE),
            "patrol": lambda: self.agent.patrol(self.chance.sample(self.places, 3)),
            "wander": lambda: self.agent.wander(pause=0.1),
        }

    def interfere(self):
        """Do one thing at random, and play on for a moment."""
        chance, walls = self.chance, self.level.walls
        self.keys = chance.randint(-1, 1), chance.randint(0, 1)
        event = chance.choice([*self.orders, "push", "move", "add", "remove"])
        if event in self.orders:
            self.orders[event]()
        elif event == "push":
            self.push((chance.uniform(-150, 150), chance.uniform(0, 100)))
        elif event == "move":
            self.body.position, self.player.position = chance.sample(self.places, 2)
        elif event == "add":
            walls.append(levels.tile("c", chance.randrange(18), chance.randrange(8)))
        else:
            chance.choice(walls).remove_from_sprite_lists()
        if event in ("move", "add", "remove"):
            self.upset()
        self.run(chance.uniform(0.3, 1.5))

    def give_last_order(self):
        """Put both bodies on places to stand, and give the order whose end is judged."""
        self.places, self.keys = places_of(self.nav), (0, 0)
        self.body.position, self.player.position, self.goal = self.chance.sample(self.places, 3)
        self.player.velocity = 0, 0
        self.upset()
        self.last_order = self.chance.choice(["move_to", "chase", "flee"])
        self.agent.stop()
        self.orders[self.last_order]()
        self.frame()

    def finish(self):
        """Play until the agent says that it has ended, and check what it says."""
        self.run(0.5)
        if not self.run(FINISH_SECONDS, lambda: self.agent.state in ENDS):
            self.record("unfinished")
        elif self.agent.state is AgentState.NO_PATH:
            if self._has_a_way():
                self.record("false no path")
        elif not self._has_arrived():
            self.record("false arrival")

    def play(self):
        """Play the whole scene, and return the first fault of each name."""
        for _ in range(EVENTS):
            self.interfere()
        self.give_last_order()
        self.finish()
        return self.faults

    def _has_a_way(self):
        """Tell whether the navigator knows a way, or a player could simply walk there."""
        if self.last_order == "flee":
            return self.body.top >= self.lowest  # Only one that fell off the map cannot flee.
        target = self.goal if self.last_order == "move_to" else self.player.position
        if self.nav.find_world_path(self.agent.position, target):
            return True
        step = self.level.physics.speed
        walks = reference.walks(self.level, self.body.position)
        return any(math.dist(at, target) < step for walk in walks for at, stands in walk if stands)

    def _has_arrived(self):
        if self.last_order == "move_to":
            return self.is_at(self.goal)
        if self.last_order == "chase":
            return _boxes_overlap(self.body, self.player)
        return self._from_threat(self.body.position) >= SAFE_DISTANCE or self._is_cornered()

    def _from_threat(self, point):
        return math.dist(point, self.player.position)

    def _is_cornered(self):
        """Tell whether a player could not walk to safety without first going nearer the threat."""
        nearest = self._from_threat(self.body.position) - PLACE_PIXELS
        for walk in reference.walks(self.level, self.body.position):
            for at, stands in walk:
                if self._from_threat(at) < nearest:
                    break
                if stands and self._from_threat(at) >= SAFE_DISTANCE:
                    return False
        return True


def _boxes_overlap(a, b):
    return a.left <= b.right and b.left <= a.right and a.bottom <= b.top and b.bottom <= a.top
