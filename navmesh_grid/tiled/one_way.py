"""Reads the tiles and shapes that may be crossed only in some directions."""

from __future__ import annotations

import dataclasses
from collections import defaultdict
from collections.abc import Hashable, Iterator
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from navmesh_grid.geometry import STEPS, Cell, Geometry, StaggeredGeometry, heading_of, positions_at
from navmesh_grid.grid.fences import Bits, side_directions, steps_across
from navmesh_grid.grid.origins import Sources
from navmesh_grid.kernels.inlined import compass
from navmesh_grid.phrases import count, quote
from navmesh_grid.tiled.rasterise.layout import Layout
from navmesh_grid.tiled.rasterise.painter import Painter
from navmesh_grid.tiled.read.model import FLIP_DIAGONAL, FLIP_X, FLIP_Y
from navmesh_grid.tiled.read.pieces import Effect, Pick, Piece, Stroke
from navmesh_grid.tiled.select import directions
from navmesh_grid.tiled.select.directions import Heading

_TUXEMON, _GRID_ENGINE, _OURS = "enter_from and exit_from", "ge_collide_*", "one_way"


class OneWay(NamedTuple):
    """What a map forbids.

    Attributes:
        bits: By cell, the directions in which it may not be left for another; None if none.
        over_edge: The steps onto or off the map, each from one cell to the next.
        lines: The lines for the report.
        sources: The marked things, on the cells whose steps they forbid.
    """

    bits: Bits | None
    over_edge: set[tuple[Cell, Cell]]
    lines: list[str]
    sources: Sources


class _Mark(NamedTuple):
    """A piece, with the masks of the sides by which its cells may not be left, and entered."""

    piece: Piece
    spelling: str
    no_exit: int = 0
    no_entry: int = 0


def forbidden_steps(
    pieces: list[Piece], strokes: list[Stroke], layout: Layout, painter: Painter
) -> OneWay:
    geometry, kinds, lines = layout.geometry, defaultdict[Hashable, list[_Mark]](list), []
    marked = [each for each in pieces if each.scopes and directions.has_any(each.scopes)]
    for piece in filter(lambda each: each.has_area, marked):
        for mark in _marks(piece, layout):
            # Of Tuxemon's marks on a cell, only the topmost counts. All other marks count.
            kinds[_TUXEMON if mark.spelling == _TUXEMON else mark[1:]].append(mark)
    rails = [(each, directions.one_way(each, layout.map)) for each in marked if not each.has_area]
    if not kinds and not any(heading for _, heading in rails):
        return OneWay(None, set(), [], Sources((), None))
    bits = np.zeros((geometry.height, geometry.width), np.uint8)
    over = [each.pick for each in strokes if each.effect is Effect.OPEN]
    over_edge: set[tuple[Cell, Cell]] = set()
    totals = defaultdict[tuple[str, str], int](int)
    things, ranks = list[Piece](), np.zeros(bits.shape, np.uint32)
    for marks in kinds.values():
        painted, on_cell = _paint(marks, over, bits, over_edge, layout, painter)
        counts = np.bincount(on_cell.reshape(-1), minlength=len(painted) + 1)[1:].tolist()
        for mark, cells in zip(painted, counts, strict=True):
            totals[mark.piece.layer.name, mark.spelling] += cells
        np.copyto(ranks, on_cell + len(things), "unsafe", on_cell > 0)
        things += [mark.piece for mark in painted]
    for (layer, spelling), cells in totals.items():
        lines += [f"{count(cells, 'cell')}: layer {quote(layer)}, by {spelling}"] * bool(cells)
    for piece, heading in rails:
        if heading and piece.has_extent:
            against = ~_along(geometry, heading, geometry.directions, by_screen=True)
            barred = painter.crossings(Pick(piece)) & np.uint8(against & compass.EIGHT_WAY)
            things.append(piece)
            bits, ranks[barred > 0] = bits | barred, len(things)
            lines.append(f"a line: layer {quote(piece.layer.name)}, by {_OURS}")
    sources = Sources(things, ranks.astype(np.min_scalar_type(len(things))))
    return OneWay(bits if bits.any() else None, over_edge, lines, sources)


def _marks(piece: Piece, layout: Layout) -> Iterator[_Mark]:
    geometry, tiled = layout.geometry, layout.map
    sides, every = side_directions(geometry), 0
    for side in sides:
        every |= 1 << side

    def named(headings: Any) -> int:
        masks = [_along(geometry, each, sides, by_screen=False) for each in headings]
        return int(np.bitwise_or.reduce(masks, dtype=int))

    if passage := directions.tuxemon(piece, tiled):
        no_exit, no_entry = every & ~named(passage.exits), every & ~named(passage.entries)
        yield (
            _Mark(piece, _TUXEMON, no_exit, no_entry) if passage.entries else _Mark(piece, _TUXEMON)
        )
    if barred := directions.grid_engine(piece.scopes):
        corners = 0
        if tiled.orientation == "isometric":  # Grid Engine names directions on the screen.
            barred = [(_sign(dx + dy), _sign(dy - dx)) for dx, dy in barred]
        if not isinstance(geometry, StaggeredGeometry):
            corners = sum(1 << STEPS.index(each) for each in barred if all(each))
            barred = [each for each in barred if not all(each)]
        yield _Mark(piece, _GRID_ENGINE, 0, named(barred) | corners)
    if heading := directions.one_way(piece, tiled):
        for part, (dx, dy) in _as_flipped(piece, heading):
            ahead, behind = (_along(geometry, each, sides, True) for each in ((dx, dy), (-dx, -dy)))
            yield _Mark(part, _OURS, every & ~ahead, every & ~behind)


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)


