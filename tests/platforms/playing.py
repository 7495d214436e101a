"""Plays an agent's trips, and judges every frame with Arcade's own collisions."""

import math

import arcade

from navmesh_grid import AgentState, Crowd

# The manual: `move_to` "ends on that place". Arcade's engine lets a body rest up to a pixel above a
# floor, so the place where the player stood and the place where the agent stands can differ.
PLACE_PIXELS = 2
ROUNDING = 1e-6
PUSH_SECONDS = 0.2

FAULTS = {
    "wall": "The body overlapped a wall.",
    "hazard": "The body touched a hazard.",
    "fell off": "The body fell below the level.",
    "speed": "The body went sideways faster than a player could.",
    "false arrival": "The agent said ARRIVED, but was not where its order asks.",
    "false no path": "The agent said NO_PATH, but there is a way.",
    "unfinished": "The agent said neither ARRIVED nor NO_PATH in time.",
}


class Play:
    """One agent on a level, whose lifts move once a frame as they do in a game.

    Attributes:
        faults: By name, the first thing of each kind that it did wrong.
        actions: What it has been doing, a change at a time.
    """

    def __init__(self, level, nav=None, start=None, rate=60):
        self.level, self.rate, self.nav = level, rate, nav or level.navigator()
        self.crowd, self.body = Crowd(deterministic=True), level.hero(start)
        self.agent = self.crowd.add(self.body, self.nav, name="hero")
        self.move_lifts, self.faults, self.actions, self.seconds = level.lift_mover(), {}, [], 0
        self.lowest = min((wall.bottom for wall in level.walls), default=-math.inf)
        self._is_upset, self._upset_until = False, 0

    def record(self, name):
        assert name in FAULTS
        x, y = self.body.position
        self.faults.setdefault(name, f"t={self.seconds:.2f} at ({x:.0f}, {y:.0f})")

    def is_at(self, place):
        return math.dist(self.body.position, place) <= PLACE_PIXELS

    def frame(self):
        level, (x, _) = self.level, self.body.position
        self.move_lifts()
        is_shoved = bool(level.lifts) and bool(self.body.collides_with_list(level.lifts))
        self.crowd.update(1 / self.rate)
        self.seconds += 1 / self.rate
        touched = [
            name
            for name, sprites in (("wall", level.walls), ("hazard", level.hazards))
            if arcade.check_for_collision_with_list(self.body, sprites)
        ]
        if self._is_upset:
            self._is_upset = bool(touched) or self.seconds < self._upset_until or not self._stands()
        else:
            # Arcade's engine throws a body out of a lift that has moved into it.
            thrown = is_shoved * (self.body.right - self.body.left) / 2
            self._check(touched, abs(self.body.center_x - x) - thrown)
        if self.actions[-1:] != [self.agent.action]:
            self.actions.append(self.agent.action)

    def _check(self, touched, across):
        for name in touched:
            self.record(name)
        if self.body.top < self.lowest:
            self.record("fell off")
        # The lifts move once a frame, and may carry it or shove it.
        carried = max((abs(lift.change_x) for lift in self.level.lifts), default=0)
        ticks = math.ceil(60 / self.rate)
        if across > (self.level.physics.speed + carried) * ticks + ROUNDING:
            self.record("speed")

    def _stands(self):
        """Tell whether the body is on a floor, a lift or a ladder."""
        level, (x, y) = self.level, self.body.position
        feet = level.hero((x, y - PLACE_PIXELS))
        return bool(
            arcade.check_for_collision_with_lists(
                feet, [level.walls, level.lifts, level.ladders, level.one_way]
            )
        )

    def upset(self, seconds=0):
        """Excuse the agent for what the game has just done, until it stands clear again."""
        self._is_upset, self._upset_until = True, self.seconds + seconds

    def push(self, offset):
        self.agent.push(offset, PUSH_SECONDS)
        self.upset(PUSH_SECONDS + 1 / self.rate)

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
        if self.agent.state is AgentState.ARRIVED and not self.is_at(goal):
            self.record("false arrival")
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
            if not play.trip(goal):
                is_cut_off = play.agent.state is AgentState.NO_PATH
                play.record("false no path" if is_cut_off else "unfinished")
            if play.faults:
                failures.append((start, goal, rate, play.faults))
    return missed, 3 * len(pairs), failures
