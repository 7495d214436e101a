"""The Tactics scene."""

from __future__ import annotations

import math

import arcade

from demo_game.rules.game import Outcome, all_cells
from demo_game.rules.tactics import KINDS, PLAYER, SIGHT, Tactics, Unit
from demo_game.views import art
from demo_game.views.canvas import BLUE, GOLD, GREEN, INK, LINE, RED, TEXT, WHITE, faded
from demo_game.views.hud import Control
from demo_game.views.scene import Scene
from navmesh_grid import Point

_TERRAINS = {
    "road": (230, 207, 156),
    "plain": (134, 191, 98),
    "forest": (47, 127, 91),
    "hill": (179, 189, 104),
    "marsh": (125, 138, 90),
}
_BLOW_SHOWN = 0.9


class TacticsScene(Scene[Tactics]):
    title = "Tactics"
    about = (
        "Beat the red army, which is somewhere in the fog. Red dots mark where those in view "
        "could strike next turn."
    )

    def __init__(self, game: Tactics) -> None:
        super().__init__(game)
        self._ground = art.load_layers(game.file, game.grid.geometry)["Ground"]
        self._sprites = {unit: art.figure(f"{unit.side}_{unit.kind}", 58) for unit in game.units}
        for unit, sprite in self._sprites.items():
            # Start a little behind, so that the first pose turns each army to face the other.
            x, y = unit.agent.position
            sprite.position = x + (-1 if unit.side == PLAYER else 1), y
        self._cells = all_cells(game.grid)
        self._costs = {game.grid.terrain_at(cell): game.grid.cost_at(cell) for cell in self._cells}
        self._show_threats = True
        self._shown = game.units[0]

    def press(self, point: Point) -> None:
        self.game.click(self.game.grid.cell_at(point))

    def controls(self) -> list[Control]:
        return [
            Control("Click", "Select, move or strike"),
            Control("Tab", "Next unit", self._select_next),
            Control("Space", "End the turn", self.game.end_turn),
            Control("T", "Show threats", self._toggle_threats, lit=self._show_threats),
        ]

    def _toggle_threats(self) -> None:
        self._show_threats = not self._show_threats

    def _select_next(self) -> None:
        if self.game.players_move:
            self.game.select_next()

    def draw_world(self) -> None:
        game = self.game
        self._ground.draw()
        mine = game.side == PLAYER
        for cell in self._cells:
            if cell not in game.in_view:
                self.world.polygon(self.outline(cell), faded(INK, 0.62))
        for cell in game.range if mine else ():
            self.world.line(self.outline(cell, 0.94), faded(WHITE, 0.8), 2.6)
        for cell in game.threatened if self._show_threats else ():
            if game.grid.cost_at(cell) < math.inf:
                x, y = game.grid.center_of(cell)
                self.world.disc((x, y - 20), 7, INK)
                self.world.disc((x, y - 20), 5.5, RED)
        if game.selected and game.selected.cell in game.in_view:
            self.world.line(self.outline(game.selected.cell, 0.93), GOLD, 4)
        if game.players_move:
            self._draw_choices()
        self.world.flush()
        for unit in sorted(game.units, key=lambda each: -each.agent.position[1]):
            if unit.side == PLAYER or game.grid.cell_at(unit.agent.position) in game.in_view:
                self._draw_unit(unit)
        self._draw_blow()
        self.world.flush()

    def _draw_choices(self) -> None:
        game, world = self.game, self.world
        for unit in game.units:
            if (order := game.plan(unit.cell)) and order.target:
                world.line(self.outline(unit.cell, 0.93), RED, 4)
        self.mark_pointer(WHITE)
        cell = game.grid.cell_at(self.pointer) if self.pointer else None
        if cell is None or not (order := game.plan(cell)):
            return
        end = order.path.points[-1]
        if order.target:
            world.trail([end, order.target.agent.position], RED, 5)
        elif whole := game.route(cell):
            for point in whole.points[len(order.path) :]:
                world.disc(point, 6, INK)
                world.disc(point, 4.5, WHITE)
        world.trail(order.path.points, GOLD, 5)
        if len(order.path) > 1:
            x, y = self.camera.to_screen(end)
            self.labels.disc((x, y), 16, INK)
            self.labels.disc((x, y), 14, GOLD)
            self.labels.text(f"{order.path.cost:g}", x, y, 11, INK, bold=True, align="center")

    def _draw_unit(self, unit: Unit) -> None:
        sprite, (x, y) = self._sprites[unit], unit.agent.position
        art.pose(sprite, (x, y - 8), self.game.time)
        sprite.color = (255, 255, 255) if unit.ready else (150, 150, 160)
        arcade.draw_sprite(sprite)
        most = KINDS[unit.kind].health
        left = x - 3.5 * most
        self.world.box(left - 1, y - 29, 7 * most + 2, 8, INK, 2)
        for pip in range(most):
            color = LINE if pip >= unit.health else GREEN
            self.world.box(left + 7 * pip + 0.5, y - 27.5, 6, 5, color)

    def _draw_blow(self) -> None:
        if not self.game.last_blow:
            return
        order, when = self.game.last_blow
        age = (self.game.time - when) / _BLOW_SHOWN
        if order.target and age < 1:
            self.world.ring(order.target.agent.position, 14 + 26 * age, faded(RED, 1 - age), 5)
            x, y = self.camera.to_screen(order.target.agent.position)
            y += 30 + 24 * age
            self.labels.disc((x, y), 14, RED)
            damage = f"-{KINDS[order.unit.kind].damage}"
            self.labels.text(damage, x, y, 12, bold=True, align="center", key="damage")

    def fill_panel(self) -> None:
        game, hud = self.game, self.hud
        hud.heading(f"Turn {game.turn}")
        hud.figure("To move", *(("You", BLUE) if game.side == PLAYER else ("Red", RED)))
        if game.selected and game.selected.cell in game.in_view:
            self._shown = game.selected
        unit = self._shown
        kind = KINDS[unit.kind]
        hud.heading(f"{unit.side} {unit.kind}")
        hud.figure("Movement", f"{kind.moves:g}")
        hud.figure("Health", f"{max(unit.health, 0)} of {kind.health}")
        hud.figure("Strikes", f"for {kind.damage}, from {kind.reach} away")
        hud.figure("Sees", f"{SIGHT} hexagons, but not past peaks")
        hud.heading("What the ground costs it")
        for terrain, color in _TERRAINS.items():
            cost = kind.costs.get(terrain, self._costs[terrain])
            price = "cannot enter" if cost == math.inf else f"{cost:g}"
            hud.figure(terrain.capitalize(), price, GOLD if terrain in kind.costs else TEXT, color)
        if game.outcome is Outcome.WON:
            hud.banner("Victory", f"Won on turn {game.turn}. Press R to play again.", GREEN)
        elif game.outcome is Outcome.LOST:
            hud.banner("Defeat", "Try to strike first. Press R to play again.", RED)
