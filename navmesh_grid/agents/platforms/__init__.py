"""The agents of a platformer: their troupe, the ways that they share, and their states."""
