"""The byte that a jump table holds for each cell and direction.

Leaps and sweeps have a greatest length, which also limits how far the repair of an edit spreads.
"""

LANDS = 1  # This bit is 0 if the leap runs into a dead end.
STEPS_SHIFT = 1  # The count of steps lies above that.
STEP = 1 << STEPS_SHIFT
NEXT_CELL = STEP | LANDS
LONGEST = 127 << STEPS_SHIFT | LANDS

# A sweep has fewer bits for its count.
SWEEP_STEPS = 63
SWEEP_OVERFLOW = 32 << STEPS_SHIFT
LONGEST_SWEEP = 31 << STEPS_SHIFT | LANDS
BRANCHES = 1 << 7  # The search leaps sideways from the sweep's last cell, and does not queue it.
