cdef enum:
    FLOATS = 2
    WORDS = 4
    TRAIL = 2
    ORIGIN = 3
    SEED = -1
    ARRIVAL = 15
    QUEUED = 16
    EXPANDED = 32
    STEPS_SHIFT = 6
    STEPS_MASK = 127
    STAMP = 8192
    LAST_STAMP = 2147467263
