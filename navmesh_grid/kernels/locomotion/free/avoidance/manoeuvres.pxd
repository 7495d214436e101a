cimport cython
from libc cimport math
from navmesh_grid.kernels.locomotion.clock cimport Clock
from navmesh_grid.kernels.locomotion.free.neighbours cimport Neighbours
from navmesh_grid.kernels.locomotion.free.walker cimport Walker
from navmesh_grid.kernels.inlined cimport codes

cdef double FILE_GAP, FILE_EASING, PURSUIT
cdef double SPRING, TWIST, WRIGGLE, SAME_SPOT, SCATTER, SPIN, LEAST_SPREAD, MOST_SPREAD

@cython.final
cdef class Manoeuvres:
    cdef Clock clock
    cdef Neighbours neighbours
    cdef double seconds

    @cython.locals(index=int, sets_off=bint, is_backed_into=bint)
    cdef keep_file(self, Walker walker)
    cdef untangle(self, Walker walker)
    @cython.locals(index=int, other=Walker, is_ahead=bint)
    cdef bint eases_off(self, Walker walker) except -1
