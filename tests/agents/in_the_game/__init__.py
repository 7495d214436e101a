"""Promises of the manual, judged by Arcade's own collision test and engines."""
