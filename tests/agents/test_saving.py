import copy
import json
import math
import pathlib
import re
from types import SimpleNamespace

import pytest

from navmesh_grid import (
    AgentState,
    Crowd,
    InvalidValueError,
    MapSet,
    MapSetNavigator,
    NavGrid,
    NavigationError,
)
from tests.agents.stage import Body, Stage, open_ground

SAMPLES = sorted((pathlib.Path(__file__).parent / "saves").glob("version-*.json"))
NAMES = ("idler", "mover", "smith", "wolf", "hare", "dog", "guard", "cow", "actor", "left", "right")


def level():
    """Return a stage, its agents by name with no orders, and the player."""
    stage, player = Stage(open_ground(40, 24)), Body((30.5, 20.5))
    stage.crowd.avoid(player, radius=0.3, name="player")
    agents = {
        name: stage.add((1.5, 1.5 + 2 * row), name=name, facing="up" if name == "guard" else None)
        for row, name in enumerate(NAMES)
    }
    agents["cow"].body.position = (37.5, 2.5)  # Where nobody will jostle it.
    return stage, agents, player


def game():
    stage, agents, player = level()
    agents["mover"].move_to((20, 1), within=1)
    agents["smith"].approach((15, 5), within=0.5)
    agents["wolf"].chase(player, stop_distance=6, keep_away=2, see_through=["wall"])
    agents["hare"].flee(agents["idler"], safe_distance=12)
    agents["dog"].follow(player)
    agents["guard"].patrol([(2, 13), (9, 13), (9, 14)], mode="once", pause=[1, 2, math.inf])
    agents["cow"].wander(radius=1, pause=(0.5, 1))
    agents["actor"].walk(stage.nav.find_path((1, 6), (18, 9)))
    stage.crowd.move_group([agents["left"], agents["right"]], (14, 21.5))
    return stage, agents


def ending(stage, agents, seconds):
    calls = []
    for agent in agents.values():
        agent.on_arrive = lambda agent: calls.append(agent.name)
    stage.run(seconds)
    exact = {name: agents[name].position for name in ("idler", "guard", "cow", "actor", "left")}
    states = {name: agent.state for name, agent in agents.items()}
    return exact, states, sorted(name for name in calls if name not in ("dog", "wolf"))


@pytest.mark.parametrize("seconds", [0, 0.05, 0.7, 1.5, 4, 13])
def test_a_restored_crowd_goes_on_to_the_same_end(seconds):
    stage, agents = game()
    stage.run(seconds)
    agents["idler"].push((1, 0), 0.5)
    stage.run(0.1 * bool(seconds))
    saved = json.loads(json.dumps(stage.crowd.save(), allow_nan=False))
    later, restored, _ = level()
    later.run(1)
    later.crowd.restore(saved)
    for name, agent in agents.items():
        read = [
            (a.body.position, a.body.angle, a.state, a.direction) for a in (agent, restored[name])
        ]
        assert read[0] == read[1]
    (places, *rest), (other_places, *other_rest) = (
        ending(stage, agents, 16),
        ending(later, restored, 16),
    )
    assert rest == other_rest
    assert all(math.dist(places[name], other_places[name]) < 0.01 for name in places)


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.stem)
def test_every_released_version_opens(sample):
    saved, (stage, agents, player) = json.loads(sample.read_text()), level()
    stage.crowd.restore(saved)
    for name, record in saved["agents"].items():
        assert (list(agents[name].body.position), agents[name].state) == (
            record["position"],
            record["state"],
        )
    stage.run(16)
    ends = {"idler": (2.5, 1.5), "guard": (9, 14), "actor": (18.5, 14.5), "left": (14, 20.5)}
    assert {name: agents[name].position for name in ends} == {
        name: pytest.approx(end) for name, end in ends.items()
    }
    assert math.dist(agents["mover"].position, (20, 1)) == pytest.approx(1)
    assert math.dist(agents["smith"].position, (15, 5)) == pytest.approx(0.83, abs=0.05)
    assert 2 <= math.dist(agents["wolf"].position, player.position) <= 6.1
    assert math.dist(agents["dog"].position, player.position) < 2
    assert math.dist(agents["hare"].position, (2.5, 1.5)) >= 12
    assert math.dist(agents["cow"].position, (37.5, 2.5)) <= 1


def test_the_present_version_has_a_sample():
    assert SAMPLES[-1].stem == f"version-{level()[0].crowd.save()['version']}"


def paths_in(data, path=()):
    if isinstance(data, dict | list):
        for key in list(data if isinstance(data, dict) else range(min(len(data), 2))):
            yield (*path, key)
            yield from paths_in(data[key], (*path, key))


