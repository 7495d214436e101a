"""The small enumerations that the crowd's kernels share."""

# A walker's mode.
FIXED = 0  # The game moves it, and the others only avoid it.
RESTING = 1
RETURNING = 2  # It made way for another, and is going back to where it rested.
WALKING = 3

# What a walker's aim is.
NO_AIM = 0  # It stands, and waits for a route.
WAYPOINT = 1
DETOUR = 2  # A point on the way to the next waypoint.
ESCAPE = 3  # The way out of a wall.
FINISH = 4

# Whom a walker touches. If several, the highest number counts.
ALONE = 0
TOUCHING = 1  # Anyone.
WITH_GROUP = 2  # One who has settled at the same point, or waits there for room.
BY_SITTER = 3  # One at rest on the walker's goal, who could be pushed off it.
BY_BODY = 4  # One on the walker's goal who cannot be moved, or should not be.

# What a tile-locked piece searches for.
ONWARD = 0  # A cell farther along its way, or one at which it has arrived.
GATHER = 1  # A place in the group round its goal, nearer that than it is.
VACANCY = 2  # Any free cell, even beyond others.
LANDING = 3  # The same, but beyond none who would make no way for it.

# What the kernels report of a walker.
ENDED = 0  # It has come to the end of its route.
LOST = 1  # It needs a new route from where it is: to its goal or, at rest, to its home.
HELD_UP = 2  # Other bodies are in its way, so a longer route may be quicker.
FREED = 3  # It was at rest, and must set off again because a wall or the game has moved it.
SHIFTED = 4  # The game has moved it, at rest or by a jump, and it is at home where it now is.
DISPLACED = 5  # It had arrived, but others have pushed it away or its target has left it.

# One that deeply overlaps another has this level of `Walker.tangled`. One at rest that overlaps
# a tangled neighbour takes a level one lower, so a heap spreads out from its middle.
TANGLED = 12
