"""The side panel, the strip of common keys and the banner, with whatever can be clicked."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import arcade

from demo_game.views.canvas import GOLD, INK, LINE, MUTED, PANEL, RAISED, TEXT, Canvas, Color, faded

PANEL_WIDTH, STRIP_HEIGHT = 330, 34
_PADDING, _ROW = 18, 23
_NEEDED = 1120, 720
"""The size that the layout needs. It shrinks or grows with the window."""


@dataclass(frozen=True)
class Control:
    """An input and what it does. One with an `action` also answers a click.

    Attributes:
        key: What is printed on it. For one with an action, a name in `arcade.key`.
        value: Its present setting.
        lit: Whether it is the one chosen.
    """

    key: str
    label: str
    action: Callable[[], object] | None = None
    value: str = ""
    lit: bool = False

    def answers(self, symbol: int) -> bool:
        name = {"Esc": "ESCAPE"}.get(self.key, self.key.upper())
        names = (f"KEY_{name}", f"NUM_{name}") if name.isdigit() else (name,)
        return any(getattr(arcade.key, each, None) == symbol for each in names)


class Hud:
    """Lays the panel out from the top down, one call a row.

    Attributes:
        left, right: The edges of the panel's text.
        y: The top of the next row.
    """

    def __init__(self) -> None:
        self.canvas = Canvas()
        self.left = self.right = self.y = 0.0
        self._buttons: list[tuple[arcade.Rect, Callable[[], object]]] = []
        self._pointer = -1.0, -1.0

    @property
    def scale(self) -> float:
        width, height = arcade.get_window().size
        # In steps, since each size of text is a font to load.
        return max(int(20 * min(width / _NEEDED[0], height / _NEEDED[1])) / 20, 0.3)

    @property
    def size(self) -> tuple[float, float]:
        width, height = arcade.get_window().size
        return width / self.scale, height / self.scale

    @property
    def map_area(self) -> arcade.Rect:
        """The pixels that the panel and the strip leave free."""
        width, height = arcade.get_window().size
        return arcade.LRBT(0, width - PANEL_WIDTH * self.scale, STRIP_HEIGHT * self.scale, height)

    def point_at(self, x: float, y: float) -> None:
        self._pointer = x / self.scale, y / self.scale

    def click(self, x: float, y: float) -> None:
        self.point_at(x, y)
        for area, action in self._buttons:
            if area.point_in_rect(self._pointer):
                action()

    def begin(self, title: str, about: str) -> None:
        """Start a frame with an empty panel. The camera in use must count pixels."""
        width, height = self.size
        self.canvas.scale = self.scale
        self._buttons = []
        self.left, self.right = width - PANEL_WIDTH + _PADDING, width - _PADDING
        self.canvas.box(0, 0, width, STRIP_HEIGHT, PANEL)
        self.canvas.box(width - PANEL_WIDTH, 0, PANEL_WIDTH, height, PANEL)
        self.canvas.text(title, self.left, height - 32, 20, GOLD, bold=True)
        self.y = height - 54
        self.paragraph(about)

    def paragraph(self, text: str, color: Color = MUTED) -> None:
        wrap = PANEL_WIDTH - 2 * _PADDING
        _, height = self.canvas.text(text, self.left, self.y, 10.5, color, wrap=wrap)
        self.y -= height + 4

    def heading(self, text: str) -> None:
        middle = self.next_row(32) - 3
        width, _ = self.canvas.text(text.upper(), self.left, middle, 9, MUTED, bold=True)
        start = self.left + width + 8
        self.canvas.box(start, round(middle), self.right - start, 1 / self.scale, LINE)

    def next_row(self, height: float = _ROW) -> float:
        """Take a row, and return the height of its middle."""
        self.y -= height
        return self.y + height / 2

    def figure(self, name: str, value: str, color: Color = TEXT, dot: Color | None = None) -> None:
        middle = self.next_row()
        if dot:
            self.canvas.box(self.left, middle - 6, 12, 12, dot, 3)
        self.canvas.text(name, self.left + (20 if dot else 0), middle)
        self.canvas.text(value, self.right, middle, 11, color, bold=True, align="right")

    def button(
        self, area: arcade.Rect, action: Callable[[], object] | None, *, lit: bool = False
    ) -> bool:
        """Make an area answer clicks, and tell whether the pointer is on it."""
        hovered = action is not None and area.point_in_rect(self._pointer)
        if action:
            self._buttons.append((area, action))
        if lit or hovered:
            self.canvas.box(*area.lbwh, RAISED, 5)
        return hovered

    def row_button(
        self, action: Callable[[], object] | None, *, lit: bool = False, height: float = _ROW
    ) -> float:
        """Take a row that answers clicks, and return the height of its middle."""
        middle = self.next_row(height)
        area = arcade.LRBT(self.left - 6, self.right + 6, self.y, self.y + height - 0.01)
        self.button(area, action, lit=lit)
        return middle

    def controls(self, controls: Sequence[Control]) -> None:
        self.heading("Controls")
        for control in controls:
            middle = self.row_button(control.action, lit=control.lit)
            end = self.keycap(control.key, self.left, middle, lit=control.lit)
            self.canvas.text(control.label, max(end + 8, self.left + 62), middle)
            if control.value:
                self.canvas.text(control.value, self.right, middle, 10.5, GOLD, align="right")

    def keycap(self, key: str, x: float, y: float, *, lit: bool = False) -> float:
        """Draw a key from `x` rightwards, and return where it ends."""
        width = self.canvas.text(key, x + 7, y, 9, INK if lit else TEXT, bold=True)[0] + 14
        self.canvas.box(x, y - 9, width, 18, GOLD if lit else LINE, 4)
        return x + width

    def strip(self, controls: Sequence[Control]) -> None:
        x, middle = 12.0, STRIP_HEIGHT / 2
        for control in controls:
            end = self.keycap(control.key, x, middle, lit=control.lit)
            end += 6 + self.canvas.text(control.label, end + 6, middle, 10, MUTED)[0]
            if control.action:
                self._buttons.append((arcade.LRBT(x, end, 0, STRIP_HEIGHT), control.action))
            x = end + 18

    def banner(self, title: str, detail: str, color: Color) -> None:
        width, height = self.size
        x, y = (width - PANEL_WIDTH) / 2, height - 110
        self.canvas.box(x - 230, y - 48, 460, 110, faded(PANEL, 0.93), 14)
        self.canvas.text(title, x, y + 24, 28, color, bold=True, align="center")
        self.canvas.text(detail, x, y - 22, 12, align="center")
