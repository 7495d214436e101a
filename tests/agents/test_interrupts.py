"""An exception at any point leaves a crowd whole."""

import math

import pytest

from navmesh_grid import COMPILED, AgentState
from tests.agents.stage import Body, Stage
from tests.interrupting import interrupt, moments

MOST = 250 if COMPILED else 10
STOPS = [(0.5, 3.5), (1.5, 3.5)]


class Scene:
    """An agent in each phase, one frame before an edit is seen and one of them arrives."""

    def __init__(self):
        self.stage = stage = Stage("........#./........##/........../........../..........")
        self.heard, self.prey = [], Body((9.5, 0.5))
        self.idle, self.arrived = stage.add((0.5, 0.5)), stage.add((2.5, 0.5))
        self.stranded, self.arriving = stage.add((7.5, 4.5)), stage.add((0.5, 4.5), speed=1)
        self.guard, self.chaser = stage.add(STOPS[0]), stage.add((3.5, 1.5))
        for agent in stage.crowd:
            agent.on_arrive = agent.on_fail = self.heard.append
        self.arrived.move_to((2.5, 0.5))
        self.stranded.move_to((8.5, 4.5))
        self.arriving.move_to((0.75, 4.5))
        self.guard.patrol(STOPS, mode="once", pause=0.25)
        self.chaser.chase(self.prey)
        stage.run(0.2, 10)
        assert self.heard == [self.arrived, self.stranded, self.guard]
        stage.grid.set_costs([(6, 0), (6, 1), (6, 2)], math.inf)
        self.late = Body((4.5, 0.5))

    def act(self, name):
        stage = self.stage
        return {
            "update": lambda: stage.crowd.update(0.1),
            "add": lambda: stage.crowd.add(self.late, stage.nav, speed=1),
            "remove": lambda: stage.crowd.remove(self.idle),
            "order": lambda: self.idle.move_to((1.5, 1.5)),
            "stop": self.arrived.stop,
        }[name]


@pytest.mark.parametrize("name", ["update", "add", "remove", "order", "stop"])
def test_ctrl_c_loses_no_agent_and_repeats_no_callback(name):
    for line in moments(lambda: Scene().act(name), MOST):
        scene = Scene()
        crowd = scene.stage.crowd
        interrupt(scene.act(name), line)
        scene.stage.run(5, 10)
        assert len(crowd) == 5 + (scene.idle in crowd) + (scene.late in crowd)
        assert scene.idle in crowd or name == "remove"
        assert scene.arriving.body.position == (0.75, 4.5)
        assert scene.guard.body.position == STOPS[1]
        assert scene.chaser.body.position == scene.prey.position
        assert {a.state for a in (scene.arriving, scene.guard, scene.chaser)} == {"arrived"}
        assert scene.stranded.state is AgentState.NO_PATH
        assert [scene.heard.count(a) for a in (scene.arrived, scene.stranded)] == [1, 1]
        # A callback that Ctrl+C strikes on its way in is lost, like one struck in its first line.
        assert scene.heard.count(scene.arriving) <= 1
        assert len(scene.heard) - scene.heard.count(scene.idle) >= 5
        for agent in crowd:
            agent.move_to((agent.position[0], agent.position[1] + 0.125))
        assert {agent.state for agent in crowd} == {AgentState.MOVING}
        scene.stage.run(1, 10)
        assert {agent.state for agent in crowd} == {AgentState.ARRIVED}


def test_a_body_that_raises_on_being_moved_holds_nobody_up_for_good():
    class Brittle:
        place, failures = (0.5, 1.5), 0

        @property
        def position(self):
            return self.place

        @position.setter
        def position(self, point):
            if point[0] > 2 and self.failures < 3:
                self.failures += 1
                raise RuntimeError("the game's own")
            self.place = point

    stage, errors = Stage("...../S...G"), 0
    brittle, other = stage.crowd.add(Brittle(), stage.nav, speed=3), stage.add()
    brittle.move_to((4.5, 1.5))
    other.move_to(stage.goal)
    for _ in range(120):
        try:
            stage.crowd.update(1 / 60)
        except RuntimeError:
            errors += 1
    assert (errors, brittle.body.position, other.body.position) == (3, (4.5, 1.5), stage.goal)
    assert brittle.state is other.state is AgentState.ARRIVED
