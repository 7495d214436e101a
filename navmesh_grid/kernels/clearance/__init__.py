"""How much room there is at each node of a fine lattice, for bodies of every size at once."""
