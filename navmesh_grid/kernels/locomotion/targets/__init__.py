"""What a body knows of its target: their hit boxes, its range, and the slots round the target."""
