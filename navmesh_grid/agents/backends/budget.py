"""The time that one frame may spend on planning."""

from __future__ import annotations

import time

# Seconds of estimated work that a frame always does, so that a slow frame cannot stop planning.
_LEAST = 300e-6


class Budget:
    """The clock runs only inside ``with``. If `reckoned`, `spent` is used instead of the clock.

    Attributes:
        spent: The sum of the estimated times of the work done so far, in seconds.
    """

    def __init__(self, seconds: float, reckoned: bool) -> None:
        self._seconds, self._reckoned = seconds, reckoned
        self._began = self._before = self.spent = 0.0
        self._least = _LEAST

    def allows(self, share: float = 1.0) -> bool:
        """Tell whether less than a share of the budget has been used."""
        if self.spent <= self._least - _LEAST * (1 - share):
            return True
        used = self.spent if self._reckoned else self._before + time.perf_counter() - self._began
        return used < self._seconds * share

    def deduct(self, seconds: float) -> None:
        """Take work done elsewhere in the frame off the budget, and off the minimum work."""
        self._seconds, self._least = self._seconds - seconds, self._least - seconds

    def renew(self) -> None:
        """Grant the minimum work again, so that what comes next always progresses."""
        self._least = self.spent + _LEAST

    def __enter__(self) -> None:
        self._began = time.perf_counter()

    def __exit__(self, *error: object) -> None:
        self._before += time.perf_counter() - self._began
