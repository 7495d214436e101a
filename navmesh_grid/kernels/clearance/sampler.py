"""Fills in the `Clearances` of a fine lattice from a map's true outlines.

What it stores for a node depends only on the walls near it, so sampling again after an edit gives
just what sampling the whole map would.
"""

from __future__ import annotations

import math
from typing import Any

from navmesh_grid.kernels.clearance.shifter import LEAD_IN, Shifter
from navmesh_grid.kernels.core.numbers import INF, ROUNDING
from navmesh_grid.kernels.floors.gauge import Gauge
from navmesh_grid.kernels.floors.walls import Walls
from navmesh_grid.kernels.graph.clearances import Clearances
from navmesh_grid.kernels.graph.moves import Moves
from navmesh_grid.kernels.inlined import compass, cost_limits, sizes

TILE_NODES = 4  # Nodes along each side of a block, which has its walls gathered once.
BEYOND_LARGEST = 1.0  # In spacings: how far past the largest size to look for a gap's far side.
FARTHEST_SHIFT = 1.5  # In spacings, along each axis.
FORWARD = 0b00110011  # One direction of each step, so that it is measured once.
ALL_SIZES = 0x7FFFFFFF

# The stages of sampling. Each reads what the one before has stored for a node's neighbours.
PLACING = 0
STEPPING = 1
SUMMING_UP = 2


