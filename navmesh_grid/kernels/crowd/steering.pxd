cimport cython
from libc cimport math
from navmesh_grid.kernels.crowd.clock cimport Clock
from navmesh_grid.kernels.crowd.goal cimport Goal
from navmesh_grid.kernels.crowd.walker cimport Walker
from navmesh_grid.kernels.inlined cimport compass, dearness, codes

cdef double INF, HELD, UNSETTLED, NEAR_LINK, NEAR_BLOCKED_LINK, NEAR_WAYPOINT, SHORTCUT_RANGE
cdef double NO_DEARER, ROUGHLY_NO_DEARER, NEARLY, TINY, ON_AXIS, IN_LANE, SLIGHT, SAME_COST
cdef int SIGHT

@cython.final
cdef class Steering:
    cdef Clock clock
    cdef int[::1] chain
    cdef double[::1] totals

    @cython.locals(index=int, route=tuple)
    cpdef follow(self, Walker walker, object course)
    @cython.locals(route=tuple, index=int)
    cpdef double cost_ahead(self, Walker walker) except -1
    @cython.locals(x=double, y=double, to_x=double, to_y=double)
    cdef double _leg_cost(self, Walker walker, int index) except -1
    cpdef void find_end(self, Walker walker) noexcept
    cdef bint is_direct(self, Walker walker, double x, double y) noexcept
    cdef bint step_aside(self, Walker walker, double x, double y) noexcept
    @cython.locals(cell=int)
    cdef void limit_at_rest(self, Walker walker) noexcept
    cdef bint _has_hazards(self, Walker walker) noexcept
    @cython.locals(
        route=tuple, first=int, last=int, stage=int, index=int, touches=bint,
        x=double, y=double, to_x=double, to_y=double,
    )
    cdef _limit_on_route(self, Walker walker)
    cdef bint _fits(self, Walker walker, double x, double y) noexcept
    @cython.locals(x=double, y=double)
    cdef choose(self, Walker walker)
    cdef bint _steps_clear(self, Walker walker) noexcept
    @cython.locals(route=tuple)
    cdef advance(self, Walker walker)
    @cython.locals(route=tuple, x=double, y=double, to_x=double, to_y=double)
    cdef _pass_waypoint(self, Walker walker)
    cdef bint _hop(self, Walker walker, int entrance, int landing) except -1
    @cython.locals(x=double, y=double, to_x=double, to_y=double)
    cdef double _leg(self, Walker walker, int index) except -1
    @cython.locals(route=tuple, x=double, y=double)
    cdef _choose_on_route(self, Walker walker, Goal goal)
    @cython.locals(x=double, y=double)
    cdef bint _head_for_end(self, Walker walker, Goal goal) except -1
    @cython.locals(looks=bint, via_x=double, via_y=double, to_x=double, to_y=double, passed=bint, near=bint)
    cdef bint _may_skip(self, Walker walker) except -1
    @cython.locals(jostled=bint, ends=bint)
    cdef _choose_on_field(self, Walker walker, Goal goal)
    cdef bint _is_held(self, Walker walker) noexcept
    @cython.locals(direction=int, ahead=int, begun=bint)
    cpdef int node_ahead(self, Walker walker) noexcept
    cdef int _step_under_way(self, Walker walker, Goal goal) noexcept
    @cython.locals(index=int, ending=bint)
    cdef void _limit_on_field(self, Walker walker, Goal goal, int count) noexcept
    @cython.locals(cell=int, count=int, direction=int)
    cdef int _list_chain(self, Walker walker, Goal goal) noexcept
    cdef bint _can_finish(self, Walker walker, int count) noexcept
    @cython.locals(good=int, bad=int, probe=int, fine=bint, away=bint)
    cdef int _farthest_in_view(self, Walker walker, Goal goal, int count) noexcept
    @cython.locals(index=int)
    cdef bint _is_shortcut(self, Walker walker, double x, double y, int count, double cost) noexcept
    @cython.locals(index=int)
    cdef bint _nears_threat(self, Walker walker, double x, double y, int count) noexcept
    cdef double _measure(self, Walker walker, double to_x, double to_y) noexcept
    @cython.locals(clear=bint)
    cdef bint _head_for(self, Walker walker, double x, double y, int kind) except -1
    @cython.locals(x=double, y=double)
    cdef bint _rejoin(self, Walker walker) except -1
    @cython.locals(attempt=int, along_u=bint, in_row=bint, in_column=bint)
    cdef void _square_off(self, Walker walker) noexcept
    @cython.locals(barred=bint)
    cdef void _line_up(self, Walker walker, double dx, double dy) noexcept
    cdef void _set_aim(self, Walker walker, double x, double y, int kind, bint on_track) noexcept
    cdef _give_up(self, Walker walker, bint report)
