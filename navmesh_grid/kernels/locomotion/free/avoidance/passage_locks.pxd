cimport cython
from libc cimport math
from navmesh_grid.kernels.locomotion.clock cimport Clock
from navmesh_grid.kernels.locomotion.goal cimport Goal
from navmesh_grid.kernels.locomotion.free.walker cimport Walker
from navmesh_grid.kernels.inlined cimport compass, codes

cdef double TURN_SECONDS, LEASE, LOOK_AHEAD, SCOUT_RANGE, SCOUT_PERIOD, EXIT_TIE_BREAK, EXIT_SECONDS

@cython.final
cdef class Turn:
    cdef double began, used_until, others_until, wanted_until, expected_until, progress_at, advanced_at
    cdef double priority
    cdef long long user

@cython.final
cdef class PassageLocks:
    cdef Clock clock

    @cython.locals(had=int, cell=int, direction=int, inside=int, overdue=bint, expired=bint, waits=bint)
    cdef take(self, Walker walker)
    cdef Turn _turn(self, dict locks, int way_out)
    @cython.locals(
        goal=Goal, points=tuple, index=int, cell=int, direction=int,
        x=double, y=double, to_x=double, to_y=double,
    )
    cdef int _narrow_step_ahead(self, Walker walker, double reach) except -1
    @cython.locals(step=int, theirs=Turn)
    cdef _scout(self, Walker walker)
    @cython.locals(cell=int, direction=int, beyond=int)
    cdef Turn _oncoming(self, Walker walker, int step)