@pytest.mark.parametrize("damage", ["missing", "text", math.nan, -1e300, [], {}])
def test_damage_anywhere_is_refused_whole_or_else_harmless(damage):
    saved, (stage, _, _) = json.loads(SAMPLES[-1].read_text()), level()
    before, refused, paths = stage.crowd.save(), 0, list(paths_in(saved))
    for *parents, key in paths:
        data = holder = copy.deepcopy(saved)
        for parent in parents:
            holder = holder[parent]
        if damage == "missing":
            del holder[key]
        else:
            holder[key] = damage
        try:
            stage.crowd.restore(data)
        except NavigationError:
            refused += 1
            assert stage.crowd.save() == before
        else:
            stage.run(0.05)
            stage.crowd.restore(before)
    assert refused > len(paths) / 2


def test_a_velocity_that_no_agent_can_have_is_refused():
    stage = Stage("S..G")
    stage.add(name="cart", acceleration=5)
    data = stage.crowd.save()
    data["agents"]["cart"]["velocity"] = [1e300, 0.0]
    with pytest.raises(InvalidValueError, match="velocity"):
        stage.crowd.restore(data)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (json.dumps, "json.loads first"),
        (lambda data: {"version": 1, "score": 7}, "is not what crowd.save() gives"),
        (lambda data: {**data, "version": 99}, "newer navmesh_grid, as version 99"),
        (lambda data: {**data, "agents": {"cat": {}}}, "an agent named 'cat'"),
        (
            lambda data: {**data, "agents": {"dog": {}}},
            "data['agents']['dog']['heading'] is missing",
        ),
    ],
)
def test_an_error_says_which(change, message):
    stage, _ = game()
    with pytest.raises(InvalidValueError, match=re.escape(message)):
        stage.crowd.restore(change(stage.crowd.save()))


def test_names_that_are_missing_or_used_twice():
    (stage, agents), (later, _, player) = game(), level()
    saved = stage.crowd.save()
    later.crowd.remove(player)
    with pytest.raises(InvalidValueError, match="order of wolf is about 'player'"):
        later.crowd.restore(saved)
    extra = stage.add()
    with pytest.raises(InvalidValueError, match=r"agent 12 \(Body\) has no name"):
        stage.crowd.save()
    extra.name = "dog"
    for attempt in (stage.crowd.save, lambda: stage.crowd.restore(saved)):
        with pytest.raises(InvalidValueError, match="2 bodies in this crowd are named 'dog'"):
            attempt()
    extra.name = "cat"
    agents["cow"].flee(Body((0, 0)))
    with pytest.raises(InvalidValueError, match="order of cow is about a Body that has no name"):
        stage.crowd.save()
    stage.crowd.restore(saved)
    assert extra.state is AgentState.IDLE


def test_a_chase_is_restored_on_a_map_without_the_terrain_that_it_sees_through():
    lake = NavGrid([[1, 1, 1], [1, 1, math.inf]], terrain=[["ground"] * 3, ["water"] * 3])
    maps, crowd = MapSet({"lake": lake, "inn": NavGrid([[1, 1, 1]])}), Crowd(deterministic=True)
    maps.add_link(("lake", (0, 0)), ("inn", (0, 0)))
    hero, nav = SimpleNamespace(position=(2.5, 0.5)), MapSetNavigator(maps)
    archer = crowd.add(
        SimpleNamespace(position=(1.5, 1.5)), nav, speed=2, map="lake", name="archer"
    )
    crowd.avoid(hero, radius=0.3, name="hero", map="inn")
    archer.chase(hero, stop_distance=1, see_through=["water"])
    for _ in range(200):
        crowd.update(1 / 60)
    saved = crowd.save()
    crowd.restore(saved)
    assert archer.map == "inn"
    assert crowd.save()["agents"]["archer"]["order"] == saved["agents"]["archer"]["order"]


def test_a_body_that_was_just_put_on_a_taken_cell_does_not_take_it_when_restored():
    def level():
        stage = Stage(open_ground(8, 1), crowd=Crowd(deterministic=True, tile_locked=True))
        return stage, [stage.add(stage.at(x, 0), name=str(x)) for x in (0, 5)]

    stage, (intruder, holder) = level()
    stage.run(0.1)
    intruder.body.position = holder.body.position
    copy, copies = level()
    copy.crowd.restore(stage.crowd.save())
    stage.run(0.1)
    assert holder.cell == (5, 0)
    assert [agent.cell for agent in copies] == [intruder.cell, holder.cell]
