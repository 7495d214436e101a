cimport cython
from libc cimport math
from navmesh_grid.kernels.locomotion.clock cimport Clock
from navmesh_grid.kernels.locomotion.free.neighbours cimport Neighbours
from navmesh_grid.kernels.locomotion.free.steering.aiming cimport Aiming
from navmesh_grid.kernels.locomotion.free.steering.steering cimport Steering

cdef double WAY_ANGLE, BERTH_KEPT, NEARLY_THERE, LAST_STEP, RETHINKS, RETREATS_FOR, RETREAT_LASTS
cdef int WAYS, STEPS_TRIED

@cython.final
cdef class Retreat:
    cdef Clock clock
    cdef SlotAssigner assigner
    cdef Steering steering
    cdef Aiming aiming
    cdef Neighbours neighbours

    @cython.locals(has_moved=bint, is_goal_new=bint, must_go=bint, was_there=bint)
    cdef keep_range(self, Walker walker)
    cdef _head_for(self, Walker walker, double x, double y)
    cdef bint _is_held(self, Walker walker) noexcept
    cdef _end(self, Walker walker)
    @cython.locals(attempt=int, way=int, is_urgent=bint, is_held=bint)
    cdef _back_off(self, Walker walker)
    @cython.locals(index=int, is_firm=bint)
    cdef bint _may_back_to(self, Walker walker, double x, double y) except -1
    @cython.locals(x=double, y=double, is_held=bint, held_back=bint)
    cdef _make_way(self, Walker walker)
    @cython.locals(index=int)
    cdef bint _bars_a_retreat(self, Walker walker, double x, double y, double margin) except -1
    @cython.locals(way=int, count=int)
    cdef _step_aside(self, Walker walker)

@cython.locals(closes=bint)
cdef bint _passes(double x, double y, double to_x, double to_y, Walker other, double apart) noexcept
@cython.locals(is_fellow=bint)
cdef bint _is_nearer_fellow(Walker other, Walker walker) noexcept
