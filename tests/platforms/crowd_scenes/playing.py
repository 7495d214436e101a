"""A company of agents is given random orders, and then one last order whose end is judged."""

import itertools
import math
import random
from collections import Counter

import arcade
import shapely

from navmesh_grid import AgentState, Crowd
from tests.platforms.random_scenes.playing import places_of
from tests.platforms.trips.courses import Course
from tests.platforms.trips.playing import is_by_a_saw

ROUNDS, ROUND_SECONDS = 4, 2
FINISH_SECONDS, QUIET_SECONDS = 240, 3
# Two that land or turn on one spot need a moment to part, and a heap needs one for each body.
PARTING_SECONDS = 0.5
TOUCHING = 2 + 1e-6  # The manual: a chaser stands while the gap is at most 2 pixels.

FAULTS = {
    "hazard": "A body touched a hazard.",
    "fell off": "A body fell below the level.",
    "overlap": "Two that stood, or walked the same way, overlapped by over half, with room spare.",
    "false arrival": "An agent said ARRIVED, but was not where its order asks.",
    "false no path": "An agent said NO_PATH, but the navigator has a way.",
    "stuck": "An agent ended STUCK, with nothing but its fellows to hold it up.",
    "unfinished": "The company never came to rest, or none of it arrived.",
}


def outline(sprite):
    return shapely.Polygon(sprite.hit_box.get_adjusted_points())


