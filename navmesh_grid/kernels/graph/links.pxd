cimport cython

@cython.final
cdef class Links:
    cdef readonly int count
    cdef readonly double cheapest
    cdef readonly int[::1] sources, targets
    cdef readonly double[::1] costs
    @cython.locals(low=int, high=int, middle=int)
    cdef int first(self, int source) noexcept nogil
