ctypedef double* Doubles
ctypedef int* Ints
ctypedef unsigned short* Shorts
ctypedef unsigned char* Bytes

cdef extern from *:
    """
    #define NAVMESH_ITEMS(buffer) ((void *)(buffer).data)
    """
    double* to_doubles "(double *)NAVMESH_ITEMS" (double[::1]) noexcept nogil
    int* to_ints "(int *)NAVMESH_ITEMS" (int[::1]) noexcept nogil
    unsigned short* to_shorts "(unsigned short *)NAVMESH_ITEMS" (unsigned short[::1]) noexcept nogil
    unsigned char* to_bytes "(unsigned char *)NAVMESH_ITEMS" (unsigned char[::1]) noexcept nogil
