"""Straight lines across cells: sight and smoothing."""
