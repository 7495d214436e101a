"""A *size* is a body's radius, or a clearance, as a whole number of small steps. It fits a byte."""

PER_TILE = 64
LARGEST = 96  # No clearance is measured beyond this.
UNLIMITED = 255
TANGLE_BITS = 31  # In a mask of sizes, each has bit ``size % TANGLE_BITS``.
