cimport cython
from libc cimport math

cdef double CIRCLING_ANGLE, CLEAR, LANE, INSIDE, FULL_TURN, CLAIM_SECONDS, SPARE_TIME
cdef double LEAST_SPEED, COUNT_PERIOD
cdef int FEW, PLACES, ROWS, CIRCUITS, FULL, UNCOUNTED

@cython.final
cdef class Encircling:
    cdef Clock clock
    cdef Aiming aiming
    cdef Arrival arrival

    cdef bint is_behind_ring(self, Walker walker) except -1
    cdef _look_for_place(self, Walker walker, double reach)
    @cython.locals(attempt=int, near=bint)
    cdef bint _goes_round(self, Walker walker, double bearing, double reach, int sense) except -1
    cdef _watch_for_room(self, Walker walker, double reach)
    cdef int _count_places(self, Walker walker, double reach) except? -2
    cdef bint _has_room(self, Walker walker, double bearing, double reach) except -1
    cdef bint _is_taken(self, Walker walker, double x, double y) noexcept
    @cython.locals(fits=bint)
    cdef bint _fits(self, Walker walker, double x, double y, double distance) except -1
    cdef bint _is_free(self, Walker walker, double angle, double distance) except -1
    cdef double _circuit(self, Walker walker, double reach) noexcept
