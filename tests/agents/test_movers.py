"""Every order works with a way of moving that the crowd has never seen."""

import math

import pytest

from navmesh_grid import AgentState, Crowd
from navmesh_grid.agents.backends.ground.mover import Event
from navmesh_grid.kernels.locomotion.pose import Pose
from tests.agents.stage import Body, Stage, open_ground


class Teleporter:
    """A mover that puts each body at the end of its route in the next frame."""

    def __init__(self, now, avoidance):
        self.now, self.bindings, self.routes, self.events = now, {}, {}, []

    def add(self, member, binding, shape):
        pose = self.add_fixed(member.link.pose)
        self.bindings[pose] = binding
        self.place(pose, (pose.x, pose.y))
        return pose

    def add_fixed(self, like):
        return Pose(like.number, like.x, like.y, like.radius)

    def place(self, pose, point):
        pose.x, pose.y = point
        if pose in self.bindings:
            pose.cell = self.bindings[pose].floor.locate(*point)

    def follow(self, pose, route):
        self.routes[pose] = route

    def halt(self, pose, goal=None):
        self.routes.pop(pose, None)

    remove = halt

    def is_walking(self, pose):
        return pose in self.routes

    def touch(self, pose, point, radius):
        return pose.radius + radius

    def take_links(self):
        return []

    def next_stop(self, pose):
        return None

    def catch_up(self, pose):
        return False

    def run(self, seconds):
        self.now += seconds
        for pose, route in list(self.routes.items()):
            if route.start_at <= self.now:
                points = route.points or route.goal.field.path_from(pose.cell).points
                self.place(pose, points[-1])
                pose.hopped, pose.start_at = True, self.now
                self.events.append((pose.number, Event.ENDED))
                del self.routes[pose]

    def take_events(self):
        events, self.events = self.events, []
        return events


@pytest.fixture
def stage(mocker):
    mocker.patch("navmesh_grid.agents.crowd.FreeMover", Teleporter)
    return Stage(open_ground(30, 5), crowd=Crowd(deterministic=True))


def test_move_to_and_patrol(stage):
    walker, guard, stops = stage.add(), stage.add(), []
    walker.move_to((20.25, 3))
    guard.on_arrive = lambda _: stops.append(guard.body.position)
    guard.patrol([(1, 1), (9, 2)], pause=1)
    stage.run(2.5)
    assert (walker.body.position, walker.state) == ((20.25, 3), AgentState.ARRIVED)
    assert stops == [(1, 1), (9, 2), (1, 1)]


def test_chase_flee_and_wander(stage):
    player, (chaser, fleer, stroller) = Body((5.5, 2.5)), (stage.add() for _ in range(3))
    chaser.chase(player)
    fleer.flee(player, safe_distance=8)
    stroller.wander(radius=3, pause=10)
    stage.run(0.2)
    assert math.dist(fleer.body.position, player.position) > 4
    assert 0 < math.dist(stroller.body.position, stage.start) <= 3
    player.position = (12, 1)
    stage.run(0.2)
    assert (chaser.body.position, chaser.state) == ((12, 1), AgentState.ARRIVED)
