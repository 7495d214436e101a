"""How a walker's velocity changes: at once, or within the limits of its `Handling`."""
