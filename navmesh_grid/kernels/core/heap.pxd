cimport cython

@cython.final
cdef class Heap:
    cdef double[::1] keys
    cdef int[::1] items
    cdef readonly int size, capacity
    cdef reserve(self, int capacity)
    @cython.locals(hole=Py_ssize_t, parent=Py_ssize_t)
    cdef void push(self, double key, int item) noexcept nogil
    @cython.locals(hole=Py_ssize_t, child=Py_ssize_t)
    cdef int pop(self) noexcept nogil
