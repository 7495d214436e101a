cimport cython

@cython.final
cdef class TileArrival:
    cdef ReservationTable table

    cdef int end_of(self, TileWalker walker) except? -2
    @cython.locals(has_rows=bint)
    cdef bint is_there(self, TileWalker walker, int cell) except -1
    @cython.locals(is_near=bint)
    cdef bint is_in_range(self, TileWalker walker, int cell) except -1
    @cython.locals(is_barred=bint, touches=bint)
    cdef double demerit_at(self, TileWalker walker, int cell) except? -1
    @cython.locals(end=int, is_earlier=bint, is_fellow=bint)
    cdef bint is_in_group(self, TileWalker walker, TileWalker other, int cell) except -1
    @cython.locals(is_targets=bint)
    cdef bint is_at_corner(self, TileWalker walker, int cell) except -1
    @cython.locals(is_at_home=bint, is_waiting=bint, is_standing=bint)
    cdef bint _stays(self, TileWalker other) noexcept
    cdef bint _leads_in(self, TileWalker walker, int cell, int end) except -1
    cdef bint joins_group(self, TileWalker walker, int cell) except -1
    @cython.locals(way=list, cell=int, index=int, hops=bint)
    cpdef list cells_ahead(self, TileWalker walker, int most)
    @cython.locals(is_taken=bint)
    cdef bint _may_end(self, TileWalker walker, int cell) except -1
