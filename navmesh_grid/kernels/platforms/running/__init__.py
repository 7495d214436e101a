"""Runners: bodies that follow a level's graph, a tick at a time."""
