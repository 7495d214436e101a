"""Finds agents their ways, within each frame's budget."""
