"""Jump Point Search (Harabor and Grastien, 2011) on a table of jump distances (JPS+, 2014).

On even ground a *straight* direction has one step worth trying, straight on, so the search leaps to
the next cell where there are more. The other directions (diagonals; with four moves, left and
right; on hexagons, every second one) *sweep*: they leap to each cell from which a leap to the side
finds something, and are queued only where they must turn. Both notions come from the tables in
`moves`, so every corner rule works, and fences, links and changes of cost are only places to stop.
"""

from __future__ import annotations

import numpy as np

from navmesh_grid.kernels.core.buffers import zeros
from navmesh_grid.kernels.graph.graph import Graph
from navmesh_grid.kernels.inlined import compass, hints, lanes, leap, lines, node, pointers, rows
from navmesh_grid.kernels.search.heuristic import Heuristic
from navmesh_grid.kernels.search.nodes import Nodes
from navmesh_grid.kernels.search.search import Search

SWEEP = 32  # The most steps in one sweep.
SWEEP_FORESIGHT = 8  # How many steps ahead of a sweep the table is fetched from memory.
NARROW = 24  # Expansions. A search that takes more has a frontier, and need not follow one track.
LANDINGS = 1024  # More landings than two expansions can make. A power of two.
LANDING_WORDS = 4  # A landing's cell, direction, steps and origin.
# How many steps take as long as one landing. Where costs vary, most leaps end at a border that the
# search has already reached.
STEPS_PER_LANDING = 6
STEPS_PER_UNEVEN_LANDING = 12


