cdef enum:
    COSTLY = 150
    HAZARD = 1000
    PERCENT = 100