class Sampler:
    """Nodes are lattice indexes.

    Args:
        measure: What its sizes mean, read by its attributes.

    Attributes:
        reach: How far from a node's lattice point a wall can matter to it.
        solid: The gauge of the walls. `costly` and `hazardous` also count such ground as walls.
        is_varied: Whether the block in hand has any ground near it that is costly beside another.
    """

    def __init__(
        self, walls: Walls, clearances: Clearances, rule: Moves, measure: Any, tile: float
    ) -> None:
        self.walls, self.store, self.rule = walls, clearances, rule
        self.grain: float = measure.grain
        self.door: float = measure.door
        self.play: float = measure.play
        across, up = measure.proportions
        self.lattice = self.store.lattice
        spacing = self.lattice.ux
        most = sizes.LARGEST * self.grain + BEYOND_LARGEST * spacing
        self.solid, self.costly, self.hazardous = [Gauge(across, up, most) for _ in range(3)]
        self.shifter = Shifter(spacing, tile)
        self.reach = most + (FARTHEST_SHIFT + LEAD_IN * self.solid.boxy) * spacing

    def sample(self, left: int, top: int, right: int, bottom: int) -> None:
        """Work out the nodes from (left, top) up to (right, bottom), and all that they affect."""
        for stage in range(SUMMING_UP + 1):
            margin = min(stage, 1)
            left, top = max(left - margin, 0), max(top - margin, 0)
            right = min(right + margin, self.lattice.width)
            bottom = min(bottom + margin, self.lattice.height)
            for down in range(top // TILE_NODES, (bottom + TILE_NODES - 1) // TILE_NODES):
                for across in range(left // TILE_NODES, (right + TILE_NODES - 1) // TILE_NODES):
                    column, row = across * TILE_NODES, down * TILE_NODES
                    if stage != SUMMING_UP:
                        self._load_block(column, row)
                    for y in range(max(row, top), min(row + TILE_NODES, bottom)):
                        for x in range(max(column, left), min(column + TILE_NODES, right)):
                            self._sample_node(x, y, stage)
        for y in range(top, bottom):
            first = self.lattice.index(left, y)
            self.store.cost_range.repair_all(first, first + right - left)

    def _sample_node(self, x: int, y: int, stage: int) -> None:
        node = self.lattice.index(x, y)
        if stage == PLACING:
            self._place(
                node, self.lattice.world_x(x + 1, y + 1), self.lattice.world_y(x + 1, y + 1)
            )
        elif stage == STEPPING:
            self.x = self.lattice.world_x(x + 1, y + 1) + self.store.shifts[2 * node]
            self.y = self.lattice.world_y(x + 1, y + 1) + self.store.shifts[2 * node + 1]
            self._measure_steps(node)
            self._measure_ground(node)
        else:
            self._sum_up(node)

    def _load_block(self, column: int, row: int) -> None:
        lattice, walls = self.lattice, self.walls
        self.block_x, self.block_y = lattice.world_x(column + 1, 0), lattice.world_y(0, row + 1)
        self._load(self.solid, INF)
        self.is_varied = (
            walls.costliest * cost_limits.PERCENT >= walls.cheapest * cost_limits.COSTLY
        )
        self.near_ledge, self.loaded_for = walls.near_ledge, 0.0

    def _load(self, gauge: Gauge, limit: float) -> None:
        x, y, span = self.block_x, self.block_y, (TILE_NODES - 1) * self.lattice.ux
        self.walls.gather(x, y, x + span, y - span, self.reach + 2 * self.lattice.ux, limit)
        gauge.load(self.walls)

    def _load_ground(self, cost: float) -> None:
        """Have the gauges hold the ground that is costly, and hazardous, beside some cost."""
        if cost != self.loaded_for:
            self.loaded_for = cost
            self._load(self.costly, cost * cost_limits.COSTLY / cost_limits.PERCENT)
            self._load(self.hazardous, cost * cost_limits.HAZARD / cost_limits.PERCENT)

    def _place(self, node: int, x: float, y: float) -> None:
        """Put a node between two walls if it can be, or else between hazards."""
        walls, store, shifter = self.walls, self.store, self.shifter
        shifter.x, shifter.y, size, cell = x, y, 0, -1
        if not walls.is_inside(x, y):
            if self.near_ledge:
                shifter.clear_ledges(walls)
            if not (self.solid.count and shifter.to_ridge(self.solid)) and self.is_varied:
                self._load_ground(walls.ground[walls.ray.cell_at(x, y)])
                shifter.to_ridge(self.hazardous)
            if (shifter.x == x and shifter.y == y) or not walls.is_inside(shifter.x, shifter.y):
                size = self._size_of(self.solid.room_at(shifter.x, shifter.y))
                cell = walls.ray.cell_at(shifter.x, shifter.y)
        store.of_nodes[node], store.cells[node] = size, max(cell, 0)
        store.costs[node] = walls.ground[cell] if size else INF
        dx, dy = (shifter.x - x, shifter.y - y) if size else (0.0, 0.0)
        # Most nodes are never shifted, and memory that is never written is never taken.
        if dx != store.shifts[2 * node] or dy != store.shifts[2 * node + 1]:
            store.shifts[2 * node], store.shifts[2 * node + 1] = dx, dy

    def _size_of(self, room: float) -> int:
        doors = math.floor(room / (self.door * self.play) + ROUNDING)
        return int(
            min(max(max(room, doors * self.door) / self.grain + ROUNDING, 0.0), sizes.LARGEST)
        )

    def _aim(self, node: int, direction: int) -> int:
        """Set `dx` and `dy` to a step from the node in hand, and return the node at its end."""
        lattice, shifts = self.lattice, self.store.shifts
        beyond = node + lattice.offsets[direction]
        self.dx = lattice.step_u[direction] * lattice.ux + shifts[2 * beyond] - shifts[2 * node]
        self.dy = lattice.step_v[direction] * lattice.vy
        self.dy += shifts[2 * beyond + 1] - shifts[2 * node + 1]
        return beyond

    def _shortlist(self, gauge: Gauge, node: int, directions: int) -> None:
        longest = 0.0
        for direction in range(compass.DIRECTIONS):
            if directions >> direction & 1:
                self._aim(node, direction)
                longest = max(longest, self.dx * self.dx + self.dy * self.dy)
        gauge.shortlist_for_steps(self.x, self.y, math.sqrt(longest))

    def _measure_steps(self, node: int) -> None:
        store, own = self.store, self.store.of_nodes[node]
        is_near_wall = own > 0 and self.solid.count > 0
        if is_near_wall:
            self._shortlist(self.solid, node, FORWARD)
        for direction in range(compass.DIRECTIONS):
            if not FORWARD >> direction & 1:
                continue
            beyond, back = node + self.lattice.offsets[direction], direction ^ compass.REVERSE
            size = min(own, store.of_nodes[beyond])
            if size and is_near_wall and self.solid.listed_count:
                self._aim(node, direction)
                room = self.solid.room_along(self.x, self.y, self.dx, self.dy)
                size = min(size, self._size_of(room))
            store.of_steps[compass.DIRECTIONS * node + direction] = size
            store.of_steps[compass.DIRECTIONS * beyond + back] = size
            if self.walls.has_ledges or store.ledges:
                self._aim(node, direction)
                is_near, x, y = size > 0 and self.near_ledge, self.x + self.dx, self.y + self.dy
                self._forbid(
                    node, direction, is_near and self.walls.is_forbidden(self.x, self.y, x, y)
                )
                self._forbid(
                    beyond, back, is_near and self.walls.is_forbidden(x, y, self.x, self.y)
                )

    def _forbid(self, node: int, direction: int, is_forbidden: bool) -> None:
        store = self.store
        if is_forbidden != store.forbidden[node] >> direction & 1:
            store.ledges.add(node)
            store.forbidden[node] ^= 1 << direction
            if not store.forbidden[node]:
                store.ledges.discard(node)

    def _measure_ground(self, node: int) -> None:
        store, own = self.store, self.store.of_nodes[node]
        costly = hazards = own
        if own and self.is_varied:
            self._load_ground(store.costs[node])
            if self.hazardous.count > self.solid.count:
                hazards = min(own, self._clearance_from_hazards(node))
            costly = min(hazards, self._size_of(self.costly.room_at(self.x, self.y)))
        store.from_costly[node] = costly if costly < own else sizes.UNLIMITED
        store.from_hazards[node] = hazards if hazards < own else sizes.UNLIMITED
        if hazards < own:
            reach = (hazards + 1) * self.grain + FARTHEST_SHIFT * self.lattice.ux
            self.walls.gather(self.x, self.y, self.x, self.y, reach, INF)
            store.hazard_costs[node] = self.walls.costliest

    def _clearance_from_hazards(self, node: int) -> int:
        """A step that passes nearer a hazard than both its ends counts against the nearer end."""
        gauge, store = self.hazardous, self.store
        self._shortlist(gauge, node, compass.EIGHT_WAY)
        own = least = self._size_of(gauge.room_at(self.x, self.y))
        for direction in range(compass.DIRECTIONS):
            beyond = self._aim(node, direction)
            size = self._size_of(gauge.room_along(self.x, self.y, self.dx, self.dy))
            if size < least and store.of_nodes[beyond]:
                is_nearer = own <= self._size_of(gauge.room_at(self.x + self.dx, self.y + self.dy))
                by_walls = self._size_of(self._room_by_walls())
                least = size if is_nearer and size < by_walls else least
        return least

    def _room_by_walls(self) -> float:
        self.solid.shortlist_for_steps(self.x, self.y, math.sqrt(self.dx**2 + self.dy**2))
        return self.solid.room_along(self.x, self.y, self.dx, self.dy)

    def _sum_up(self, node: int) -> None:
        """Store what a search must know of a node's neighbours, so that it need not read them."""
        store = self.store
        even, cost, tangled = store.from_costly[node], store.costs[node], 0
        plain, ledges = store.of_nodes[node], store.forbidden[node]
        for side in range(compass.DIRECTIONS if plain else 0):
            around = node + self.lattice.offsets[side]
            if store.of_nodes[around]:
                even = min(even, store.from_costly[around]) if store.costs[around] == cost else 0
            ledges |= store.forbidden[around]
            # Each step round a node has an end at a straight neighbour, or is its own diagonal.
            steps = self.rule.inward[side] if side < compass.STRAIGHTS else 0
            steps |= 1 << (side ^ compass.REVERSE)
            while steps:
                direction = self.rule.lowest[steps]
                steps &= steps - 1
                size = store.of_steps[compass.DIRECTIONS * around + direction]
                beyond = around + self.lattice.offsets[direction]
                ends, plain = min(store.of_nodes[around], store.of_nodes[beyond]), min(plain, size)
                for shut in range(size + 1, min(ends, size + sizes.TANGLE_BITS) + 1):
                    tangled |= 1 << (shut % sizes.TANGLE_BITS)
        store.even[node], store.plain[node] = even, 0 if ledges else min(plain, even)
        tangled = ALL_SIZES if ledges else tangled
        if tangled != store.tangled[node]:
            store.tangled[node] = tangled
