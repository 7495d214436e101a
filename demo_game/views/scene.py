"""What every scene has: a camera, a panel, and input routed to its game."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any, ClassVar, Generic, TypeVar

import arcade

from demo_game.rules.game import Game
from demo_game.views.camera import MapCamera
from demo_game.views.canvas import PANEL, Canvas, Color
from demo_game.views.hud import Control, Hud
from navmesh_grid import Agent, Cell, Diagonals, Point

GameT = TypeVar("GameT", bound=Game)

BACKGROUND = 17, 20, 30
_LONGEST_FRAME = 0.1
_PAN_SPEED = 700
# In pixels: how near the pointer an agent must be, and the box that says why it acts as it does.
_POINTER_REACH, _TIP_WIDTH, _TIP_RIM, _TIP_ROOM = 20, 260, 7, 130
_ARROWS = arcade.key.LEFT, arcade.key.RIGHT, arcade.key.DOWN, arcade.key.UP


class Scene(arcade.View, ABC, Generic[GameT]):
    """Draws one game, and turns keys and clicks into its moves.

    Attributes:
        world: For shapes in world units.
        labels: For shapes and text in pixels, over the world.
        pointer: The world point under the mouse, while that is over the map's part of the window.
        leave, restart: What Esc and R do. The window sets them.
    """

    title: ClassVar[str]
    about: ClassVar[str]
    leave: Callable[[], object]
    restart: Callable[[], object]

    def __init__(self, game: GameT) -> None:
        super().__init__(background_color=BACKGROUND)
        self.game = game
        self.camera = MapCamera(game.grid.geometry)
        self.world, self.labels, self.hud = Canvas(), Canvas(), Hud()
        self.camera.use(self.hud.map_area)
        self._screen = arcade.Camera2D()
        self._mouse: Point | None = None
        self._held_keys: set[int] = set()
        self._stroke: Point | None = None
        self._panned = 0.0

    @abstractmethod
    def draw_world(self) -> None:
        """Draw the map and all on it."""

    @abstractmethod
    def fill_panel(self) -> None:
        """Add this scene's rows to the panel."""

    @abstractmethod
    def controls(self) -> list[Control]:
        """Return this scene's own controls, as they stand."""

    @abstractmethod
    def press(self, point: Point) -> None:
        """Answer the left button going down on the map."""

    def drag(self, start: Point, end: Point) -> None:
        """Answer the mouse moving with the left button down."""

    def agents_near(self, point: Point, reach: float) -> Sequence[Agent[Any]]:
        """Return the agents on show that are near a world point, nearest first."""
        return ()

    def right_click(self, point: Point) -> None:
        """Answer a right click that did not pan."""

    @property
    def pointer(self) -> Point | None:
        if self._mouse and self.hud.map_area.point_in_rect(self._mouse):
            return self.camera.to_world(*self._mouse)
        return None

    def outline(self, cell: Cell, scale: float = 1) -> list[Point]:
        """Return a cell's corners in turn, ending on the first."""
        geometry = self.game.grid.geometry
        (x, y), corners = geometry.center_of(cell), geometry.outline
        return [(x + dx * scale, y + dy * scale) for dx, dy in (*corners, corners[0])]

    def mark_pointer(self, color: Color) -> None:
        if self.pointer and (cell := self.game.grid.cell_at(self.pointer)) in self.game.grid:
            self.world.line(self.outline(cell), color, 2.6 / self.camera.zoom)

    def held_direction(self, keys: tuple[int, int, int, int]) -> Point:
        """Return the direction in which four keys (left, right, down, up) are pushing."""
        left, right, down, up = (key in self._held_keys for key in keys)
        return right - left, up - down

    def draw_map_area(self, area: arcade.Rect) -> None:
        self.camera.use(area)
        self.draw_world()
        self._screen.match_window(position=True)
        self._screen.use()
        self.labels.flush()

    def _draw_why(self) -> None:
        """Say beside the pointer what the agent under it is doing, and why."""
        pointer, area = self.pointer, self.hud.map_area
        agents = self.agents_near(pointer, _POINTER_REACH / self.camera.zoom) if pointer else ()
        if not (agents and self._mouse):
            return
        canvas, scale = self.hud.canvas, self.hud.scale
        x = min(
            (self._mouse[0] + _POINTER_REACH) / scale, area.right / scale - _TIP_WIDTH - _TIP_RIM
        )
        top = max((self._mouse[1] - _POINTER_REACH) / scale, _TIP_ROOM)
        width, height = canvas.text(str(agents[0].why), x, top, wrap=_TIP_WIDTH, key="why")
        rim = _TIP_RIM
        canvas.box(x - rim, top - height - rim, width + 2 * rim, height + 2 * rim, PANEL, rim)

    def on_draw(self) -> None:
        self.clear()
        self.draw_map_area(self.hud.map_area)
        self.hud.begin(self.title, self.about)
        self.fill_panel()
        self.hud.controls(self.controls())
        self.hud.strip(self._common_controls())
        self._draw_why()
        self.hud.canvas.flush()

    def on_update(self, delta_time: float) -> None:
        delta_time = min(delta_time, _LONGEST_FRAME)
        right, up = self.held_direction(_ARROWS)
        self.camera.pan(-right * _PAN_SPEED * delta_time, -up * _PAN_SPEED * delta_time)
        self.game.update(delta_time)

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        self._held_keys.add(symbol)
        for control in self.controls() + self._common_controls():
            if control.action and control.answers(symbol):
                control.action()
        return True

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self._held_keys.discard(symbol)

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self._mouse = x, y
        self.hud.point_at(x, y)

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        self._mouse, self._panned = (x, y), 0
        if button != arcade.MOUSE_BUTTON_LEFT:
            return
        self._stroke = self.pointer
        if self._stroke:
            self.game.autopilot = False
            self.press(self._stroke)
        else:
            self.hud.click(x, y)

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> None:
        self.on_mouse_motion(x, y, dx, dy)
        if not buttons & arcade.MOUSE_BUTTON_LEFT:
            self._panned += abs(dx) + abs(dy)
            self.camera.pan(dx, dy)
        elif self._stroke and (point := self.pointer):
            self.drag(self._stroke, point)
            self._stroke = point

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        if button == arcade.MOUSE_BUTTON_RIGHT and self._panned < 5 and self.pointer:
            self.right_click(self.pointer)

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        self.camera.zoom_at(x, y, scroll_y)

    def _common_controls(self) -> list[Control]:
        return [
            Control("Esc", "Menu", self.leave),
            Control("R", "Restart", self.restart),
            Control("P", "Play by itself", self._toggle_autopilot, lit=self.game.autopilot),
            Control("Wheel", "Zoom"),
            Control("Right-drag, arrows", "Pan"),
            Control("F", "Fit", self.camera.show_all),
        ]

    def _toggle_autopilot(self) -> None:
        self.game.autopilot = not self.game.autopilot


def corner_rule(rule: Diagonals, cycle: Callable[[], None]) -> Control:
    return Control("C", "Corner rule", cycle, rule.value)


def duration(seconds: float | None) -> str:
    if seconds is None:
        return "-"
    return f"{seconds * 1e6:.0f} µs" if seconds < 1e-3 else f"{seconds * 1e3:.1f} ms"
