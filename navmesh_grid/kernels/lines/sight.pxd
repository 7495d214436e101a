cimport cython

cdef double NUDGE_U, NUDGE_V

@cython.final
cdef class Sight:
    cdef readonly Lattice lattice
    cdef Ray ray
    cdef public Segments segments
    cdef int flanks
    cdef readonly bint fenced, hexagonal
    cdef double[::1] costs
    cdef unsigned short[::1] terrain
    cdef unsigned char[::1] fences, opaque
    cdef object special, hides

    cpdef double look(self, tuple start, int source, tuple end, int spared) except -1
    cdef double trace(
        self, int source, double u, double v, double du, double dv, int spared, bint walls
    ) except -1
    cpdef bint sees(self, double x, double y, double to_x, double to_y) except -1
    cdef double _follow(self, int spared, bint walls) except -1
    cdef int position(self, int cell) noexcept
    cdef bint blocks(self, int position) except -1
