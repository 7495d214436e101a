"""Tactics: two small armies take turns on hexagons, in the fog of war."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable
from dataclasses import dataclass

from demo_game.assets import TILEMAPS
from demo_game.rules.game import Body, Game, Outcome
from navmesh_grid import Agent, AgentState, Cell, Crowd, Navigator, Path

PLAYER, ENEMY = "blue", "red"
SIGHT = 4  # Hexagons. Peaks hide what is behind them.
_LOW_TERRAINS = ("water",)
_THINKING_TIME = 0.45
_MARCH = 6  # Hexagons a second.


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
    """A piece on the board. Its agent only shows the moves that the rules choose."""

    side: str
    kind: str
    cell: Cell
    health: int
    agent: Agent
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
        in_view: The cells that the player's units see.
        threatened: Those that the enemies in view could strike in their next turn.
        last_blow: The last order that struck someone, and when.
    """

    def __init__(self) -> None:
        super().__init__(TILEMAPS / "battlefield.tmx")
        grid = self.grid
        self.navigators = {name: Navigator(grid, costs=kind.costs) for name, kind in KINDS.items()}
        self._eyes = Navigator(grid)
        self._crowd = Crowd(avoidance=False, deterministic=True)
        self.units = [self._muster(spawn.layer, spawn.class_, spawn.cell) for spawn in grid.objects]
        self.in_view = self.threatened = frozenset[Cell]()
        self.side, self.turn = PLAYER, 1
        self.selected: Unit | None = None
        self.range: dict[Cell, float] = {}
        self._known: dict[Cell, Unit] = {}  # To the side that is to move.
        self.last_blow: tuple[Order, float] | None = None
        self._march: Order | None = None
        self._arrived = 0
        self._selected_at = 0.0
        self._look_around()
        self.select_next()

    @property
    def players_move(self) -> bool:
        return self.side == PLAYER and not self._march and self.outcome is Outcome.PLAYING

    def known_to(self, side: str) -> dict[Cell, Unit]:
        """Return a side's own units and the enemies that they see, by cell."""
        seen = self._view_of(side)
        return {unit.cell: unit for unit in self.units if unit.cell in seen}

    def plan(self, cell: Cell) -> Order | None:
        """Return what a click on a cell would have the selected unit do, if anything.

        It strikes an enemy there if it can, and otherwise goes as far that way as it may.
        """
        unit, other = self.selected, self._known.get(cell)
        if unit is None or cell not in self.grid or (other and other.side == unit.side):
            return None
        nav, blocked = self.navigators[unit.kind], self._known
        # Sight is mutual, so it can strike from wherever its target could see it.
        posts = self._within_reach(unit, cell) & self.range.keys() if other else ()
        if posts and (path := nav.find_nearest(unit.cell, sorted(posts), blocked=blocked)):
            return Order(unit, path, other)
        stops = [stop for stop in self.route(cell) or () if stop in self.range]
        path = nav.find_path(unit.cell, stops[-1], blocked=blocked) if len(stops) > 1 else None
        return Order(unit, path) if path else None

    def route(self, cell: Cell) -> Path | None:
        """Return the selected unit's way towards a cell, however many turns it takes."""
        if self.selected is None or cell not in self.grid:
            return None
        nav = self.navigators[self.selected.kind]
        return nav.find_path(self.selected.cell, cell, closest=True, blocked=self._known)

    def click(self, cell: Cell) -> None:
        if not self.players_move:
            return
        unit = self._known.get(cell)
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

    def _muster(self, side: str, kind: str, cell: Cell) -> Unit:
        body, size = Body(self.grid.center_of(cell)), self.grid.geometry.cell_size[0]
        agent = self._crowd.add(body, self.navigators[kind], speed=_MARCH * size, radius=size / 4)
        return Unit(side, kind, cell, KINDS[kind].health, agent)

    def _seen_from(self, cells: Cell | Iterable[Cell], radius: int) -> frozenset[Cell]:
        return self._eyes.field_of_view(cells, radius, see_through=_LOW_TERRAINS)

    def _view_of(self, side: str) -> frozenset[Cell]:
        return self._seen_from([unit.cell for unit in self.units if unit.side == side], SIGHT)

    def _within_reach(self, unit: Unit, posts: Cell | Iterable[Cell]) -> frozenset[Cell]:
        return self._seen_from(posts, KINDS[unit.kind].reach)

    def _range_of(self, unit: Unit, blocked: Iterable[Cell]) -> dict[Cell, float]:
        nav = self.navigators[unit.kind]
        return nav.reachable(unit.cell, KINDS[unit.kind].moves, blocked=blocked)

    def _look_around(self) -> None:
        known, self.in_view = self.known_to(PLAYER), self._view_of(PLAYER)
        # The player's units may yet move, so they are not counted on to bar the way.
        foes = {cell: unit for cell, unit in known.items() if unit.side == ENEMY}
        zones = (self._within_reach(foe, self._range_of(foe, foes)) for foe in foes.values())
        self.threatened = frozenset[Cell]().union(*zones)

    def _select(self, unit: Unit) -> None:
        self.selected, self._selected_at = unit, self.time
        self._known = self.known_to(unit.side)
        self.range = self._range_of(unit, self._known)

    def _pass_turn(self) -> None:
        self.side = ENEMY if self.side == PLAYER else PLAYER
        self.turn += self.side == PLAYER
        self.selected = None
        for unit in self.units:
            unit.ready = True
        self.select_next()

    def _carry_out(self, order: Order) -> None:
        """Set off. A unit that comes upon an unseen enemy stops short, and strikes nobody."""
        unit, taken = order.unit, {each.cell for each in self.units}
        for before, cell in itertools.pairwise(order.path):
            if cell in taken:
                path = self.navigators[unit.kind].find_path(unit.cell, before, blocked=taken)
                assert path is not None
                order = Order(unit, path)
                break
        self._march = order
        unit.agent.stop()  # Or the same walk as its last would not start over.
        unit.agent.walk(order.path)
        self.selected, self.range = None, {}

    def _finish(self, order: Order) -> None:
        unit, target = order.unit, order.target
        self._march, unit.ready, unit.cell = None, False, order.path.cells[-1]
        self._arrived += len(order.path) > 1
        if target:
            self.last_blow = order, self.time
            target.health -= KINDS[unit.kind].damage
            if target.health <= 0:
                self._crowd.remove(target.agent)
                self.units.remove(target)
        if all(each.side == unit.side for each in self.units):
            self.outcome = Outcome.WON if unit.side == PLAYER else Outcome.LOST
        self._look_around()
        self.select_next()

    def _advance(self, delta_time: float) -> None:
        self._crowd.update(delta_time)
        if self._march:
            if self._march.unit.agent.state is not AgentState.MOVING:
                self._finish(self._march)
        elif self.side == ENEMY:
            self._autoplay()

    def _autoplay(self) -> None:
        """Strike the weakest enemy in reach, or else close on the nearest, even an unseen one."""
        unit = self.selected
        if unit is None or self.time < self._selected_at + _THINKING_TIME:
            return
        foes = [each for each in self.units if each.side != unit.side]
        foes.sort(key=lambda foe: math.dist(foe.agent.position, unit.agent.position))
        orders = [order for foe in foes if (order := self.plan(foe.cell))]
        if orders:
            self._carry_out(min(orders, key=lambda o: o.target.health if o.target else math.inf))
        else:
            unit.ready = False
            self.select_next()
