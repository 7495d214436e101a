cimport cython
from navmesh_grid.kernels.graph.lattice cimport Lattice

cdef double SINGLE_ROUNDING
cdef int CLUSTER_SIDE, GROUP, GATES, FULL_RUN

cdef class ClusterSearch(Search):
    cdef int left, top
    cdef Links no_links
    cdef flood(self, int cell)
    @cython.locals(x=int, y=int)
    cdef bint expand(self, Py_ssize_t cell) noexcept nogil

@cython.final
cdef class Clusters:
    cdef Graph graph
    cdef Lattice lattice
    cdef Regions regions
    cdef int across, down
    cdef int[::1] gates
    cdef float[::1] crossings
    cdef unsigned short[::1] starts
    cdef unsigned char[::1] scratch
    cdef list ways

    cdef int cluster_of(self, int cell) noexcept nogil
    @cython.locals(x=int, y=int, top=int, left=int, row=int, column=int)
    cpdef set around(self, int cell)
    @cython.locals(gate=int)
    cdef int gate_number(self, int cluster, int cell) noexcept nogil
    @cython.locals(first=int, last=int, used=int, pair=Py_ssize_t, cell=int, end=int)
    cpdef rebuild(self, int cluster, ClusterSearch search)
    @cython.locals(
        left=int, top=int, line=int, along=int, offset=int, x=int, y=int, cell=int, best=int,
        merit=int, best_merit=int, moves=int,
    )
    cdef int _choose_gate(self, int cluster, int gate) noexcept
    @cython.locals(arrival=int, runs=int)
    cdef int _write_way(self, ClusterSearch search, int cell, int used) noexcept
    @cython.locals(
        first=int, last=int, row=int, column=int, cluster=int, best=Py_ssize_t, pair=Py_ssize_t,
        way=bytes, index=int, run=int, x=int, y=int,
    )
    cpdef add_crossing(self, PathBuilder route, int source, int target)

cdef class GateSearch(Search):
    cdef Clusters clusters
    cdef double[::1] from_source, to_goal
    cdef int[::1] gates, improved
    cdef int root, root_cluster, target_cluster
    cpdef start(self, int source, int target)
    @cython.locals(gate=int)
    cdef void _bound_gates(self, int end, bint is_source, double[::1] costs) noexcept
    @cython.locals(cell=int)
    cpdef list waypoints(self)
    @cython.locals(x=int, y=int, row=int, column=int, gate=int)
    cdef bint expand(self, Py_ssize_t cell) noexcept nogil
    @cython.locals(
        own=int, before=int, gate=int, count=int, index=int, stride=int, other=Py_ssize_t, pair=Py_ssize_t,
        cost=double, known=bint,
    )
    cdef inline void _cross(self, int cluster, int cell) noexcept nogil
