cimport cython
from navmesh_grid.kernels.platforms.piece cimport Lift

cdef double ON_RING
cdef int VAULTS_EVERY

cdef class SlotSeeker(FieldFollower):
    cdef readonly PlatformGoal goal
    cdef RunnerRange range
    cdef readonly int status
    cdef bint is_done, is_backing

    cdef seek(self, RunnerRange reach, int status)
    @cython.locals(reach=RunnerRange, is_nearest=bint, is_at_side=bint, has_way=bint)
    cdef bint is_met(self) except -1
    cdef bint has_caught(self) noexcept
    cdef bint waits_below(self) except -1
    @cython.locals(stance=Stance, goes=bint, leaves=bint, end=Spot)
    cdef get_on(self, Spot spot)
    cdef int _purpose(self) except -1
    @cython.locals(field=Field, end=Spot, following=int)
    cdef Spot _end_of_walk(self, Spot spot)
    @cython.locals(field=Field, reach=RunnerRange)
    cdef bint _has_company_at(self, Spot spot, Spot end) except -1
    @cython.locals(side=int)
    cdef double _last_landing(self, Spot spot) except? -1
    @cython.locals(place=double)
    cdef _stay(self, Spot spot, double here)
    @cython.locals(goal=PlatformGoal, is_leaving=bint, is_at_edge=bint, goes_on=bint)
    cdef double _in_step(self, Spot spot) except? -1
    @cython.locals(side=int, ring=double, slot=double, is_inside=bint)
    cdef bint _keeps_away(self, Spot spot, double place) except -1
    cdef bint _would_lose_sight(self, Spot spot, int side) except -1
    @cython.locals(spacing=Spacing, slot=double, low=double, high=double)
    cdef double _slot_near(self, Spot spot, double place, int side) except? -1
    @cython.locals(
        reach=RunnerRange, field=Field, holder=Stance, place=double, across=double, slot=double,
        closes_in=bint, is_rung=bint,
    )
    cdef _go_to_end(self, Spot spot, Spot end)
    @cython.locals(field=Field, goal=PlatformGoal, x=double, y=double, is_under=bint)
    cdef (double, double) _last_place(self, Spot end) except *
    @cython.locals(is_in_vain=bint, side=int, holder=Stance)
    cdef double _slot_by_target(self, Spot spot, double place) except? -1
    @cython.locals(
        reach=RunnerRange, stance=Stance, spacing=Spacing, holder=Stance, move=Move, is_due=bint,
        is_better=bint, side=int, share=int, low=double, high=double,
    )
    cdef bint _vaults(self, Spot spot) except -1
    @cython.locals(
        stance=Stance, spacing=Spacing, holder=Stance, filler=Stance, target=int, is_exit=bint,
        is_near=bint, place=double,
    )
    cdef _go_to_exit(self, Spot spot, Spot end)
    @cython.locals(lift=Lift, x=double)
    cdef double _place_on_lift(self, Spot spot, bint leaves) except? -1
