"""Judges a whole sequence of calls: against a twin game, and against a restored copy."""

import json
import math
from dataclasses import dataclass, field

from navmesh_grid import AgentState, NavigationError

from .game import Game
from .referee import Fault, Referee, middle_of, order_of, target_of
from .watchdog import guarding_a_call
from .worlds import TILE

_FRAME = 1 / 30
_FRAMES_PER_LOOK = 6
_LONGEST = 45.0  # Seconds for which a game is left to come to its end.
_ENDLESS_FOR = 6.0  # Seconds for which an order that has no end is watched.
# Seconds for which an agent must stand in a state for that to be its end.
_LASTS = {AgentState.MOVING: 4.0, AgentState.STUCK: 4.0}
_USUALLY_LASTS = 1.0
_REPAIRS_LAST = 4.0  # A platformer's agents learn of an edit only once their graph is repaired.
_FAILED = AgentState.NO_PATH, AgentState.STUCK
_COMPANY = 3 * TILE  # Bodies with a smaller gap between them may change each other's steps.
_SAME_PLACE = 0.4  # In radii: each of two may be nudged by a fifth.
_FAR_AWAY = -100 * TILE


@dataclass
class End:
    """What became of one agent once the game stopped making calls.

    Attributes:
        states: Each state that it was in, in turn.
        has_met: Its steps may have decided its end. It came near another body of the crowd, other
            than the target of its order; or made way in the joint plan for a jam, which may be far
            off; or met a wall that only its engine knows of.
        has_no_way: Its last path falls short of its target, though it may get within range.
    """

    states: list
    position: tuple
    changed_at: float
    has_moved: bool = False
    has_met: bool = False
    has_no_way: bool = False
    heard: dict = field(default_factory=dict)

    @property
    def is_still(self):
        return len(self.states) == 1 and not self.has_moved

    def __repr__(self):
        states, (x, y) = ", ".join(self.states[-4:]), self.position
        return f"<{states} at ({x:.1f}, {y:.1f}), heard {self.heard}, met others: {self.has_met}>"


def judge_ending(game):
    twin = _twin_of(game)
    restored = _restore(game, twin)
    # A save does not say how a body came to be in a wall, which decides the way that it leaves by.
    walled = [each for each in game.cast() if not each.runs and game.referee.is_in_a_wall(each)]
    ends = play_to_the_end(game)
    if restored:
        copies = play_to_the_end(twin)
        for actor, copy in zip(game.actors, twin.actors, strict=True):
            is_in_both = actor in ends and copy in copies and actor not in walled
            if is_in_both and _has_still_target(actor, ends) and _has_still_target(copy, copies):
                _compare(game, actor, ends[actor], copies[copy])


def _twin_of(game):
    """Play the calls again, without the questions and the calls that were refused."""
    twin = Game(game.setup, game.idle_calls)
    twin.is_judged = False  # It is to do just what the game did.
    for call in game.calls:
        twin.play(call)
    twin.is_judged = True
    for frame, (ours, theirs) in enumerate(zip(game.trail, twin.trail, strict=True)):
        if ours != theirs:
            raise Fault(
                "changed", f"a question or a refusal shows in frame {frame}: {ours, theirs}"
            )
    return twin


def _restore(game, twin):
    """Give the twin a new crowd, restored from the game's. Tell whether that could be saved."""
    try:
        data = json.loads(json.dumps(game.crowd.save(game.lists), allow_nan=False))
    except NavigationError as error:
        if "has no name" not in str(error):
            raise
        return False
    old, twin.crowd, twin.referee = twin.crowd, twin.new_crowd(), Referee(twin)
    for number, actor in enumerate(twin.actors):
        if actor.name in data["agents"]:
            actor.body.position, nav = (_FAR_AWAY * (number + 1), _FAR_AWAY), actor.agent.nav
            first_map = next(iter(twin.world.grounds)) or actor.agent.map
            options = {**actor.options, "name": actor.name, "map": first_map}
            actor.agent = twin.crowd.add(actor.body, nav, **options)
            twin.listen(actor)
        elif not actor.agent and actor.body in old and _is_still_there(actor, data):
            twin.crowd.avoid(actor.body, name=actor.name, map=actor.map, **actor.options)
    twin.crowd.restore(data, twin.lists)
    again = twin.crowd.save(twin.lists)["agents"]
    for actor, copy in zip(game.actors, twin.actors, strict=True):
        if saved := data["agents"].get(actor.name):
            # An order is dropped if what it is about has left the game since the last update.
            state = actor.agent.state if saved["order"] else AgentState.IDLE
            if saved["order"] and "list" in saved["order"]:  # It has yet to choose from its list.
                state = AgentState.MOVING if game.sprites else AgentState.IDLE
            if (copy.agent.state, again[actor.name]["order"]) != (state, saved["order"]):
                raise Fault("forgot", f"{actor.agent!r} is restored as {copy.agent!r}: {saved}")
    return True


