cimport cython

cdef double HELD_SECONDS

@cython.final
cdef class Clock:
    cdef readonly double now, began, frame
    cdef readonly list events, links, stalled
    cpdef advance(self, double seconds)
    cdef report(self, long long number, int event)
