"""Tries by experiment what `agent.why` says of an agent that is NO_PATH or STUCK.

The advice about a wall is followed on a rebuilt map, again and again, until an agent arrives.
Shapely says whether each sentence is true of the map.
"""

import math
import re
from dataclasses import dataclass, replace

import shapely

from navmesh_grid import AgentState, Crowd, Navigator
from tests.agents.stage import Body

from .floor import HAIR, SPARE, TILE, part_at, prepared_union
from .maps import floor_of

MOST_ADVICE = 60  # Pieces of it, for one agent.
ON_IT = 0.5  # The most by which a blamed point may miss its wall.
ROUNDED_BY = 2  # The manual: a width is rounded down to a sixteenth of a tile.
SMALLEST = 4  # The manual: a crack of less than a quarter of a tile may count as shut.
QUICK, LONG_FRAME, LONGEST_WALK = 500, 0.1, 60
GETS_PAST_WITHIN = 15  # Seconds.


class WrongBlame(AssertionError):
    pass


def require(is_true, why, what):
    if not is_true:
        raise WrongBlame(f"{what}: {why}")


@dataclass
class Trial:
    """A map with some doors shut, each a list of tiles, and a body that is to cross it."""

    floor: object
    doors: list
    start: tuple
    goal: tuple
    radius: float

    def walk(self):
        """Send an agent, and return it once it has come to rest."""
        floor, crowd = self.floor, Crowd(deterministic=True)
        for tiles in self.doors:
            floor.grid.add_obstacle(floor.cells_of(tiles))
        self._crowd = crowd
        agent = crowd.add(Body(self.start), Navigator(floor.grid), speed=QUICK, radius=self.radius)
        agent.move_to(self.goal)
        for _ in range(round(LONGEST_WALK / LONG_FRAME)):
            crowd.update(LONG_FRAME)
            if agent.state is not AgentState.MOVING:
                break
        return agent

    @property
    def solid(self):
        shut = [self.floor.tiles[tile] for tiles in self.doors for tile in tiles]
        return prepared_union([self.floor.solid, *shut])

    def has_way(self, clearance):
        """Tell whether a disc could go from the start to the goal, or to beside it by a wall."""
        space = (self.floor.extent - self.solid).buffer(-clearance)
        aside = max(clearance - self.solid.distance(shapely.Point(self.start)), 0) + HAIR
        part, goal = part_at(space, self.start, aside), shapely.Point(self.goal)
        first, last = (
            shapely.shortest_line(part, end) for end in (shapely.Point(self.start), goal)
        )
        return (
            part.dwithin(goal, max(clearance - self.solid.distance(goal), 0) + HAIR)
            and not self.solid.intersects([first, last]).any()
        )

    def named_in(self, why):
        """Return each thing that a sentence names, as its outline and the trial without it."""
        floor, plan, found = self.floor, self.floor.plan, []
        for number in map(int, re.findall(r'object (\d+) on layer "Shapes"', str(why))):
            objects = [None if n == number else each for n, each in enumerate(plan.objects, 1)]
            found.append((floor.objects[number - 1], {"objects": objects}, self.doors))
        for what, x, y in re.findall(
            r"(obstacle on|wall on|Tiles\", at) cell \((\d+), (\d+)\)", str(why)
        ):
            tile, costs = (int(x) // floor.subdivide, int(y) // floor.subdivide), plan.costs.copy()
            doors = [tiles for tiles in self.doors if tile not in tiles]
            if what == "obstacle on":
                require(doors != self.doors, why, "no door is there")
            else:
                require(costs[tile[::-1]] == math.inf, why, "no wall is there")
                costs[tile[::-1]], doors = 1, self.doors
            found.append((floor.tiles[tile], {"costs": costs}, doors))
        return found

    def changed(self, plan_changes, doors, radius):
        plan = replace(self.floor.plan, **plan_changes)
        return Trial(floor_of(plan), doors, self.start, self.goal, radius)


def follow_advice(trial, why):
    """Do what each explanation in turn suggests, until an agent arrives. Return their reasons."""
    reasons = []
    while why.reason != "arrived":
        reasons.append(str(why.reason))
        require(len(reasons) < MOST_ADVICE, why, "the advice has no end")
        if why.reason == "too_narrow":
            _check_gap(trial, why)
            trial = trial.changed({}, trial.doors, why.width / 2)
            after = trial.walk().why
            require(after.reason == "arrived", why, f"a body of that width says {after}")
        else:
            trial = _without_culprit(trial, why)
            after = trial.walk().why
        why = after
    return reasons


def _check_gap(trial, why):
    point, half = shapely.Point(why.point), why.width / 2
    require(half < trial.radius and f"is {why.width:g} px wide" in str(why), why, "wrong width")
    require(
        not trial.has_way(max(half + ROUNDED_BY / 2, SMALLEST) + SPARE),
        why,
        "a wider body gets there",
    )
    require(trial.solid.distance(point) < half + ROUNDED_BY / 2 + SPARE, why, "no gap is there")
    sides = [outline.distance(point) for outline, _, _ in trial.named_in(why)]
    is_by_edge = "edge of the map" in str(why)
    require(sides or is_by_edge, why, "it names nothing")
    require(max(sides, default=0) < why.width + TILE / 4, why, "that is not beside the gap")


def _without_culprit(trial, why):
    require(why.reason in ("cut_off", "goal_in_wall", "start_in_wall"), why, "no such trouble")
    named, point = trial.named_in(why), shapely.Point(why.point)
    require(named, why, "it names nothing")
    outline, changes, doors = named[0]
    off = SMALLEST if "other side" in str(why) else ON_IT  # A crack is blamed at its middle.
    require(outline.dwithin(point, off), why, "that is not there")
    if why.reason == "cut_off":
        require(not trial.has_way(SMALLEST + SPARE), why, "a small body gets there")
        # It is the first barrier, so a speck can walk up to it.
        near = part_at(trial.floor.extent - trial.solid, trial.start, trial.radius + TILE)
        require(near.dwithin(outline, ON_IT), why, "something else comes first")
    return trial.changed(changes, doors, trial.radius)


def try_without_body(game, index, why):
    """Take the blamed body out of a game, and see the agent get on. That ruins the game."""
    agent, crowd = game.agents[index], game.crowd
    require(why.reason == "waiting_for_body", why, "it blames no body")
    require(math.dist(why.point, why.body.position) < ON_IT, why, "that body is not there")
    crowd.remove(why.body)
    began = agent.position
    for _ in range(GETS_PAST_WITHIN * game.scene.fps):
        crowd.update(1 / game.scene.fps)
        has_left = (
            math.dist(agent.position, began) > TILE / 2 and agent.state is not AgentState.STUCK
        )
        if has_left or agent.state is AgentState.ARRIVED:
            return
    require(False, why, f"without that body it says {agent.why}")
