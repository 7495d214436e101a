cimport cython

@cython.final
cdef class QuickLock:
    cdef object _gate
    cdef bint _is_shut
    cdef unsigned long _owner
    cdef int _depth, _waiting

    cdef inline bint take_if_free(self) noexcept
    cpdef bint acquire(self, double timeout=*) except -1
    cpdef release(self)
    @cython.locals(is_taken=bint)
    cdef bint _wait(self, double timeout) except -1
