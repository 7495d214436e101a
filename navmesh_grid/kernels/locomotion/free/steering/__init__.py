"""Choosing the point that each walker heads for."""
