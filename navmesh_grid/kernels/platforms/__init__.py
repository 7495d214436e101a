"""Platformers: the engine's step, the graph of moves that it allows, and the runners."""
