"""The graph of a level: spots to be at, and the links and moves between them."""

from __future__ import annotations

import math

from navmesh_grid.kernels.core.numbers import INF
from navmesh_grid.kernels.inlined import platforms
from navmesh_grid.kernels.platforms.level import Level
from navmesh_grid.kernels.platforms.piece import Lift

STEEPNESS = 2.0  # How many times more a difference of height counts, in finding the nearest spot.
RUNG_COLUMNS = 3  # How many columns from a ladder's rungs a body may have hold of it.


class Move:
    """A way of steering from one spot to another. It never changes once it is in a graph.

    Attributes:
        launch: How it begins; see `inlined.platforms`.
        first: The way that it heads, -1, 0 or 1, for the first `switch` ticks.
        aim: The x that it then steers to, which may be infinite.
        boards: It steers to the lift that is its target, instead.
        climb: The way that it goes up or down while it overlaps a ladder, -1, 0 or 1.
        power: The speed at which it jumps, and `speed` that at which it goes across. Neither is
            more than the level allows.
        run_up: How far it may tread on its own chain, if that is more than usual.
        air_jumps: How many more times it jumps, each after `beat` ticks in the air.
        cost: About the ticks that it takes.
        from_x: With `from_y`, where it was tried from.
        trace: The points that it went through then. Without a lift, None until it is asked for.
    """

    def __init__(self, launch: int, first: int, switch: int, aim: float, climb: int) -> None:
        self.launch, self.first, self.switch = launch, first, switch
        self.aim, self.climb = aim, climb
        self.source = self.target = platforms.NOWHERE
        self.cost = self.from_x = self.from_y = 0.0
        self.boards = False
        self.power = self.speed = INF
        self.air_jumps, self.beat, self.run_up = 0, 0, 0.0
        self.trace: list[tuple[float, float]] | None = None

    def varied(self, switch: int, aim: float) -> Move:
        """Return a move that begins and jumps alike, and is steered otherwise."""
        move = Move(self.launch, self.first, switch, aim, self.climb)
        move.power, move.speed, move.run_up = self.power, self.speed, self.run_up
        move.air_jumps, move.beat = self.air_jumps, self.beat
        move.boards, move.target = self.boards, self.target
        return move

    def jumping(self, power: float, air_jumps: int, beat: int) -> Move:
        """Return a move that is steered alike, and jumps otherwise."""
        move = self.varied(self.switch, self.aim)
        move.power, move.air_jumps, move.beat = power, air_jumps, beat
        return move


class Spot:
    """A position at which the body can stay: on the ground, on a ladder, or riding a lift.

    Attributes:
        before: With `after`, the spots that are a short walk or climb away, there and back. On the
            ground those are to the left and right; on a ladder, below and above.
        chain: The same for all spots that such links join.
        low: With `high`, where that chain begins and ends, measured `along` it.
        moves: The moves that leave it; `arrivals` are those that end on it.
        left: With the other three, a box round everywhere that was tried from it.
    """

    def __init__(self, index: int, kind: int, x: float, y: float) -> None:
        self.index, self.kind, self.x, self.y, self.chain = index, kind, x, y, index
        self.before = self.after = platforms.NOWHERE
        self.moves: list[Move] = []
        self.arrivals: list[Move] = []
        self.left = self.right = self.x
        self.bottom = self.top = self.y
        self.low = self.high = self.along(self.x, self.y)
        self.lift: Lift = None  # type: ignore[assignment]

    def along(self, x: float, y: float) -> float:
        """Return the coordinate that changes along the chain: y on a ladder, and otherwise x."""
        return y if self.kind == platforms.RUNG else x

    def rounded(self, place: float) -> float:
        """Return the nearest place along its chain that the engine can leave a body at."""
        if self.kind != platforms.RUNG:
            return place
        return math.floor(place * platforms.HUNDREDTHS + 0.5) / float(platforms.HUNDREDTHS)

    def across(self, x: float, y: float) -> float:
        return x if self.kind == platforms.RUNG else y

    def copy(self) -> Spot:
        twin = Spot(self.index, self.kind, self.x, self.y)
        twin.before, twin.after, twin.chain = self.before, self.after, self.chain
        twin.low, twin.high = self.low, self.high
        twin.moves, twin.arrivals = self.moves.copy(), self.arrivals.copy()
        twin.cover(self.left, self.bottom)
        twin.cover(self.right, self.top)
        return twin

    def cover(self, x: float, y: float) -> None:
        self.left, self.right = min(self.left, x), max(self.right, x)
        self.bottom, self.top = min(self.bottom, y), max(self.top, y)


