"""Bodies, maps and a clock for the agents' tests, and a referee that shares no code with them."""

import itertools
import math

import numpy as np

from navmesh_grid import AgentState, Crowd, NavGrid, Navigator

FRAME_RATES = (20, 60, 144)


class Body:
    def __init__(self, position):
        self.position, self.angle = position, 0.0


class Stage:
    """A crowd on a drawn map. S and G mark cells of cost 1, and r is a road."""

    def __init__(self, text, *, cell_size=1, crowd=None, **rules):
        if isinstance(text, str):
            text = text.replace("/", "\n")
            legend = {"S": 1, "G": 1, "r": 0.25}
            self.grid = NavGrid.from_text(text, legend=legend, cell_size=cell_size)
            marks = {c: (x, y) for y, row in enumerate(text.split()) for x, c in enumerate(row)}
            self.start, self.goal = (self.at(*marks.get(mark, (0, 0))) for mark in "SG")
        else:
            self.grid = text
        self.nav = Navigator(self.grid, **rules)
        self.crowd = crowd or Crowd(deterministic=True)
        self.time = 0.0

    def at(self, x, y):
        return self.grid.center_of((x, y))

    def add(self, point=None, *, nav=None, speed=3.5, **options):
        body = Body(self.start if point is None else point)
        return self.crowd.add(body, nav or self.nav, speed=speed, **options)

    def frames(self, seconds, fps=60):
        for _ in range(round(seconds * fps)):
            self.crowd.update(1 / fps)
            self.time += 1 / fps
            yield

    def run(self, seconds, fps=60):
        for _ in self.frames(seconds, fps):
            pass

    def trail(self, agent, seconds=30, fps=60):
        """Run until an agent stops moving, and return where it was after each frame."""
        points = [agent.body.position]
        for _ in self.frames(seconds, fps):
            points.append(agent.body.position)
            if agent.state is not AgentState.MOVING:
                break
        return points


def open_ground(width, height):
    return "\n".join(["." * width] * height)


def length_of(points):
    return sum(itertools.starmap(math.dist, itertools.pairwise(points)))


def positions(agents):
    return np.array([agent.body.position for agent in agents])


def closest_pair(points):
    """Return the least distance between any two of an (n, 2) array of points."""
    apart = np.hypot(*(points[:, None] - points).transpose(2, 0, 1))
    np.fill_diagonal(apart, math.inf)
    return apart.min()


class Walls:
    """Measures from points to the nearest wall or edge of an orthogonal map of unit cells."""

    def __init__(self, grid):
        walled = np.pad(np.isinf(grid.costs), 1, constant_values=True)
        rows, columns = np.nonzero(walled)
        self.centers = np.column_stack([columns - 0.5, grid.height - rows + 0.5])

    def distance(self, points):
        outside = np.maximum(np.abs(points[:, None] - self.centers) - 0.5, 0)
        return math.sqrt((outside**2).sum(axis=2).min())
