cimport cython

cdef int FIRST_SEGMENT_CAPACITY

@cython.final
cdef class Segments:
    cdef int[::1] firsts, following, polygons
    cdef double[::1] ends
    cdef int count, spare

    @cython.locals(segment=int)
    cpdef list take_out(self, int cell)
    @cython.locals(segment=int, at=int, found=list)
    cpdef list listed(self, int cell)
    @cython.locals(index=Py_ssize_t, at=Py_ssize_t)
    cpdef add_all(self, const int[::1] cells, const double[::1] ends, const int[::1] polygons)
    @cython.locals(ax=double, ay=double, bx=double, by=double, index=Py_ssize_t)
    cpdef add_ring(self, int cell, tuple ring, int polygon)
    @cython.locals(segment=int, at=int)
    cdef _add(self, int cell, int polygon, double ax, double ay, double bx, double by)
    @cython.locals(segment=int, at=int)
    cdef bint cross(self, int cell, double x, double y, double to_x, double to_y) noexcept
