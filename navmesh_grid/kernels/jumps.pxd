cimport cython
from navmesh_grid.kernels cimport hints
from navmesh_grid.kernels.graph cimport Graph
from navmesh_grid.kernels.search cimport Search

cdef int SWEEP

@cython.final
cdef class Jumps:
    cdef Graph graph
    cdef readonly unsigned char[::1] table, sides
    @cython.locals(cell=int, direction=int, last=int, sweeping=int)
    cpdef rebuild(self)
    @cython.locals(direction=int, around=int, cell=int, center=int, before=int)
    cpdef repair(self, int edited)
    @cython.locals(direction=int, behind=int)
    cdef void _repair_sweeps(self, int cell) noexcept
    @cython.locals(cell=Py_ssize_t, direction=int, leapt=cython.longlong, landings=cython.longlong)
    cpdef bint pays_off(self) noexcept
    @cython.locals(ahead=Py_ssize_t, entry=int, sides=int, pattern=int, natural=int)
    cdef inline bint _measure(self, Py_ssize_t cell, int direction) noexcept

cdef class JumpSearch(Search):
    cdef unsigned char[::1] table, sides
    cdef int[::1] step_u, step_v, landings
    cdef double[::1] landing_scores
    cdef int target_u, target_v, landed
    cpdef begin(self, int target, bint backward)
    @cython.locals(onward=int, direction=int, du=int, dv=int, landing=int, steps=int)
    cdef void _expand(self, Py_ssize_t cell) noexcept nogil
    @cython.locals(entry=int, steps=int, along=int, end=Py_ssize_t)
    cdef inline void _jump(
        self, Py_ssize_t cell, double score, int direction, int du, int dv, int swept
    ) noexcept nogil
    @cython.locals(entry=int, sides=int, steps=int, swept=int, reach=int, level=int, end=Py_ssize_t)
    cdef inline void _sweep(
        self, Py_ssize_t cell, double score, int direction, int du, int dv
    ) noexcept nogil
    cdef inline void _land(
        self, Py_ssize_t cell, double score, int direction, int steps, int swept
    ) noexcept nogil
    @cython.locals(even=bint)
    cdef inline double _cost(self, Py_ssize_t start, Py_ssize_t end) noexcept nogil
