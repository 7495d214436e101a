cimport cython

cdef double BEATS_MEETING

@cython.final
cdef class BidirectionalSearch:
    cdef readonly Search forward, backward, active
    cdef int middle
    cdef double best
    cdef readonly bint found, done
    cdef readonly long long expanded

    cpdef start(self, int source, int target)
    @cython.locals(stop=cython.longlong)
    cpdef bint advance(self, long long limit) except -1
    cpdef tuple route(self)
    cdef void _run(self, long long stop) noexcept nogil
    cdef bint _step(self, Search search, Search other) noexcept nogil
