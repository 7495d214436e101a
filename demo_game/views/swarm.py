"""The Swarm's scene."""

from __future__ import annotations

from functools import partial
from typing import Any

import arcade

from demo_game.rules.game import FRAME
from demo_game.rules.swarm import BUILT, FULL_FLOCK, Swarm
from demo_game.views import art
from demo_game.views.canvas import BLUE, GOLD, GREEN, LINE, RED, WHITE
from demo_game.views.hud import Control
from demo_game.views.scene import Scene
from navmesh_grid import COMPILED, Agent, Point

_PARTS = {
    "crowd": ("Plan, avoid and move", GOLD),
    "edits": ("Edit the grid", RED),
    "rules": ("Count the sheep", GREEN),
    "draw": ("Draw", BLUE),
}
_FLEECES = [(255, 255, 255)] * 19 + [(255, 238, 210)] * 3 + [(130, 120, 125)]


class SwarmScene(Scene[Swarm]):
    title = "Swarm"
    about = "The flock wants the wheat. Build walls in its way, and it finds another at once."

    def __init__(self, game: Swarm) -> None:
        super().__init__(game)
        self._layers = art.load_layers(game.file, game.grid.geometry)
        self._walls = art.PaintedTiles(game.grid, {BUILT})
        self._sheep: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList(capacity=game.size)
        self._building = True
        game.make_sheep = self._make_sheep

    def _make_sheep(self, position: Point) -> arcade.Sprite:
        sprite = art.figure("sheep", 26, position)
        sprite.color = _FLEECES[len(self._sheep) % len(_FLEECES)]
        self._sheep.append(sprite)
        return sprite

    def agents_near(self, point: Point, reach: float) -> list[Agent[Any]]:
        return self.game.crowd.near(point, reach)

    def press(self, point: Point) -> None:
        self.drag(point, point)

    def drag(self, start: Point, end: Point) -> None:
        (self.game.build if self._building else self.game.demolish)(start, end)

    def controls(self) -> list[Control]:
        tool = partial(partial, setattr, self, "_building")
        return [
            Control("Drag", "Use the tool"),
            Control("1", "Build walls", tool(True), lit=self._building),
            Control("2", "Pull walls down", tool(False), lit=not self._building),
            Control("X", "Clear all walls", self.game.clear),
            Control("S", "Shun crowded ground", self._toggle_spreading, lit=self.game.spreads),
        ]

    def _toggle_spreading(self) -> None:
        self.game.spreads = not self.game.spreads

    def on_draw(self) -> None:
        with self.game.stopwatch.timing("draw"):
            super().on_draw()

    def draw_world(self) -> None:
        for layer in self._layers.values():
            layer.draw()
        self._sheep.draw()
        self._walls.draw()
        self.mark_pointer(WHITE if self._building else RED)
        self.world.flush()

    def fill_panel(self) -> None:
        game, hud, watch = self.game, self.hud, self.game.stopwatch
        if not COMPILED:
            hud.paragraph(
                f"The kernels are uncompiled, so this flock is {game.size} and not {FULL_FLOCK:,}. "
                "The warning in the terminal says why.",
                GOLD,
            )
        hud.heading("The flock")
        hud.figure("Agents", f"{game.size:,}")
        hud.figure("Reached the wheat", f"{game.arrived:,}")
        hud.figure("Wall cells built", str(len(game.walls)))
        hud.heading("Where a 60 Hz frame goes")
        times = [(*_PARTS[part], watch.parts.get(part, 0)) for part in _PARTS]
        spent = sum(seconds for *_, seconds in times)
        times.append(("To spare", LINE, max(FRAME - spent, 0)))
        x, middle = hud.left, hud.next_row(30)
        for name, color, seconds in times:
            width = (hud.right - hud.left) * seconds / max(FRAME, spent)
            hud.canvas.box(x, middle - 8, width, 18, color)
            hud.figure(name, f"{seconds * 1000:.1f} ms", dot=color)
            x += width
        hud.next_row(4)
        hud.paragraph("This is Python's time. The graphics card works alongside it.")
