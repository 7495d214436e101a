cimport cython
from libc cimport math
from navmesh_grid.kernels.core.heap cimport Heap
from navmesh_grid.kernels.inlined cimport codes, compass, dearness
from navmesh_grid.kernels.tiles.board cimport Board, Piece

cdef double OUTRANKS_WALKING, STEP_BERTH, SOONER
cdef int ENOUGH, MOST_CELLS, REJOIN_CELLS, SEEN, PARENT, ON_ROUTE, INDEX, WORDS

cdef bint _lands(int purpose) noexcept

@cython.final
cdef class Sidestep:
    cdef Board board
    cdef Heap heap
    cdef int number
    cdef double limit
    cdef int[::1] words
    cdef double[::1] scores

    cdef int end_of(self, Piece piece) except? -2
    @cython.locals(is_near=bint)
    cdef bint is_there(self, Piece piece, int cell) except -1
    @cython.locals(end=int, is_earlier=bint)
    cdef bint is_in_group(self, Piece piece, Piece other, int cell) except -1
    cdef bint _stays(self, Piece other) noexcept
    @cython.locals(nearer=int, direction=int, beyond=int, is_legal=bint)
    cdef bint _leads_in(self, Piece piece, int cell, int end) except -1
    @cython.locals(direction=int, beyond=int)
    cdef bint joins_group(self, Piece piece, int cell) except -1
    @cython.locals(best=int, count=int, cell=int, direction=int, beyond=int, least=double)
    cdef int find(self, Piece piece, int start, int purpose) except -2
    cdef take(self, Piece piece, int cell)
    @cython.locals(last=int, index=int, cell=int)
    cdef _mark_route(self, Piece piece)
    @cython.locals(ahead=int)
    cdef double _limit(self, Piece piece, int start, int purpose) except -1
    cdef _reach(self, int cell, int parent, double score)
    @cython.locals(beyond=int, other=Piece)
    cdef bint _may_step(self, Piece piece, int start, int cell, int direction, int purpose) except -1
    @cython.locals(is_nearer=bint, is_place=bint, total=double)
    cdef double _demerit(self, Piece piece, int start, int cell, int purpose) except? -1
