cimport cython

cdef double GRAZE, LEDGE_GAP, UNHINDERED
cdef int LONGEST_PASSAGE, SQUARE_SIDES, HEXAGON_SIDES, CELL_FIT_ROUNDS

cdef class CellFloor(Floor):
    cdef int sides
    cdef bint is_skewed
    cdef double limit
    cdef double[::1] corner_x, corner_y, normal_x, normal_y, limits
    cdef int[::1] across

    cpdef int locate(self, double x, double y) except? -2
    cpdef int cell_of(self, int node, double x, double y) except? -2
    cpdef bint travel(self, int node, double x, double y, double dx, double dy) except -1
    cpdef bint sees(self, int node, double x, double y, double to_x, double to_y) except -1
    cpdef bint trace(self, int node, double x, double y, double dx, double dy, bint walks) except -1
    cpdef double measure(
        self, int node, double x, double y, double to_x, double to_y, Shape shape
    ) except? -1
    @cython.locals(corner=int, beside=bint)
    @cython.final
    cdef _look_for_grazes(
        self, int cell, double x, double y, double dx, double dy, double width
    )
    @cython.locals(overlaps=bint)
    cdef add_walls(
        self, HalfPlanes planes, int node, double x, double y, double dx, double dy, Shape shape
    )
    @cython.locals(corner=int)
    @cython.final
    cdef _add_corners(self, HalfPlanes planes, int cell, double x, double y, double clearance)
    cpdef bint fit(self, double x, double y, Shape shape) except -1
    @cython.locals(moves=int, allowed=int, side=int, corner=int, face=int, boxy=bint)
    @cython.final
    cdef _add_sides(
        self, HalfPlanes planes, int cell, double x, double y, double dx, double dy, Shape shape
    )
    @cython.locals(last=int)
    @cython.final
    cdef bint _faces_next_wall(self, int cell, int side, double x, double y) noexcept
    cdef int _end_nearest(self, int side, double x, double y) noexcept
    cdef int _clearest_face(
        self, double to_x, double to_y, double dx, double dy, double clearance
    ) noexcept
    @cython.locals(first=int, second=int, beside=int, onward=int)
    @cython.final
    cdef inline bint _may_cross(self, int cell, int direction, bint walks) noexcept
    @cython.final
    cdef inline int _steps(self, int cell, bint walks) noexcept
    @cython.final
    cdef inline bint _is_plain(self, int moves) noexcept
    @cython.locals(moves=int, direction=int)
    @cython.final
    cdef inline int _mask(self, int cell) noexcept
    @cython.final
    cdef bint _is_solid(self, int cell, int corner) noexcept
    cdef bint is_narrow(self, int cell, int direction) noexcept
    cdef int way_out(self, int cell, int direction) noexcept
