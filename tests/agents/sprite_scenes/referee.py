"""Judges what agents say by Arcade's own checks, straight after each `crowd.update`."""

import math

import arcade
import shapely

from navmesh_grid import AgentState

# The manual: a chaser that has touched its target stands "while the gap is at most 2 pixels".
STILL_TOUCHING = 2 + 1e-6
SHOVED = 16  # Pixels. An engine that parts two bodies moves the target by one or two.
GLIDES = 0.5  # Seconds that Pymunk is given to bring the target to a stop.

FAULTS = {
    "false arrival": "An agent said ARRIVED, but was neither in range nor touching.",
    "no contact": "A chaser came to touch a target that nothing parts from it, but did not.",
    "shoved": "The agents moved a target that the game was not moving.",
    "restless": "Some agent still moved 15 seconds after the slowest could have got there.",
    "unfinished": "An agent ended neither ARRIVED nor waiting behind one that was.",
}


class Referee:
    def __init__(self, scene, agents, target):
        self.scene, self.agents, self.target, self.faults = scene, agents, target, {}
        self._judged, self._stood_at = {}, None

    def record(self, name, time, index):
        assert name in FAULTS
        self.faults.setdefault(name, f"t={time:.2f} agent {index}")

    def watch(self, time):
        for index, agent in enumerate(self.agents):
            if agent.state is not AgentState.ARRIVED:
                self._judged.pop(index, None)
                continue
            picture = agent.body.position, agent.body.angle, self.target.position
            if picture != self._judged.get(index):
                self._judge(time, index, is_new=index not in self._judged)
                self._judged[index] = picture
        if time > self.scene.stops_at + GLIDES:
            self._stood_at = self._stood_at or self.target.position
            if math.dist(self._stood_at, self.target.position) > SHOVED:
                self.record("shoved", time, 0)

    def _judge(self, time, index, is_new):
        sprite, options = self.agents[index].body, self.scene.roles[index].options
        distance = arcade.get_distance_between_sprites(sprite, self.target)
        if distance <= options.get("stop_distance", 0):
            return
        if arcade.check_for_collision(sprite, self.target):
            return
        ours, theirs = (
            shapely.Polygon(at.hit_box.get_adjusted_points()) for at in (sprite, self.target)
        )
        if ours.distance(theirs) > options.get("within", 0) + STILL_TOUCHING:
            self.record("false arrival", time, index)
        elif is_new and self.scene.order == "chase" and self.scene.engine == "none":
            may_have_turned_away = self.scene.roles[index].facing
            if not may_have_turned_away:
                self.record("no contact", time, index)
