cimport cython
from libc cimport math
from navmesh_grid.kernels.crowd.clock cimport Clock
from navmesh_grid.kernels.crowd.goal cimport Goal
from navmesh_grid.kernels.crowd.walker cimport Walker
from navmesh_grid.kernels.inlined cimport codes

cdef double INF, HELD, UNSETTLED, NEAR_LINK, NEAR_BLOCKED_LINK, NEAR_WAYPOINT, SHORTCUT_RANGE
cdef double NO_DEARER, ON_AXIS, IN_LANE, SAME_LANE
cdef int SIGHT

@cython.final
cdef class Steering:
    cdef Clock clock
    cdef int[::1] chain
    cdef double[::1] totals

    @cython.locals(index=int)
    cpdef follow(self, Walker walker, Goal goal, tuple route, tuple hops, double start_at)
    @cython.locals(route=tuple, index=int, x=double, y=double, to_x=double, to_y=double)
    cpdef bint is_route_clear(self, Walker walker) except -1
    cdef choose(self, Walker walker)
    @cython.locals(route=tuple)
    cdef advance(self, Walker walker)
    @cython.locals(route=tuple, x=double, y=double, to_x=double, to_y=double)
    cdef _pass_waypoint(self, Walker walker)
    cdef bint _hop(self, Walker walker, int entrance, int landing) except -1
    @cython.locals(x=double, y=double, to_x=double, to_y=double)
    cdef double _leg(self, Walker walker, int index) except -1
    @cython.locals(route=tuple, x=double, y=double)
    cdef _choose_on_route(self, Walker walker, Goal goal)
    @cython.locals(via_x=double, via_y=double, to_x=double, to_y=double, passed=bint, near=bint)
    cdef bint _may_skip(self, Walker walker) except -1
    @cython.locals(jostled=bint, ends=bint)
    cdef _choose_on_field(self, Walker walker, Goal goal)
    cdef bint _is_held(self, Walker walker) noexcept
    cdef bint has_escaped(self, Walker walker, Goal goal) noexcept
    @cython.locals(cell=int, count=int, direction=int)
    cdef int _list_chain(self, Walker walker, Goal goal) noexcept
    cdef bint _can_finish(self, Walker walker, Goal goal, int count) noexcept
    @cython.locals(good=int, bad=int, probe=int)
    cdef int _farthest_in_view(self, Walker walker, int count) noexcept
    cdef double _measure(self, Walker walker, double to_x, double to_y) noexcept
    @cython.locals(hugs=bint, closing=bint, clear=bint)
    cdef bint _head_for(self, Walker walker, double x, double y, int kind) noexcept
    @cython.locals(attempt=int, along_u=bint, will_do=bint)
    cdef void _square_off(self, Walker walker) noexcept
    @cython.locals(barred=bint)
    cdef void _line_up(self, Walker walker, double dx, double dy) noexcept
    cdef void _set_aim(self, Walker walker, double x, double y, int kind, bint on_track) noexcept
    cdef _give_up(self, Walker walker, bint report)
