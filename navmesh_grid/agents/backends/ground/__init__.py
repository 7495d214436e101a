"""What the two top-down backends share: planning on a grid, behaviours and journeys."""
