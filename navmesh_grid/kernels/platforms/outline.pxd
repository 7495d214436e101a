cimport cython
from libc cimport math

cdef double GRAZE
cdef int AXIS_WORDS, LOW, HIGH

@cython.final
@cython.no_gc
cdef class Outline:
    cdef readonly double left, right, bottom, top
    cdef readonly bint is_void
    cdef int count
    cdef readonly double[::1] xs, ys
    cdef double[::1] axes
    cdef list slants
    cdef Outline body

    @cython.locals(nx=double, ny=double)
    cdef list _list_axes(self)
    cdef double least(self, double nx, double ny, double x, double y) noexcept
    cdef bint overlaps(
        self, double x, double y, double body_x, double body_y, double depth
    ) noexcept
    cdef bint has_side_between(
        self, double x, double y, Outline other, double to_x, double to_y
    ) noexcept
    cdef double rest_height(self, double dx) noexcept
    cdef bint cuts(self, double x, double y, double dx, double dy) noexcept
