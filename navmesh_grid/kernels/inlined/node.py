"""The 16-byte record in which a search keeps what it knows of a cell.

It is a float score, a *trail* word and an *origin* word. Where the trail's arrival is
``compass.HOP``, the origin is the cell hopped from, or `SEED`. Otherwise it is 0 or, where a leap
turned off a sweep, the earlier leg back to the parent: its steps, packed with its direction.
"""

FLOATS = 2  # A cell's score is ``scores[FLOATS * cell]``.
WORDS = 4  # Its words start at ``words[WORDS * cell]``.
TRAIL = 2
ORIGIN = 3
SEED = -1

# The trail, from its low bits.
ARRIVAL = 0b1111  # The direction of the step into the cell, or ``compass.HOP``.
QUEUED = 1 << 4
EXPANDED = 1 << 5
STEPS_SHIFT = 6  # How many steps in that direction lead back to the parent.
STEPS_MASK = 127
STAMP = 1 << 13  # The rest counts searches, so that nothing need be cleared between them.
LAST_STAMP = 0x7FFFFFFF - 2 * STAMP
