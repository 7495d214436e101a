cimport cython
from navmesh_grid.kernels.locomotion.targets.goal cimport Goal

cdef double TURN_SECONDS, LEASE, LOOK_AHEAD

@cython.final
cdef class Turn:
    cdef double began, used_until, others_until, wanted_until, advanced_at, priority
    cdef long long user, other, groups

@cython.final
cdef class PassageLocks:
    cdef Clock clock

    @cython.locals(
        had=int, cell=int, direction=int, inside=int, beyond=int, has_expired=bint,
        user=cython.longlong,
    )
    cdef take(self, Walker walker)
    @cython.locals(is_over=bint, is_their_turn=bint)
    cdef bint _must_wait(self, Walker walker, Turn ours, Turn theirs) noexcept
    cdef Turn _turn(self, dict locks, int way_out)
    @cython.locals(
        goal=Goal, points=tuple, index=int, cell=int, direction=int,
        x=double, y=double, to_x=double, to_y=double,
    )
    cdef int _narrow_step_ahead(self, Walker walker, double reach) except -1
