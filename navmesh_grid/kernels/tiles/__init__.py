"""Tile-locked movement: the `board` of held cells, the `sidestep` search, and the `pacer`."""
