"""Plays the Village by itself, by treating the ground near guards as dear."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from demo_game.rules.game import Body, all_cells
from demo_game.rules.guard import HALF_VIEW, LOW_TERRAINS, SIGHT, Guard, Mode
from navmesh_grid import NavGrid, Navigator, Point

_THINK_EVERY = 0.2
_LOOK_AHEAD = 4
_TOO_DANGEROUS = 9.0


class Thief:
    def __init__(self, nav: Navigator, player: Body, guards: list[Guard]) -> None:
        self._nav, self._player, self._guards = nav, player, guards
        grid = self._grid = nav.grid
        self._cells = np.array(all_cells(grid))
        self._points = grid.geometry.centers_of(self._cells)
        self._next_thought = 0.0

    def choose(self, goals: list[Point], time: float) -> Point | None:
        """Return where to click now, if anywhere."""
        if time < self._next_thought:
            return None
        self._next_thought = time + _THINK_EVERY
        grid, danger = self._grid, self._danger()
        here = grid.cell_at(self._player.position)
        wary = Navigator(NavGrid(grid.costs + danger), cache_size=0)
        path = wary.find_nearest(here, [grid.cell_at(goal) for goal in goals])
        ahead = path.cells[: _LOOK_AHEAD + 1] if path else ()
        limit = max(_TOO_DANGEROUS, danger[here[::-1]])
        if ahead and all(danger[y, x] <= limit for x, y in ahead):
            return grid.center_of(ahead[:3][-1])
        refuges = wary.reachable(here, 3 * limit)
        return grid.center_of(min(refuges, key=lambda c: danger[c[::-1]] + refuges[c] / 20))

    def _danger(self) -> NDArray[np.float64]:
        danger = np.zeros_like(self._grid.costs)
        for guard in self._guards:
            offsets = (self._points - guard.body.position) / self._grid.geometry.cell_size
            gaps = np.hypot(*offsets.T)
            aside = np.abs(np.angle((offsets @ (1, 1j)) * np.exp(-1j * guard.facing)))
            reach = np.where(
                (aside < 1.5 * HALF_VIEW) | (guard.mode is not Mode.PATROL), SIGHT + 2, 4
            )
            post = self._grid.cell_at(guard.body.position)
            for index in np.flatnonzero(gaps < reach):
                x, y = self._cells[index].tolist()
                hidden = not self._nav.line_of_sight(post, (x, y), see_through=LOW_TERRAINS)
                danger[y, x] += (reach[index] - gaps[index]) ** 2 * (0.2 if hidden else 1)
        return danger
