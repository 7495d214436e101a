"""A table that holds one stretch of each line of a lattice. Distant lines may share an entry.

The entry of the line at ``c`` starts at ``WORDS * (c & MASK)``, plus `ALONG_U` if it runs that way.
It holds `BIAS` less the stretch's first coordinate, then `BIAS` plus its last; zeros if empty.
"""

COUNT = 8192
MASK = 8191
WORDS = 4
ALONG_U = 2
BIAS = 1 << 28
