cimport cython

cdef double STRIDES_PER_REVIEW, LONGEST_PERIOD, SHORTEST_SHARE, PERIOD_STEP
cdef int PERIODS, PERIOD_SHUFFLE

@cython.final
cdef class Steering:
    cdef Clock clock
    cdef Neighbours neighbours
    cdef readonly Aiming aiming
    cdef readonly ByRoute by_route
    cdef ByField by_field
    cdef ByPlace by_place

    cpdef follow(self, Walker walker, object request)
    cdef wake(self, Walker walker)
    @cython.locals(has_moved=bint, has_new_field=bint, is_urgent=bint, is_due=bint)
    cdef bint review(self, Walker walker) except -1
    @cython.locals(x=double, y=double)
    cdef choose(self, Walker walker)
    @cython.locals(x=double, y=double, is_elsewhere=bint)
    cdef bint _lacks_route(self, Walker walker) except -1
    @cython.locals(is_last_segment=bint)
    cdef end_escape(self, Walker walker)
    cdef advance(self, Walker walker)
