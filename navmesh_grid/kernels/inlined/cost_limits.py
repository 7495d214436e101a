"""The costs at which a body avoids ground, as percentages of the cost of its own route."""

COSTLY = 150  # A body does not cut a corner across such ground.
HAZARD = 1000  # A body treats such ground as a wall, even when it makes way for another.
PERCENT = 100
