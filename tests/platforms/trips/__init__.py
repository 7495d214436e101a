"""Trips across generated courses, with every kind of move and hazard."""
