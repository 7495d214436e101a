"""The constants that kernels of every kind share.

Only kernels can import them: a compiled build turns each into a literal in the C.
"""

from __future__ import annotations

INF = float("inf")
TINY = 1e-300  # Keeps a divisor from being zero.
GOLDEN_ANGLE = 2.3999632297  # In radians. Its multiples spread evenly round a circle.

# These two are shares of a unit, such as a cell, a radius or a second.
ROUNDING = 1e-9  # An amount this small is only an error of rounding.
SLIGHT = 1e-3  # A move, a gap or an overlap this small does not matter.

# These are factors, for comparing two numbers that may differ only by rounding.
WITHIN = 1 + 1e-9  # A distance up to this many times a range is in that range.
NO_COSTLIER = 1 + 1e-10  # A shortcut up to this many times a path's cost costs the same.
SAME_COST = 1 + 1e-6  # A route that now costs more than this times its old cost has changed.
# A path is worth a visit only if it costs less than this times the best. Any other path ties with
# the best, but for rounding and `Graph.untied_lengths`.
CLEARLY_CHEAPER = 1 - 3e-7
