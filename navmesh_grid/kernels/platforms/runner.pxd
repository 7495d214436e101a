cimport cython
from libc cimport math
from navmesh_grid.kernels.crowd.pose cimport Pose
from navmesh_grid.kernels.inlined cimport platforms
from navmesh_grid.kernels.platforms.field cimport Field
from navmesh_grid.kernels.platforms.piece cimport Lift
from navmesh_grid.kernels.platforms.pilot cimport Pilot
from navmesh_grid.kernels.platforms.quest cimport Quest
from navmesh_grid.kernels.platforms.rehearsal cimport Rehearsal
from navmesh_grid.kernels.platforms.spots cimport Move, Spot

cdef double INF, TICKS_PER_SECOND, AS_CHEAP, ANY_EXIT, LAPS_WAITED, LET_DOWN, OUT_OF_SIGHT
cdef int LOOKS_AHEAD, RETRY, GIVES_UP, PATIENCE, WAITS_BELOW, FORESIGHT

@cython.final
cdef class Runner(Pilot):
    cdef Rehearsal rehearsal
    cdef readonly Pose pose
    cdef readonly Quest quest
    cdef readonly Field field
    cdef readonly int spot, status, action
    cdef public int told
    cdef int idle
    cdef readonly double last_dx, last_dy
    cdef double within
    cdef readonly bint is_flying, is_done
    cdef public bint has_complaint
    cdef bint is_improvising, is_fresh, is_asleep

    cpdef set_quest(self, Quest quest, double within, int status)
    @cython.locals(is_near=bint)
    cpdef shift(self, double x, double y)
    cpdef kick(self, double height)
    cpdef follow_edit(self)
    cdef _lose_footing(self)
    cpdef list trace(self)
    @cython.locals(x=double, y=double)
    cdef tick(self)
    @cython.locals(pose=Pose, x=double)
    cdef _be_shoved(self)
    @cython.locals(spot=int)
    cdef bint _find_footing(self, int kind)
    @cython.locals(field=Field, move=Move)
    cdef _recover(self)
    @cython.locals(field=Field)
    cdef _choose_field(self)
    @cython.locals(looks=bint, end=int)
    cdef _fly_on(self)
    @cython.locals(is_content=bint, has_way=bint, following=int, is_any=bint, x=double, y=double)
    cdef _get_on(self, Spot spot)
    @cython.locals(beyond=int, x=double, y=double)
    cdef _go_along(self, Spot spot, Spot other)
    @cython.locals(
        is_there=bint, is_held=bint, nearest=Spot, index=int, is_astray=bint, kinds=int,
    )
    cdef _head_for(self, Spot spot, double x, double y)
    cdef double _along(self, Spot spot)
    @cython.locals(lift=Lift)
    cdef bint _is_swept(self)
    @cython.locals(move=Move, is_there=bint, is_near=bint, other=Move, found=Move)
    cdef bint _takes_off(self, Spot spot, int target)
    @cython.locals(is_on_ground=bint, field=Field, onward=Move)
    cdef bint _tries(self, Move move, double most)
    cdef bint _set_off(self, Move move)
    @cython.locals(spot=Spot, _=int)
    cdef double _onward_x(self, int index)
    @cython.locals(must=bint, move=Move, is_due=bint, found=Move)
    cdef _ride(self, Spot spot, bint leaves)
    cdef _complain(self, Move move)
    @cython.locals(lift=Lift)
    cdef int _patience(self)
    @cython.locals(was_met=bint)
    cdef bint is_met(self)
    @cython.locals(quest=Quest, is_settled=bint, has_way=bint, is_there=bint)
    cdef _judge(self)
    @cython.locals(is_aloft=bint, pose=Pose, kind=int)
    cdef _show(self, double dx, double dy)

@cython.locals(runner=Runner)
cpdef tick_all(list runners)

@cython.locals(found=list, runner=Runner)
cpdef list with_news(list runners)

@cython.locals(runner=Runner, field=Field, is_safe=bint)
cpdef int first_without_way(list runners, Quest quest)
