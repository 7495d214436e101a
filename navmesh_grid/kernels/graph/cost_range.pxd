cimport cython

cdef int BLOCK, ROOT

@cython.final
cdef class CostRange:
    cdef double[::1] costs, lows, highs
    cdef int blocks
    @cython.locals(node=int)
    cdef void rebuild(self) noexcept
    @cython.locals(node=int)
    cdef void repair(self, int cell) noexcept
    @cython.locals(block=int)
    cdef void repair_all(self, int first, int last) noexcept
    cdef double lowest(self) noexcept
    cdef double highest(self) noexcept
    @cython.locals(cell=Py_ssize_t, first=Py_ssize_t)
    cdef void _measure(self, int node) noexcept
