"""Which things in a map are walls, and what the others cost."""
