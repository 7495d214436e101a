cimport cython
from libc cimport math
from navmesh_grid.kernels.crowd.clock cimport Clock
from navmesh_grid.kernels.crowd.goal cimport Goal
from navmesh_grid.kernels.inlined cimport codes, compass
from navmesh_grid.kernels.tiles.board cimport Board, Piece
from navmesh_grid.kernels.tiles.sidestep cimport Sidestep

cdef double WAIT_STEPS, STALL, LOOKS_AGAIN, ASKS_AGAIN
cdef int MOST_SIDESTEPS, CATCHES_UP

@cython.final
cdef class Pacer:
    cdef Clock clock
    cdef readonly Board board
    cdef Sidestep sidestep
    cdef readonly list stalled
    cdef double frame

    @cython.locals(is_free=bint)
    cpdef int vacancy(self, Piece piece, int cell, int purpose) except -2
    @cython.locals(cell=int, vacant=int)
    cpdef int cell_for(self, Piece piece, double x, double y) except? -2
    @cython.locals(cell=int)
    cpdef put(self, Piece piece, double x, double y)
    @cython.locals(index=int, cost=double)
    cpdef follow(self, Piece piece, object course)
    cpdef rest(self, Piece piece, Goal goal)
    cdef _aim(self, Piece piece, Goal goal, int mode)
    @cython.locals(first=int, index=int, before=double)
    cpdef double cost_ahead(self, Piece piece) except -1
    cdef double _left_of_route(self, Piece piece) except -1
    @cython.locals(cell=int, beyond=int, direction=int)
    cdef double _leg_cost(self, Piece piece, int index) except -1
    @cython.locals(direction=int, is_legal=bint)
    cdef int _direction(self, Piece piece, int cell, int beyond) noexcept
    @cython.locals(way=list, cell=int, index=int, hops=bint)
    cpdef list way_ahead(self, Piece piece, int most)
    @cython.locals(is_taken=bint)
    cdef bint _may_end(self, Piece piece, int cell) except -1
    cpdef release(self, Piece piece)
    cpdef bint may_step(self, Piece piece, int direction) noexcept
    @cython.locals(spare=double)
    cpdef bint step(self, Piece piece, int direction) except -1
    @cython.locals(slot=int, piece=Piece, left=double)
    cpdef run(self, double seconds)
    @cython.locals(is_out=bint)
    cdef bint _go_on(self, Piece piece, double moment) except -1
    @cython.locals(is_link=bint, escapes=bint, target=int, direction=int)
    cdef bint _walk(self, Piece piece, double moment) except -1
    cdef bint _end(self, Piece piece, double moment) except -1
    cdef bint _arrive(self, Piece piece, double moment) except -1
    cdef _lose(self, Piece piece)
    cdef _begin(self, Piece piece, int cell, int direction, double seconds)
    @cython.locals(landing=int, direction=int)
    cdef bint _leap(self, Piece piece, int target, bint is_link) except -1
    @cython.locals(direction=int)
    cdef bint _obey(self, Piece piece) except -1
    @cython.locals(remaining=double)
    cdef _note_progress(self, Piece piece)
    @cython.locals(cell=int)
    cdef bint _steps_aside(self, Piece piece, int purpose) except -1
    @cython.locals(goes=bint)
    cdef bint _goes_round(self, Piece piece) except -1
    @cython.locals(is_leaving=bint, should_yield=bint, at_point=bint)
    cdef bint _wait(self, Piece piece, Piece other, int target, double moment) except -1
    @cython.locals(is_safe=bint)
    cdef _complain(self, Piece piece, Piece other, double moment)
    @cython.locals(home=int, at_point=bint)
    cdef _watch(self, Piece piece)
    @cython.locals(best=int, direction=int, beyond=int, is_far=bint, is_firm=bint)
    cdef bint _shove(self, Piece piece) except -1
