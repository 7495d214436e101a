cimport cython
from libc cimport math

cdef double DEAD_AHEAD

@cython.final
cdef class Dodge:
    cdef double x, y

    @cython.locals(hits=bint)
    cdef double find(
        self, double dx, double dy, double apart, double vx, double vy, double horizon, bint swerves
    ) noexcept
