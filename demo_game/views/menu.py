"""The menu, beside which the chosen scene plays by itself."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

import arcade

from demo_game.rules.game import Outcome
from demo_game.views import art
from demo_game.views.canvas import GOLD, MUTED, TEXT
from demo_game.views.hud import Control, Hud
from demo_game.views.scene import BACKGROUND, Scene

_CARDS = {
    "village": ("Village", "player", "Steal three gems from under the guards' noses."),
    "lab": ("Search lab", "flag", "Paint a map and watch seven algorithms search it."),
    "swarm": ("Swarm", "sheep", "Build walls in the way of a vast flock."),
    "tactics": ("Tactics", "blue_rider", "Take turns on hexagons, in the fog of war."),
    "town": ("Town", "courier", "Deliver letters tile by tile, over ledges and indoors."),
    "cliffs": ("Cliffs", "climber", "Run, jump and climb for gems, with imps at your heels."),
    "sandbox": ("Sandbox", "villager_1", "Click to send agents, here or on a map of your own."),
}
_CARD_HEIGHT = 74


class Menu(arcade.View):
    """A card for each scene.

    Args:
        make: Builds a scene by its name.
        start: Shows a scene by its name.
    """

    def __init__(self, make: Callable[[str], Scene[Any]], start: Callable[[str], object]) -> None:
        super().__init__(background_color=BACKGROUND)
        self._make, self._start = make, start
        self._hud = Hud()
        self._previews: dict[str, Scene[Any]] = {}
        self._chosen = "village"
        self._hovered: str | None = None

    @property
    def _preview(self) -> Scene[Any]:
        scene = self._previews.get(self._chosen)
        if scene is None or scene.game.outcome is not Outcome.PLAYING:
            scene = self._previews[self._chosen] = self._make(self._chosen)
            scene.game.autopilot = True
        return scene

    def on_update(self, delta_time: float) -> None:
        self._preview.on_update(delta_time)

    def on_draw(self) -> None:
        hud = self._hud
        self.clear()
        self._preview.draw_map_area(hud.map_area)
        hud.begin("navmesh_grid", "Pathfinding and NPC movement for Arcade games, on Tiled maps.")
        hud.heading("Choose a scene")
        icons, hovered = [], None
        for number, (name, (title, icon, about)) in enumerate(_CARDS.items(), 1):
            middle, chosen = hud.next_row(_CARD_HEIGHT), name == self._chosen
            area = arcade.LRBT(hud.left - 6, hud.right + 6, hud.y + 3, hud.y + _CARD_HEIGHT - 3)
            if hud.button(area, partial(self._start, name), lit=chosen):
                hovered = name
            left = hud.left + 72
            hud.canvas.disc((hud.left + 32, middle), 29, (134, 191, 98))
            hud.canvas.text(title, left, middle + 19, 14, GOLD if chosen else TEXT, bold=True)
            hud.canvas.text(about, left, middle + 4, 10.5, MUTED, wrap=205)
            hud.keycap(str(number), hud.right - 24, middle + 19, lit=chosen)
            center = (hud.left + 32) * hud.scale, middle * hud.scale
            icons.append(art.figure(icon, 44 * hud.scale, center))
        # A pointer at rest must not undo the arrow keys' choice.
        if hovered and hovered != self._hovered:
            self._chosen = hovered
        self._hovered = hovered
        hud.heading("Your own map")
        hud.paragraph("navmesh-demo path/to/map.tmx", TEXT)
        hud.strip(self._controls())
        hud.canvas.flush()
        for sprite in icons:
            arcade.draw_sprite(sprite)

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        numbered = [
            Control(str(number), name, partial(self._start, name))
            for number, name in enumerate(_CARDS, 1)
        ]
        for control in numbered + self._controls():
            if control.action and control.answers(symbol):
                control.action()
        return True

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self._hud.point_at(x, y)

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        if self._hud.map_area.point_in_rect((x, y)):
            self._start(self._chosen)
        else:
            self._hud.click(x, y)

    def _controls(self) -> list[Control]:
        return [
            Control("Enter", "Play", partial(self._start, self._chosen)),
            Control("Up", "Previous", partial(self._move, -1)),
            Control("Down", "Next", partial(self._move, 1)),
            Control("Q", "Quit", self.window.close),
        ]

    def _move(self, step: int) -> None:
        names = list(_CARDS)
        self._chosen = names[(names.index(self._chosen) + step) % len(names)]
