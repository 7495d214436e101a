# A build with bounds checks reads this in place of kernels/inlined/pointers.pxd.
# A pointer has no length to check an index against, so here each buffer stays a buffer.
ctypedef double[::1] Doubles
ctypedef int[::1] Ints
ctypedef unsigned short[::1] Shorts
ctypedef unsigned char[::1] Bytes

cdef inline Doubles to_doubles(Doubles buffer) noexcept nogil:
    return buffer

cdef inline Ints to_ints(Ints buffer) noexcept nogil:
    return buffer

cdef inline Shorts to_shorts(Shorts buffer) noexcept nogil:
    return buffer

cdef inline Bytes to_bytes(Bytes buffer) noexcept nogil:
    return buffer
