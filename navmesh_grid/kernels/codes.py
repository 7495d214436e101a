"""The numbers that the crowd's kernels share. Each declares those it uses as C ints."""

# What is in a slot. A fixed body is only avoided; a returning one is going back to where it rested.
EMPTY, FIXED, RESTING, RETURNING, WALKING = range(5)

# What a walker's aim is. With none it stands; an escape leads out of a wall.
NO_AIM, WAYPOINT, DETOUR, ESCAPE, FINISH = range(5)

# Whom a walker touches: anyone; one resting on its goal; one who settled at the same goal; a body
# on its goal that cannot be moved.
TOUCHING, BY_SITTER, WITH_PARTY, BY_BODY = range(1, 5)

# What the kernels report. A stalled walker has made no progress for a while, a jammed one for long.
# The game has moved one that is lost while it walked, and one that is shifted while it rested.
REMOVED, UNREADABLE, ENDED, LOST, STALLED, JAMMED, FREED, DISPLACED, SHIFTED = range(9)

# The level of one who deeply overlaps another. It falls by one from neighbour to resting neighbour.
TANGLED = 12
