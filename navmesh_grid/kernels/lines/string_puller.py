"""StringPuller: drops the waypoints of a route that a straight line can replace."""

from __future__ import annotations

PASSES = 3  # Dropping waypoints opens further shortcuts, but after a few passes hardly any.


class StringPuller:
    """A subclass keeps the waypoints, and decides which straight lines will do."""

    def pull_taut(self, count: int) -> int:
        """Move the waypoints that are kept to the front, and return their count.

        Each is joined to a far waypoint in view, which is found by doubling and then halving.
        """
        for _ in range(PASSES):
            anchor, kept = 0, 1
            while anchor < count - 1:
                good, bad, reach = anchor + 1, count, 1
                self.start_from(anchor)
                while good + 1 < bad:
                    probe = min(good + reach, count - 1) if bad == count else (good + bad) >> 1
                    reach *= 2
                    if self.try_line(kept - 1, anchor, probe, probe == count - 1):
                        good = probe
                    else:
                        bad = probe
                self.keep(good, kept)
                anchor, kept = good, kept + 1
            if kept == count:
                break
            count = kept
        return count

    def start_from(self, anchor: int) -> None:
        """Take the segment from a waypoint to the next as the best line so far."""
        raise NotImplementedError

    def try_line(self, start: int, anchor: int, end: int, is_last: bool) -> bool:
        """Take the line from `anchor`, which is now stored at `start`, to `end`, if it will do."""
        raise NotImplementedError

    def keep(self, end: int, index: int) -> None:
        """Store the end of the best line at an index."""
        raise NotImplementedError
