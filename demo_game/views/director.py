"""The way between the menu and the scenes."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import arcade
from PIL import Image

from demo_game.rules.game import FRAME, Game
from demo_game.rules.stopwatch import FRAMES_AVERAGED
from demo_game.views.cliffs import CliffsScene
from demo_game.views.lab import LabScene
from demo_game.views.menu import Menu
from demo_game.views.sandbox import SandboxScene
from demo_game.views.scene import Scene
from demo_game.views.swarm import SwarmScene
from demo_game.views.tactics import TacticsScene
from demo_game.views.town import TownScene
from demo_game.views.village import VillageScene

_SCENES: dict[str, type[Scene[Any]]] = {
    "village": VillageScene,
    "lab": LabScene,
    "swarm": SwarmScene,
    "tactics": TacticsScene,
    "town": TownScene,
    "cliffs": CliffsScene,
    "sandbox": SandboxScene,
}


class Director:
    """Shows the menu, or the scene for one of `games`, in a window."""

    def __init__(self, window: arcade.Window, games: Mapping[str, Callable[[], Game]]) -> None:
        self.window = window
        for weight in ("Regular", "Bold"):
            arcade.load_font(f":system:fonts/ttf/Liberation/Liberation_Sans_{weight}.ttf")
        self._games = games
        self._menu = Menu(self._make_scene, self.start)

    @property
    def view(self) -> arcade.View:
        return self.window.current_view or self._menu

    def show_menu(self) -> None:
        self.window.show_view(self._menu)

    def start(self, name: str, game: Game | None = None) -> Scene[Any]:
        """Show a scene, on a new game unless one is given."""
        scene = self._make_scene(name, game)
        self.window.show_view(scene)
        return scene

    def play_unseen(self, frames: int) -> None:
        """Run as fast as can be. Of the frames, few are drawn but the last, whose times show."""
        for left in reversed(range(frames)):
            self.view.on_update(FRAME)
            if left % 300 == 0 or left < 2 * FRAMES_AVERAGED:
                self.view.on_draw()

    def picture(self) -> Image.Image:
        """Draw a frame, and return it."""
        self.view.on_draw()
        return arcade.get_image().convert("RGB")

    def _make_scene(self, name: str, game: Game | None = None) -> Scene[Any]:
        scene = _SCENES[name](game or self._games[name]())
        scene.leave, scene.restart = self.show_menu, partial(self.start, name)
        return scene
