cimport cython

cdef double INF
cdef int BLOCK

@cython.final
cdef class Extremes:
    cdef double[::1] costs, lows, highs
    cdef int blocks
    @cython.locals(node=int)
    cdef void rebuild(self) noexcept
    @cython.locals(node=int)
    cdef void repair(self, int cell) noexcept
    @cython.locals(cell=Py_ssize_t, first=Py_ssize_t)
    cdef void _measure(self, int node) noexcept
