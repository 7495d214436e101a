"""Labels: text at world points, which stays sharp at any zoom."""

from __future__ import annotations

import math
from collections.abc import Callable, Collection, Hashable
from typing import Generic, TypeVar

import arcade
from pyglet.graphics import Batch
from pyglet.math import Mat4, Vec3

Label = TypeVar("Label", bound=Hashable)


def text_scale(pixel: float) -> float:
    """Return the scale at which glyphs are made: their size on screen, or just under it."""
    return float(2 ** (math.floor(1e-3 - 8 * math.log2(pixel)) / 8))


class Labels(Generic[Label]):
    """Text is slow to lay out, so each label is kept for as long as it is wanted.

    Args:
        write: Lays out a label in a batch, with its world point multiplied by a scale.
    """

    def __init__(self, write: Callable[[Label, float, Batch], list[arcade.Text]]) -> None:
        self._write, self._batch, self._scale = write, Batch(), 0.0
        self._texts: dict[Label, list[arcade.Text]] = {}

    def draw(self, context: arcade.ArcadeContext, wanted: Collection[Label], scale: float) -> None:
        for label in [each for each in self._texts if each not in wanted or scale != self._scale]:
            for text in self._texts.pop(label):
                text.batch = None  # type: ignore[assignment]
        self._scale = scale
        for label in wanted:
            if label not in self._texts:
                self._texts[label] = self._write(label, scale, self._batch)
        if not wanted:
            return
        view = context.view_matrix
        context.view_matrix = view @ Mat4.from_scale(Vec3(1 / scale, 1 / scale, 1))
        try:
            self._batch.draw()
        finally:
            context.view_matrix = view
