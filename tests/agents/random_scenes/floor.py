"""A map's true geometry, and where a disc fits in it. The grid is never asked."""

import shapely

TILE = 32
SPARE = 2  # On each side of a disc, so an eighth of a tile in a gap.
HAIR = 1e-3  # Half the width of a fence.
NOTHING = shapely.Polygon()


def prepared_union(shapes):
    union = shapely.union_all(shapes) if len(shapes) else shapely.Polygon()
    shapely.prepare(union)
    return union


def part_at(space, point, slack=SPARE + 1):
    """Return the connected part of `space` at a point, or NOTHING."""
    point = shapely.Point(point)
    parts = [part for part in shapely.get_parts(space) if part.distance(point) <= slack]
    return min(parts, key=point.distance, default=NOTHING)


class Floor:
    """A grid, and beside it in world points: `solid`, `hazards` and each tile's outline.

    `solid` is walls, fences and all that is off the map. `doorways` are lists of tiles.
    A random one also has the `plan` that it was made from, and the outlines of its `objects`.
    """

    def __init__(self, grid, tiles, walls, hazards=(), doorways=(), subdivide=1):
        self.grid, self.tiles, self.doorways, self.subdivide = grid, tiles, doorways, subdivide
        self.extent = shapely.union_all(list(tiles.values()))
        outside = self.extent.envelope.buffer(8 * TILE, join_style="mitre") - self.extent
        thick = [wall if wall.area else wall.buffer(HAIR, quad_segs=1) for wall in walls]
        self.solid = prepared_union([outside, *thick])
        self.hazards = prepared_union(hazards)
        self.ground = self.extent - self.solid - self.hazards
        self._spaces, self.plan, self.objects = {}, None, []

    def space(self, clearance, dry=True):
        """Return the points that are this far from all that is solid and, if `dry`, hazards."""
        if (clearance, dry) not in self._spaces:
            ground = self.ground if dry else self.extent - self.solid
            self._spaces[clearance, dry] = ground.buffer(-clearance)
        return self._spaces[clearance, dry]

    def within_reach(self, point, radius, doors, barred=NOTHING):
        """Return where a disc at a point can walk with room to spare, without entering `barred`.

        A disc may stand where it has no room to spare, so the walk may begin a radius away.
        """
        point, clearance = shapely.Point(point), radius + SPARE
        space = self.space(clearance) - doors.buffer(clearance) - barred
        part = part_at(space, point, slack=radius)
        first_step = shapely.shortest_line(part, point)
        return (
            NOTHING if self.solid.intersects(first_step) or doors.intersects(first_step) else part
        )

    def tile_at(self, point):
        point = shapely.Point(point)
        return min(self.tiles, key=lambda tile: self.tiles[tile].distance(point))

    def cells_of(self, tiles):
        n = self.subdivide
        return [(x * n + i, y * n + j) for x, y in tiles for i in range(n) for j in range(n)]