class Jumps:
    """A byte per cell and direction, as `inlined.leap` lays it out.

    Attributes:
        sides: By direction, the straight directions that branch off it; 0 if it is straight itself.
        leapt: The steps of all leaps along one axis, as a sample of the whole table.
        landings: How many of those leaps land.
    """

    table: memoryview[int]
    sides: memoryview[int]

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self.sides = zeros(compass.DIRECTIONS, np.uint8)
        for direction in range(compass.DIRECTIONS):
            if graph.rule.directions >> direction & 1:
                in_the_open = graph.rule.onward[rows.WIDTH * compass.EIGHT_WAY + direction]
                self.sides[direction] = in_the_open & ~(1 << direction)
        self.table = zeros(compass.DIRECTIONS * graph.lattice.size, np.uint8)
        self.leapt = self.landings = 0
        self.rebuild()

    def rebuild(self) -> None:
        """Fill in each entry after the one ahead of it, and straight ones before sweeps."""
        size = self.graph.lattice.size
        for sweeping in range(2):
            for direction in range(compass.DIRECTIONS):
                if (self.sides[direction] != 0) == sweeping:
                    downward = self.graph.offsets[direction] > 0
                    first, stride = (size - 1, -1) if downward else (0, 1)
                    self._measure(first, direction, stride, size, False)

    def repair(self, edited: int) -> None:
        """Catch up with an edit to a cell, which changed the patterns around it."""
        for around in range(compass.DIRECTIONS + 1):
            center = edited + (self.graph.offsets[around] if around < compass.DIRECTIONS else 0)
            for direction in range(compass.DIRECTIONS if self.graph.is_real(center) else 0):
                if self.graph.rule.directions >> direction & 1:
                    # Its own entry, and that of the cell behind, which reads its pattern.
                    self._measure(center, direction, -self.graph.offsets[direction], 2, True)

    def _repair_sweeps(self, cell: int, side: int) -> None:
        """Catch up with a leap from a cell that has begun to land, or ceased to."""
        for direction in range(compass.DIRECTIONS):
            if self.sides[direction] >> side & 1:
                rest = self.sides[direction] ^ 1 << side
                entry = compass.DIRECTIONS * cell + self.graph.rule.lowest[rest]
                if rest and self.table[entry] & leap.LANDS:
                    continue  # It branches here anyway, for the leap to its other side.
                back = -self.graph.offsets[direction]
                self._measure(cell + back, direction, back, 1, True)

    def pays_off(self) -> bool:
        """Guess whether leaping beats stepping on the map as it now is."""
        even = self.graph.cheapest == self.graph.costliest
        price = STEPS_PER_LANDING if even else STEPS_PER_UNEVEN_LANDING
        return self.leapt >= price * self.landings

    def _measure(self, first: int, direction: int, stride: int, count: int, spreads: bool) -> None:
        """Work out the entries of cells `stride` apart, each from those of the cell ahead of it.

        If it `spreads`, go on past `count` for as long as they change, and repair the sweeps too.
        """
        table, unwalled = pointers.to_bytes(self.table), pointers.to_bytes(self.graph.unwalled)
        patterns, onward = (
            pointers.to_shorts(self.graph.patterns),
            pointers.to_shorts(self.graph.onward),
        )
        step, sides = self.graph.offsets[direction], self.sides[direction]
        one, other = self.graph.rule.lowest[sides], self.graph.rule.lowest[sides & (sides - 1)]
        turns, cell = ~(sides | 1 << direction), first
        leapt = landings = 0
        while True:
            entry, before = 0, table[compass.DIRECTIONS * cell + direction]
            ahead = compass.DIRECTIONS * (cell + step)
            if count <= 0 and not sides:
                # Past the edit, the old entry tells if the leap goes on, with fewer cache misses.
                goes_on = before != 0 and before != leap.NEXT_CELL
                entry = (
                    min(table[ahead + direction] + leap.STEP, leap.LONGEST) if goes_on else before
                )
            # A search that leaps from a cell with one-way steps has dropped the illegal ones.
            elif unwalled[cell] >> direction & 1:
                pattern = patterns[cell + step]
                entry = table[ahead + direction] + leap.STEP
                if not sides:
                    entry = min(entry, leap.LONGEST)
                elif (table[ahead + one] | table[ahead + other]) & leap.LANDS:
                    entry = leap.BRANCHES | leap.NEXT_CELL
                elif entry & leap.SWEEP_OVERFLOW:
                    entry = leap.LONGEST_SWEEP
                if pattern >= rows.UNEVEN or onward[rows.WIDTH * pattern + direction] & turns:
                    entry = leap.NEXT_CELL
            table[compass.DIRECTIONS * cell + direction] = entry
            leapt += (entry >> leap.STEPS_SHIFT) - (before >> leap.STEPS_SHIFT)
            landings += (entry & leap.LANDS) - (before & leap.LANDS)
            if spreads and not sides and (entry ^ before) & leap.LANDS:
                self._repair_sweeps(cell, direction)
            count -= 1
            if count <= 0 and (entry == before or not spreads):
                break
            cell += stride
        if direction < compass.STRAIGHTS and direction & 1 and not sides:  # Leaps along v.
            self.leapt, self.landings = self.leapt + leapt, self.landings + landings


