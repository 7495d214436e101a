"""What public objects do when a game sets attributes on them, copies them or drops them."""

import copy
import gc
import math
import pickle
import weakref
from types import SimpleNamespace

import numpy as np
import pytest

from navmesh_grid import (
    Crowd,
    InvalidAttributeError,
    InvalidTypeError,
    NavGrid,
    Navigator,
    load_tiled,
)
from navmesh_grid.agents.bindings.binding import NavBinding
from navmesh_grid.search.unit_graph import UnitGraph
from navmesh_grid.strict import internals
from tests.conftest import ROOT


@pytest.fixture
def level():
    grid = NavGrid(np.ones((4, 4)))
    nav, crowd = Navigator(grid), Crowd()
    return SimpleNamespace(
        grid=grid,
        nav=nav,
        crowd=crowd,
        agent=crowd.add(SimpleNamespace(position=(1, 1)), nav, speed=1),
        obstacle=grid.add_obstacle([(3, 3)]),
        link=grid.add_link((0, 0), (0, 3)),
        field=nav.distance_field([(0, 0)]),
        request=nav.request_path((0, 0), (1, 1)),
        trace=nav.trace((0, 0), (1, 1)),
    )


@pytest.mark.parametrize(
    ("target", "name", "message"),
    [
        ("agent", "health", "agent.body"),
        ("agent", "state", "Agent.state cannot be set"),
        ("agent", "on_arrived", r"Did you mean on_arrive\?"),
        ("agent", "sped", r"Did you mean speed\?"),
        ("agent", "move_to", r"call move_to\("),
        ("crowd", "avoidance", r"Crowd\(...\)"),
        ("nav", "costs", r"Navigator\(...\)"),
        ("nav", "size", r"Navigator\(...\)"),
        ("grid", "cell_size", "with its methods"),
        ("obstacle", "active", "Remove it"),
        ("link", "duration", "Remove it"),
        ("field", "max_cost", "new field"),
        ("request", "goal", "cancel"),
    ],
)
def test_setting_an_attribute_that_would_do_nothing_raises(level, target, name, message):
    with pytest.raises(InvalidAttributeError, match=message):
        setattr(getattr(level, target), name, 2)


def test_a_games_tests_may_replace_a_method(level, mocker):
    spy = mocker.spy(level.nav, "connected")
    assert level.nav.connected((0, 0), (1, 1))
    spy.assert_called_once()


class Level(NavGrid):
    pass


@pytest.mark.parametrize("first", ["grid", "nav"])
def test_a_subclass_may_hold_its_own_navigator_and_be_pickled(first):
    grid = Level([[1, 5]])
    grid.nav = Navigator(grid)
    twin = pickle.loads(pickle.dumps(grid if first == "grid" else grid.nav))
    nav = twin.nav if first == "grid" else twin
    nav.grid.set_cost((1, 0), 2)
    assert (nav.grid.nav, nav.find_path((0, 0), (1, 0)).cost) == (nav, 2)


@pytest.mark.parametrize("clone", [pickle.dumps, copy.deepcopy])
@pytest.mark.parametrize("name", ["crowd", "agent", "field", "request", "trace"])
def test_what_cannot_be_copied_says_so(level, name, clone):
    with pytest.raises(InvalidTypeError, match="cannot be pickled or copied"):
        clone({"held by": getattr(level, name)})


def test_a_copied_handle_still_removes_its_edit(level):
    copy.copy(level.obstacle).remove()
    copy.copy(level.link).remove()
    assert (level.grid.cost_at((3, 3)), level.grid.links) == (1, ())


def test_a_handle_outlives_its_grid():
    crate = NavGrid([[1]]).add_obstacle([(0, 0)])
    for handle in (pickle.loads(pickle.dumps(crate)), crate):
        handle.remove()
        assert not handle.active


@pytest.mark.parametrize("algorithm", ["auto", "bidirectional", "hierarchical"])
def test_a_dropped_level_is_freed_without_the_garbage_collector(algorithm):
    def play():
        grid = load_tiled(ROOT / "tilemaps" / "village.tmx")
        nav, crowd = Navigator(grid, algorithm=algorithm), Crowd(budget=0, deterministic=True)
        here, there = (grid.objects[name].cell for name in ("player", "keep gem"))
        grid.add_obstacle([(0, 0)])
        grid.add_link(here, (1, 1))
        bodies = [SimpleNamespace(position=grid.center_of(here)) for _ in range(14)]
        agents = [crowd.add(body, nav, speed=50) for body in bodies]
        for agent in agents:
            agent.move_to(grid.center_of(there))
        agents[0].chase(agents[1])
        agents[1].chase(agents[0])
        agents[2].flee(agents[0])
        agents[3].wander()
        for _ in range(20):
            grid.set_cost((2, 2), 1 if grid.cost_at((2, 2)) == math.inf else math.inf)
            crowd.update(0.1)
        nav.request_path(here, there)
        nav.request_field([there])
        nav.update(0)
        next(nav.trace(here, there))
        return [weakref.ref(each) for each in (grid, internals(grid), nav, crowd)]

    def count_graphs():
        return sum(type(each) in (UnitGraph, NavBinding) for each in gc.get_objects())

    gc.collect()
    gc.disable()
    try:
        before = count_graphs()
        assert [reference() for reference in play()] == [None] * 4
        assert count_graphs() == before
    finally:
        gc.enable()
