"""The ways in which agents move. Each one implements the `Backend` protocol."""
