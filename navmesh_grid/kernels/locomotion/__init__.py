"""Moves bodies: what every kind of movement shares, and the kernels of the top-down kinds."""
