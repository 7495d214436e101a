cimport cython
from libc cimport math

cdef double BARS_LINE, PASSES_AT, ROUND_STEP
cdef int MOST_TURNS

@cython.final
cdef class ByPlace:
    cdef Aiming aiming
    cdef Neighbours neighbours
    cdef double way_x, way_y

    @cython.locals(is_elsewhere=bint)
    cdef bint choose(self, Walker walker) except -1
    @cython.locals(_=int, turns=int, is_open=bint, sense=double)
    cdef bint _goes_round(self, Walker walker) except -1
    @cython.locals(index=int)
    cdef bint _turns_aside(self, Walker walker, double length, double sense) except -1
    cdef bint _turns_past(
        self, double dx, double dy, double apart, double length, double sense
    ) noexcept
