"""The tables that speed up a search."""
