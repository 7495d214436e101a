"""Small maps written on one line: ``/`` separates rows, and ``r`` is a road of cost 0.25."""

from navmesh_grid import NavGrid, Navigator

LEGEND = {"S": 1, "G": 1, "r": (0.25, "road"), "~": (float("inf"), "water")}


def draw(picture, cell_size=1, **options):
    """Return a navigator, four-way by default, and the cells of S and G."""
    rows = picture.split("/")
    grid = NavGrid.from_text("\n".join(rows), legend=LEGEND, cell_size=cell_size)
    marks = {symbol: (x, y) for y, row in enumerate(rows) for x, symbol in enumerate(row)}
    return Navigator(grid, **{"diagonals": "never", **options}), marks.get("S"), marks.get("G")
