cimport cython
from libc cimport math

cdef double SHIFT, SHIFT_FOR_LANE, LEAD_IN, LEDGE_MARGIN, LANE_WIDTH
cdef int RIDGE_ROUNDS

@cython.final
cdef class Shifter:
    cdef double spacing, half_tile, x, y
    cdef HalfPlanes planes

    @cython.locals(index=int)
    cdef void clear_ledges(self, Walls walls) noexcept
    @cython.locals(is_found=bint, moves_x=bint, moves_y=bint, attempt=int, dx=double, dy=double)
    cdef bint to_ridge(self, Gauge gauge) noexcept
    cdef bint _line_up(self, Gauge gauge) noexcept
    cdef bint _allows(self, Gauge gauge, double x, double y, double dx, double dy) noexcept
    @cython.locals(is_whole=bint)
    cdef bint _is_lane(self, Gauge gauge, double room) noexcept
    @cython.locals(corner=int)
    cdef bint _is_at_end_of_ledge(self, Walls walls) noexcept
