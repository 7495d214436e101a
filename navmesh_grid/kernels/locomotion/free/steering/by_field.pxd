cimport cython

cdef double SHORTCUT_ROUNDING, ROUGHLY_NO_COSTLIER, THREAT_DISTANCE_KEPT
cdef int SIGHT

@cython.final
cdef class ByField:
    cdef Aiming aiming
    cdef int[::1] chain
    cdef double[::1] totals

    @cython.locals(jostled=bint, ends=bint, steps=int)
    cdef choose(self, Walker walker, Goal goal)
    cdef int _step_under_way(self, Walker walker, Goal goal) except? -2
    @cython.locals(index=int, ending=bint)
    cdef _limit(self, Walker walker, Goal goal, int count)
    cdef int _list_chain(self, Walker walker, Goal goal) except? -2
    cdef bint _can_finish(self, Walker walker, int count) except -1
    @cython.locals(good=int, bad=int, probe=int, fine=bint, away=bint)
    cdef int _farthest_in_view(self, Walker walker, Goal goal, int count) except? -2
    cdef bint _is_shortcut(
        self, Walker walker, double x, double y, int count, double cost
    ) except -1
    cdef bint _nears_threat(self, Walker walker, double x, double y, int count) except -1
