cimport cython
from libc cimport math

cdef double CLOSES_TO, STILL_TOUCHES, SLACK, HEAD_START

@cython.final
cdef class PlatformGoal:
    cdef Level level
    cdef public double x, y, middle_x, middle_y, half_width, half_height
    cdef readonly bint is_body, is_threat
    cdef public Field field
    cdef public dict fallbacks
    cdef public double pace, aloft

    cdef bint is_met(self, double x, double y, double within, bint was_met)
    @cython.locals(touches=bint, is_near=bint, level=Level)
    cdef bint _is_met(self, double x, double y, double within, bint was_met)
