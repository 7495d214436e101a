cimport cython
from libc cimport math

cdef double EIGHTH_ANGLE, HOLD, LOYALTY, EIGHTH_LOYALTY, EVEN, OVERHEAD, SMOOTHING, BRISK, GRACE
cdef int UP, RIGHT, DOWN, LEFT, EIGHTHS

@cython.final
cdef class Gait:
    cdef public double heading_x, heading_y
    cdef public int direction
    cdef readonly int eighth
    cdef readonly bint is_walking, is_looking
    cdef bint has_dodged, is_sideways
    cdef double drift_x, drift_y, held, eighth_held, kept_for, slow_for, eighth_x, eighth_y

    cpdef void keep_sideways(self) noexcept
    cpdef void set_eighth(self, int eighth) noexcept
    cpdef void face(self, double dx, double dy) noexcept
    cpdef void keep(self) noexcept
    cdef void track(self, double dx, double dy) noexcept
    @cython.locals(brisk=bint, dx=double, dy=double)
    cdef void follow(self, Pose pose, double seconds, double elapsed, bint is_led) noexcept
    cpdef void halt(self) noexcept
    cdef inline void _follow_heading(self, Pose pose, bint brisk) noexcept
    cdef inline bint _head(self, double dx, double dy) noexcept
    cdef inline void _review(self, double least_held) noexcept
    cdef double _alignment(self) noexcept
    cdef void _turn(self) noexcept
    @cython.locals(eighth=int)
    cdef void _turn_eighth(self) noexcept
    cdef int _nearest(self) noexcept
    @cython.locals(eighth=int)
    cdef int _nearest_eighth(self) noexcept
