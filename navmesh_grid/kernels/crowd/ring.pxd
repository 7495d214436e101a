cimport cython

cdef int MOST

@cython.final
cdef class Ring:
    cdef double covered_at
    cdef int departures
    cdef object __weakref__
    cdef double[::1] places
    cdef int count
    cdef double claimed_at
    @cython.locals(at=int)
    cdef void claim(self, double x, double y, double radius, double now) noexcept
    @cython.locals(index=int)
    cdef bint is_free(self, double x, double y, double radius, double squeeze) noexcept
