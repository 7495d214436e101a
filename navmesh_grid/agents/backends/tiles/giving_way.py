"""GivingWay: has walkers back out of the way, when they bar a player's step."""

from __future__ import annotations

from navmesh_grid.agents.backends.tiles.jam import cells_under, hazard_cost, steps_from
from navmesh_grid.kernels.inlined import codes
from navmesh_grid.kernels.locomotion.tiles.reservations import ReservationTable
from navmesh_grid.kernels.locomotion.tiles.walker import TileWalker

_LOOKS_ROUND = 100  # How many cells are searched for a way round, before any walker gives way.
_WAITS = 2.0  # Seconds for which the walkers leave the way clear, if the player does not take it.


class GivingWay:
    """Each walker takes one step, and stands until the player has had the chance to move on.

    A walker gives way only if it is short of where it is going, and the player has no short way
    round it. So a guard who has been posted in a door stays there, and the player can still bump
    into a villager to talk. A companion always gives way.

    Args:
        target: The cell to which the player could not step.
    """

    def __init__(
        self, table: ReservationTable, player: TileWalker, target: int, now: float
    ) -> None:
        self._table, self._player, self._start, self._moved_at = table, player, player.cell, now
        self._steps: dict[TileWalker, int] = {}
        self._refusing: set[TileWalker] = set()
        self._wanted = cells_under(table, player, target) | cells_under(table, player, player.cell)
        is_companion = _is_companion(table.walker_on(player, target))
        if (self._has_way_round(target) and not is_companion) or not self._clear(player, target):
            self._steps.clear()
        for walker, cell in self._steps.items():
            walker.follows_plan = True
            walker.aside[:] = [cell]

    @property
    def bodies(self) -> list[TileWalker]:
        return list(self._steps)

    def advance(self, now: float) -> None:
        if any(walker.lag_for for walker in self._steps):
            self._moved_at = now
        if self._player.cell != self._start or now > self._moved_at + _WAITS:
            self.give_up()

    def give_up(self) -> None:
        self._steps = {}

    def _has_way_round(self, target: int) -> bool:
        """Tell whether the player could soon walk to every free cell beside the `target` cell."""
        table, player = self._table, self._player

        def is_free(cell: int) -> bool:
            return table.holder(player, cell) is None

        beside = steps_from(player, target).values()
        missing, cells = set(filter(is_free, beside)) - {player.cell}, [player.cell]
        if not missing:
            return False  # Those in the way stand in a file.
        for cell in cells:
            if len(cells) >= _LOOKS_ROUND or not missing:
                break
            beyond = steps_from(player, cell).values()
            cells += (found := [at for at in beyond if at not in cells and is_free(at)])
            missing.difference_update(found)
        return not missing

    def _clear(self, mover: TileWalker, cell: int) -> bool:
        """Find steps for the walkers that hold a cell which another needs. Tell if all have one."""
        under = sorted(cells_under(self._table, mover, cell))
        holders = (self._table.walker_on(mover, each) for each in under)
        others = [each for each in dict.fromkeys(holders) if each and each is not mover]
        return all(each in self._steps or self._find_step(each) for each in others)

    def _find_step(self, walker: TileWalker) -> bool:
        is_free = not (
            walker.follows_plan or walker.lag_for or walker.push_for or walker in self._refusing
        )
        is_willing = _is_short_of_goal(walker) or _is_companion(walker)
        if not (is_free and is_willing and walker.is_movable_by(self._player)):
            return False
        self._refusing.add(walker)  # Those behind it cannot ask it to move in turn.
        table, steps, wanted = self._table, self._steps, self._wanted
        for cell in self._ways_out(walker):
            under = cells_under(table, walker, cell)
            if wanted.isdisjoint(under) and not any(table.is_fixed(walker, at) for at in under):
                self._steps, self._wanted = steps.copy(), wanted | under
                if self._clear(walker, cell):
                    self._steps[walker] = cell
                    return True
        self._steps, self._wanted = steps, wanted
        return False

    def _ways_out(self, walker: TileWalker) -> list[int]:
        """List the cells that a walker could give way to, free and nearby ones first.

        The cells nearest the player are to one side, so a walker is not driven across a room.
        """
        floor, table, player = walker.floor, self._table, self._player
        costs = floor.graph.costs
        limit = hazard_cost(walker)
        cells = [cell for cell in steps_from(walker, walker.cell).values() if costs[cell] < limit]
        cells.sort(key=lambda cell: floor.distance(cell, player.x, player.y))
        return sorted(cells, key=lambda cell: table.holder(walker, cell) is not None)


def _is_companion(walker: TileWalker | None) -> bool:
    return walker is not None and walker.range is not None and walker.range.kind == codes.FOLLOW


def _is_short_of_goal(walker: TileWalker) -> bool:
    """Tell whether a walker is on its way, or has stopped beside a point that another holds."""
    goal = walker.goal
    if walker.mode == codes.WALKING or walker.cell != walker.home:
        return True
    if goal is None or walker.range is not None:
        return False
    return walker.floor.locate(goal.near_x, goal.near_y) != walker.cell
