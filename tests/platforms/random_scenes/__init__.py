"""Seeded random scenes for a platformer, judged by Arcade's own collisions and engine."""
