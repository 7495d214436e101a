"""A crowd's own view of each navigator, for each size of body."""