class JumpSearch(Search):
    """A search that expands by leaps. ``du`` and ``dv`` lead from a cell to the target.

    Landings lie far apart, and reading each waits for memory. So they go in a ring, from `offered`
    to `landed`, and a wide search expands another cell while they are fetched. Like the queue's
    loose order, that may have a cell expanded twice, and never changes the cost.
    """

    landings: memoryview[int]
    landing_scores: memoryview[float]

    def __init__(self, graph: Graph, nodes: Nodes, heuristic: Heuristic, jumps: Jumps) -> None:
        Search.__init__(self, graph, nodes, heuristic)
        self.table, self.sides, self.expands_itself = jumps.table, list(jumps.sides), True
        self.step_u, self.step_v = graph.lattice.step_u, graph.lattice.step_v
        self.hexagonal = graph.rule.hexagonal
        self.landings = zeros(LANDING_WORDS * LANDINGS, np.int32)
        self.landing_scores = zeros(LANDINGS, np.float64)

    def start(self, source: int, target: int) -> None:
        hints.prefetch(self.table[compass.DIRECTIONS * source], 0)
        hints.prefetch(self.table[compass.DIRECTIONS * target], 0)
        Search.start(self, source, target)

    def begin(self, target: int, backward: bool) -> None:
        Search.begin(self, target, backward)
        self.offered = self.landed = 0
        self.target_u, self.target_v = self.graph.lattice.u(target), self.graph.lattice.v(target)

    def expand(self, cell: int) -> bool:
        score = self.nodes.scores[node.FLOATS * cell]
        # The overlay's lines run only along u and v, and a hexagon has a third.
        if score >= self.prune_below or (self.graph.has_overlay and self.hexagonal):
            return False
        du = self.target_u - self.graph.lattice.u(cell)
        dv = self.target_v - self.graph.lattice.v(cell)
        onward, earlier = Search.steps_onward(self, cell), self.landed
        while onward:
            direction = self.ranked[onward]
            onward ^= 1 << direction
            if self.sides[direction]:
                self._sweep(cell, score, direction, du, dv)
            else:
                self._jump(cell, score, direction, du, dv, 0)
        is_wide = self.expanded > NARROW and self.journalled < 0
        self._offer_landings(earlier if is_wide else self.landed)
        return True

    def offer_the_rest(self) -> bool:
        if self.offered == self.landed:
            return False
        self._offer_landings(self.landed)
        return True

    def _offer_landings(self, until: int) -> None:
        next_row = compass.DIRECTIONS * self.offsets[1]
        while self.offered != until:
            landing, self.offered = self.offered, (self.offered + 1) & (LANDINGS - 1)
            first = LANDING_WORDS * landing
            cell, score = self.landings[first], self.landing_scores[landing]
            direction, steps = self.landings[first + 1], self.landings[first + 2]
            # Compiled, calls through the class are inlined.
            if Search.improves(self, cell, score) and Search.offer(
                self, cell, score, direction, steps
            ):
                self.nodes.words[node.WORDS * cell + node.ORIGIN] = self.landings[first + 3]
                hints.prefetch(self.table[compass.DIRECTIONS * cell], next_row)
                hints.prefetch(self.table[compass.DIRECTIONS * cell], -next_row)
        if self.offered == self.landed:  # The start of the ring is the part that is in the cache.
            self.offered = self.landed = 0

    def _jump(self, cell: int, score: float, direction: int, du: int, dv: int, swept: int) -> None:
        """Leap straight; `swept` is the origin word that leads from `cell` back to its parent."""
        entry = self.table[compass.DIRECTIONS * cell + direction]
        steps = entry >> leap.STEPS_SHIFT
        along = (
            du * self.step_u[direction] if self.step_u[direction] else dv * self.step_v[direction]
        )
        if cell + along * self.offsets[direction] == self.target and 0 < along <= steps:
            steps, entry = along, leap.LANDS
        if self.graph.has_overlay:
            along = self._steps_to_overlay(cell, direction, steps, du, dv)
            if along:
                steps, entry = along, leap.LANDS
        if not entry & leap.LANDS:
            return
        end = cell + steps * self.offsets[direction]
        self._land(end, score + steps * self._cost(cell, end), direction, steps, swept)

    def _sweep(self, cell: int, score: float, direction: int, du: int, dv: int) -> None:
        # Going on regardless of the target would make a short query pay for the whole room.
        reach = min(max(du, -du, dv, -dv), SWEEP)
        sides = self.sides[direction]
        level = self._steps_to_line(direction, self.ranked[sides], du, dv)
        level = min(
            level,
            self._steps_to_line(direction, self.ranked[sides ^ 1 << self.ranked[sides]], du, dv),
        )
        swept = 0
        self._fetch_ahead(cell, direction, 1)
        while True:
            entry = self.table[compass.DIRECTIONS * cell + direction]
            steps = entry >> leap.STEPS_SHIFT & leap.SWEEP_STEPS
            if swept < level <= swept + steps - (entry & leap.LANDS):
                steps, entry = level - swept, leap.BRANCHES | leap.LANDS
            if self.graph.has_overlay:
                pause = self._steps_to_overlaid_line(direction, steps, du, dv)
                if pause and self.graph.overlaid[cell + pause * self.offsets[direction]]:
                    steps, entry = pause, leap.LANDS
                elif pause and (pause < steps or not entry & leap.LANDS):
                    steps, entry = pause, leap.BRANCHES | leap.LANDS
            if not entry & leap.LANDS:
                return
            steps = min(steps, reach - swept)
            end = cell + steps * self.offsets[direction]
            self._fetch_ahead(end, direction, SWEEP_FORESIGHT if steps == 1 else 1)
            score += steps * self.lengths[direction] * self._cost(cell, end)
            cell, swept = end, swept + steps
            if entry < leap.BRANCHES or swept == reach or cell == self.target:
                self._land(cell, score, direction, swept, 0)
                return
            du -= steps * self.step_u[direction]
            dv -= steps * self.step_v[direction]
            sides = self.sides[direction]
            while sides:
                self._jump(
                    cell, score, self.ranked[sides], du, dv, swept << compass.BITS | direction
                )
                sides ^= 1 << self.ranked[sides]

    def _steps_to_line(self, direction: int, side: int, du: int, dv: int) -> int:
        """Return after how many steps of a sweep the target is on the line that leads to a side."""
        side_u, side_v = self.step_u[side], self.step_v[side]
        turn = self.step_u[direction] * side_v - self.step_v[direction] * side_u  # 1 or -1.
        return (du * side_v - dv * side_u) * turn

    def _fetch_ahead(self, cell: int, direction: int, first: int) -> None:
        apart = compass.DIRECTIONS * self.offsets[direction]
        for steps in range(first, SWEEP_FORESIGHT + 1):
            hints.prefetch(self.table[compass.DIRECTIONS * cell], steps * apart)

    def _steps_to_overlay(self, cell: int, direction: int, most: int, du: int, dv: int) -> int:
        """Return after how many steps of a straight leap it meets an overlaid cell, or 0."""
        u, v, sense = self.target_u - du, self.target_v - dv, self.step_u[direction]
        entry, along = lines.WORDS * (v & lines.MASK) + lines.ALONG_U, u
        if not sense:
            entry, along, sense = lines.WORDS * (u & lines.MASK), v, self.step_v[direction]
        first = lines.BIAS - self.graph.overlaid_lines[entry] - along
        last = self.graph.overlaid_lines[entry + 1] - lines.BIAS - along
        for steps in range(
            max(first if sense > 0 else -last, 1), min(last if sense > 0 else -first, most) + 1
        ):
            if self.graph.overlaid[cell + steps * self.offsets[direction]]:
                return steps
        return 0

    def _steps_to_overlaid_line(self, direction: int, most: int, du: int, dv: int) -> int:
        """Return after how many steps of a sweep a side leap might meet an overlaid cell, or 0."""
        u, v = self.target_u - du, self.target_v - dv
        for steps in range(1, most + 1):
            u, v = u + self.step_u[direction], v + self.step_v[direction]
            if self.graph.overlaid_lines[lines.WORDS * (u & lines.MASK)]:
                return steps
            entry = lines.WORDS * (v & lines.MASK) + lines.ALONG_U
            if self.step_v[direction] and self.graph.overlaid_lines[entry]:
                return steps
        return 0

    def _land(self, cell: int, score: float, direction: int, steps: int, swept: int) -> None:
        """Note where a leap ends, and start to fetch what is known of that cell."""
        hints.prefetch(self.nodes.scores[node.FLOATS * cell], 0)
        hints.prefetch(self.patterns[cell], 0)
        hints.prefetch(self.table[compass.DIRECTIONS * cell], 0)
        if self.heuristic.guided:
            hints.prefetch(self.heuristic.landmarks.table[lanes.COUNT * cell], 0)
        self.landing_scores[self.landed] = score
        first = LANDING_WORDS * self.landed
        self.landings[first] = cell
        self.landings[first + 1] = direction
        self.landings[first + 2] = steps
        self.landings[first + 3] = swept
        self.landed = (self.landed + 1) & (LANDINGS - 1)

    def _cost(self, start: int, end: int) -> float:
        """Return the cost of each cell of a leap, which is the same all along it."""
        even = self.graph.cheapest == self.graph.costliest
        return self.graph.cheapest if even else self.costs[start if self.backward else end]
