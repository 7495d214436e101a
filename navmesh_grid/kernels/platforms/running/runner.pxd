cimport cython
from navmesh_grid.kernels.platforms.spots cimport Spot
from navmesh_grid.kernels.platforms.running.spacing cimport Stance

cdef double OUT_OF_SIGHT
cdef int WAITS_BELOW

@cython.final
cdef class Runner(SlotSeeker):
    cdef public int told
    cdef double faced_x, faced_y

    cpdef set_goal(self, RunnerRange reach, int status)
    cpdef restart(self, double x, double y)
    @cython.locals(spot=Spot, field=Field)
    cdef take_stance(self)
    @cython.locals(was_done=bint)
    cdef tick(self)
    @cython.locals(field=Field)
    cdef _choose_field(self)
    @cython.locals(stance=Stance, goal=PlatformGoal, is_on_chain=bint)
    cdef _show_stance(self)
    @cython.locals(
        goal=PlatformGoal, reach=RunnerRange, is_settled=bint, has_way=bint, is_there=bint,
        is_adrift=bint, has_lost_target=bint, is_in_range=bint, may_back_off=bint,
    )
    cdef _judge(self)

@cython.locals(runner=Runner)
cpdef take_stances(list runners)

@cython.locals(runner=Runner)
cpdef tick_all(list runners)

@cython.locals(listed=list, runner=Runner)
cpdef list with_news(list runners)

@cython.locals(runner=Runner, field=Field, is_safe=bint)
cpdef int first_without_way(list runners, PlatformGoal goal)

@cython.locals(runner=Runner)
cpdef bint is_any_lost(list runners)
