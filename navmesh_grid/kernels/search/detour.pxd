cimport cython
from navmesh_grid.kernels.inlined cimport compass, node
from navmesh_grid.kernels.search.search cimport Search

cdef class DetourSearch(Search):
    cdef readonly double[::1] delays
    @cython.locals(onward=int, direction=int, ahead=Py_ssize_t)
    cdef bint expand(self, Py_ssize_t cell) noexcept nogil
