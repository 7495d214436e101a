cimport cython

cdef double SLIVER
cdef int GROWTH

@cython.final
cdef class Cover:
    cdef Lattice lattice
    cdef double[::1] polygon, clipped, spare
    cdef int left, right, low, high

    @cython.locals(
        x=double, y=double, left=double, right=double, low=double, high=double, count=int, row=int,
        column=int, first=int, last=int, top=int, bottom=int, cell=int, cells=list,
    )
    cpdef list cells_under(self, object points)
    cdef double _area(self, int count, int column, int row) noexcept
    cdef int _clip(self, int count, double u, double v, double to_u, double to_v) noexcept
