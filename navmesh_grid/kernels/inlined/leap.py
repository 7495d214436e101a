"""The byte that a jump table holds for each cell and direction.

Cutting leaps and sweeps short also limits how far the repair of an edit can spread.
"""

LANDS = 1  # Clear if the leap runs into a dead end.
STEPS_SHIFT = 1  # The count of steps lies above that.
STEP = 1 << STEPS_SHIFT
NEXT_CELL = STEP | LANDS
LONGEST = 127 << STEPS_SHIFT | LANDS

# A sweep has fewer bits for its count.
SWEEP_STEPS = 63
SWEEP_OVERFLOW = 32 << STEPS_SHIFT
LONGEST_SWEEP = 31 << STEPS_SHIFT | LANDS
BRANCHES = 1 << 7  # It ends on a cell only to leap sideways from, rather than to queue.
