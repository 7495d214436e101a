cimport cython

@cython.final
cdef class Nodes:
    cdef readonly long long uses
    cdef double[::1] scores
    cdef int[::1] words
    cdef readonly int stamp
    cdef public bint is_blank
    cdef clear(self)
    @cython.locals(scores=pointers.Doubles, cell=Py_ssize_t)
    cpdef blank(self, Py_ssize_t first, Py_ssize_t last)
    cpdef swap(self, Nodes other)
    cpdef bint has(self, Py_ssize_t cell) noexcept nogil
    cpdef double score(self, Py_ssize_t cell) noexcept nogil
    cdef int arrival(self, Py_ssize_t cell) noexcept nogil
    cdef int steps(self, Py_ssize_t cell) noexcept nogil
    cpdef int origin(self, Py_ssize_t cell) noexcept nogil
