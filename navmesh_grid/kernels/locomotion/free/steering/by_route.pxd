cimport cython

cdef double NEAR_LINK, NEAR_BLOCKED_LINK, NEAR_WAYPOINT, FAR_ASIDE

@cython.final
cdef class ByRoute:
    cdef Clock clock
    cdef Aiming aiming

    @cython.locals(index=int, points=tuple)
    cdef begin(self, Walker walker)
    @cython.locals(points=tuple, x=double, y=double)
    cdef choose(self, Walker walker, Goal goal)
    cpdef double cost_ahead(self, Walker walker) except -1
    @cython.locals(x=double, y=double, to_x=double, to_y=double)
    cdef double _segment_cost(self, Walker walker, int index) except -1
    @cython.locals(
        points=tuple, first=int, last=int, stage=int, index=int, touches=bint,
        x=double, y=double, to_x=double, to_y=double,
    )
    cdef _limit(self, Walker walker)
    @cython.locals(points=tuple, x=double, y=double, to_x=double, to_y=double)
    cdef pass_waypoint(self, Walker walker)
    @cython.locals(x=double, y=double, to_x=double, to_y=double)
    cdef double _segment(self, Walker walker, int index) except -1
    @cython.locals(x=double, y=double, is_walled=bint)
    cdef bint _head_for_end(self, Walker walker, Goal goal) except -1
    @cython.locals(via_x=double, via_y=double, to_x=double, to_y=double, passed=bint, near=bint)
    cdef bint _may_skip(self, Walker walker) except -1
