cimport cython

cdef int GROWTH

@cython.final
cdef class Cover:
    cdef Lattice lattice
    cdef double[::1] polygon, clipped, spare
    cdef int left, right, low, high
    cdef double inner, least, center_u, center_v
    cdef bint needs_center

    @cython.locals(
        x=double, y=double, left=double, right=double, low=double, high=double, count=int, row=int,
        column=int, first=int, last=int, top=int, bottom=int, cell=int, position=int, cells=set,
        pieces=dict,
    )
    cpdef tuple cut(self, object points)
    cdef int _clip_to(self, int count, int column, int row, double scale) noexcept
    cdef double _area(self, int count) noexcept
    @cython.locals(inside=bint, index=int, end=int)
    cdef bint _covers_center(self, int count) noexcept
    @cython.locals(ring=list, index=int)
    cdef tuple _ring(self, int count, int column, int row)
    cdef int _clip(self, int count, double u, double v, double to_u, double to_v) noexcept
