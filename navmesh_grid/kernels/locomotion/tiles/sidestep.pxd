cimport cython
from libc cimport math

cdef double OUTRANKS_WALKING, SOONER
cdef int ENOUGH, MOST_CELLS, REJOIN_CELLS, SEEN, PARENT, ON_ROUTE, INDEX, WORDS

cdef bint _lands(int purpose) noexcept

@cython.final
cdef class Sidestep:
    cdef ReservationTable table
    cdef Heap heap
    cdef int number
    cdef double limit, least
    cdef int[::1] words
    cdef double[::1] scores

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
    cdef int find(self, TileWalker walker, int start, int purpose) except -2
    cdef take(self, TileWalker walker, int cell)
    @cython.locals(last=int, index=int, cell=int)
    cdef _mark_route(self, TileWalker walker)
    @cython.locals(ahead=int)
    cdef double _limit(self, TileWalker walker, int start, int purpose) except -1
    cdef _reach(self, int cell, int parent, double score)
    @cython.locals(backs_off=bint, comes_back=bint)
    cdef bint _may_step(self, TileWalker walker, int start, int cell, int direction, int purpose) except -1
    @cython.locals(is_nearer=bint, is_place=bint, total=double)
    cdef double _demerit(self, TileWalker walker, int start, int cell, int purpose) except? -1
