"""How a body stands to its target: their hit boxes, its range, and the slots round the target."""
