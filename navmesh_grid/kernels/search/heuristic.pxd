cimport cython
from navmesh_grid.kernels.graph.lattice cimport Lattice

cdef int ACROSS, ZONES, FIRST_U, LAST_U, FIRST_V, LAST_V, BOX_WORDS, LANE_ROUNDING

@cython.final
cdef class Heuristic:
    cdef Graph graph
    cdef Lattice lattice
    cdef public Landmarks landmarks
    cdef bint backward, hexagonal, guided, is_plain
    cdef readonly bint hopping
    cdef int target_u, target_v, zones, pitch
    cdef double straight, bend, tail, unit
    cdef int[::1] boxes
    cdef int[16] target_lanes
    cdef double[::1] rests

    @cython.locals(lane=int, sound=int, idle=int)
    cpdef void aim(self, int target, bint backward) noexcept
    @cython.locals(lane=int, best=int, widest=int, gap=int)
    cdef bint favours_backward(self, int source, int target) noexcept
    @cython.locals(hop=int, links=Links, zone=int, doors=int)
    cdef void _find_doors(self) noexcept
    cdef double _rest(self, Links links, int hop) noexcept
    @cython.locals(
        whole=int, width=int, height=int, zone=int, hop=int, column=int, row=int, word=int
    )
    cdef void _share_zones(self, Links links) noexcept
    @cython.locals(box=int, is_first=bint)
    cdef void _take_in(self, int zone, int cell, double rest) noexcept
    @cython.locals(zone=int, box=int, du=int, dv=int)
    cdef double _by_doors(self, int u, int v, double bound, double least) noexcept nogil
    cdef inline double estimate(self, int cell) noexcept nogil
    @cython.locals(v=int, least=double)
    cdef inline double estimate_with(self, int cell, bint guided) noexcept nogil
    cdef double direct(self, int cell) noexcept nogil
    @cython.locals(u=int, v=int)
    cdef double _estimate_anywhere(self, int cell, double least) noexcept nogil
    cdef inline double _distance(self, int du, int dv) noexcept nogil
    @cython.locals(across=int, down=int)
    cdef inline double _octile(self, int du, int dv) noexcept nogil
    @cython.locals(lane=Py_ssize_t, most=int, gap=int)
    cdef inline int _widest_gap(self, Py_ssize_t first) noexcept nogil
