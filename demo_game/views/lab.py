"""The Search lab's scene."""

from __future__ import annotations

from functools import partial

import arcade

from demo_game.rules.lab import BRUSHES, Lab, Result
from demo_game.views import art
from demo_game.views.canvas import BLUE, GOLD, INK, MUTED, RED, TEXT, WHITE, faded, mixed
from demo_game.views.hud import Control
from demo_game.views.scene import Scene, corner_rule, duration
from navmesh_grid import Algorithm, Cell, Point

_NAMES = {
    Algorithm.ASTAR: "A*",
    Algorithm.BFS: "Breadth-first",
    Algorithm.DIJKSTRA: "Dijkstra",
    Algorithm.BIDIRECTIONAL: "Bidirectional",
    Algorithm.JPS: "Jump points",
    Algorithm.ALT: "Landmarks",
    Algorithm.HIERARCHICAL: "Hierarchical",
}
_NEEDS = {Algorithm.BFS: "needs one cost, no diagonals", Algorithm.JPS: "needs one cost (press L)"}
_EARLY, _LATE, _FRONTIER = (30, 50, 190), (40, 170, 255), (255, 248, 222)


class LabScene(Scene[Lab]):
    title = "Search lab"
    about = "Paint the map, drag the start and the goal, and watch each algorithm search."

    def __init__(self, game: Lab) -> None:
        super().__init__(game)
        self._grass = art.load_layers(game.file, game.grid.geometry)["Ground"]
        self._painted = art.PaintedTiles(game.grid, {"wall", "road", "mud"})
        self._walker, self._flag = art.figure("player", 32), art.figure("flag", 34)

    def press(self, point: Point) -> None:
        self.game.press(point)

    def drag(self, start: Point, end: Point) -> None:
        self.game.drag(start, end)

    def controls(self) -> list[Control]:
        game = self.game
        brushes = [
            Control(
                str(number),
                f"Paint {name}",
                partial(setattr, game, "brush", name),
                "" if name == "wall" else f"cost {cost:g}",
                lit=game.brush == name,
            )
            for number, (name, cost) in enumerate(BRUSHES.items(), 1)
        ]
        return [
            *brushes,
            Control("L", "Level roads and mud", game.level),
            Control("A", "Algorithm", game.cycle_algorithm, _NAMES[game.algorithm]),
            corner_rule(game.diagonals, game.cycle_diagonals),
            Control("Space", "Pause" if game.playing else "Play the search", game.play_or_pause),
            Control("S", "One step", game.step),
            Control("V", "Speed", game.cycle_speed, f"{game.speed} cells a second"),
        ]

    def draw_world(self) -> None:
        game, world = self.game, self.world
        self._grass.draw()
        self._painted.draw()
        for order, step in enumerate(game.visited):
            color = mixed(_EARLY, _LATE, order / len(game.visited))
            world.polygon(self.outline(step.cell, 0.94), faded(color, 0.55))
        start, goal = (game.grid.center_of(cell) for cell in game.ends.values())
        if game.visited:
            for cell, scores in game.visited[-1].frontier.items():
                self._draw_waiting(cell, *scores)
            world.line(self.outline(game.visited[-1].cell, 0.92), GOLD, 3)
        if game.path:
            world.trail(game.path.points, GOLD, 4)
        for point, color in ((start, BLUE), (goal, RED)):
            world.disc(point, 13, WHITE)
            world.disc(point, 11, color)
        self.mark_pointer(WHITE)
        world.flush()
        self._flag.position = goal[0] + 4, goal[1] + 11
        art.pose(self._walker, game.walker.position if game.walker else start, game.time)
        arcade.draw_sprite(self._flag)
        arcade.draw_sprite(self._walker)

    def _draw_waiting(self, cell: Cell, g: float, h: float) -> None:
        """Draw a cell of the frontier, with as many of its scores as there is room for."""
        game = self.game
        self.world.polygon(self.outline(cell, 0.94), faded(_FRONTIER, 0.85))
        pixels = game.grid.geometry.cell_size[0] * self.camera.zoom
        if pixels < 24 or cell in game.ends.values() or (game.path and cell in game.path.cells):
            return
        x, y = self.camera.to_screen(game.grid.center_of(cell))
        rows = [(f"{g + h:.1f}", 0.0, 0.27, INK)]
        if pixels >= 36:
            rows = [
                (f"{g + h:.1f}", 0.26, 0.25, INK),
                (f"g {g:.1f}", -0.04, 0.19, (30, 70, 170)),
                (f"h {h:.1f}", -0.29, 0.19, (170, 45, 45)),
            ]
        for row, (text, rise, share, color) in enumerate(rows):
            self.labels.text(
                text,
                x,
                y + rise * pixels,
                round(share * pixels),
                color,
                bold=row == 0,
                align="center",
                key=(cell, row),
            )

    def fill_panel(self) -> None:
        game, hud = self.game, self.hud
        hud.heading("Side by side")
        self._table_row(hud.next_row(20), ["", "cost", "cells", "time", "hits"], MUTED)
        for algorithm, result in game.results.items():
            chosen = algorithm is game.algorithm
            middle = hud.row_button(partial(game.choose, algorithm), lit=chosen, height=21)
            color = GOLD if chosen else TEXT if result else MUTED
            self._table_row(middle, [_NAMES[algorithm], *_columns(algorithm, result)], color)
        hud.heading("This search")
        hud.figure("Expanded", str(len(game.visited)), dot=mixed(_EARLY, _LATE, 0.4))
        step = game.visited[-1] if game.visited else None
        hud.figure("Frontier", str(len(step.frontier) if step else 0), dot=_FRONTIER)
        if step:
            hud.figure("f = g + h", f"{step.f:.1f} = {step.g:.1f} + {step.h:.1f}", dot=GOLD)
        elif game.results[game.algorithm]:
            hud.figure("No path" if game.finished else "Not begun", "", dot=RED)
        else:
            hud.figure(f"{_NAMES[game.algorithm]} cannot run on this map", "", dot=RED)
        hud.paragraph(
            "g is the cost so far; h estimates the rest. Hits are edits that left the path cached."
        )

    def _table_row(self, middle: float, cells: list[str], color: tuple[int, ...]) -> None:
        hud = self.hud
        hud.canvas.text(cells[0], hud.left, middle, 10, color)
        for text, inset in zip(cells[1:], (152, 104, 40, 0), strict=True):
            hud.canvas.text(text, hud.right - inset, middle, 10, color, align="right")


def _columns(algorithm: Algorithm, result: Result | None) -> list[str]:
    if result is None:
        return ["", "", "", _NEEDS.get(algorithm, "cannot run here")]
    found = [f"{result.path.cost:.2f}", str(result.path.expanded)] if result.path else ["none", "0"]
    return [*found, duration(result.seconds), str(result.hits)]
