"""Clears jams that steering cannot clear, by making and following a joint plan."""
