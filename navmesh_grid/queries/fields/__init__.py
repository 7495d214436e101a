"""Questions about many cells at once: distance fields, and the cells in reach."""
