"""Tactics: two small armies take turns on hexagons."""

from __future__ import annotations

import math
from dataclasses import dataclass

from demo_game.assets import TILEMAPS
from demo_game.rules.game import Game, Outcome, Walk
from navmesh_grid import Cell, Navigator, Obstacle, Path, Point

PLAYER, ENEMY = "blue", "red"
_THINKING_TIME = 0.45


@dataclass(frozen=True)
class Kind:
    """A kind of unit.

    Attributes:
        moves: The cost that it can spend in a turn.
        costs: Its own prices for terrains.
        reach: How many hexagons away it can strike.
    """

    moves: float
    costs: dict[str, float]
    health: int
    damage: int
    reach: int = 1


KINDS = {
    "rider": Kind(4, {"forest": 3, "marsh": math.inf}, health=4, damage=2),
    "spearman": Kind(3, {"hill": 1.5}, health=6, damage=2),
    "ranger": Kind(3, {"forest": 1, "marsh": 1.5}, health=3, damage=1, reach=2),
}


@dataclass(eq=False)
class Unit:
    """A piece on the board. Its obstacle keeps the others out of its cell."""

    side: str
    kind: str
    cell: Cell
    position: Point
    health: int
    obstacle: Obstacle
    ready: bool = True


@dataclass(frozen=True)
class Order:
    """A unit's whole turn: a walk, and perhaps a blow at its end."""

    unit: Unit
    path: Path
    target: Unit | None = None


class Tactics(Game):
    """The board and whose turn it is.

    Attributes:
        range: Each cell that the selected unit can reach this turn, with its cost.
        last_blow: The last order that struck someone, and when.
    """

    def __init__(self) -> None:
        super().__init__(TILEMAPS / "battlefield.tmx")
        grid = self.grid
        self.navigators = {name: Navigator(grid, costs=kind.costs) for name, kind in KINDS.items()}
        self.units = [
            Unit(
                spawn.layer,
                spawn.class_,
                spawn.cell,
                grid.center_of(spawn.cell),
                KINDS[spawn.class_].health,
                grid.add_obstacle([spawn.cell]),
            )
            for spawn in grid.objects
        ]
        self.side, self.turn = PLAYER, 1
        self.selected: Unit | None = None
        self.range: dict[Cell, float] = {}
        self.last_blow: tuple[Order, float] | None = None
        self._march: tuple[Order, Walk] | None = None
        self._arrived = 0
        self._selected_at = 0.0
        self.select_next()

    @property
    def players_move(self) -> bool:
        return self.side == PLAYER and not self._march and self.outcome is Outcome.PLAYING

    def unit_at(self, cell: Cell) -> Unit | None:
        return next((unit for unit in self.units if unit.cell == cell), None)

    def plan(self, cell: Cell) -> Order | None:
        """Return what a click on a cell would have the selected unit do, if anything.

        It strikes an enemy there if it can, and otherwise goes as far that way as it may.
        """
        unit, other = self.selected, self.unit_at(cell)
        if unit is None or cell not in self.grid or (other and other.side == unit.side):
            return None
        nav = self.navigators[unit.kind]
        posts = [post for post in self.range if other and self._can_strike(unit, post, cell)]
        if posts and (path := nav.find_nearest(unit.cell, posts)):
            return Order(unit, path, other)
        whole = self.route(cell)
        stops = [stop for stop in whole or () if stop in self.range]
        path = nav.find_path(unit.cell, stops[-1]) if len(stops) > 1 else None
        return Order(unit, path) if path else None

    def route(self, cell: Cell) -> Path | None:
        """Return the selected unit's way towards a cell, however many turns it takes."""
        if self.selected is None or cell not in self.grid:
            return None
        return self.navigators[self.selected.kind].find_path(self.selected.cell, cell, closest=True)

    def click(self, cell: Cell) -> None:
        if not self.players_move:
            return
        unit = self.unit_at(cell)
        if unit and unit.side == PLAYER and unit.ready:
            self._select(unit)
        elif order := self.plan(cell):
            self._carry_out(order)

    def select_next(self) -> None:
        """Select this side's next unit that has yet to move. With none left, the turn passes."""
        if self._march or self.outcome is not Outcome.PLAYING:
            return
        after = self.units.index(self.selected) + 1 if self.selected else 0
        queue = self.units[after:] + self.units[:after]
        if unit := next((each for each in queue if each.side == self.side and each.ready), None):
            self._select(unit)
        else:
            self._pass_turn()

    def end_turn(self) -> None:
        if self.players_move:
            self._pass_turn()

    def summary(self) -> str:
        return f"{self._arrived} agents arrived; {self.outcome.value} on turn {self.turn}"

    def _can_strike(self, unit: Unit, post: Cell, target: Cell) -> bool:
        gap = math.dist(self.grid.center_of(post), self.grid.center_of(target))
        return gap < (KINDS[unit.kind].reach + 0.1) * self.grid.geometry.cell_size[0]

    def _select(self, unit: Unit) -> None:
        self.selected, self._selected_at = unit, self.time
        self.range = self.navigators[unit.kind].reachable(unit.cell, KINDS[unit.kind].moves)

    def _pass_turn(self) -> None:
        self.side = ENEMY if self.side == PLAYER else PLAYER
        self.turn += self.side == PLAYER
        self.selected = None
        for unit in self.units:
            unit.ready = True
        self.select_next()

    def _carry_out(self, order: Order) -> None:
        self._march = order, Walk(order.path.points, 6 * self.grid.geometry.cell_size[0])
        self.selected, self.range = None, {}

    def _finish(self, order: Order) -> None:
        unit, target = order.unit, order.target
        self._march, unit.ready, unit.cell = None, False, order.path.cells[-1]
        self._arrived += len(order.path) > 1
        unit.obstacle.remove()
        unit.obstacle = self.grid.add_obstacle([unit.cell])
        if target:
            self.last_blow = order, self.time
            target.health -= KINDS[unit.kind].damage
            if target.health <= 0:
                target.obstacle.remove()
                self.units.remove(target)
        if all(each.side == unit.side for each in self.units):
            self.outcome = Outcome.WON if unit.side == PLAYER else Outcome.LOST
        self.select_next()

    def _advance(self, delta_time: float) -> None:
        if self._march:
            order, walk = self._march
            walk.advance(delta_time)
            order.unit.position = walk.position
            if walk.done:
                self._finish(order)
        elif self.side == ENEMY:
            self._autoplay()

    def _autoplay(self) -> None:
        """Strike the weakest enemy in reach, or else close on the nearest."""
        unit = self.selected
        if unit is None or self.time < self._selected_at + _THINKING_TIME:
            return
        foes = [each for each in self.units if each.side != unit.side]
        foes.sort(key=lambda foe: math.dist(foe.position, unit.position))
        orders = [order for foe in foes if (order := self.plan(foe.cell))]
        if orders:
            self._carry_out(min(orders, key=lambda o: o.target.health if o.target else math.inf))
        else:
            unit.ready = False
            self.select_next()
