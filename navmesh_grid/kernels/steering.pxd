cimport cython
from libc cimport math
from navmesh_grid.kernels.floor cimport Floor
from navmesh_grid.kernels.walkers cimport Goal, Walkers

cdef double INF, HELD, UNSETTLED
cdef int SIGHT, WALKING, LOST, NO_AIM, WAYPOINT, DETOUR, ESCAPE, FINISH

@cython.final
cdef class Steering:
    cdef Walkers walkers
    cdef int[::1] chain
    cdef double[::1] totals

    @cython.locals(floor=Floor, index=int)
    cpdef follow(self, int slot, Goal goal, tuple route, tuple hops, double start_at)
    @cython.locals(slot=int)
    cpdef doubt(self, Floor floor)
    @cython.locals(floor=Floor, route=tuple, index=int, x=double, y=double, to_x=double, to_y=double)
    cpdef bint is_route_clear(self, int slot) except -1
    cdef choose(self, int slot, Floor floor)
    @cython.locals(route=tuple)
    cdef advance(self, int slot, Floor floor)
    @cython.locals(route=tuple, x=double, y=double, to_x=double, to_y=double)
    cdef _pass_waypoint(self, int slot, Floor floor)
    cdef bint _hop(self, int slot, Floor floor, int entrance, int landing) except -1
    @cython.locals(x=double, y=double, to_x=double, to_y=double)
    cdef double _leg(self, int slot, int index) except -1
    @cython.locals(route=tuple, x=double, y=double)
    cdef _choose_on_route(self, int slot, Floor floor, Goal goal)
    @cython.locals(via_x=double, via_y=double, to_x=double, to_y=double, passed=bint, near=bint)
    cdef bint _may_skip(self, int slot, Floor floor) except -1
    @cython.locals(jostled=bint, ends=bint)
    cdef _choose_on_field(self, int slot, Floor floor, Goal goal)
    cdef bint _is_held(self, int slot) noexcept
    cdef bint has_escaped(self, int slot, Goal goal) noexcept
    @cython.locals(cell=int, count=int, direction=int)
    cdef int _list_chain(self, int slot, Floor floor, Goal goal) noexcept
    cdef bint _can_finish(self, int slot, Floor floor, Goal goal, int count) noexcept
    @cython.locals(good=int, bad=int, probe=int)
    cdef int _farthest_in_view(self, int slot, Floor floor, int count) noexcept
    cdef double _measure(self, int slot, Floor floor, double to_x, double to_y) noexcept
    @cython.locals(hugs=bint, closing=bint, clear=bint)
    cdef bint _head_for(self, int slot, Floor floor, double x, double y, int kind) noexcept
    @cython.locals(attempt=int, along_u=bint, will_do=bint)
    cdef void _square_off(self, int slot, Floor floor) noexcept
    @cython.locals(barred=bint)
    cdef void _line_up(self, int slot, Floor floor, double dx, double dy) noexcept
    cdef void _set_aim(self, int slot, double x, double y, int kind, bint on_track) noexcept
    cdef _give_up(self, int slot, bint report)