class Spots:
    """All the spots of a level, by index. The index of a spot that has gone is used again.

    Attributes:
        columns: The spots on the ground and on ladders, by the level's column.
        penalties: What is added to the cost of each move that has let a runner down.
        tolls: The same for walking or climbing to a spot, by its index, where a saw bars the way.
    """

    def __init__(self, level: Level) -> None:
        self.level = level
        self.all: list[Spot] = []
        self.unused: list[int] = []
        self.columns: dict[int, list[Spot]] = {}
        self.penalties: dict[Move, float] = {}
        self.tolls: dict[int, float] = {}

    def copy_from(self, other: Spots) -> None:
        """Copy the spots of a level with the same tiles. The caller gives rides their lifts."""
        for spot in other.all:
            self.all.append(spot.copy())
        self.unused = other.unused.copy()
        for column, listed in other.columns.items():
            self.columns[column] = [self.all[spot.index] for spot in listed]

    def at(self, index: int) -> Spot:
        return self.all[index]

    def in_column(self, column: int) -> list[Spot]:
        return self.columns.get(column, self.level.nothing)  # type: ignore[arg-type]

    def between(self, left: float, right: float) -> list[Spot]:
        """Return the ground and ladder spots from one x to another, and perhaps others too."""
        first, last, found = self.level.column_of(left) - 2, self.level.column_of(right) + 2, []
        is_wide = last - first > len(self.columns)
        for column in sorted(self.columns) if is_wide else range(first, last + 1):
            found += self.in_column(column)
        return found

    def add(self, kind: int, x: float, y: float) -> Spot:
        if not self.unused:
            self.unused.append(len(self.all))
            self.all.append(None)  # type: ignore[arg-type]
        spot = Spot(self.unused.pop(), kind, x, y)
        self.all[spot.index] = spot
        return spot

    def remove(self, spot: Spot) -> None:
        """Cut a spot out. The caller takes it off its column."""
        self.unlink(spot)
        for move in spot.moves + spot.arrivals:
            self.remove_move(move)
        spot.kind, spot.lift = platforms.GONE, None  # type: ignore[assignment]
        self.unused.append(spot.index)
        self.tolls.pop(spot.index, None)

    def unlink(self, spot: Spot) -> None:
        if spot.before >= 0:
            self.at(spot.before).after = platforms.NOWHERE
        if spot.after >= 0:
            self.at(spot.after).before = platforms.NOWHERE
        spot.before = spot.after = platforms.NOWHERE

    def add_move(self, move: Move) -> None:
        self.at(move.source).moves.append(move)
        self.at(move.target).arrivals.append(move)

    def remove_move(self, move: Move) -> None:
        self.at(move.source).moves.remove(move)
        self.at(move.target).arrivals.remove(move)
        self.penalties.pop(move, None)

    def tried_in(self, left: float, bottom: float, right: float, top: float) -> list[int]:
        """Return the spots from which anywhere in a box was tried."""
        found = []
        for spot in self.all:
            if (
                left <= spot.right
                and spot.left <= right
                and bottom <= spot.top
                and spot.bottom <= top
            ):
                found.append(spot.index)
        return found

    def number_chains(self) -> None:
        for spot in self.all:
            if spot.before < 0:
                last = spot
                while last.after >= 0:
                    last = self.at(last.after)
                low, high, index = (
                    spot.along(spot.x, spot.y),
                    spot.along(last.x, last.y),
                    spot.index,
                )
                while index >= 0:
                    last = self.at(index)
                    last.chain, last.low, last.high, index = spot.index, low, high, last.after

    def cost_of(self, move: Move) -> float:
        if not self.penalties:
            return move.cost
        return move.cost + self.penalties.get(move, 0.0)

    def is_level(self, spot: Spot) -> bool:
        """Tell whether a spot's chain is straight there: a ladder, or a floor with no slope."""
        for index in (spot.before, spot.after):
            if index >= 0 and spot.kind == platforms.GROUND and self.at(index).y != spot.y:
                return False
        return True

    def link_cost(self, spot: Spot, other: Spot) -> float:
        """Return the ticks that it takes to walk or climb between two spots."""
        across = abs(spot.x - other.x) / self.level.speed
        if spot.kind == platforms.GROUND:
            return across
        return max(across, abs(spot.y - other.y) / self.level.climb)

    def best_move(self, source: int, target: int) -> Move | None:
        best, least = None, INF
        for move in self.at(source).moves:
            if move.target == target and self.cost_of(move) < least:
                best, least = move, self.cost_of(move)
        return best

    def nearest(self, kind: int, x: float, y: float) -> int:
        """Return the spot that a body which stands, or holds a ladder, is at; or `NOWHERE`."""
        best, least = platforms.NOWHERE, INF
        middle, spacing = self.level.column_of(x), self.level.spacing
        reach = RUNG_COLUMNS if kind == platforms.RUNG else 1
        for column in range(middle - reach, middle + reach + 1):
            for spot in self.in_column(column):
                across, up = abs(spot.x - x), abs(spot.y - y)
                # Ground is no steeper than the engine's ramps, but for the corner of a tile.
                most = spacing if kind == platforms.RUNG else across + self.level.speed
                if spot.kind == kind and up <= most and across + STEEPNESS * up < least:
                    best, least = spot.index, across + STEEPNESS * up
        return best
