"""``python -m navmesh_grid.cli``."""

import sys

from navmesh_grid.cli import main

if __name__ == "__main__":
    sys.exit(main())
