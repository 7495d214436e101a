"""The cells of a tile-locked walker's route, and what they cost."""

from __future__ import annotations

from navmesh_grid.kernels.core.numbers import INF, ROUNDING, SAME_COST
from navmesh_grid.kernels.inlined import codes
from navmesh_grid.kernels.locomotion.tiles.walker import TileWalker

CATCHES_UP = 4  # How many cells of a route a walker may have walked before it is given the route.


def set_route(walker: TileWalker, points: tuple[tuple[float, float], ...]) -> None:
    """Give a walker the cells at some points. Set its `hops` first."""
    walker.route = [walker.floor.locate(x, y) for x, y in points]
    walker.totals, walker.cursor = [0.0], 0
    for index in range(len(walker.route) - 1):
        cost = _cost_to_next(walker, index)
        walker.totals.append(walker.totals[index] + (cost if cost < INF else 0.0))
    for index in range(min(CATCHES_UP, len(walker.route)) - 1, -1, -1):
        walker.cursor = index if walker.route[index] == walker.cell else walker.cursor


def route_cost_ahead(walker: TileWalker) -> float:
    """Return the cost of the rest of a route, or infinity if it is cut or has got costlier."""
    if walker.mode != codes.WALKING or walker.route is None or walker.is_lost:
        return INF
    first, total = max(walker.cursor - 1, walker.escapes), 0.0
    for index in range(first, len(walker.route) - 1):
        total += _cost_to_next(walker, index)
    last = len(walker.route) - 1
    before = walker.totals[last] - walker.totals[min(first, last)]
    if total > before * SAME_COST + ROUNDING:
        return INF
    is_before_step = walker.route[max(walker.cursor - 1, 0)] == walker.cell
    return (before if is_before_step else cost_after_cursor(walker)) * walker.floor.stride


def cost_after_cursor(walker: TileWalker) -> float:
    return float(walker.totals[len(walker.route) - 1] - walker.totals[walker.cursor])


def _cost_to_next(walker: TileWalker, index: int) -> float:
    graph, cell, beyond = walker.floor.graph, walker.route[index], walker.route[index + 1]
    if cell == beyond or min(cell, beyond) < 0:
        return 0.0
    if index in walker.hops:
        return graph.hop_cost(cell, beyond)
    direction = legal_direction(walker, cell, beyond)
    return INF if direction < 0 else graph.lengths[direction] * graph.charges[beyond]


def legal_direction(walker: TileWalker, cell: int, beyond: int) -> int:
    """Return the direction of the legal step between two cells, or -1."""
    direction = walker.floor.lattice.direction(cell, beyond) if min(cell, beyond) >= 0 else -1
    is_legal = direction >= 0 and walker.floor.graph.steps_out[cell] >> direction & 1
    return direction if is_legal else -1
