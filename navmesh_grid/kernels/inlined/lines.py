"""Tables with an entry for each line of a lattice, at ``u & MASK``. Far lines share one."""

COUNT = 8192
MASK = 8191