class Company:
    def __init__(self, seed):
        self.chance = chance = random.Random(f"company {seed}")
        self.course = course = Course(seed)
        self.nav, self.rate = course.navigator(), chance.choice([20, 60, 60, 144])
        self.places = [at for at in places_of(self.nav) if not is_by_a_saw(course, at)]
        self.crowd, self.move_lifts = Crowd(deterministic=True), course.lift_mover()
        self.player, count = course.hero(chance.choice(self.places)), chance.randint(2, 10)
        starts = chance.sample(self.places, chance.choice([1, 3, count]))
        self.agents = [self._add(starts[number % len(starts)]) for number in range(count)]
        self.last_order = chance.choice(
            ["move_to", "chase", "chase", "archer", "follow", "approach"]
        )
        self.reach = chance.choice([0, 1, 3]) * course.tile
        self.faults, self.seconds, self._overlaps = {}, 0, Counter()
        self.traits = f"{self.last_order} n={count} fps={self.rate} tile={course.tile}"

    def _add(self, start):
        chance = self.chance
        agent = self.crowd.add(self.course.hero(start), self.nav, priority=chance.random() < 0.1)
        agent.speed *= chance.choice([1, 1, chance.uniform(0.6, 1)])
        return agent

    def record(self, name, agent):
        assert name in FAULTS
        self.faults.setdefault(name, f"t={self.seconds:.2f} {agent!r}")

    def give(self, agent, order, reach):
        player, chance = self.player, self.chance
        {
            "move_to": lambda: agent.move_to(player.position),
            "chase": lambda: agent.chase(player, stop_distance=reach),
            "archer": lambda: agent.chase(player, keep_away=reach, stop_distance=1.5 * reach),
            "follow": lambda: agent.follow(player),
            "approach": lambda: agent.approach(player, within=reach / 3),
            "flee": lambda: agent.flee(player),
            "pace": lambda: agent.pace(pause=chance.choice([0, 0.5])),
            "wander": lambda: agent.wander(pause=0.2),
            "stop": agent.stop,
        }[order]()

    def frame(self):
        """The lifts and saws move 60 times a second."""
        ticks = math.floor((self.seconds + 1 / self.rate) * 60 + 1e-6)
        for _ in range(ticks - math.floor(self.seconds * 60 + 1e-6)):
            self.move_lifts()
        self.crowd.update(1 / self.rate)
        self.seconds += 1 / self.rate
        for agent in self.agents:
            if arcade.check_for_collision_with_list(agent.body, self.course.hazards):
                self.record("hazard", agent)
            if agent.body.top < 0:
                self.record("fell off", agent)
        self._check_overlaps()

    def _check_overlaps(self):
        width, before = self.course.size[0], self._overlaps
        doing = {a: (a.action, a.velocity[0] > 0) for a in self.agents}
        self._overlaps = Counter()
        for a, b in itertools.combinations(self.agents, 2):
            (ax, ay), (bx, by) = a.body.position, b.body.position
            is_alike = doing[a] == doing[b] and doing[a][0] in ("stand", "walk")
            if is_alike and abs(ay - by) < 1 and abs(ax - bx) < width / 2:
                self._overlaps[a, b] = before[a, b] + 1 / self.rate
                is_long = self._overlaps[a, b] > PARTING_SECONDS * len(self.agents)
                if is_long and self._has_room(ax, ay):
                    self.record("overlap", a)

    def _has_room(self, x, y):
        """Tell whether the level floor at a place is long enough, clear of saws, for all on it."""
        width = self.course.size[0]
        level = sorted(at_x for at_x, at_y in self.places if abs(at_y - y) < 1)
        reach = 1.5 * max(width / 2, 3 * self.course.physics.speed)
        left = right = x
        for at in level:
            right = at if 0 < at - right < reach else right
        for at in reversed(level):
            left = at if 0 < left - at < reach else left
        bodies = [each.body for each in self.agents if abs(each.body.center_y - y) < 1]
        count = sum(left - width < body.center_x < right + width for body in bodies)
        return right - left >= count * 1.1 * width

    def run(self, seconds):
        for _ in range(round(seconds * self.rate)):
            self.frame()

    def play(self):
        """Play the whole scene, and return the first fault of each name."""
        chance, orders = self.chance, ["move_to", "chase", "archer", "follow", "approach"]
        for _ in range(ROUNDS):
            self.player.position = chance.choice(self.places)
            for agent in self.agents:
                order = chance.choice([*orders, "flee", "pace", "wander", "stop"])
                self.give(agent, order, chance.choice([0, 2]) * self.course.tile)
            self.run(ROUND_SECONDS)
        self.finish()
        return self.faults

    def finish(self):
        self.player.position = self.chance.choice(self.places)
        for agent in self.agents:
            self.give(agent, self.last_order, self.reach)
        began = quiet_since = self.seconds
        while self.seconds < quiet_since + QUIET_SECONDS:
            self.run(0.25)
            if (restless := self._restless()) is not None:
                quiet_since = self.seconds
                if self.seconds > began + FINISH_SECONDS:
                    self.record(
                        "stuck" if restless.state is AgentState.STUCK else "unfinished", restless
                    )
                    return
        for agent in self.agents:
            self._judge(agent)

    def _restless(self):
        """Return an agent that is not at its end. Only one that is after a body may wait."""
        states = [agent.state for agent in self.agents]
        may_wait = self.last_order != "move_to" and AgentState.ARRIVED in states
        for agent in self.agents:
            is_waiting = agent.state is AgentState.MOVING and may_wait and not any(agent.velocity)
            if agent.state not in (AgentState.ARRIVED, AgentState.NO_PATH) and not is_waiting:
                return agent
            if agent.velocity[0] and not is_by_a_saw(self.course, agent.position):
                return agent if agent.action != "ride" else None
        return None

    def _judge(self, agent):
        gap = outline(agent.body).distance(outline(self.player))
        distance, width = math.dist(agent.position, self.player.position), self.course.size[0]
        if agent.state is AgentState.NO_PATH:
            if self.nav.find_world_path(agent.position, self.player.position):
                self.record("false no path", agent)
        elif agent.state is AgentState.ARRIVED:
            is_there = {
                "move_to": any(
                    math.dist(each.position, self.player.position) <= TOUCHING
                    for each in self.agents
                ),
                "chase": distance <= self.reach or gap <= TOUCHING,
                "archer": distance <= 1.5 * self.reach or gap <= TOUCHING,
                "follow": distance <= 2 * width + 1e-6,
                "approach": gap <= self.reach / 3 + TOUCHING,
            }
            if not is_there[self.last_order]:
                self.record("false arrival", agent)
