"""Tile-locked movement: the `table` of held cells, the `sidestep` search, and the `stepper`."""
