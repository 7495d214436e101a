"""Agents that go from map to map, whether they move freely or from tile to tile."""

import json
import math
import random

import numpy as np
import pytest

from navmesh_grid import (
    AgentState,
    Crowd,
    InvalidValueError,
    MapSet,
    MapSetNavigator,
    NavGrid,
    Navigator,
)
from tests.agents.call_sequences.bodies import Engine
from tests.agents.stage import Body

ARRIVED, MOVING, NO_PATH = AgentState.ARRIVED, AgentState.MOVING, AgentState.NO_PATH


class Town:
    """A house and a shop, each with a door to the street. The river's only bridge is a map too."""

    def __init__(self, tile_locked):
        street = NavGrid.from_text("\n".join(["......#..."] * 5))
        small = {name: NavGrid(np.ones((4, 4))) for name in ("house", "shop", "bridge")}
        self.maps, self.tile_locked = MapSet({"street": street, **small}), tile_locked
        self.door = self.maps.add_link(("house", (0, 3)), ("street", (0, 0)))
        self.maps.add_link(("shop", (0, 3)), ("street", (4, 0)))
        self.maps.add_link(("street", (5, 4)), ("bridge", (0, 0)))
        self.maps.add_link(("street", (7, 4)), ("bridge", (3, 0)))
        self.nav, self.heard = MapSetNavigator(self.maps), []
        self.crowd = Crowd(tile_locked=tile_locked, deterministic=True)

    def at(self, name, x, y):
        return self.maps[name].center_of((x, y))

    def add(self, name, x, y, /, **options):
        agent = self.crowd.add(Body(self.at(name, x, y)), self.nav, speed=4, map=name, **options)
        agent.on_map_change = lambda agent: self.heard.append(agent.map)
        agent.on_arrive = lambda _: self.heard.append("arrived")
        agent.on_fail = lambda _: self.heard.append("failed")
        return agent

    def avoid(self, name, x, y):
        self.crowd.avoid(body := Body(self.at(name, x, y)), radius=0.4, map=name, name="player")
        return body

    def run(self, seconds):
        for _ in range(round(seconds * 60)):
            self.crowd.update(1 / 60)


@pytest.fixture(params=[False, True], ids=["free", "tile-locked"])
def town(request):
    return Town(request.param)


def test_it_walks_through_two_doors_and_arrives_once(town):
    agent, goal, lefts = town.add("house", 3, 0), town.at("shop", 3, 1), []
    agent.on_link = lambda _, link: town.heard.append(link is town.door)
    for _ in range(400):
        agent.move_to(goal, map="shop")
        town.run(1 / 60)
        lefts.append(agent.distance_left)
    assert town.heard == [True, "street", False, "shop", "arrived"]
    assert (agent.body.position, agent.state, agent.nav) == (goal, ARRIVED, town.nav)
    frames = lefts.index(0)
    assert all(left >= 4 * (frames - at - 6) / 60 for at, left in enumerate(lefts))


def test_a_place_on_its_own_map_is_reached_by_way_of_another(town):
    agent, goal = town.add("street", 0, 4), town.at("street", 9, 0)
    for _ in range(400):
        agent.move_to(goal)
        town.run(1 / 60)
    assert town.heard == ["bridge", "street", "arrived"]
    assert agent.body.position == goal


def test_a_door_takes_its_time(town):
    town.door.remove()
    town.maps.add_link(("house", (0, 3)), ("street", (0, 0)), duration=2)
    agent = town.add("house", 1, 3)
    agent.move_to(town.at("street", 0, 0), map="street")
    town.run(2.1)
    assert (agent.map, agent.state) == ("house", MOVING)
    town.run(0.4)
    assert (agent.map, agent.state) == ("street", ARRIVED)


def test_it_waits_while_a_door_on_another_map_is_shut(town):
    shutter, agent = town.maps["shop"].add_obstacle([(0, 3)]), town.add("house", 3, 0)
    agent.move_to(town.at("shop", 3, 1), map="shop")
    town.run(1)
    town.maps["bridge"].set_cost((1, 1), 3)
    town.run(1)
    assert (town.heard, agent.state, agent.distance_left) == (["failed"], NO_PATH, math.inf)
    shutter.remove()
    town.run(6)
    assert town.heard == ["failed", "street", "shop", "arrived"]


def test_a_goal_in_a_wall_on_another_map_is_gone_up_to(town):
    agent = town.add("house", 3, 0)
    agent.move_to(town.at("street", 6, 1), map="street")
    town.run(6)
    assert town.heard == ["street", "failed"]
    assert math.dist(agent.position, town.at("street", 6, 1)) <= 1


