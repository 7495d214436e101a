cdef enum:
    COUNT = 16
    BITS = 4
    MASK = 15
    INWARD = 1
    FAR = 1073741823
