cimport cython

@cython.final
cdef class Goal:
    cdef public double x, y, quarry_radius, area
    cdef public long long quarry
    cdef public bint moving
    cdef readonly bint fleeing
    cdef readonly object field
    cdef int[::1] following
    cdef double[::1] costs
