cimport cython
from libc cimport math
from navmesh_grid.kernels.crowd.half_planes cimport HalfPlanes
from navmesh_grid.kernels.graph.graph cimport Graph
from navmesh_grid.kernels.graph.lattice cimport Lattice
from navmesh_grid.kernels.inlined cimport compass
from navmesh_grid.kernels.lines.ray cimport Ray

cdef double INF, LEAST_SLOWNESS, MOST_SLOWNESS, GRAZE, LEDGE, UNHINDERED, TINY
cdef int LONGEST_PASSAGE, SQUARE_SIDES, HEXAGON_SIDES

@cython.final
cdef class WallCollider:
    cdef Graph graph
    cdef Lattice lattice
    cdef Ray ray
    cdef object geometry
    cdef readonly dict locks
    cdef readonly double stride, room
    cdef readonly int sides
    cdef int all_moves, reached
    cdef bint cuts_corners, grazed
    cdef double[::1] corner_x, corner_y, normal_x, normal_y, limits, lengths
    cdef int[::1] across

    cdef double center_x(self, int cell) noexcept
    cdef double center_y(self, int cell) noexcept
    cpdef bint is_open(self, int cell) noexcept
    cdef double slowness(self, int cell) noexcept
    cpdef int locate(self, double x, double y) except -2
    cdef void aim(self, int cell, double x, double y, double dx, double dy) noexcept
    @cython.locals(legal=bint)
    cdef bint travel(self, int cell, double x, double y, double dx, double dy) noexcept
    @cython.locals(ended=bint)
    cdef double share_within(
        self, int cell, double x, double y, double dx, double dy, double effort
    ) noexcept
    @cython.locals(corner=int)
    cdef double measure(
        self, int cell, double x, double y, double to_x, double to_y, double clearance, bint boxy
    ) noexcept
    @cython.locals(corner=int)
    cdef void _look_for_grazes(
        self, int cell, double x, double y, double dx, double dy, double width
    ) noexcept
    @cython.locals(moves=int, side=int, corner=int, face=int)
    cdef void add_walls(
        self, HalfPlanes planes, int cell, double x, double y, double dx, double dy, double clearance,
        bint boxy,
    ) noexcept
    @cython.locals(last=int)
    cdef int _end_nearest(self, int side, double x, double y) noexcept
    @cython.locals(best=int, face=int)
    cdef int _clearest_face(
        self, double to_x, double to_y, double dx, double dy, double clearance
    ) noexcept
    @cython.locals(first=int, second=int, beside=int, onward=int)
    cdef bint _may_cross(self, int cell, int direction) noexcept
    cdef bint _is_solid(self, int cell, int corner) noexcept
    @cython.locals(side=int)
    cdef bint is_narrow(self, int cell, int direction) noexcept
    @cython.locals(side=int, onward=int, choices=int, _=int)
    cdef int way_out(self, int cell, int direction) noexcept
