cimport cython

cdef double TOLERANCE, AS_PROMISED, SHORT, MIDDLING
cdef long long UNLIMITED
cdef int FIRST_TRY, FEWEST_WAYPOINTS, TRYING, COARSE, LEAVING, ARRIVING, CHECKING, OVER

@cython.final
cdef class HierarchicalSearch:
    cdef Clusters clusters
    cdef PathBuilder builder
    cdef Search exact
    cdef GateSearch coarse
    cdef readonly Search active
    cdef readonly long long expanded
    cdef long long allowance
    cdef int source, target, stage
    cdef double lower_bound, promised
    cdef tuple best
    cdef list gates

    @cython.locals(is_plain=bint)
    cpdef start(self, int source, int target)
    cpdef bint advance(self, long long limit) except -1
    cdef _begin(self, int stage, Search search, int source, int target)
    @cython.locals(index=Py_ssize_t)
    cdef _next_stage(self)
    @cython.locals(cost=double)
    cdef _check(self)
