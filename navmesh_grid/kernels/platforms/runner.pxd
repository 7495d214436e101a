cimport cython
from navmesh_grid.kernels.platforms.level cimport Level
from navmesh_grid.kernels.platforms.piece cimport Lift

cdef double AS_CHEAP, LAPS_WAITED, OUT_OF_SIGHT, ANY_EXIT, LET_DOWN, MOST_PENALTY
cdef int LOOKS_AHEAD, TRIES_EVERY, GIVES_UP, PATIENCE, WAITS_BELOW, FORESIGHT, LAST_MOMENT

@cython.final
cdef class Runner(Footing):
    cdef readonly PlatformGoal goal
    cdef readonly Field field
    cdef readonly int status
    cdef public int told
    cdef int idle, futile
    cdef double within, least
    cdef Move boarding
    cdef bint is_done
    cdef public bint has_complaint

    cpdef set_goal(self, PlatformGoal goal, double within, int status)
    cdef tick(self)
    @cython.locals(was_met=bint)
    cdef bint is_met(self)
    cdef bint _has_caught(self) noexcept
    cdef bint _waits_below(self)
    cpdef restart(self, double x, double y)
    cpdef forget_wait(self)
    cdef _watch_progress(self)
    cdef Field _main_field(self)
    @cython.locals(field=Field)
    cdef _choose_field(self, bint was_done)
    @cython.locals(
        field=Field, goes=bint, following=int, x=double, y=double, is_last=bint, other=Spot,
        beyond=int,
    )
    cdef _get_on(self, Spot spot)
    @cython.locals(goal=PlatformGoal, is_leaving=bint, is_at_edge=bint)
    cdef double _in_step(self, Spot spot)
    @cython.locals(is_under=bint)
    cdef (double, double) _last_step(self, Spot spot, double x, double y)
    @cython.locals(is_linked=bint)
    cdef bint _goes_on(self, Spot spot, double across)
    @cython.locals(is_there=bint, is_near=bint, is_eager=bint, each=Move, move=Move, level=Level)
    cdef bint _takes_off(self, Spot spot, int target)
    cdef bint _tries(self, Move move, double most, bint is_eager)
    cdef bint _finds_another(self, double most)
    cdef double _onward_x(self, int index)
    @cython.locals(x=double, lift=Lift, is_eager=bint, move=Move, is_safe=bint, is_due=bint)
    cdef _ride(self, Spot spot, bint leaves)
    cdef _complain(self, Move move)
    @cython.locals(lift=Lift)
    cdef double _lap(self)
    cpdef int longest_wait(self)
    cdef bint _is_fed_up(self)
    @cython.locals(
        goal=PlatformGoal, is_settled=bint, has_way=bint, is_there=bint, waited=int,
        is_adrift=bint, has_lost_target=bint,
    )
    cdef _judge(self)

@cython.locals(runner=Runner)
cpdef tick_all(list runners)

@cython.locals(listed=list, runner=Runner)
cpdef list with_news(list runners)

@cython.locals(runner=Runner, field=Field, is_safe=bint)
cpdef int first_without_way(list runners, PlatformGoal goal)

@cython.locals(runner=Runner)
cpdef bint is_any_lost(list runners)
