"""How much more ground must cost than a body's route, in percent, for the body to mind it."""

COSTLY = 150  # It does not cut a corner across this.
HAZARD = 1000  # It keeps off this as it does walls, even when making way.
PERCENT = 100
