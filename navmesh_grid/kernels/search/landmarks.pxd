cimport cython
from navmesh_grid.kernels.graph.graph cimport Graph
from navmesh_grid.kernels.core.heap cimport Heap
from navmesh_grid.kernels.graph.links cimport Links
from navmesh_grid.kernels.inlined cimport lanes, node
from navmesh_grid.kernels.search.nodes cimport Nodes

@cython.final
cdef class Landmarks:
    cdef Graph graph
    cdef Heap repairs
    cdef int[::1] table
    cdef double unit
    cdef public bint pristine

    @cython.locals(twin=Landmarks)
    cpdef Landmarks copy_for(self, Graph graph)
    cpdef fill(self, int lane, Nodes nodes)
    @cython.locals(cell=Py_ssize_t, distance=int)
    cdef void _fill(self, int lane, Nodes nodes) noexcept nogil
    @cython.locals(cell=Py_ssize_t, label=int, distance=int)
    cpdef find_farthest(self, int lane, int[::1] labels, int[::1] nearest, int[::1] farthest)
    cdef double safe_unit(self) noexcept nogil
    cpdef int sound_lanes(self) noexcept nogil
    @cython.locals(lane=int)
    cpdef recheck(self, int cell)
    @cython.locals(item=int)
    cpdef repair(self, long long limit)
    @cython.locals(moves=int, direction=int, neighbour=int, hop=int, links=Links)
    cdef _spread(self, int cell, int lane)
    @cython.locals(distance=cython.longlong, sign=int)
    cdef _lower(self, int cell, int neighbour, int lane, double cost)
