"""The codes that the kernels for platformers share."""

TICKS_PER_SECOND = 60
HUNDREDTHS = 100  # The engine rounds heights to one part in so many.

# Kinds of tile, as bits.
WALL = 1
LADDER = 2
HAZARD = 4
PRIZE = 8  # The survey records which moves touch such a tile.
SENSED = WALL | LADDER | HAZARD | PRIZE  # Those that act on a body which overlaps them.
ONE_WAY = 16  # It is solid only to a body that comes down on it.
FLOORS = WALL | ONE_WAY
HIDDEN = 5  # How far the bits of a tile are shifted while it does not count.

# Kinds of spot.
GONE = 0
GROUND = 1
RUNG = 2
RIDE = 3

# How a move begins.
STEP = 0
DROP = 1  # Through a one-way platform.
JUMP = 2
LEAP = 3  # The body runs on for as long as it could still jump, and then jumps.
CREEP = 4  # The body takes short steps to the very edge, to jump round a ledge overhead.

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

# How near a runner is to reaching its goal.
UNDER_WAY = 0
ARRIVED = 1
CUT_OFF = 2
NEARBY = 3  # It has caught a body, and is out of range only for now, as when that body hops.

# Why a runner stands where it does. If priorities are equal, the lower number steps aside.
NO_CLAIM = 0  # It is not standing.
IDLING = 1
AT_POINT = 2
AT_TARGET = 3
LEAVING = 4  # It waits for the moment to take off.
STUNNED = 5  # It cannot step aside, whatever its priority.
