cimport cython
from navmesh_grid.kernels.graph.graph cimport Graph
from navmesh_grid.kernels.inlined cimport compass

cdef int NEARBY

@cython.final
cdef class Regions:
    cdef Graph graph
    cdef readonly int[::1] labels
    cdef int[::1] parents, reached, teams, waiting, fresh
    cdef readonly int count
    cdef readonly set pending_splits

    @cython.locals(cell=int, moves=int, neighbour=int, label=int, renamed="int[::1]")
    cpdef rebuild(self)
    cpdef int of(self, int cell) noexcept
    cpdef bint joined(self, int source, int target) noexcept
    @cython.locals(direction=int, neighbour=int)
    cpdef repair(self, int cell)
    cpdef resolve(self)
    cdef int _new_label(self) except -1
    @cython.locals(moves=int, neighbour=int)
    cdef void _absorb(self, int cell) noexcept
    @cython.locals(cell=int, groups=dict, decided=bint)
    cdef bint _separate_all(self, object cells, int limit) except -1
    @cython.locals(
        team=int, head=int, tail=int, racing=int, cell=int, moves=int, neighbour=int, other=int
    )
    cdef bint _separate(self, list seeds, int label, int limit) except -1

cdef int _root(int[::1] parents, int item) noexcept nogil
