cimport cython

cdef int MOST_IN_THE_WAY, MOST_SHOVED

@cython.final
cdef class Knocking:
    cdef Stepper stepper
    cdef int shoves_left

    @cython.locals(ends=bint)
    cdef step(self, Walker walker, list walkers, double seconds)
    @cython.locals(other=Walker, is_other=bint)
    cdef _move(self, Walker walker, Walker shover, list walkers, double dx, double dy)
    cdef _shove(
        self, Walker walker, Walker other, Walker shover, list walkers, double dx, double dy
    )
