"""Plays a scene as a game would, until it is decided, and judges how it ends."""

import json
import math
import random
from collections import Counter
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np

from navmesh_grid import AgentState, Crowd, Navigator

from .blame import Trial, WrongBlame, follow_advice, try_without_body
from .floor import prepared_union
from .packs import behind_the_rest, has_free_place, middle_of, places_round
from .referee import Referee

FINISH_SECONDS = 200  # From when the last door opens and the last target stops.
SETTLE_SECONDS = 15  # From when all have finished.
QUIET_SECONDS = 2  # Of stillness, after which a scene with nothing amiss is over.
WANDER_SECONDS = (10, 30)  # Wanderers are stopped between these, once the rest have finished.
PUSH_SECONDS = 0.2
SPECK = 0.01  # The radius of a target that is in the crowd only so that it has a name.
MOST_EXPERIMENTS = 4  # Of each kind, in one scene.
UNEVEN = (0.4, 1.6)  # A frame's length, over the usual one.


class Body:
    def __init__(self, position):
        self.position, self.angle = position, 0.0


@dataclass
class Outcome:
    faults: dict  # By name, the first Fault of each.
    seconds: float
    states: list
    trails: np.ndarray  # Positions by [frame, agent].
    doors: list  # The outline of each door that shut.


class Game:
    def __init__(self, scene):
        self.scene, self.roles = scene, scene.roles
        self.targets = {target: Body(target.route[0]) for target in scene.targets}
        self.agents, self.pushes, self.saves_at = [], sorted(scene.pushes), scene.saves_at
        self.arrivals = set()  # The numbers of those whose `on_arrive` was called in this frame.
        self._make_crowd([role.start for role in self.roles])
        self._give_orders()
        self.referee = Referee(scene, self.agents)
        self.rng, self.trails = random.Random(scene.seed), [self.referee.places]
        self.shut, self.outlines, self.door_tiles = {}, {}, {}
        self.frames, self.stuck, self.shut_in = 0, {}, {}  # The last two: see `_note_failures`.
        self.stopped, self.advice = {}, Counter()  # Who was stopped, by frame; the reasons tried.
        self._picture, self._shut_out = None, []  # How things stood when that was last worked out.
        self.packs = []  # Each target's chasers, where they outnumber the places round it.
        for target in scene.targets:
            pack = [i for i in self.given("chase") if self.roles[i].target is target]
            if pack and len(pack) > places_round([self.roles[i] for i in pack], scene.floor):
                self.packs.append(pack)
        things = {id(role.thing) for role in self.roles if role.thing}
        rings = [[i for i, role in enumerate(self.roles) if id(role.thing) == at] for at in things]
        self.packs += [ring for ring in rings if len(ring) > 1]
        self.must_arrive = [
            i for i, r in enumerate(self.roles) if r.order not in ("idle", "wander")
        ]

    def _make_crowd(self, places):
        self.crowd, nav = Crowd(deterministic=True), Navigator(self.scene.floor.grid)
        for number, (target, body) in enumerate(self.targets.items()):
            if target.radius or self.scene.saves_at < math.inf:
                self.crowd.avoid(body, radius=target.radius or SPECK, name=f"target {number}")
        self.agents[:] = [
            self.crowd.add(
                Body(place),
                nav,
                speed=role.speed,
                radius=role.radius,
                name=str(number),
                **role.handling,
            )
            for number, (role, place) in enumerate(zip(self.roles, places, strict=True))
        ]
        for agent in self.agents:
            agent.on_arrive = lambda agent: self.arrivals.add(int(agent.name))

    def _give_orders(self):
        things = {}
        for role, agent in zip(self.roles, self.agents, strict=True):
            if role.order == "move_to":
                agent.move_to(role.goal, **role.options)
            elif role.order == "walk":
                agent.walk(agent.nav.find_world_path(role.start, role.goal, radius=role.radius))
            elif role.order == "approach":
                left, bottom, right, top = role.thing.bounds
                thing = things.setdefault(role.thing, Body(role.thing.centroid.coords[0]))
                thing.width, thing.height = right - left, top - bottom
                agent.approach(thing, **role.options)
            elif role.order not in ("idle", "move_group"):
                bodies = [self.targets[role.target]] if role.target else []
                getattr(agent, role.order)(*bodies, **role.options)
        if group := self.given("move_group"):
            self.crowd.move_group([self.agents[i] for i in group], self.roles[group[0]].goal)

    def _interfere(self):
        """Knock agents back, and swap the crowd for one that is restored from its save."""
        referee = self.referee
        while self.pushes and self.pushes[0][0] <= referee.clock:
            _, index, offset = self.pushes.pop(0)
            self.agents[index].push(offset, PUSH_SECONDS)
            referee.pushed(index, offset, PUSH_SECONDS)
        if referee.clock >= self.saves_at:
            saved, self.saves_at = json.loads(json.dumps(self.crowd.save())), math.inf
            before = [(agent.body.position, agent.state, agent.direction) for agent in self.agents]
            self._make_crowd([role.start for role in self.roles])
            self.crowd.restore(saved)
            after = [(agent.body.position, agent.state, agent.direction) for agent in self.agents]
            referee.blame("restore", [a != b for a, b in zip(before, after, strict=True)])

    def stop(self, index):
        self.stopped.setdefault(self.frames, []).append(index)
        self.agents[index].stop()
        self.referee.has_order[index] = False

    def given(self, *orders):
        return [i for i, role in enumerate(self.roles) if role.order in orders]

    def _work_doors(self):
        floor, referee = self.scene.floor, self.referee
        for door in self.scene.doors:
            if (door.shuts_at <= referee.clock < door.opens_at) == (door in self.shut):
                continue
            if door in self.shut:
                self.shut.pop(door).remove()
            else:
                tiles = door.tiles or [floor.tile_at(referee.places[door.over])]
                self.door_tiles[door] = tiles
                self.outlines[door] = prepared_union([floor.tiles[tile] for tile in tiles])
                self.shut[door] = floor.grid.add_obstacle(floor.cells_of(tiles))
            referee.doors_are(prepared_union([self.outlines[each] for each in self.shut]))

    def frame(self):
        """Play and check one frame, and return the time at its end."""
        delta_time = (self.rng.uniform(*UNEVEN) if self.scene.uneven else 1) / self.scene.fps
        self._work_doors()
        self._interfere()
        places = {t: t.position_at(self.referee.clock + delta_time) for t in self.targets}
        for target, body in self.targets.items():
            body.position = places[target]
        self.arrivals.clear()
        self.crowd.update(delta_time)
        self.referee.watch(delta_time, places, self.arrivals)
        if self.referee.moved.any():
            self.trails.append(self.referee.places)
        self.frames += 1
        self._note_failures()
        return self.referee.clock

    def _note_failures(self):
        """Keep, by agent, the first explanation of its being STUCK and of its having no path."""
        for index, agent in enumerate(self.agents if self.scene.floor.plan else ()):
            if agent.state is AgentState.STUCK:
                self.stuck.setdefault(index, self.frames)
            is_news = agent.state is AgentState.NO_PATH and index not in self.shut_in
            if is_news and (why := agent.why).goal is not None:
                doors, ends = [*map(self.door_tiles.get, self.shut)], (agent.position, why.goal)
                self.shut_in[index] = Trial(self.scene.floor, doors, *ends, agent.radius), why

    def open_doors(self):
        while self.shut:
            self.shut.popitem()[1].remove()

    def waiting(self):
        """Return the members of packs that stand, as they may, behind those that have arrived."""
        referee, found = self.referee, set()
        for pack in self.packs:
            arrived = list(filter(referee.is_done, pack))
            moving = [i for i in pack if referee.states[i] is AgentState.MOVING]
            if arrived and moving:
                around = referee.places, referee.radii, self.scene.floor
                found |= behind_the_rest(arrived, moving, middle_of(self.roles[pack[0]]), *around)
        return found

    def shut_out_needlessly(self):
        """Return those who wait although they could walk to a free place."""
        referee = self.referee
        picture = referee.bodies.tobytes(), referee.states
        if picture != self._picture:
            around = referee.bodies, referee.all_radii, self.scene.floor
            self._picture = picture
            self._shut_out = [
                i for i in self.waiting() if has_free_place(i, self.roles[i], *around)
            ]
        return self._shut_out

    def unfinished(self):
        waiting = self.waiting()
        return [i for i in self.must_arrive if not self.referee.is_done(i) and i not in waiting]

    def astray(self):
        """Return the idle who are neither at home nor beside a body that has taken their home."""
        referee, found = self.referee, []
        for i in self.given("idle"):
            if i not in referee.turned_out and not referee.is_at(i, self.roles[i].start):
                found.append(i)
        return found

    def restless(self):
        return np.flatnonzero(self.referee.moved).tolist()


