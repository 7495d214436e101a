cdef enum:
    COUNT = 8192
    MASK = 8191
