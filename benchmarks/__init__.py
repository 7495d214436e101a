"""Measures navmesh_grid beside its peers. Run ``python -m benchmarks --help``."""

import os
import sys

if sys.platform == "linux" and not os.environ.get("DISPLAY"):
    os.environ.setdefault("ARCADE_HEADLESS", "True")
