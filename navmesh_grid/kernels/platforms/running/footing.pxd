cimport cython
from libc cimport math
from navmesh_grid.kernels.platforms.piece cimport LevelTile

cdef int MOST_SLIDES, CHECKS_EVERY

cdef class Footing(Pilot):
    cdef Rehearsal rehearsal
    cdef readonly Pose pose
    cdef readonly int spot, action
    cdef long long age
    cdef readonly double last_dx, last_dy
    cdef readonly bint is_flying
    cdef bint is_improvising, is_fresh, is_asleep

    @cython.locals(is_near=bint)
    cdef shift(self, double x, double y)
    cpdef kick(self, double height)
    @cython.locals(was_standing=bint)
    cpdef follow_edit(self)
    cpdef follow_stir(self)
    cpdef list trace(self)
    cdef void lose_footing(self) noexcept
    @cython.locals(pose=Pose)
    cdef double stride_of_push(self) noexcept
    @cython.locals(slides=int, _=int, is_spent=bint, pose=Pose, x=double)
    cdef be_shoved(self)
    cdef recover(self, Field field, bint may_improvise)
    @cython.locals(works=bint)
    cdef bint _drops(self, double lowest) except -1
    cdef bint gets_past_loose(self, double x, Field field)
    cdef bint _is_barred(self, double x)
    cdef bint improvises(self, Field field, double most, int shunned, double lowest) except -1
    cdef bint _find(self, int kind)
    cdef _take_flight(self, Move move, int source, int landing)
    cdef set_off(self, Move move, Field field)
    cdef hop(self, Move move, Field field)
    @cython.locals(is_due=bint, has_movers=bint, end=int)
    cdef fly_on(self, Field field)
    @cython.locals(is_rung=bint, is_there=bint, is_held=bint, nearest=Spot, index=int)
    cdef head_for(self, Spot spot, double x, double y)
    @cython.locals(x=double, floor=LevelTile)
    cdef _holds_ground(self, double from_x)
    cdef bint _steps_safely(self, Spot spot, double x, double y)
    cdef double _along(self, Spot spot)
    @cython.locals(is_aloft=bint, walks=bint, pose=Pose, kind=int)
    cpdef show(self, double dx, double dy)
