cimport cython
from navmesh_grid.kernels cimport hints
from navmesh_grid.kernels.graph cimport Graph
from navmesh_grid.kernels.search cimport Search

@cython.final
cdef class Jumps:
    cdef Graph graph
    cdef readonly unsigned char[::1] table
    cdef readonly int straights
    @cython.locals(cell=int, direction=int, last=int)
    cpdef rebuild(self)
    @cython.locals(direction=int, around=int, behind=int, center=int)
    cpdef repair(self, int cell)
    @cython.locals(ahead=Py_ssize_t, entry=int)
    cdef inline bint _measure(self, Py_ssize_t cell, int direction) noexcept

cdef class JumpSearch(Search):
    cdef unsigned char[::1] table
    cdef int[::1] step_u, step_v, landings
    cdef double[::1] landing_scores
    cdef int landed
    cdef int straights, target_u, target_v
    cpdef begin(self, int target, bint backward)
    @cython.locals(onward=int, direction=int, du=int, dv=int, landing=int, steps=int)
    cdef void _expand(self, Py_ssize_t cell) noexcept nogil
    @cython.locals(entry=int, steps=int, along=int, end=Py_ssize_t)
    cdef inline void _jump(
        self, Py_ssize_t cell, double score, int direction, int du, int dv, int swept
    ) noexcept nogil
    @cython.locals(even=bint)
    cdef inline double _cost(self, Py_ssize_t cell) noexcept nogil
    @cython.locals(natural=int, onward=int, sides=int, steps=int, reach=int)
    cdef inline void _sweep(self, Py_ssize_t cell, double score, int direction, int du, int dv) noexcept nogil
    cdef inline void _land(
        self, Py_ssize_t cell, double score, int direction, int steps, int swept
    ) noexcept nogil
    cdef inline void _look_around(self, Py_ssize_t cell) noexcept nogil
