"""The table of steps worth trying onward from a cell.

Each cell's *pattern* is a row. An entry is at ``row * WIDTH + backward * BACKWARD + arrival``, and
is a mask of directions. The arrival ``compass.HOP`` drops no step.
"""

WIDTH = 32
BACKWARD = 16

# A row below `UNEVEN` is for a cell on even ground, and is the mask of its open neighbours.
UNEVEN = 256  # Plus the legal steps: safe for any costs.
IRREGULAR = 512  # Plus the legal steps: at a link, a fence or a one-way step.
LEARNED = 768  # Plus a slot: fitted to one arrangement of costs.
PADDING = 65535  # No row: the cell is not on the map.

SPECIAL = 1 << 8  # Set in the entries of `IRREGULAR` rows.
