"""Combines the caller's selectors with the default rules into a list of strokes."""

from __future__ import annotations

import math
from collections.abc import Iterable, Mapping
from typing import Any

from navmesh_grid.checks import as_cost, describe
from navmesh_grid.errors import InvalidTypeError
from navmesh_grid.grid.tables import WALL
from navmesh_grid.phrases import quote
from navmesh_grid.tiled.rasterise.painter import Painter
from navmesh_grid.tiled.read.model import Layer, Map
from navmesh_grid.tiled.read.pieces import Effect, Pick, Piece, Stroke
from navmesh_grid.tiled.select import defaults, directions, grid_engine
from navmesh_grid.tiled.select.selectors import Selector

_NO_TILE = "having no tile, as in Grid Engine"


class Selection:
    """The checked ``walls``, ``walkable``, ``costs`` and ``missing_ok`` of one call."""

    def __init__(self, walls: Any, walkable: Any, costs: Any, missing_ok: bool) -> None:
        self._walls = None if walls is None else _selectors(walls, "walls")
        self._walkable = [] if walkable is None else _selectors(walkable, "walkable")
        if not isinstance(costs, Mapping | None):
            raise InvalidTypeError(
                f"costs is {describe(costs)}; it must map selectors to costs, "
                'such as {"class:mud": 3}.'
            )
        self._costs = {
            Selector(text, "costs"): as_cost(cost, f"the cost for {text!r}")
            for text, cost in (costs or {}).items()
        }
        self._missing_ok = missing_ok

    def strokes(
        self, tiled: Map, pieces: list[Piece], painter: Painter, from_game: list[Stroke]
    ) -> tuple[list[Stroke], dict[Layer, str] | None]:
        """Return the strokes and, if the default walls applied, the layers they passed over."""
        passed_over = None
        if self._walls is None:
            directed = defaults.directed_ground(pieces, tiled)
            others = [piece for piece in pieces if piece not in directed]
            strokes, passed_over = defaults.default_walls(others, painter.cover)
            strokes += filter(None, directed.values())
            void = grid_engine.void(tiled, pieces, strokes)
            strokes += [defaults.wall(pick, _NO_TILE, WALL) for pick in void]
        else:
            picked = self._pick(self._walls, tiled, pieces).items()
            strokes = [
                defaults.wall(pick, _reason(by), by.terrain(pick.piece)) for pick, by in picked
            ]
        strokes += self._cost_strokes(tiled, pieces)
        is_directed = (
            piece.scopes
            and (directions.grid_engine(piece.scopes) or directions.one_way(piece, tiled))
            for piece in pieces
        )
        is_marked = strokes or any(is_directed) or grid_engine.upper_layers(tiled)
        if self._walls is None and not is_marked:
            raise defaults.nothing_marked(tiled, pieces)

        strokes += from_game
        walkable = self._pick(self._walkable, tiled, pieces)
        strokes += [Stroke(pick, Effect.OPEN, _reason(by)) for pick, by in walkable.items()]
        if walkable:
            strokes = [
                each
                for each in strokes
                if each.effect is not Effect.WALL
                or walkable.keys().isdisjoint(_picks_over(each.pick))
            ]
        classed = (piece for piece in pieces if piece.class_ and piece.slots)
        strokes += [Stroke(Pick(piece), Effect.NAME, "", piece.class_) for piece in classed]
        return strokes, passed_over

    def _pick(
        self, selectors: Iterable[Selector], tiled: Map, pieces: list[Piece]
    ) -> dict[Pick, Selector]:
        """Return what the selectors pick, each with the last one that does."""
        return {
            pick: selector
            for selector in selectors
            for pick in selector.pick(tiled, pieces, self._missing_ok)
        }

    def _cost_strokes(self, tiled: Map, pieces: list[Piece]) -> list[Stroke]:
        given = {
            pick: Stroke(pick, Effect.COST, _reason(by), by.terrain(pick.piece), self._costs[by])
            for pick, by in self._pick(self._costs, tiled, pieces).items()
        }
        # In the order of the pieces, so that of two objects on a layer the later one wins.
        strokes = []
        for piece in pieces:
            if stroke := given.pop(Pick(piece), None) or defaults.default_cost(piece, tiled):
                strokes.append(stroke)
        return [
            each._replace(effect=Effect.WALL) if each.cost == math.inf else each
            for each in (*grid_engine.costliest_on_top(strokes), *given.values())
        ]


def _picks_over(pick: Pick) -> tuple[Pick, Pick]:
    """Return the picks that cover all of a pick: itself, and its whole piece."""
    return pick, Pick(pick.piece)


def _reason(selector: Selector) -> str:
    return f"the selector {quote(selector.text)}"


def _selectors(texts: Any, option: str) -> list[Selector]:
    if not isinstance(texts, Iterable):
        raise InvalidTypeError(f"{option} is {texts!r}; it must be a list of selectors.")
    return [Selector(text, option) for text in ([texts] if isinstance(texts, str) else texts)]
