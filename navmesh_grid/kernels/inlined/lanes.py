"""The landmark distances of a cell, which fill one cache line."""

COUNT = 16
BITS = 4  # A cell is packed with a lane as ``cell << BITS | lane``.
MASK = COUNT - 1
INWARD = 1  # Set in the number of a lane that holds minus the distance to its landmark.
FAR = (1 << 30) - 1  # The distance of a cell that was not reached.
