"""One trip on a course, between two places for which the navigator has a path."""

import random

from navmesh_grid import AgentState
from tests.platforms.playing import Play
from tests.platforms.random_scenes.playing import places_of

from .courses import Course

TRIPS_PER_COURSE = 5
SECONDS = 240
MOST_DRAWS = 200


class Trip(Play):
    """It starts and ends a little way from every saw's track."""

    def __init__(self, seed):
        course, chance = Course(seed // TRIPS_PER_COURSE), random.Random(f"trip {seed}")
        nav, rate = course.navigator(), chance.choice([20, 60, 60, 144])
        places = [place for place in places_of(nav) if not is_by_a_saw(course, place)]
        pairs = (chance.sample(places, 2) for _ in range(MOST_DRAWS))
        start, self.goal = next(pair for pair in pairs if nav.find_world_path(*pair))
        super().__init__(course, nav, start, rate)
        if rate != 60:
            _keep_speeds(course, 60 / rate)
        if chance.random() < 0.2:
            self.agent.speed *= chance.uniform(0.5, 1)
        self.traits = f"tile={course.tile} fps={rate} {course.physics[:3]} {course.moves}"

    def play(self):
        if not self.trip(self.goal, SECONDS):
            self.record("false no path" if self.agent.state is AgentState.NO_PATH else "unfinished")
        return self.faults


def _keep_speeds(course, ticks):
    """Have the lifts and saws go as far in a second as they would at 60 frames."""
    for sprite in (*course.lifts, *course.saws):
        sprite.velocity = sprite.change_x * ticks, sprite.change_y * ticks


def is_by_a_saw(course, place):
    (x, y), (width, height) = place, course.size
    return any(
        left - width < x < right + width and bottom - height < y < top + height
        for left, right, bottom, top in course.tracks
    )
