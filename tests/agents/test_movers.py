"""Every order works with a way of moving that the crowd has never seen."""

import math

import pytest

from navmesh_grid import AgentState, Crowd
from navmesh_grid.agents.backends.ground.backend import GroundBackend
from navmesh_grid.agents.backends.ground.mover import Mover
from navmesh_grid.kernels.inlined import codes
from navmesh_grid.kernels.locomotion.ground_pose import GroundPose
from tests.agents.stage import Body, Stage, open_ground


class Teleporter(Mover):
    """A mover that puts each body at the end of its route in the next frame."""

    def __init__(self, now):
        super().__init__(now)
        self.requests = {}
        self.ranges = {}

    def _add(self, member, binding, shape):
        pose = GroundPose(member.adapter.pose, binding.floor)
        self.place(pose, (pose.x, pose.y))
        return pose

    def add_fixed(self, like):
        return GroundPose(like, None)

    def place(self, pose, point):
        pose.x, pose.y = point
        pose.cell = pose.floor.locate(*point) if pose.floor else -1

    def _follow(self, pose, request):
        self.requests[pose] = request

    def halt(self, pose, goal=None):
        self.requests.pop(pose, None)

    _remove = leave_plan = halt

    def aim_of(self, pose):
        return pose.x, pose.y

    path_start = aim_of

    def catch_up(self, pose):
        return False

    def cost_ahead(self, pose):
        return math.inf

    def touch(self, pose, point, radius):
        return pose.radius + radius

    def door_reach(self, pose):
        return pose.radius

    def delays(self, pose):
        return []

    immovables = delays

    def _run(self, seconds):
        self.clock.advance(seconds)
        for pose, reach in self.ranges.items():
            reach.measure(pose.x, pose.y)
            if reach.is_met and reach.distance > reach.farthest:
                reach.is_met = False
                self.clock.events.extend((pose.number, at) for at in (codes.DISPLACED, codes.LOST))
        for pose, request in list(self.requests.items()):
            if request.start_at <= self.clock.now:
                points = request.points or request.agent.shown_path().points
                self.place(pose, points[-1])
                pose.hopped, pose.start_at = True, self.clock.now
                if request.range is not None and request.range.kind == codes.CHASE:
                    request.range.is_met, self.ranges[pose] = True, request.range
                self.clock.events.append((pose.number, codes.ENDED))
                del self.requests[pose]


@pytest.fixture
def stage(mocker):
    def make_backend(roster, chance, now, avoidance):
        return GroundBackend(roster, chance, Teleporter(now), avoidance)

    mocker.patch("navmesh_grid.agents.crowd.FreeBackend", make_backend)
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
