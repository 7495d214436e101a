"""The sandbox's scene, which has to show any map at all."""

from __future__ import annotations

import contextlib
import io
from pathlib import Path
from typing import Any

import arcade

from demo_game.rules.sandbox import Sandbox
from demo_game.views import art
from demo_game.views.canvas import BLUE, GOLD, GREEN, INK, RAISED, RED, TEXT, WHITE
from demo_game.views.hud import Control
from demo_game.views.scene import Scene, corner_rule, duration
from navmesh_grid import Agent, AgentState, Geometry, Point
from navmesh_grid.arcade import NavOverlay

_MOST_TILES = 256 * 256
"""Past this many cells Arcade takes too long to make a sprite of each tile."""

_SMALLEST_CELL, _CLOSE_CELL = 9, 20
_BARE_GROUND = 176, 196, 170
_TRAILS = [BLUE, (190, 150, 255), (255, 150, 190), (110, 230, 220)]


class SandboxScene(Scene[Sandbox]):
    title = "Sandbox"
    about = "Click to send the agents. The gold line is the leader's cheapest path to the pointer."

    def __init__(self, game: Sandbox) -> None:
        super().__init__(game)
        self._show_costs = False
        self._dress()
        if self._cell * self.camera.zoom < _SMALLEST_CELL:
            self.camera.look_at(next(iter(game.agents)).position, _CLOSE_CELL)

    def _dress(self) -> None:
        """Make the pictures for the game's present grid."""
        game, self._grid = self.game, self.game.grid
        self.camera.keep_to(game.grid.geometry)
        self._cell = min(game.grid.geometry.cell_size)
        self._layers, self._trouble = _load_art(game)
        self._show_costs |= not self._layers
        self._overlay = NavOverlay(game.nav, game.crowd, paths=False)
        names = ["player", *(f"villager_{n % 3 + 1}" for n in range(len(game.agents) - 1))]
        self._sprites = {
            body: art.figure(name, 1.2 * self._cell)
            for body, name in zip(game.agents, names, strict=True)
        }
        self._flag = art.figure("flag", 1.3 * self._cell)
        self._figures: arcade.SpriteList[arcade.Sprite] = arcade.SpriteList()
        self._figures.extend([self._flag, *self._sprites.values()])

    def agents_near(self, point: Point, reach: float) -> list[Agent[Any]]:
        return self.game.crowd.near(point, reach)

    def press(self, point: Point) -> None:
        self.game.send(point)

    def right_click(self, point: Point) -> None:
        self.game.toggle_crate(point)

    def controls(self) -> list[Control]:
        return [
            Control("Click", "Send the agents"),
            Control("Right-click", "Drop or lift a crate"),
            corner_rule(self.game.nav.diagonals, self.game.cycle_diagonals),
            Control("V", "Show costs and walls", self._toggle_costs, lit=self._show_costs),
        ]

    def _toggle_costs(self) -> None:
        self._show_costs = not self._show_costs

    def on_update(self, delta_time: float) -> None:
        super().on_update(delta_time)
        if self.game.grid is not self._grid:
            self._dress()
        if not self.game.autopilot:
            self.game.aim(self.pointer or self.game.goal)
        for body, sprite in self._sprites.items():
            art.pose(sprite, body.position, self.game.time)

    def draw_world(self) -> None:
        game, world = self.game, self.world
        world.polygon(_extent(game.grid.geometry), RAISED if self._layers else _BARE_GROUND)
        world.flush()
        for layer in self._layers.values():
            layer.draw()
        if self._show_costs:
            self._overlay.draw()
        width = max(self._cell / 10, 2.5 / self.camera.zoom)
        for cell in game.crates:
            rim = self.outline(cell, 0.8)
            world.polygon(rim, (185, 133, 82))
            world.trail([*rim, rim[len(rim) // 2]], (214, 170, 115), width)
        for index, agent in enumerate(game.agents.values()):
            world.trail(agent.waypoints, _TRAILS[index % len(_TRAILS)], width)
        if game.preview:
            world.trail(game.preview.points, GOLD, 1.5 * width)
        leader = next(iter(game.agents)).position
        world.disc(leader, 0.45 * self._cell, INK)
        world.disc(leader, 0.4 * self._cell, GOLD)
        self.mark_pointer(WHITE if game.preview else RED)
        world.flush()
        self._flag.visible = game.goal is not None
        if game.goal:
            self._flag.position = game.goal[0] + self._cell / 6, game.goal[1] + self._cell / 2
        self._figures.sort(key=lambda sprite: (sprite is self._flag, -sprite.center_y))
        self._figures.draw()

    def fill_panel(self) -> None:
        game, hud, grid = self.game, self.hud, self.game.grid
        name = Path(game.file).name
        hud.heading(name if len(name) <= 26 else f"{name[:23]}...")
        hud.figure(grid.geometry.orientation.capitalize(), f"{grid.width} x {grid.height} cells")
        if self.pointer and (cell := grid.cell_at(self.pointer)) in grid:
            hud.figure(f"Cell {cell}", f"{grid.terrain_at(cell)[:12]}, cost {grid.cost_at(cell):g}")
        else:
            hud.figure("Cell", "-")
        if game.error:
            hud.paragraph(f"The last good map is shown. {game.error}", RED)
            return
        if self._trouble:
            hud.paragraph(self._trouble, GOLD)
        hud.heading("Agents")
        hud.figure("Moving", str(game.count(AgentState.MOVING)))
        hud.figure("Arrived", str(game.count(AgentState.ARRIVED)), GREEN)
        lost = game.count(AgentState.NO_PATH, AgentState.STUCK)
        hud.figure("With no way there", str(lost), RED if lost else TEXT)
        hud.heading("The leader's path")
        path, cache = game.preview, game.nav.cache_info()
        hud.figure("Cost", f"{path.cost:.2f}" if path else "-", GOLD)
        hud.figure("Cells expanded", f"{path.expanded:,}" if path else "-")
        hud.figure("Search time", duration(game.search_seconds))
        hud.figure("Cache hits", f"{cache.hits:,}")
        hud.figure("Cache misses", f"{cache.misses:,}")


def _extent(geometry: Geometry) -> list[Point]:
    """Return the corners of the whole map."""
    if geometry.orientation in ("staggered", "hexagonal"):
        left, bottom, right, top = geometry.bounds
        return [(left, bottom), (right, bottom), (right, top), (left, top)]
    u, v = geometry.origin[0] - 0.5, geometry.origin[1] - 0.5
    corners = (0, 0), (geometry.width, 0), (geometry.width, geometry.height), (0, geometry.height)
    return [geometry.to_world(u + across, v + down) for across, down in corners]


def _load_art(game: Sandbox) -> tuple[art.Layers, str]:
    """Return the map's sprites or, with none, the reason. The grid needs no pictures."""
    if game.grid.width * game.grid.height > _MOST_TILES:
        return {}, "This map is too large to draw as sprites, so its costs are shown."
    try:
        with contextlib.redirect_stdout(io.StringIO()):  # Arcade prints a warning for each tile.
            layers = art.load_layers(game.file, game.grid.geometry, game.scaling)
    except Exception:  # Arcade reads fewer maps than load_tiled does, and fails in many ways.
        return {}, "Arcade cannot draw this map (is an image missing?), so its costs are shown."
    if any(layers.values()):
        return layers, ""
    return {}, "This map has no tiles that Arcade can draw, so its costs are shown."
