cimport cython

cdef int EFFORT, FREE_GAINS, BOUNDS_PER_HOP

@cython.final
cdef class CacheEntry:
    cdef readonly int source, target, length
    cdef readonly object path
    cdef double cost
    cdef bint boxed
    cdef int left, top, right, bottom
    @cython.locals(cells="const int[::1]", index=Py_ssize_t)
    cdef measure(self)

@cython.final
cdef class CacheInvalidator:
    cdef Graph graph
    cdef readonly object landmarks
    cdef Heuristic from_start, to_goal
    cdef int left, top, right, bottom, count, effort
    cdef double spread
    cdef bint links_changed
    cdef int[::1] sources, targets
    cdef double[::1] costs

    @cython.locals(cell=int, gain=int, hop=int, direction=int, x=int, y=int)
    cpdef read(self, list cells, list gains, list hops, bint links_changed)
    cdef void _add(self, int source, int target, double cost) noexcept
    @cython.locals(entry=CacheEntry)
    cpdef tuple sift(self, object entries)
    @cython.locals(near=bint)
    cdef bint _is_altered(self, CacheEntry entry) except -1
    @cython.locals(gain=int)
    cdef bint _may_be_beaten(self, CacheEntry entry) noexcept

@cython.locals(index=Py_ssize_t, cell=int, last=int, direction=int, hops=set, x=int, y=int)
cpdef double walk(Graph graph, const int[::1] cells, tuple links) except -1
