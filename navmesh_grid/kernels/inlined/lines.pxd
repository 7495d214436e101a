cdef enum:
    COUNT = 8192
    MASK = 8191
    WORDS = 4
    ALONG_U = 2
    BIAS = 268435456
