cimport cython

cdef class DetourSearch(Search):
    cdef readonly double[::1] delays
    @cython.locals(onward=int, direction=int, ahead=Py_ssize_t)
    cdef bint expand(self, Py_ssize_t cell) noexcept nogil
