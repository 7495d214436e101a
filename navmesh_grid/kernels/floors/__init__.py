"""A map as a body of some size meets it: where it fits, what it grazes, and the way along."""
