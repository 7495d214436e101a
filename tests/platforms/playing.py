"""Plays an agent's trips, and judges every frame with Arcade's own collisions."""

import math

import arcade

from navmesh_grid import AgentState, Crowd


class Play:
    """One agent on a level, whose lifts move once a frame as they do in a game.

    Attributes:
        faults: What it has done that no player could, or that its state denies.
        actions: What it has been doing, a change at a time.
    """

    def __init__(self, level, nav=None, start=None, rate=60):
        self.level, self.rate, self.nav = level, rate, nav or level.navigator()
        self.crowd, self.body = Crowd(deterministic=True), level.hero(start)
        self.agent = self.crowd.add(self.body, self.nav, name="hero")
        self.move_lifts, self.faults, self.actions, self.seconds = level.lift_mover(), [], [], 0

    def frame(self):
        level, (x, _) = self.level, self.body.position
        self.move_lifts()
        self.crowd.update(1 / self.rate)
        self.seconds += 1 / self.rate
        for kind in ("walls", "hazards"):
            if arcade.check_for_collision_with_list(self.body, getattr(level, kind)):
                self.faults.append(f"in {kind} at {self.body.position}")
        most = level.physics.speed * math.ceil(60 / self.rate) + 1e-6
        if abs(self.body.center_x - x) > most and not level.lifts:
            self.faults.append(f"too fast at {self.body.position}")
        if self.actions[-1:] != [self.agent.action]:
            self.actions.append(self.agent.action)

    def run(self, seconds, until=lambda: False):
        for _ in range(round(seconds * self.rate)):
            self.frame()
            if until():
                return True
        return False

    def trip(self, goal, seconds=120):
        """Send it to a place to stand, and tell whether it arrived there."""
        self.agent.move_to(goal)
        ends = AgentState.ARRIVED, AgentState.NO_PATH
        self.run(seconds, lambda: self.agent.state in ends)
        if self.agent.state is AgentState.ARRIVED and math.dist(self.body.position, goal) > 2:
            self.faults.append(f"arrived at {self.body.position}, not {goal}")
        return self.agent.state is AgentState.ARRIVED


def judge(level, places, chance, trips):
    """Return the places that the graph misses, and the trips between others that fail, if any.

    Each trip that is tried is one for which the graph has a path, and is tried at three rates.
    """
    nav = level.navigator()
    missed = [place for place in places if not nav.find_world_path(level.marks["S"], place)]
    pairs = [chance.sample(places, 2) for _ in range(10 * trips)] if len(places) > 1 else []
    pairs = [pair for pair in pairs if nav.find_world_path(*pair)][:trips]
    failures = []
    for start, goal in pairs:
        for rate in (20, 60, 144):
            play = Play(level, nav, start, rate)
            if not play.trip(goal) or play.faults:
                failures.append((start, goal, rate, str(play.agent.state), play.faults[:1]))
    return missed, 3 * len(pairs), failures
