cimport cython

@cython.final
cdef class Links:
    cdef readonly int count
    cdef readonly double cheapest
    cdef readonly int[::1] sources, targets
    cdef readonly double[::1] costs
    @cython.locals(low=int, high=int, middle=int)
    cdef int first(self, int source) noexcept nogil
    cdef bint leaves(self, int cell) noexcept
    @cython.locals(at=int, hops=list)
    cpdef list hops_from(self, int source)
    @cython.locals(at=int, hop=int)
    cdef put(self, int source, int target, double cost, bint is_present)
    @cython.locals(hop=int)
    cdef _make_room(self, int at)
    cdef void _copy(self, int hop, int to) noexcept
