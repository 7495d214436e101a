"""How walkers keep out of one another's way, in the open and in narrow passages."""
