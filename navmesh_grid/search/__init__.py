"""One unit's view of a grid, and a module for each algorithm that searches it."""
