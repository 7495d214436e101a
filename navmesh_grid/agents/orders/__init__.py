"""A module for each order. `order` has what they all provide."""
