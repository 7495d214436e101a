"""Game time, and what happened in it."""

from __future__ import annotations

from typing import Any

HELD_SECONDS = 0.5  # A walker that has made no progress for this long is held up.


class Clock:
    """Shared by the stages of one mover.

    Attributes:
        now: Seconds of game time so far or, within a frame, up to the present step.
        frame: The length of the last frame that took any time.
        events: Each a `Pose.number` and what happened, from `inlined.codes`. The reader clears it.
        links: Likewise, each with a link that it has set off on.
    """

    def __init__(self, now: float) -> None:
        self.now, self.frame = now, 0.0
        self.events: list[tuple[int, int]] = []
        self.links: list[tuple[int, Any]] = []

    def advance(self, seconds: float) -> None:
        self.now, self.frame = self.now + seconds, seconds

    def report(self, number: int, event: int) -> None:
        self.events.append((number, event))
