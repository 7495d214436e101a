"""Free movement: discs that steer along routes, round one another and off walls."""