def _finish(game):
    """Play until all have finished, and tell whether they did so in time."""
    scene, wanderers = game.scene, game.given("wander")
    calm_at = max([0, *(d.opens_at for d in scene.doors), *(t.stops_at for t in scene.targets)])
    events = [time for time, _, _ in scene.pushes] + [scene.saves_at] * (scene.saves_at < math.inf)
    calm_at = max([calm_at, *(time + 2 * PUSH_SECONDS for time in events)])
    while (clock := game.frame()) < calm_at + FINISH_SECONDS:
        finished = clock > calm_at and not game.shut and not game.unfinished()
        while wanderers and clock > WANDER_SECONDS[0 if finished else 1]:
            game.stop(wanderers.pop())
        if finished and not wanderers:
            return True
    return not game.unfinished()


def _settle(game):
    """Play on until all is quiet and in order, or else record what is not."""
    referee = game.referee
    deadline, quiet_since = referee.clock + SETTLE_SECONDS, referee.clock
    while (clock := game.frame()) < deadline + QUIET_SECONDS:
        amiss = {"jitter": game.restless()}
        if not amiss["jitter"]:  # The rest are judged among bodies that stand still.
            amiss["not home"], amiss["unfinished"] = game.astray(), game.unfinished()
            amiss["free place"] = game.shut_out_needlessly()
        if any(amiss.values()):
            quiet_since = clock
        if clock > quiet_since + QUIET_SECONDS:
            return
        for name, guilty in amiss.items():
            if guilty and clock > deadline:
                referee.record(name, guilty[0])


