"""Best-first search, the tables that speed it up, and the paths that it leaves behind."""
