"""One frame of a crowd: its stages, and the parts that carry orders through them."""
