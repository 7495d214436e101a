"""Clock: game time, and what has happened in it."""

from __future__ import annotations

from typing import Any

HELD_SECONDS = 0.5  # A walker that has gained no ground for this long is held up.


class Clock:
    """The stages of a mover share one clock. Each `take_` method empties the list it returns.

    Attributes:
        now: Seconds of game time so far. Within a frame, up to the present step.
        began: When the present frame began.
        frame: The length of the last frame that took any time.
        events: Pairs of a `Pose.number` and an event from `inlined.codes`.
        links: Pairs of a `Pose.number` and a link that the body has set off on.
        stalled: The poses that other bodies have held up for so long that they need a joint plan.
    """

    def __init__(self, now: float) -> None:
        self.now, self.began, self.frame = now, now, 0.0
        self.events: list[tuple[int, int]] = []
        self.links: list[tuple[int, Any]] = []
        self.stalled: list[Any] = []

    def advance(self, seconds: float) -> None:
        self.now, self.frame = self.now + seconds, seconds

    def report(self, number: int, event: int) -> None:
        self.events.append((number, event))

    def take_events(self) -> list[tuple[int, int]]:
        events, self.events = self.events, []
        return events

    def take_links(self) -> list[tuple[int, Any]]:
        links, self.links = self.links, []
        return links

    def take_stalled(self) -> list[Any]:
        stalled, self.stalled = self.stalled, []
        return stalled
