cimport cython

cdef double FIT_OVERLAP, CELL_REACH, LEDGE_SHARE
cdef int PADDING, MOST_PLANES, WALL_FIT_ROUNDS

@cython.final
cdef class Walls:
    cdef Lattice lattice
    cdef readonly Ray ray
    cdef HalfPlanes planes
    cdef readonly double[::1] ground
    cdef readonly unsigned char[::1] fenced, forbidden
    cdef public bint has_ledges
    cdef bint near_ledge
    cdef double[::1] corner_x, corner_y, found, gaps
    cdef int[::1] across
    cdef Segments segments
    cdef int sides, count, first_u, last_u, first_v, last_v
    cdef double left, right, bottom, top, rounding, cheapest, costliest
    cdef double normal_x, normal_y, best, fit_x, fit_y

    cpdef gather(
        self, double x, double y, double to_x, double to_y, double reach, double limit
    )
    cpdef bint hinders(
        self, double x, double y, double to_x, double to_y, Shape shape, object is_solid,
        set passed,
    ) except -1
    cdef void frame(self, double x, double y, double to_x, double to_y, double reach) noexcept
    cdef keep_side(self, int side, double x, double y)
    @cython.locals(at=int)
    cdef keep_segment(self, int segment)
    @cython.locals(segment=int)
    cdef _gather_pieces(self, int cell, set passed)
    cdef _gather_cell(self, int cell, double x, double y, double limit)
    cdef _keep(self, double ax, double ay, double bx, double by)
    cdef _grow(self)
    @cython.locals(cell=int)
    cpdef bint is_inside(self, double x, double y) noexcept
    @cython.locals(segment=int, last=int, found=set)
    cpdef set polygons_at(self, double x, double y)
    @cython.locals(polygon=int, following=int, inside=bint)
    cdef int _next_around(self, int segment, double x, double y) noexcept
    cdef bint is_forbidden(self, double x, double y, double to_x, double to_y) noexcept
    cdef void add_ledges(self, HalfPlanes planes, double x, double y, bint drops) noexcept
    cpdef bint crosses(self, double x, double y, double to_x, double to_y) noexcept
    cdef bint grazes(self, double x, double y, double to_x, double to_y, Shape shape) noexcept
    cdef void add_planes(
        self, HalfPlanes planes, double x, double y, Shape shape, double reach, bint pushes
    ) noexcept
    cdef bint fit(self, double x, double y, Shape shape, double margin, double reach) noexcept
    cdef bint refit(self, double x, double y, Shape shape, double margin, double reach) noexcept
    cdef double _farthest_along_normal(self, int index) noexcept
    cdef double gap(self, int index, double x, double y, Shape shape) noexcept
    cdef void _try_axis(
        self, double axis_x, double axis_y, double ax, double ay, double bx, double by,
        double swept, Shape shape,
    ) noexcept
    @cython.locals(ends=double)
    cdef double _swept_gap(
        self, int index, double x, double y, double to_x, double to_y, Shape shape
    ) noexcept
    cdef bint meets(self, int index, double x, double y, double to_x, double to_y) noexcept
