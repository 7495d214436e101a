"""What a game reads from a top-down agent, where that takes some working out."""
