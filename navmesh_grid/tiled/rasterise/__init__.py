"""From tiles and shapes to the cells that they cover and the steps that they fence."""
