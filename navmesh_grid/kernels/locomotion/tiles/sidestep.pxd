cimport cython

cdef double OUTRANKS_WALKING, SOONER
cdef int ENOUGH, MOST_CELLS, REJOIN_CELLS, SEEN, PARENT, ON_ROUTE, INDEX, WORDS

cdef bint _lands(int purpose) noexcept

@cython.final
cdef class Sidestep:
    cdef ReservationTable table
    cdef TileArrival arrival
    cdef Heap heap
    cdef int number
    cdef double limit, least
    cdef int[::1] words
    cdef double[::1] scores

    cdef int find(self, TileWalker walker, int start, int purpose) except -2
    @cython.locals(is_free=bint)
    cpdef int vacancy(self, TileWalker walker, int cell, int purpose) except -2
    cpdef int cell_for(self, TileWalker walker, double x, double y) except? -2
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
