"""Directions on the lattice, and masks of them with a bit for each.

Straight directions come first. Diagonal ``STRAIGHTS + k`` passes between straight ``k`` and the
next straight. A cell or a count is packed with a direction as ``number << BITS | direction``.
"""

DIRECTIONS = 8
STRAIGHTS = 4
REVERSE = 2  # ``direction ^ REVERSE`` is the way back.
FLANK = 3  # ``diagonal & FLANK`` and ``(diagonal + 1) & FLANK`` are the straights beside it.
HOP = 8  # In place of a direction: by a link, or from nowhere.

BITS = 3
MASK = 0b111

FOUR_WAY = 0b00001111
SIX_WAY = 0b10101111
EVERY_SECOND_OF_SIX = 0b10000110  # (0, 1), (-1, 0) and (1, -1), on the lattice.
EIGHT_WAY = 0b11111111
