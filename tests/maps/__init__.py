"""Several maps, and the agents that walk them."""
