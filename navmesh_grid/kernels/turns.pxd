cimport cython
from libc cimport math
from navmesh_grid.kernels.floor cimport Floor
from navmesh_grid.kernels.walkers cimport Goal, Walkers

cdef double INF, TURN, LEASE

@cython.final
cdef class Turn:
    cdef double began, used_until, others_until, wanted_until, progress_at
    cdef int user

@cython.final
cdef class Turns:
    cdef Walkers walkers

    @cython.locals(had=int, cell=int, direction=int, inside=int, overdue=bint)
    cdef take(self, int slot, Floor floor)
    cdef Turn _turn(self, Floor floor, int way_out)
    @cython.locals(
        goal=Goal, route=tuple, index=int, cell=int, direction=int,
        x=double, y=double, to_x=double, to_y=double,
    )
    cdef int _narrow_step_ahead(self, int slot, Floor floor, double reach) except -1
