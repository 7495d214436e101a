cimport cython

@cython.no_gc
cdef class Pose:
    cdef public double x, y, radius, pace, moved_x, moved_y, start_at, home_x, home_y
    cdef public double push_x, push_y, push_for
    cdef public long long number
    cdef public int cell, cursor
    cdef public bint hopped, shoved, halted
