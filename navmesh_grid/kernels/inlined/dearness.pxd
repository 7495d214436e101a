cdef enum:
    DEAR = 150
    HAZARD = 1000
    PERCENT = 100
