cimport cython
from navmesh_grid.kernels.graph.lattice cimport Lattice
from navmesh_grid.kernels.inlined cimport compass, node
from navmesh_grid.kernels.search.nodes cimport Nodes

@cython.final
cdef class Descent:
    cdef Lattice lattice
    cdef readonly Nodes nodes
    cdef readonly bint is_sparse
    cpdef double cost(self, Py_ssize_t cell) noexcept nogil
    @cython.locals(trail=int)
    cpdef int following(self, Py_ssize_t cell) noexcept nogil
