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
BY_SITTER = 2  # One who rests on the walker's goal.
WITH_GROUP = 3  # One who has settled at the same goal.
BY_BODY = 4  # A body on the walker's goal that cannot be moved.

# What the kernels report of a walker.
ENDED = 0  # It has come to the end of its route.
LOST = 1  # It cannot follow its route from where it is.
JAMMED = 2  # It has made no progress for seconds.
FREED = 3  # It is on its way again, after being jammed or having caught up.
DISPLACED = 4  # Others have pushed it from its goal, and there is no straight way back.
SHIFTED = 5  # The game has moved it while it rested.

# The level of one who deeply overlaps another. It falls by one from neighbour to resting neighbour.
TANGLED = 12
