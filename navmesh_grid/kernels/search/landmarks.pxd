cimport cython
from navmesh_grid.kernels.graph.links cimport Links

cdef int RIM_WEIGHT

@cython.final
cdef class Landmarks:
    cdef Graph graph
    cdef Heap repairs
    cdef readonly int[::1] table
    cdef double unit
    cdef public bint pristine

    @cython.locals(twin=Landmarks)
    cpdef Landmarks copy_for(self, Graph graph)
    @cython.locals(cell=Py_ssize_t, distance=int)
    cpdef fill(self, int lane, Nodes nodes, bint inward, int first, int last)
    cdef inline int _distance(self, Nodes nodes, Py_ssize_t cell) noexcept nogil
    @cython.locals(cell=Py_ssize_t, label=int, distance=int)
    cpdef find_farthest(
        self, Nodes nodes, int[::1] labels, int[::1] nearest, bint is_first, int[::1] farthest,
        int first, int last,
    )
    @cython.locals(sources="int[::1]", held="int[::1]", cell=Py_ssize_t, lane=int)
    cpdef keep(self, list chosen)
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

@cython.locals(reaches="int[::1]", cell=int, direction=int, slot=int, reach=int, off=int)
cpdef find_rims(Lattice lattice, int[::1] labels, int[::1] rims)
