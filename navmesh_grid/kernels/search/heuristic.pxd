cimport cython
from navmesh_grid.kernels.graph.graph cimport Graph
from navmesh_grid.kernels.inlined cimport compass, lanes
from navmesh_grid.kernels.search.landmarks cimport Landmarks
from navmesh_grid.kernels.graph.lattice cimport Lattice
from navmesh_grid.kernels.graph.links cimport Links

cdef double INF
cdef int MAX_DOORS, LANE_ROUNDING

@cython.final
cdef class Heuristic:
    cdef Graph graph
    cdef Lattice lattice
    cdef public Landmarks landmarks
    cdef bint backward, hexagonal, guided
    cdef readonly bint hopping
    cdef int target_u, target_v, door_count
    cdef double straight, bend, ceiling, unit
    cdef int[::1] door_u, door_v, target_lanes
    cdef double[::1] door_rest

    @cython.locals(lane=int, sound=int, idle=int)
    cpdef void aim(self, int target, bint backward) noexcept
    @cython.locals(lane=int, best=int, widest=int, gap=int)
    cdef bint favours_backward(self, int source, int target) noexcept
    @cython.locals(hop=int, links=Links)
    cdef void _find_doors(self) noexcept
    @cython.locals(u=int, v=int, door=int)
    cpdef double estimate(self, int cell) noexcept nogil
    cdef double direct(self, int cell) noexcept nogil
    @cython.locals(across=int, down=int)
    cdef inline double _distance(self, int du, int dv) noexcept nogil
    @cython.locals(lane=Py_ssize_t, most=int, gap=int)
    cdef inline int _widest_gap(self, Py_ssize_t first) noexcept nogil
