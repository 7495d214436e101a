"""The small enumerations that the locomotion kernels share."""

NOBODY = -1  # In place of a `Pose.number`.

# A walker's mode.
FIXED = 0  # The game moves it, and the others only avoid it.
RESTING = 1
RETURNING = 2  # It made way for another, and is going back to where it rested.
WALKING = 3

# Why a body is waiting. If it has several reasons, the highest number counts.
NOT_WAITING = 0
BEHIND_BODY = 1  # Another body is in its way, and it keeps trying to get past.
FOR_TURN = 2  # Others are coming through the narrow passage ahead.
FOR_SLOT = 3  # Others hold all the places round its target.
FOR_GAME = 4  # It is at a barrier, or queues there, and the game has not let it through.
IN_DOOR = 5  # It is crossing a door to another map, and has yet to come out.

# The numbers of barriers. Higher ones are those of walls and obstacles.
NO_BARRIER = 0
ANY_FENCE = 1

# What a walker's aim is.
NO_AIM = 0  # It stands, and waits for a route.
WAYPOINT = 1
DETOUR = 2  # A point on the way to the next waypoint.
ESCAPE = 3  # The way out of a wall.
FINISH = 4
CLEARING = 5  # The nearest place at which it would not overlap a wall.
PLACE = 6  # Its slot, or the end of its retreat.

# Kinds of `Range`. Those from `CHASE` on are about going after a body or a thing.
ZONE = 0  # Anywhere within a distance of a point, whatever lies between.
FLEE = 1
CHASE = 2
APPROACH = 3
FOLLOW = 4

# How widely a body looks for a slot.
NO_LOOK = 0
LOOK_NEARBY = 1
LOOK_EVERYWHERE = 2

# Whom a walker touches. If it touches several bodies, the highest number counts.
ALONE = 0
TOUCHING = 1  # Any body.
BY_SITTER = 2  # A body that rests on the walker's goal, and could be pushed off the goal.
BY_BODY = 3  # A body on the walker's goal that cannot be moved, or should not be.

# What a tile-locked walker's sidestep searches for.
ONWARD = 0  # A cell farther along its route, or a cell at which it has arrived.
GATHER = 1  # A place in the group round its goal, nearer to the goal than the walker is.
VACANCY = 2  # Any free cell, even beyond other bodies.
LANDING = 3  # A free cell that is not beyond any body that would refuse to make way.
RETREAT = 4  # A cell where it is in nobody's way, and if possible in range.

# What the kernels report of a walker.
ENDED = 0  # It has come to the end of its route.
LOST = 1  # It needs a new route from where it is: to its goal or, at rest, to its home.
HELD_UP = 2  # Other bodies are in its way, so a longer route may be quicker.
FREED = 3  # It was at rest, and must set off again because a wall or the game has moved it.
SHIFTED = 4  # The game has moved it, at rest or by a jump. Its new place is now its home.
DISPLACED = 5  # It had arrived, but others have pushed it away or its target has left it.
LEFT_BEHIND = 6  # Its target has got away, so coming in range again is a new arrival.
IN_RANGE = 7  # It has come in range, though it may have dropped out again since.

# A walker that deeply overlaps others has this level of `AvoidanceState.tangled`. A resting walker
# that overlaps a tangled neighbour takes the next lower level, so a heap spreads from its middle.
TANGLED = 12