def test_only_bodies_on_one_map_meet(town):
    walker, sleeper = town.add("house", 0, 1), town.add("shop", 1, 1, priority=9)
    town.avoid("bridge", 2, 1)
    walker.move_to(town.at("house", 3, 1))
    for _ in range(50):
        town.run(1 / 60)
        assert walker.position[1] == sleeper.position[1]
    assert walker.state is ARRIVED
    assert not walker.can_see(sleeper)
    assert town.crowd.near(sleeper.position, 9, map="shop") == [sleeper]


@pytest.mark.parametrize("order", ["chase", "follow", "approach"])
def test_it_goes_through_doors_after_a_body(town, order):
    player, agent = town.avoid("house", 1, 1), town.add("house", 3, 3)
    getattr(agent, order)(player)
    for name, x, y in [("house", 1, 1), ("shop", 3, 0), ("street", 9, 1), ("street", 2, 2)]:
        town.crowd.place(player, town.at(name, x, y), map=name)
        town.run(1 / 60)
        assert agent.state is MOVING or name == "house"
        town.run(8)
        assert (agent.map, agent.state) == (name, ARRIVED)
        assert math.dist(agent.position, player.position) < 2.7


def test_a_fleer_is_safe_on_another_map_until_its_threat_comes_in(town):
    player, agent = town.avoid("house", 1, 1), town.add("street", 1, 1)
    agent.flee(player, safe_distance=3)
    town.run(1)
    assert (agent.state, agent.position) == (ARRIVED, town.at("street", 1, 1))
    town.crowd.place(player, town.at("street", 0, 0), map="street")
    town.run(2)
    assert math.dist(agent.position, player.position) >= 3


def test_a_guard_goes_back_to_its_own_map_to_resume_its_round(town):
    player, guard = town.avoid("shop", 3, 0), town.add("house", 1, 1)
    guard.patrol([town.at("house", 1, 1), town.at("house", 3, 1)], pause=0.2)
    town.run(0.3)
    duty = guard.order
    guard.chase(player)
    town.run(6)
    assert guard.map == "shop"
    guard.resume(duty)
    town.run(6)
    assert (guard.map, guard.order) == ("house", duty)


def test_a_crowd_gets_through_one_door_both_ways(town):
    rng = random.Random(1)
    inside, outside = (rng.sample([(x, y) for x in range(1, 4) for y in range(3)], 5) for _ in "ab")
    goals = {town.add("house", *a): ("street", *b) for a, b in zip(inside, outside, strict=True)}
    goals |= {town.add("street", *b): ("house", *a) for a, b in zip(inside, outside, strict=True)}
    for agent, goal in goals.items():
        agent.move_to(town.at(*goal), map=goal[0])
    town.run(20)
    for agent, goal in goals.items():
        assert (agent.map, agent.cell, agent.state) == (goal[0], goal[1:], ARRIVED)


@pytest.mark.parametrize("seconds", [0, 0.5, 1.4, 2.6, 6])
def test_a_saved_game_holds_the_maps(town, seconds):
    town.add("house", 3, 0, name="ann").move_to(town.at("shop", 3, 1), map="shop")
    town.run(seconds)
    later = Town(town.tile_locked)
    agent = later.add("bridge", 0, 0, name="ann")
    later.crowd.restore(json.loads(json.dumps(town.crowd.save())))
    assert agent.map == next(iter(town.crowd)).map
    later.run(6)
    assert (agent.map, agent.cell, agent.state) == ("shop", (3, 1), ARRIVED)
    assert (town.heard + later.heard).count("arrived") == 1


def test_a_missing_or_unknown_map_is_named_and_changes_nothing(town):
    agent, point = town.add("house", 1, 1, name="ann"), town.at("house", 2, 2)
    lone = town.crowd.add(
        Body(point), Navigator(town.maps["house"]), speed=1, map="house", name="bo"
    )
    data = town.crowd.save()
    data["agents"]["ann"]["map"] = "cellar"
    for call, message in [
        (lambda: town.crowd.add(Body(point), town.nav, speed=1), "which map"),
        (
            lambda: town.crowd.add(Body(point), town.nav, speed=1, map="hose"),
            "no map is named 'hose'",
        ),
        (lambda: town.crowd.avoid(Body(point), radius=1), "Give map= for every body"),
        (lambda: town.crowd.avoid(Body(point), radius=1, map="hose"), "no map is named"),
        (lambda: town.crowd.place(agent, point, map="hose"), "no map is named"),
        (lambda: town.crowd.place(lone, point, map="shop"), "Give it a MapSetNavigator"),
        (lambda: town.crowd.near(point, 1), "Use map= to say which"),
        (lambda: town.crowd.restore(data), "'cellar'"),
        (lambda: agent.move_to(point, map="hose"), "no map is named"),
        (lambda: lone.move_to(point, map="shop"), "Give it a MapSetNavigator"),
    ]:
        with pytest.raises(InvalidValueError, match=message):
            call()
    assert (len(town.crowd), agent.map, agent.cell, agent.order) == (2, "house", (1, 1), None)


