"""Chooses the place near its goal that a walker heads for: a slot, or the end of a retreat."""
