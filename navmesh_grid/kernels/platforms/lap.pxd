cimport cython
from libc cimport math

@cython.final
@cython.no_gc
cdef class Lap:
    cdef double[::1] xs, ys
    cdef readonly double ticks
    cdef int steps

    @cython.locals(at_x=double, at_y=double)
    cpdef double distance_to(self, double x, double y, double tick) except? -1
    @cython.locals(step=double, index=int)
    cdef (double, double) at(self, double tick) noexcept
