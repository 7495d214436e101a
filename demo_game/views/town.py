"""The Town's scene."""

from __future__ import annotations

import math
from typing import Any

import arcade

from demo_game.rules.game import Outcome
from demo_game.rules.town import FILES, HOUSE, LEDGE, TOWN, Town
from demo_game.views import art
from demo_game.views.camera import MapCamera
from demo_game.views.canvas import GOLD, GREEN, INK, WHITE
from demo_game.views.hud import Control
from demo_game.views.scene import Scene
from navmesh_grid import Agent, Point

_KEYS = {arcade.key.A: "left", arcade.key.D: "right", arcade.key.S: "down", arcade.key.W: "up"}
_FIGURES = {
    "player": ("courier", 40),
    "lamb": ("sheep", 24),
    "baker": ("baker", 38),
    "granny": ("granny", 35),
    "gardener": ("villager_1", 38),
    "child": ("villager_2", 29),
}
_PLACES = {TOWN: "outside", HOUSE: "in the house"}
_LAMB_ANGLES = {"right": 0, "down": 90, "left": 180, "up": 270}
_HOP = 18  # How high a jump from a ledge is drawn.
_INDOOR_CELL = 56  # Pixels.


class TownScene(Scene[Town]):
    title = "Town"
    about = (
        "Walk up to everyone who has a letter coming. Ledges can only be jumped down, and the "
        "red house is open."
    )

    def __init__(self, game: Town) -> None:
        super().__init__(game)
        shapes = {name: game.maps[name].geometry for name in FILES}
        self._layers = {name: art.load_layers(FILES[name], shapes[name]) for name in FILES}
        self._cameras = {TOWN: self.camera, HOUSE: MapCamera(shapes[HOUSE])}
        left, bottom, right, top = shapes[HOUSE].bounds
        self._cameras[HOUSE].use(self.hud.map_area)
        self._cameras[HOUSE].look_at(((left + right) / 2, (bottom + top) / 2), _INDOOR_CELL)
        self._sprites = {agent: art.figure(*_FIGURES[str(agent.name)]) for agent in game.crowd}
        self._keys: list[int] = []
        self._show_paths = False
        self._place_sprites()

    def agents_near(self, point: Point, reach: float) -> list[Agent[Any]]:
        return self.game.crowd.near(point, reach, map=self.game.player.map)

    def press(self, point: Point) -> None:
        self.game.click(point)

    def controls(self) -> list[Control]:
        return [
            Control("Click", "Walk there, or up to someone"),
            Control("WASD", "Step"),
            Control("V", "Show everyone's path", self._toggle_paths, lit=self._show_paths),
        ]

    def _toggle_paths(self) -> None:
        self._show_paths = not self._show_paths

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        if symbol in _KEYS:
            self._keys.append(symbol)
            self.game.autopilot = False
            self.game.step(_KEYS[symbol])  # A tap may be over before the next frame.
        return super().on_key_press(symbol, modifiers)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self._keys = [key for key in self._keys if key != symbol]
        super().on_key_release(symbol, modifiers)

    def on_update(self, delta_time: float) -> None:
        if self._keys:
            self.game.step(_KEYS[self._keys[-1]])
        super().on_update(delta_time)
        self._place_sprites()

    def _place_sprites(self) -> None:
        game = self.game
        self.camera = self._cameras[str(game.player.map)]
        for agent in game.here():
            x, y = agent.position
            if agent is game.lamb:
                self._sprites[agent].position = x, y + self._lift(agent)
                self._sprites[agent].angle = _LAMB_ANGLES[agent.direction]
            else:
                art.pose(self._sprites[agent], (x, y + self._lift(agent)), game.time)

    def _lift(self, agent: Agent) -> float:
        """Return how high a body is in a jump, from the cell before a ledge to the one after."""
        grid, (x, y) = self.game.grid, agent.position
        column, row = grid.cell_at((x, y))
        for cell in ((column, row - 1), (column, row), (column, row + 1)):
            if cell in grid and grid.terrain_at(cell) == LEDGE:
                off = abs(y - grid.center_of(cell)[1]) / self.game.cell
                return _HOP * max(1 - off * off, 0)
        return 0

    def draw_world(self) -> None:
        game, world = self.game, self.world
        for layer in self._layers[str(game.player.map)].values():
            layer.draw()
        self.mark_pointer(WHITE)
        for agent in game.here() if self._show_paths else [game.player]:
            world.trail(agent.waypoints, GOLD if agent is game.player else WHITE, 3)
        world.flush()
        for agent in sorted(game.here(), key=lambda each: -each.position[1]):
            arcade.draw_sprite(self._sprites[agent])
            if agent.name in game.letters:
                self._draw_letter(self._sprites[agent])
        world.flush()

    def _draw_letter(self, sprite: arcade.Sprite) -> None:
        x, y = sprite.center_x, sprite.center_y + 26 + 1.5 * math.sin(4 * self.game.time)
        self.world.box(x - 9, y - 6.5, 18, 13, INK, 2)
        self.world.box(x - 8, y - 5.5, 16, 11, WHITE, 1)
        self.world.line([(x - 8, y + 5), (x, y - 1), (x + 8, y + 5)], INK, 1.4)

    def fill_panel(self) -> None:
        game, hud = self.game, self.hud
        hud.heading("Letters")
        for name, agent in game.folk.items():
            if name in game.letters:
                hud.figure(name.capitalize(), _PLACES[str(agent.map)], GOLD)
            else:
                hud.figure(name.capitalize(), "delivered", GREEN)
        hud.heading("You")
        hud.figure("Tile", "{}, {}".format(*game.player.cell))
        hud.figure("Facing", game.player.direction)
        hud.figure("Your lamb", _PLACES[str(game.lamb.map)])
        hud.next_row(4)
        hud.paragraph("No two ever share a tile. Those on the other map go on with their day.")
        if game.outcome is Outcome.WON:
            hud.banner("All delivered!", "Stay and explore, or press R to play again.", GREEN)
