"""A module for each way of moving. `mover` has what they all provide."""
