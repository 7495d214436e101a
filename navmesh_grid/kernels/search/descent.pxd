cimport cython

@cython.final
cdef class Descent:
    cdef Lattice lattice
    cdef readonly Nodes nodes
    cdef readonly bint is_sparse
    cpdef double cost(self, Py_ssize_t cell) noexcept nogil
    @cython.locals(trail=int)
    cpdef int following(self, Py_ssize_t cell) noexcept nogil