def _is_still_there(actor, data):
    """A crowd keeps a sprite that was killed before any frame had seen it in a list."""
    return getattr(actor.body, "sprite_lists", True) or json.dumps(actor.name) in json.dumps(data)


def play_to_the_end(game):
    """Play on with no more calls, until each agent is at rest or has an order with no end."""
    game.reactions.clear()
    game.heard.clear()
    began = game.now
    ends = {each: End([each.agent.state], each.body.position, began) for each in game.cast()}
    while game.now < began + _LONGEST:
        with guarding_a_call():
            for _ in range(_FRAMES_PER_LOOK):
                game.frame(_FRAME)
                for actor, end in ends.items():
                    _note_changes(game, actor, end)
        cast = game.cast()
        for actor in cast:
            ends[actor].has_met = ends[actor].has_met or _is_in_company(game, actor)
        if all(_is_over(game, actor, ends[actor], began) for actor in cast):
            break
    game.referee.judge_walls()
    for actor, end in ends.items():
        end.heard = {name: game.heard[actor, name] for name in ("on_arrive", "on_fail")}
        end.has_no_way = actor.agent.path is not None and not actor.agent.path.reached
        failures = sum(state in _FAILED for state in end.states[1:])
        if end.heard["on_fail"] < failures:
            raise Fault("unheard", f"{actor.name} failed {failures} times: {end}")
    return {actor: ends[actor] for actor in game.cast()}


def _note_changes(game, actor, end):
    is_refused = actor.agent.driver is not None and actor.agent.driver.has_refused
    end.has_met = end.has_met or is_refused or actor.agent._member.adapter.pose.follows_plan
    if actor.agent.state is not end.states[-1]:
        end.states.append(actor.agent.state)
        end.changed_at = game.now
    if math.dist(actor.body.position, end.position) > 1:
        end.position, end.changed_at, end.has_moved = actor.body.position, game.now, True


def _is_in_company(game, actor):
    return any(
        math.dist(middle_of(each), middle_of(actor)) < _COMPANY + 2 * actor.agent.radius
        for each in game.actors
        if each is not actor and each.body in game.crowd and each.body is not target_of(actor)
    )


def _is_endless(game, actor, seen=()):
    order = order_of(actor)
    if hasattr(actor.agent.order, "present") or getattr(order, "among", None):
        return True  # Its target may change whenever another body moves.
    if order is None:
        return False
    target = next((each for each in game.cast() if each.body is target_of(actor)), None)
    if target is not None:
        return target in seen or _is_endless(game, target, (*seen, actor))
    return order.kind in ("wander", "pace", "chase_nearest", "flee_all") or (
        order.kind == "patrol" and not order.once
    )


def _is_over(game, actor, end, began):
    state, has_lasted = end.states[-1], game.now - end.changed_at
    if _is_endless(game, actor) and len(end.states) > 1:
        return game.now > began + _ENDLESS_FOR and not game.referee.is_getting_nowhere(actor)
    if state is AgentState.MOVING and actor.agent.speed:
        return has_lasted > _LASTS[state] and game.referee.may_wait(actor, game.cast())
    return has_lasted > _LASTS.get(state, _REPAIRS_LAST if actor.runs else _USUALLY_LASTS)


def _has_still_target(actor, ends):
    return all(end.is_still for each, end in ends.items() if each.body is target_of(actor))


def _compare(game, actor, end, copy):
    """Raise unless a restored agent has come to the end that the saved one came to."""
    order = order_of(actor)
    if _is_endless(game, actor):
        return
    what = f"{actor.name}, with {order}: saved {end}, restored {copy}"
    is_alone = not (end.has_met or copy.has_met)
    if end.is_still and (is_alone or not copy.has_moved) and end.states != [AgentState.MOVING]:
        if any(copy.heard[name] > count for name, count in end.heard.items()):
            raise Fault("repeated", what)
        if is_alone and len(copy.states) > 1:
            raise Fault("forgot", what)
    # Among others, an agent may be held up in one game and get by in the other.
    states = {end.states[-1], copy.states[-1]}
    may_differ = states & {AgentState.STUCK, AgentState.MOVING} or (
        end.has_no_way and copy.has_no_way and states == {AgentState.ARRIVED, AgentState.NO_PATH}
    )
    if len(states) > 1 and (is_alone or not may_differ):
        raise Fault("differs", what)
    has_one_end = order is not None and order.kind in ("move_to", "walk", "step", "patrol", "march")
    is_exact = has_one_end and not getattr(order, "within", 0) and states == {AgentState.ARRIVED}
    apart = math.dist(end.position, copy.position)
    if is_alone and is_exact and apart > 2 + _SAME_PLACE * actor.agent.radius:
        raise Fault("differs", what)
