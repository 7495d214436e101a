"""The numbers of the polygons that walls' segments bound.

Those of drawn shapes count up from 0, and those of sprites count down from below `FENCE`.
"""

FENCE = -1  # In place of a number: the segment is part of a line, which has no inside.
