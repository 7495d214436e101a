"""An agent's options: checking them, fitting them to a body, and the names of directions."""
