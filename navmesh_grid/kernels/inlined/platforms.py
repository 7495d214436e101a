"""The codes that the kernels for platformers share."""

TICKS_PER_SECOND = 60
HUNDREDTHS = 100  # The engine rounds heights to one part in so many.

# Kinds of tile, as bits.
WALL = 1
LADDER = 2
HAZARD = 4
PRIZE = 8  # Something of which to find out whether a move touches it.
HIDDEN = 4  # How far the bits of a tile are shifted while it does not count.
KINDS = 15

# Kinds of spot.
GONE = 0
GROUND = 1
RUNG = 2
RIDE = 3

# How a move begins.
STEP = 0
JUMP = 1
LEAP = 2  # It runs on for as long as it could still jump, and then does.
CREEP = 3  # The same to the very brink, by short steps, to get round a ledge overhead.

# In place of the spot on which a move ends.
NOWHERE = -1
FLYING = -2

# What a runner is doing, in the order of ``Agent.action``'s words.
STANDS = 0
WALKS = 1
JUMPS = 2
FALLS = 3
CLIMBS = 4
RIDES = 5

# How things stand with its goal.
UNDER_WAY = 0
ARRIVED = 1
CUT_OFF = 2
BELOW = 3  # It has caught a body, which has hopped and will land in range again.
