cimport cython

@cython.final
cdef class Shape:
    cdef readonly double clearance, half_x, half_y
    cdef public double limit, overhang
    cdef readonly bint boxy
    cdef bint drops
