cimport cython
from libc cimport math

cdef double TOUCHING_GAP

@cython.final
cdef class Hull:
    cdef int count
    cdef readonly double radius, extent, inner, left, right, bottom, top
    cdef readonly double normal_x, normal_y
    cdef double near_x, near_y
    cdef double[::1] xs, ys

    @cython.locals(corner=int, last=int, is_inside=bint)
    cpdef double distance_to(self, double x, double y) noexcept
    cpdef double gap_to(self, Hull other, double x, double y) noexcept
    @cython.locals(corner=int, last=int, index=int)
    cdef double _separation(self, Hull other, double x, double y) noexcept
    @cython.locals(index=int)
    cdef double _nearest(self, Hull other, double x, double y) noexcept
