"""The map as one kind of unit meets it: a directed graph of costs, masks of steps, and links.

A step is *unwalled* if the corner rule allows it and no fence bars it; that is the same both ways
between open cells. An unwalled step may still be *forbidden* one way, as up a ledge. Bodies
and sight are stopped by walls, while searches go by the steps out of a cell or, backward, into it.

A wall has steps out too, to its open neighbours, for a search that starts on it. Padding costs
infinity and has no steps.

A graph with a `Threshold` stores nothing for each cell, and works it all out from clearances. Code
that may be given one reads cells only through the methods, from `is_open` to `pattern`.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from navmesh_grid.kernels.core.buffers import grown, zeros
from navmesh_grid.kernels.core.numbers import INF
from navmesh_grid.kernels.graph.clearances import Threshold
from navmesh_grid.kernels.graph.cost_range import CostRange
from navmesh_grid.kernels.graph.lattice import Lattice
from navmesh_grid.kernels.graph.links import Links
from navmesh_grid.kernels.graph.moves import Moves
from navmesh_grid.kernels.inlined import compass, cost_limits, lines, rows

AROUND = 9  # A cell and its neighbours.
EDIT_REACH = 2  # How many rows from an edited cell a step can lie and still have it as a flank.
# The hash table of arrangements of costs: its size, and the numbers that scramble its keys.
CELLS_PER_SLOT = 32
FEWEST_SLOTS = 509
MOST_SLOTS = 16381
PROBES = 8  # How many more slots to try when one is taken.
HASH_BASE = 1.7320508
HASH_OF_WALL = 2345678.9
HASH_SCALE = 1000003.0


class Graph:
    """Cells are lattice indexes.

    Args:
        fences: By cell, the directions that a fence bars, set from both sides.
        forbidden: By cell, the directions in which it may not be left.
        wary: The graph is for bodies, which do not cut the corners of costly ground.

    Attributes:
        charges: By cell, its cost plus its penalty. They are used only to add up a path's cost, so
            the tables made from `costs` stay true. Unless `penalised`, `charges` and `costs` are
            one buffer.
        overlaid: By cell, whether a `BlockedOverlay` has changed its steps, while `has_overlay`.
        overlaid_lines: The stretch of each lattice line in which the overlay has changed steps; see
            `inlined.lines`.
        unwalled: By cell, the directions in which nothing solid lies.
        steps_out: By cell, the directions of the neighbours that it may step to.
        steps_in: By cell, the directions of the neighbours that may step to it. Until some step
            is forbidden, all three masks are one buffer.
        lengths: Each direction's length.
        untied_lengths: The same, with a diagonal of 1 or 2 moved a hair inward. Searches use these,
            so that a zigzag never ties with a straight line.
        ledges: The cells that have a forbidden step.
        patterns: Each cell's row in `onward`.
        onward: ``rule.onward``, and the rows that `_learn` adds.
        gains: The steps, each a cell packed with a direction, that edits made legal or cheaper.
            The reader clears it.
    """

    charges: memoryview[float]
    penalties: memoryview[float]
    overlaid: memoryview[int]
    overlaid_lines: memoryview[int]
    unwalled: memoryview[int]
    steps_out: memoryview[int]
    steps_in: memoryview[int]
    forbidden: memoryview[int]
    patterns: memoryview[int]
    fences: memoryview[int]
    link_ends: memoryview[int]
    onward: memoryview[int]
    learned: memoryview[int]
    known_costs: memoryview[float]
    around: memoryview[float]
    lengths: list[float]
    untied_lengths: list[float]

    def __init__(
        self,
        lattice: Lattice,
        rule: Moves,
        diagonal: float,
        costs: memoryview[float],
        fences: memoryview[int] | None,
        forbidden: memoryview[int] | None,
        wary: bool,
        threshold: Threshold | None = None,
    ) -> None:
        self.lattice, self.rule, self.costs, self.charges = lattice, rule, costs, costs
        self.offsets = lattice.offsets
        self.penalised = self.has_overlay = False
        self.threshold: Threshold = threshold  # type: ignore[assignment]
        size = lattice.size if threshold is None else 1
        self.overlaid = zeros(size, np.uint8)
        self.overlaid_lines = zeros(lines.WORDS * lines.COUNT * (threshold is None), np.int32)
        self.fenced = fences is not None
        self.fences = zeros(1, np.uint8) if fences is None else fences
        self.directed, self.wary = (
            forbidden is not None,
            wary and rule.directions == compass.EIGHT_WAY,
        )
        self.forbidden = zeros(1, np.uint8) if forbidden is None else forbidden
        untied = self.rule.diagonal
        if rule.directions != compass.EIGHT_WAY:
            diagonal = untied = 1.0 if rule.hexagonal else 2.0
        self.lengths = np.repeat([1.0, diagonal], compass.STRAIGHTS).tolist()
        self.untied_lengths = np.repeat([1.0, untied], compass.STRAIGHTS).tolist()
        self.slots = min(max(size // CELLS_PER_SLOT, FEWEST_SLOTS), MOST_SLOTS, size) | 1
        self.around = zeros(AROUND, np.float64)
        self.known_costs = zeros(AROUND * self.slots, np.float64)
        self.learned = zeros(self.slots, np.uint8)
        self.unwalled = self.steps_out = self.steps_in = zeros(size, np.uint8)
        if self.directed:
            self.steps_out = zeros(lattice.size, np.uint8)
            self.steps_in = zeros(lattice.size, np.uint8)
        self.link_ends = zeros(size, np.uint8)
        self.outgoing, self.incoming = Links([]), Links([])
        self.gains: list[int] = []
        self.ledges: set[int] = set(np.flatnonzero(self.forbidden).tolist())
        if threshold is None:
            self.onward = grown(rule.onward, (rows.LEARNED + self.slots) * rows.WIDTH)
            blank = np.zeros((lattice.height, lattice.width), np.uint16)
            self.patterns, self.cost_range = lattice.flatten(blank, rows.PADDING), CostRange(costs)
        else:
            self.onward, self.patterns = self.rule.onward, zeros(1, np.uint16)
            self.cost_range = self.threshold.clearances.cost_range
            self.ledges = self.threshold.clearances.ledges
        self.rebuild()

    def rebuild(self) -> None:
        """Derive everything anew, from `costs` or from the clearances."""
        if self.threshold is None:
            for cell in range(self.lattice.size):
                self._survey(cell)
            self.set_penalties(self.penalties if self.penalised else None)
            self.cost_range.rebuild()
        else:
            self.directed = bool(self.ledges)
        self.cheapest, self.costliest = self.cost_range.lowest(), self.cost_range.highest()

    def set_cost(self, cell: int, cost: float) -> None:
        """Change one cell and repair its neighbourhood."""
        fell, before = cost < self.costs[cell], self.steps_out[cell]
        self.costs[cell] = cost
        self.charges[cell] = cost + self.penalty(cell)
        self._survey(cell)
        self._note_gains(cell, self.steps_out[cell] & ~before)
        for direction in range(compass.DIRECTIONS):
            neighbour = cell + self.offsets[direction]
            before = self.steps_out[neighbour]
            self._survey(neighbour)
            cheaper = 1 << (direction ^ compass.REVERSE) if fell else 0
            self._note_gains(neighbour, self.steps_out[neighbour] & (~before | cheaper))
        self.cost_range.repair(cell)
        self.cheapest, self.costliest = self.cost_range.lowest(), self.cost_range.highest()

    def compare(
        self, cells: list[int], costs: list[float], refenced: dict[int, Any], unfenced: set[int]
    ) -> tuple[list[int], list[float], list[float], list[int]]:
        """Find what an edit changes. `refenced` cells get new fences, and `unfenced` lose one.

        Returns:
            The changed cells, their old costs, their new costs, and the cells that got cheaper.
        """
        changed, before, after, cheaper = [], [], [], []
        for index in range(len(cells)):
            cell, cost = cells[index], costs[index]
            if cost != self.costs[cell] or (refenced and cell in refenced):
                changed.append(cell)
                before.append(self.costs[cell])
                after.append(cost)
                if cost < self.costs[cell] or (unfenced and cell in unfenced):
                    cheaper.append(cell)
        return changed, before, after, cheaper

    def set_fences(self, cell: int, solid: int, forbidden: int) -> None:
        """Change the directions that are barred from a cell. `set_cost` or `rebuild` follows."""
        size = self.lattice.size
        if solid and not self.fenced:
            self.fences, self.fenced = zeros(size, np.uint8), True
        if forbidden and not self.directed:
            self.steps_out, self.steps_in = grown(self.unwalled, size), grown(self.unwalled, size)
            self.forbidden, self.directed = zeros(size, np.uint8), True
        if self.fenced:
            self.fences[cell] = solid
        if self.directed:
            self.forbidden[cell] = forbidden
            self.ledges.discard(cell)
        if forbidden:
            self.ledges.add(cell)

    def set_penalties(self, penalties: Any) -> None:
        """Set a buffer of penalties, or None. A search under way keeps the old `charges`.

        With a threshold, the penalties are indexed by the map's cells, not by the graph's nodes.
        """
        self.penalised, self.charges = penalties is not None, self.costs
        if self.penalised:
            self.penalties = penalties
        if self.penalised and self.threshold is None:
            self.charges = np.add(self.costs, penalties).data

    def _note_gains(self, cell: int, gained: int) -> None:
        while gained:
            self.gains.append(cell << compass.BITS | self.rule.lowest[gained])
            gained &= gained - 1

    def set_links(self, hops: list[tuple[int, int, float]]) -> None:
        """Replace all links with these (source, target, cost) hops."""
        old_ends = self.outgoing.ends()
        self.outgoing = Links(hops)
        self.incoming = Links([(target, source, cost) for source, target, cost in hops])
        if len(self.link_ends) < self.lattice.size:
            self.link_ends = zeros(self.lattice.size, np.uint8)
        for cell in old_ends | self.outgoing.ends():
            self._survey_link_end(cell)

    def set_hop(self, source: int, target: int, cost: float, is_present: bool) -> None:
        """Add a new hop if `is_present`, or else remove an existing hop."""
        self.outgoing.put(source, target, cost, is_present)
        self.incoming.put(target, source, cost, is_present)
        self._survey_link_end(source)
        self._survey_link_end(target)

    def _survey_link_end(self, cell: int) -> None:
        self.link_ends[cell] = self.outgoing.leaves(cell) or self.incoming.leaves(cell)
        if self.threshold is None:
            self._survey(cell)

    def is_open(self, cell: int) -> bool:
        return self.costs[cell] < INF if self.threshold is None else self.threshold.is_open(cell)

    def cost(self, cell: int) -> float:
        if self.threshold is None:
            return self.costs[cell]
        return self.threshold.cost(cell) if self.threshold.is_open(cell) else INF

    def penalty(self, cell: int) -> float:
        if self.threshold is None:
            return self.penalties[cell] if self.penalised else 0.0
        given = self.penalties[self.threshold.clearances.cells[cell]] if self.penalised else 0.0
        return given + self.threshold.squeeze(cell)

    def charge(self, cell: int) -> float:
        """Return an open cell's cost and its penalty together."""
        if self.threshold is None:
            return self.charges[cell]
        return self.threshold.cost(cell) + self.penalty(cell)

    def out_of(self, cell: int) -> int:
        """Return a cell's `steps_out`."""
        if self.threshold is None:
            return self.steps_out[cell]
        steps = self.threshold.clearances.steps(cell, self.threshold.size)
        return steps & ~self.threshold.clearances.forbidden[cell] if self.directed else steps

    def into(self, cell: int) -> int:
        """Return a cell's `steps_in`."""
        if self.threshold is None:
            return self.steps_in[cell]
        steps = self.threshold.clearances.steps(cell, self.threshold.size)
        if steps and self.directed:
            steps &= ~self.threshold.clearances.forbidden_into(cell)
        return steps

    def pattern(self, cell: int) -> int:
        if self.threshold is None:
            return self.patterns[cell]
        if self.outgoing.count and self.link_ends[cell]:
            return rows.IRREGULAR | self.threshold.clearances.steps(cell, self.threshold.size)
        return self.threshold.pattern(cell)

    def is_real(self, cell: int) -> bool:
        return self.patterns[cell] != rows.PADDING

    def hop_cost(self, source: int, target: int) -> float:
        """Return the cost of the cheapest working link between two cells, or infinity."""
        if self.is_open(source) and self.is_open(target):
            hop = self.outgoing.first(source)
            while self.outgoing.sources[hop] == source:
                if self.outgoing.targets[hop] == target:
                    return self.outgoing.costs[hop]
                hop += 1
        return INF

    def exits(self, cell: int) -> list[tuple[int, float]]:
        """List the neighbours that a cell can step to, each with the step's cost."""
        exits = []
        for direction in range(compass.DIRECTIONS):
            if self.out_of(cell) >> direction & 1:
                neighbour = cell + self.offsets[direction]
                exits.append((neighbour, self.lengths[direction] * self.charge(neighbour)))
        return exits

    def one_way_steps(self) -> list[tuple[int, int]]:
        """List the two ends of each step from an open cell that cannot be taken back."""
        steps = []
        for cell in self.ledges:
            only_in = self.into(cell) & ~self.out_of(cell)
            for direction in range(compass.DIRECTIONS):
                neighbour = cell + self.offsets[direction]
                if only_in >> direction & 1 and self.is_open(cell):
                    steps.append((neighbour, cell))
        return steps

    def _survey(self, cell: int) -> None:
        """Work out a cell's masks and its pattern from the costs around it."""
        if not self.is_real(cell):
            return
        cost = self.costs[cell]
        opened, uneven = 0, cost == INF
        irregular = self.fenced and self.fences[cell] != 0
        for direction in range(compass.DIRECTIONS):
            neighbour = cell + self.offsets[direction]
            opened |= (self.costs[neighbour] < INF) << direction
            uneven |= (self.costs[neighbour] < INF) & (self.costs[neighbour] != cost)
            if self.fenced:
                irregular |= self.fences[neighbour] & self.rule.inward[direction] != 0
        moves = self.rule.legal[opened]
        if self.fenced:
            moves &= ~self.fences[cell]
        if self.wary and uneven and cost < INF and self._has_costly_ground(cell):
            moves, irregular = moves & ~self._costly_corners(cell), True
        self.unwalled[cell] = moves
        if self.directed:
            irregular |= self._direct(cell)
        if irregular or (self.outgoing.count and self.link_ends[cell]):
            self.patterns[cell] = rows.IRREGULAR | moves
        elif not moves and cost < INF:
            self.patterns[cell] = 0
        elif not uneven:
            self.patterns[cell] = opened
        else:
            self.patterns[cell] = (self._learn(cell) if cost < INF else 0) or rows.UNEVEN | moves

    def _has_costly_ground(self, cell: int) -> bool:
        """Tell whether any open cell of a neighbourhood is costly beside another."""
        low = high = self.costs[cell]
        for direction in range(compass.DIRECTIONS):
            cost = self.costs[cell + self.offsets[direction]]
            if cost < INF:
                low, high = min(low, cost), max(high, cost)
        return high * cost_limits.PERCENT >= low * cost_limits.COSTLY

    def _costly_corners(self, cell: int) -> int:
        """Return the diagonals that pass a hazard, or costly ground that the other flank avoids.

        Two straight steps can stand in for each, so no region is split.
        """
        corners = 0
        for direction in range(compass.STRAIGHTS, compass.DIRECTIONS):
            first = cell + self.offsets[direction & compass.FLANK]
            second = cell + self.offsets[(direction + 1) & compass.FLANK]
            if self.fenced and self.fences[first] | self.fences[second]:
                continue
            across = cell + self.offsets[direction]
            if self.directed and (
                self.forbidden[cell]
                | self.forbidden[first]
                | self.forbidden[second]
                | self.forbidden[across]
            ):
                continue
            ends = max(self.costs[cell], self.costs[across])
            low = min(self.costs[first], self.costs[second])
            high = max(self.costs[first], self.costs[second])
            share = (high if high < INF else low) / ends * cost_limits.PERCENT if low < INF else 0.0
            if ends < INF and share >= (cost_limits.COSTLY if low <= ends else cost_limits.HAZARD):
                corners |= 1 << direction
        return corners

    def _direct(self, cell: int) -> bool:
        """Take forbidden steps out of a cell's masks. Tell whether any lie among its neighbours."""
        nearby, barred_in = self.forbidden[cell], 0
        for direction in range(compass.DIRECTIONS):
            theirs = self.forbidden[cell + self.offsets[direction]]
            nearby |= theirs & self.rule.inward[direction]
            barred_in |= (theirs >> (direction ^ compass.REVERSE) & 1) << direction
        self.steps_out[cell] = self.unwalled[cell] & ~self.forbidden[cell]
        self.steps_in[cell] = self.unwalled[cell] & ~barred_in
        return nearby != 0

    def _learn(self, cell: int) -> int:
        """Return a row fitted to the costs around a cell, or 0.

        Terrain borders repeat a few arrangements over and over. A small hash table gives each a row
        when it is seen again, so that a map of all-different costs wastes no time on them.
        """
        mixed = 0.0
        for place in range(AROUND):
            neighbour = cell + self.offsets[place] if place < compass.DIRECTIONS else cell
            self.around[place] = self.costs[neighbour]
            mixed = mixed * HASH_BASE + min(self.around[place], HASH_OF_WALL)
        slot = int(mixed * HASH_SCALE)
        slot %= self.slots
        same = self._holds_around(slot)
        for _ in range(PROBES):
            if same or not self.learned[slot]:
                break
            slot = (slot + 1) % self.slots
            same = self._holds_around(slot)
        if self.learned[slot]:
            return rows.LEARNED + slot if same else 0
        if same:
            self.rule.fill_row(self.onward, rows.LEARNED + slot, self.around)
            self.learned[slot] = 1
            return rows.LEARNED + slot
        for place in range(AROUND):
            self.known_costs[AROUND * slot + place] = self.around[place]
        return 0

    def _holds_around(self, slot: int) -> bool:
        same = True
        for place in range(AROUND):
            same &= self.known_costs[AROUND * slot + place] == self.around[place]
        return same
