"""Runs fresh sequences: ``python -m tests.agents.call_sequences COUNT [MODE ...]``.

It goes on after a failure, cuts the sequence down, and prints it as a call of `machine.play`.
"""

import sys
import traceback
from collections import Counter, defaultdict

from hypothesis import Phase

import tests.conftest  # noqa: F401 (Arcade is to run with no screen.)

from .machine import CallSequences, play, run
from .worlds import MODES

_MOST_SHOWN = 4  # Of one kind of failure, each in another world.


def kind_of(error):
    if hasattr(error, "kind") and error.__cause__ is None:
        return error.kind
    place = traceback.extract_tb((error.__cause__ or error).__traceback__)[-1]
    return f"{type(error.__cause__ or error).__name__} in {place.name}"


def cut_down(setup, calls, error):
    """Leave out each call without which the sequence still fails in the same way."""
    size = max(len(calls) // 4, 1)
    while size:
        for start in range(len(calls) - size, -size, -size):
            fewer = calls[: max(start, 0)] + calls[start + size :]
            try:
                play(setup, fewer)
            except Exception as other:
                if kind_of(other) == kind_of(error):
                    calls, error = fewer, other
        size //= 2
    return calls, error


def survey(mode, count):
    """Return how many sequences were played, and how many failed in each way."""
    played, failures, shown = Counter(), Counter(), defaultdict(set)

    class Tolerant(CallSequences):
        def teardown(self):
            played["sequences"] += self.game is not None
            played["calls"] += len(self.game.calls) if self.game else 0
            super().teardown()

        def fail(self, error):
            failures[kind_of(error)] += 1
            seeds = shown[kind_of(error)]
            if len(seeds) < _MOST_SHOWN and self.game.setup.seed not in seeds:
                seeds.add(self.game.setup.seed)
                calls = self.game.calls
                if kind_of(error) != "froze":
                    calls, error = cut_down(self.game.setup, calls, error)
                print(
                    f"# {kind_of(error)}: {str(error)[:200]}\nplay({self.game.setup}, {calls})",
                    flush=True,
                )

    run(mode, count, Tolerant, derandomize=False, phases=[Phase.generate])
    return played, failures


def main(count, *modes):
    has_failed = False
    for mode in modes or MODES:
        played, failures = survey(mode, int(count))
        print(f"## {mode}: {dict(played)}, {failures.total()} failed {dict(failures)}", flush=True)
        has_failed |= bool(failures)
    return has_failed


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
