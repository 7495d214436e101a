"""Finds the open cells nearest a world point."""

from __future__ import annotations

from collections.abc import Container

from navmesh_grid.kernels.graph.regions import Regions

TIE = 1e-9  # Squared distances that differ by this share are equal.


def nearest_cells(
    regions: Regions, labels: Container[int] | None, x: float, y: float, xs: range, ys: range
) -> tuple[list[int], float]:
    """Return the equally nearest open cells in a window of the map, and their squared distance.

    Only cells of the regions in `labels` count, unless that is None.
    """
    lattice = regions.graph.lattice
    cells: list[int] = []
    least, known, wanted = float("inf"), 0, False
    left, right = xs.start, xs.stop
    for down in ys:
        for across in range(left, right):
            cell = lattice.index(across, down)
            label = regions.labels[cell]
            if label != known:
                known = label
                wanted = label != 0 and (labels is None or regions.of(cell) in labels)
            if wanted:
                u, v = lattice.u(cell), lattice.v(cell)
                dx, dy = lattice.world_x(u, v) - x, lattice.world_y(u, v) - y
                distance = dx * dx + dy * dy
                if distance < least * (1 - TIE):
                    cells, least = [cell], distance
                elif distance <= least * (1 + TIE):
                    cells.append(cell)
    return cells, least
