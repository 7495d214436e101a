cimport cython
from libc cimport math

cdef double HEAD_START

@cython.final
cdef class PlatformGoal:
    cdef Level level
    cdef Hull hull
    cdef readonly HitBox body
    cdef public double x, y
    cdef readonly bint is_body, is_threat
    cdef public Field field
    cdef public dict fallbacks
    cdef public double pace, aloft

    @cython.locals(level=Level, body=HitBox)
    cdef bint is_met(self, double x, double y, double within, bint was_met)
    cdef bint will_land_by(self, double x, double y, double within)