def judge_explanations(game):
    """Try out what the agents said when they failed. A STUCK one needs the scene played again."""
    for index, (trial, why) in list(game.shut_in.items())[:MOST_EXPERIMENTS]:
        with _recording(game, index):
            game.advice.update(follow_advice(trial, why))
    for index, frames in list(game.stuck.items())[:MOST_EXPERIMENTS]:
        again = Game(game.scene)
        while again.frames < frames:
            for stopped in game.stopped.get(again.frames, ()):
                again.stop(stopped)
            again.frame()
        with _recording(game, index):
            try_without_body(again, index, again.agents[index].why)
            game.advice["waiting_for_body"] += 1
        again.open_doors()


@contextmanager
def _recording(game, index):
    try:
        yield
    except WrongBlame as wrong:
        print(f"seed {game.scene.seed}, agent {index}: {wrong}")
        game.referee.record("wrong blame", index)


def play(scene):
    """Play a scene and return its Outcome."""
    return play_out(Game(scene))


def play_out(game):
    referee = game.referee
    if _finish(game):
        _settle(game)
    else:
        referee.record("unfinished", game.unfinished()[0])
    game.open_doors()
    judge_explanations(game)
    doors = list(game.outlines.values())
    return Outcome(referee.faults, referee.clock, referee.states, np.array(game.trails), doors)
