"""The table of steps worth trying onward from a cell.

Each cell's *pattern* is a row. An entry is at ``row * WIDTH + backward * BACKWARD + arrival``, and
is a mask of directions. The arrival ``compass.HOP`` drops no step.
"""

WIDTH = 32
BACKWARD = 16

# A row below `UNEVEN` is for a cell on even ground, and is the mask of its open neighbours.
UNEVEN = 256  # Add the mask of legal steps. These rows are safe for any costs.
IRREGULAR = 512  # Add the same mask. These rows are for links, fences and one-way steps.
LEARNED = 768  # Add a slot's number. Each such row fits one arrangement of costs.
PADDING = 65535  # No row: the cell is not on the map.

SPECIAL = 1 << 8  # Set in the entries of `IRREGULAR` rows.
