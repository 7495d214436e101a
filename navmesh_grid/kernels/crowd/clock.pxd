cimport cython

@cython.final
cdef class Clock:
    cdef readonly double now, frame
    cdef readonly list events
    cdef report(self, long long number, int event)
