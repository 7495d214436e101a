"""One unit's graph of a map: its cells, legal steps, links and connected regions."""
