cimport cython
from libc cimport math

cdef double FILE_GAP, FILE_EASING, PURSUIT
cdef double SPRING, TWIST, WRIGGLE, SAME_SPOT, SCATTER, SPIN, LEAST_SPREAD, MOST_SPREAD

@cython.final
cdef class Manoeuvres:
    cdef Clock clock
    cdef Neighbours neighbours
    cdef double seconds

    @cython.locals(index=int, sets_off=bint, is_backed_into=bint)
    cdef keep_file(self, Walker walker)
    cdef untangle(self, Walker walker)
    @cython.locals(index=int, other=Walker, is_ahead=bint)
    cdef bint eases_off(self, Walker walker) except -1