def _as_flipped(piece: Piece, heading: Heading) -> Iterator[tuple[Piece, Heading]]:
    """Yield each way in which a tile is flipped, with the direction that its picture then shows."""
    table = piece.layer.tiles
    uses = [(piece, piece.item.flips if piece.item else 0)]
    if table and piece.slots:
        uses = [
            (dataclasses.replace(piece, slots=[at]), table.palette[at][1]) for at in piece.slots
        ]
    for part, flips in uses:
        dx, dy = heading[::-1] if flips & FLIP_DIAGONAL else heading
        yield part, (-dx if flips & FLIP_X else dx, -dy if flips & FLIP_Y else dy)


def _along(geometry: Geometry, heading: Heading, among: tuple[int, ...], by_screen: bool) -> int:
    """Return the mask of the directions that lead some way along a heading, and none against it."""
    mask = 0
    for direction in among:
        on_screen = by_screen or isinstance(geometry, StaggeredGeometry)
        step = heading_of(geometry, direction) if on_screen else STEPS[direction]
        products = step[0] * heading[0], step[1] * heading[1]
        mask |= (min(products) >= 0 and max(products) > 0) << direction
    return mask


def _paint(
    marks: list[_Mark],
    over: list[Pick],
    bits: Bits,
    over_edge: set[tuple[Cell, Cell]],
    layout: Layout,
    painter: Painter,
) -> tuple[list[_Mark], NDArray[np.intp]]:
    """Forbid the steps of the topmost mark on each cell, unless a walkable thing lies over it.

    Return a list of marks and, by cell, which mark forbids steps there, counting from 1.
    """
    layered = [(pick, _Mark(pick.piece, "")) for pick in over]
    layered += [(Pick(mark.piece), mark) for mark in marks]
    layered.sort(key=lambda each: each[0].piece.layer.level)
    ranks = painter.topmost([pick for pick, _ in layered])
    no_exit, no_entry = np.array([(0, 0), *(mark[2:] for _, mark in layered)], np.uint8).T[:, ranks]
    geometry, split = layout.geometry, 1 if marks[0].spelling == _OURS else layout.subdivide
    for direction in geometry.directions:
        back, step = direction ^ compass.REVERSE, STEPS[direction]
        leaving, entered = (
            _on_rim(each, direction, split, geometry) for each in (no_exit, no_entry)
        )
        u, v = geometry.lattice_of(*entered.T)
        outside = np.column_stack(geometry.cell_of(u + step[0], v + step[1]))
        if direction in side_directions(geometry):
            over_edge.update(_off_the_map(geometry, leaving, direction))
            over_edge.update((b, a) for a, b in _off_the_map(geometry, entered, direction))
            ways = [
                steps_across(geometry, leaving, direction),
                steps_across(geometry, outside, back),
            ]
        else:
            positions = positions_at(geometry, u + step[0], v + step[1])
            ways = [(positions[positions >= 0], np.array(back))]
        for positions, taken in ways:
            np.bitwise_or.at(bits.reshape(-1), positions, (1 << taken).astype(np.uint8))
    return [mark for _, mark in layered], np.where(no_exit | no_entry, ranks, 0).astype(np.intp)


def _off_the_map(
    geometry: Geometry, cells: NDArray[np.int64], direction: int
) -> Iterator[tuple[Cell, Cell]]:
    """Return the steps in one direction that lead from some cells off the map, as cell pairs."""
    u, v = geometry.lattice_of(*cells.T)
    u, v = u + STEPS[direction][0], v + STEPS[direction][1]
    is_off = positions_at(geometry, u, v) < 0
    beyond = np.column_stack(geometry.cell_of(u[is_off], v[is_off]))
    return zip(map(tuple, cells[is_off].tolist()), map(tuple, beyond.tolist()), strict=True)


def _on_rim(masks: Bits, direction: int, split: int, geometry: Geometry) -> NDArray[np.int64]:
    """Return the cells that have a direction in their masks, and leave their tile that way."""
    cells = np.argwhere(masks >> direction & 1)[:, ::-1]
    leaves = ((cells + STEPS[direction]) // split != cells // split).any(axis=1)
    return np.asarray(cells[leaves] + geometry.origin)
