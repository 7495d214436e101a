cimport cython
from navmesh_grid.kernels.graph.lattice cimport Lattice
from navmesh_grid.kernels.inlined cimport compass
from navmesh_grid.kernels.lines.ray cimport Ray

cdef double INF, NUDGE_U, NUDGE_V

@cython.final
cdef class Sight:
    cdef Lattice lattice
    cdef Ray ray
    cdef int flanks
    cdef bint fenced, hexagonal
    cdef double[::1] costs
    cdef unsigned char[::1] fences

    cpdef bint is_clear(self, tuple start, int source, tuple end, int target, object hides) except -1
    @cython.locals(cell=int, direction=int, passable=int)
    cdef bint _follow(self, int target, object hides) except -1
    cdef int _position(self, int cell) noexcept
    cdef bint _blocks(self, int cell, object hides) except -1
