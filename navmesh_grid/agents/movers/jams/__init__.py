"""Clearing jams that steering cannot: the bodies in one are led, in turn, by a joint plan."""
