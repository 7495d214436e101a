cimport cython

cdef int _TARGET_BITS

@cython.final
cdef class PathCache:
    cdef readonly object entries
    cdef readonly Py_ssize_t maxsize, hits, misses
    cdef Py_ssize_t _cells, _most_cells
    cdef object _unit, _landmarks, _invalidator

    @cython.locals(key=object, entry=CacheEntry)
    cpdef CacheEntry get(self, long long source, long long target)
    @cython.locals(key=object, entry=CacheEntry)
    cpdef put(self, long long source, long long target, object path)