@pytest.mark.parametrize("has_arrived", [False, True])
def test_one_who_stands_in_a_door_makes_way(town, has_arrived):
    walker, lounger = town.add("house", 3, 0), town.add("house", 0, 3)
    if has_arrived:
        lounger.move_to(lounger.position)
    walker.move_to(town.at("street", 2, 2), map="street")
    town.run(8)
    assert (walker.map, walker.cell, walker.state) == ("street", (2, 2), ARRIVED)
    assert (lounger.map, lounger.cell) == ("house", (0, 3))


@pytest.mark.parametrize(
    "held",
    [[("street", 0, 0)], [("house", 0, 3), ("house", 0, 2), ("house", 1, 3), ("house", 1, 2)]],
)
def test_it_is_stuck_while_a_door_is_held_and_then_goes_on(held):
    town = Town(tile_locked=True)
    guards, walker = [town.avoid(*place) for place in held], town.add("street", 2, 2)
    walker.move_to(town.at("house", 3, 0), map="house")
    town.run(8)
    assert (walker.map, walker.state, town.heard) == ("street", AgentState.STUCK, ["failed"])
    for guard in guards:
        town.crowd.remove(guard)
    town.run(4)
    assert (walker.map, walker.cell, walker.state) == ("house", (3, 0), ARRIVED)


@pytest.mark.parametrize("order", ["move_to", "wander"])
def test_new_orders_about_another_map_do_not_hide_that_it_is_stuck(town, order):
    agent = town.add("street", 2, 2, driver=Engine(lambda start, end: False))
    x, y = town.at("house", 2, 1)
    for second in range(10):
        if order == "move_to":
            agent.move_to((x + second / 100, y), map="house")
        else:
            agent.wander(area=(x, x + 1, y, y + 1), map="house", seed=1)
        town.run(1)
    assert (agent.state, town.heard) == (AgentState.STUCK, ["failed"])
    agent.move_to(town.at("shop", 1, 1), map="shop")
    town.run(1)
    assert agent.state is MOVING


def test_a_full_room_takes_nobody_more():
    town = Town(tile_locked=True)
    for x, y in np.ndindex(4, 4):
        town.add("house", x, y)
    late = town.add("street", 2, 2)
    with pytest.raises(InvalidValueError, match="no room"):
        town.crowd.place(late, town.at("house", 1, 1), map="house")
    late.move_to(town.at("house", 1, 1), map="house")
    town.run(6)
    assert (late.map, late.cell, late.state) == ("street", (0, 0), AgentState.STUCK)


def test_a_player_who_steps_into_a_door_stays_beyond_it_and_can_come_back():
    town = Town(tile_locked=True)
    town.maps["house"].add_obstacle([(1, 3)])
    player, dog = town.add("street", 1, 0), town.add("street", 3, 0)
    player.on_arrive = lambda _: town.crowd.place(player, town.at("house", 0, 3), map="house")
    dog.follow(player)
    player.step("left")
    town.run(0.3)
    player.on_arrive = None
    assert player.step("up")
    town.run(4)
    assert (player.map, player.cell, dog.map) == ("house", (0, 2), "house")
    assert player.step("down")


def test_one_that_is_moved_out_of_a_door_comes_back_to_it(town):
    town.door.remove()
    town.maps.add_link(("house", (0, 3)), ("street", (0, 0)), duration=1)
    walker = town.add("street", 0, 1)
    walker.move_to(town.at("house", 2, 2), map="house")
    town.run(0.5)
    walker.body.position = town.at("street", 5, 4)
    town.run(1.5)
    assert walker.map == "street"
    town.run(4)
    assert (walker.map, walker.state) == ("house", ARRIVED)


def test_a_chaser_keeps_track_of_a_body_that_leaves_the_crowd_and_joins_again(town):
    player, chaser = town.avoid("shop", 3, 0), town.add("street", 1, 1)
    chaser.chase(player, stop_distance=1.5)
    town.run(0.1)
    town.crowd.remove(player)
    town.run(5)
    assert (chaser.map, chaser.state) == ("shop", ARRIVED)
    town.crowd.avoid(player, radius=0.4, map="house")
    town.run(6)
    assert (chaser.map, chaser.state) == ("house", ARRIVED)


def test_the_same_point_on_its_own_map_is_another_order(town):
    walker = town.add("street", 3, 3)
    walker.move_to((2.5, 2.5), map="house")
    town.run(0.1)
    walker.move_to((2.5, 2.5))
    town.run(5)
    assert (walker.map, walker.state) == ("street", ARRIVED)


def test_restoring_onto_another_map_is_a_change_of_map(town):
    cook = town.add("house", 1, 1, name="cook")
    saved = town.crowd.save()
    town.crowd.place(cook, town.at("shop", 1, 1), map="shop")
    town.run(0.1)
    town.crowd.restore(saved)
    town.run(0.1)
    assert town.heard == ["shop", "house"]
