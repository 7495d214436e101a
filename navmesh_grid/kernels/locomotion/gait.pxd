cimport cython
from libc cimport math

cdef double HOLD, LOYALTY, EVEN, SMOOTHING, BRISK, GRACE
cdef int UP, RIGHT, DOWN, LEFT

@cython.final
cdef class Gait:
    cdef public double heading_x, heading_y
    cdef public int direction
    cdef readonly bint is_walking, is_looking
    cdef double drift_x, drift_y, held, slow_for

    cpdef void face(self, double dx, double dy, bint at_once) noexcept
    @cython.locals(brisk=bint, dx=double, dy=double)
    cdef void follow(self, Pose pose, double seconds, double elapsed) noexcept
    cpdef void halt(self) noexcept
    cdef double _alignment(self) noexcept
    cdef void _turn(self) noexcept
    cdef int _nearest(self) noexcept
