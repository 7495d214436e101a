cdef enum:
    DIRECTIONS = 8
    STRAIGHTS = 4
    REVERSE = 2
    FLANK = 3
    HOP = 8
    BITS = 3
    MASK = 7
    FOUR_WAY = 15
    SIX_WAY = 175
    EIGHT_WAY = 255
