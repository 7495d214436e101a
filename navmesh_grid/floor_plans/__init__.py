"""Planning for a body rather than a cell: which floor it needs, and its way across."""
