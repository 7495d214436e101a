"""FailureView: the overlay's marks for the agents that are ``NO_PATH`` or ``STUCK``."""

from __future__ import annotations

import itertools
import math
import time
from collections.abc import Callable
from typing import Any

import arcade
from pyglet.graphics import Batch, Group

from navmesh_grid.agents import Agent
from navmesh_grid.arcade.labels import Labels, text_scale
from navmesh_grid.arcade.stamps import BAR, Stamps
from navmesh_grid.explanations.explanation import Explanation, Reason
from navmesh_grid.geometry import Point

_ASKED_PER_FRAME = 8  # The rest keep their last answers, and take their turns in later frames.
_SHARE_OF_TIME = 0.05  # The most time to spend on new answers. Each can cost a whole search.
_MOST_LABELS = 30
_GOAL, _BLAME, _TIE = (255, 160, 40, 255), (255, 90, 255, 255), (255, 160, 40, 110)
_INK, _SHADOW = (255, 255, 255, 255), (0, 0, 0, 255)
_MARK, _TEXT, _THICKNESS = 7, 11, 2.5  # In pixels.
_SHADOW_SHIFTS = (-1, 0), (1, 0), (0, -1), (0, 1)


class FailureView:
    """A ring marks each agent's goal, and a cross with a label marks the place to blame."""

    def __init__(self, context: arcade.ArcadeContext, program: Any) -> None:
        self._context, self._labels = context, Labels(_write)
        self._lines = Stamps(context, program, BAR)
        self._rings = Stamps.rings(context, program, inner=0.6)
        self._answers: dict[Agent[Any], Explanation] = {}  # The oldest first.
        self._blamed: dict[tuple[Point, str], None] = {}
        self._ask_again_at = 0.0

    def draw(
        self,
        failed: list[Agent[Any]],
        is_here: Callable[[Agent[Any], str | None], bool],
        pixel: float,
    ) -> None:
        """Draw the marks. `is_here` tells whether an agent's map of some name is being shown."""
        if not (failed or self._answers):
            return
        self._ask(failed)
        answers, size = self._answers.items(), _MARK * pixel
        ties = [
            (agent.position, why.goal)
            for agent, why in answers
            if why.goal and is_here(agent, agent.map) and is_here(agent, why.goal_map)
        ]
        self._lines.set_lines(ties, _TIE, pixel)
        self._lines.draw()
        goals = {why.goal for agent, why in answers if why.goal and is_here(agent, why.goal_map)}
        self._rings.set(list(goals), (size, 0), _GOAL)
        self._rings.draw()
        self._blamed = {
            (why.point or agent.position, _label_of(why)): None
            for agent, why in answers
            if is_here(agent, why.map if why.point else agent.map)
        }
        crosses = [
            ((x - size, y - rise), (x + size, y + rise))
            for (x, y), _ in self._blamed
            for rise in (size, -size)
        ]
        self._lines.set_lines(crosses, _BLAME, _THICKNESS * pixel)
        self._lines.draw()

    def draw_labels(self, pixel: float) -> None:
        """Draw the labels. A label is slow to lay out, so it follows a moving place in steps."""
        step, wanted = _MARK / text_scale(pixel), dict[tuple[Point, str], None]()
        for (x, y), text in itertools.islice(self._blamed, _MOST_LABELS):
            wanted[(round(x / step) * step, math.ceil(y / step) * step), text] = None
        self._labels.draw(self._context, wanted, text_scale(pixel))

    def _ask(self, failed: list[Agent[Any]]) -> None:
        wanted = set(failed)
        answers = self._answers = {
            each: why for each, why in self._answers.items() if each in wanted
        }
        began = time.perf_counter()
        is_due = began >= self._ask_again_at
        new = [each for each in failed if each not in answers]
        for agent in [*new, *(answers if is_due else ())][:_ASKED_PER_FRAME]:
            answers.pop(agent, None)
            answers[agent] = agent.why
        if is_due:
            self._ask_again_at = began + (time.perf_counter() - began) / _SHARE_OF_TIME


def _label_of(why: Explanation) -> str:
    if why.reason is Reason.TOO_NARROW:
        return f"too narrow: {why.width:g} px"
    return "no progress" if why.reason is Reason.ON_ITS_WAY else why.reason.replace("_", " ")


def _write(label: tuple[Point, str], scale: float, batch: Batch) -> list[arcade.Text]:
    (x, y), text = label
    x, y = round(x * scale), round(y * scale) + _MARK + _TEXT // 2
    inks = [*((shift, _SHADOW) for shift in _SHADOW_SHIFTS), ((0, 0), _INK)]
    return [
        arcade.Text(
            text,
            x + dx,
            y + dy,
            ink,
            _TEXT,
            anchor_x="center",
            batch=batch,
            group=Group(ink is _INK),
        )
        for (dx, dy), ink in inks
    ]
