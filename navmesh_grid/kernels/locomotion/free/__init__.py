"""Free movement: discs that walk at any angle, steer round one another and slide along walls."""
