"""Plays the Village by itself, by treating the ground near guards as costly."""

from __future__ import annotations

import math

from demo_game.rules.game import Body
from demo_game.rules.guard import LOW_TERRAINS, SIGHT, Guard, Mode
from navmesh_grid import Cell, NavGrid, Navigator, Point

_THINK_EVERY = 0.2
_LOOK_AHEAD = 4  # Steps.
_TOO_DANGEROUS = 9.0
_BERTH, _WARY_BERTH = 4, SIGHT + 2  # Cells to keep from a guard's back, and from his front.
_IN_HIDING = 0.2  # The share of the danger that is left behind a wall.


class Thief:
    def __init__(self, grid: NavGrid, player: Body, guards: list[Guard]) -> None:
        self._grid, self._player, self._guards = grid, player, guards
        self._nav = Navigator(grid)
        self._next_thought = 0.0

    def choose(self, goals: list[Point], time: float) -> Point | None:
        """Return where to click now, if anywhere."""
        if time < self._next_thought:
            return None
        self._next_thought = time + _THINK_EVERY
        grid, danger = self._grid, self._danger()
        self._nav.set_penalties(danger)
        here = grid.cell_at(self._player.position)
        path = self._nav.find_nearest(here, [grid.cell_at(goal) for goal in goals])
        ahead = path.cells[: _LOOK_AHEAD + 1] if path else ()
        limit = max(_TOO_DANGEROUS, danger.get(here, 0))
        if ahead and all(danger.get(cell, 0) <= limit for cell in ahead):
            return grid.center_of(ahead[:3][-1])
        refuges = self._nav.reachable(here, 3 * limit)
        return grid.center_of(min(refuges, key=lambda c: danger.get(c, 0) + refuges[c] / 20))

    def _danger(self) -> dict[Cell, float]:
        grid, danger = self._grid, dict[Cell, float]()
        size = grid.geometry.cell_size[0]
        for guard in self._guards:
            post, ahead = guard.body.position, guard.ahead(1)
            seen = self._nav.field_of_view(
                grid.cell_at(post), _WARY_BERTH, see_through=LOW_TERRAINS
            )
            (x, y), far = post, _WARY_BERTH * size
            for column, row in grid.geometry.cells_under(
                x - far, y - far, x + far, y + far
            ).tolist():
                point = grid.center_of(cell := (column, row))
                gap = math.dist(point, post) / size
                is_in_front = math.dist(point, ahead) / size < gap - 0.4
                berth = _WARY_BERTH if is_in_front or guard.mode is not Mode.PATROL else _BERTH
                share = 1 if cell in seen else _IN_HIDING
                danger[cell] = danger.get(cell, 0) + share * max(berth - gap, 0) ** 2
        return danger
