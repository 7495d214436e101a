cimport cython
from libc cimport math

cdef double STEEPNESS
cdef int RUNG_COLUMNS

@cython.final
@cython.no_gc
cdef class Move:
    cdef readonly int launch, first, switch, climb, source, target, air_jumps, beat
    cdef readonly double aim, from_x, from_y, power, speed, run_up
    cdef public double cost
    cdef readonly bint boards
    cdef public list trace

    @cython.locals(move=Move)
    cdef Move varied(self, int switch, double aim)
    @cython.locals(move=Move)
    cdef Move jumping(self, double power, int air_jumps, int beat)

@cython.final
@cython.no_gc
cdef class Spot:
    cdef readonly int index, kind, chain, before, after
    cdef readonly double x, y, left, right, bottom, top, low, high
    cdef readonly list moves, arrivals
    cdef public Lift lift

    cdef inline double along(self, double x, double y) noexcept
    cdef double rounded(self, double place) noexcept
    cdef inline double across(self, double x, double y) noexcept
    cpdef Spot copy(self)
    cpdef void cover(self, double x, double y) noexcept

@cython.final
cdef class Spots:
    cdef readonly Level level
    cdef readonly list all
    cdef list unused
    cdef readonly dict columns, penalties, tolls

    @cython.locals(spot=Spot, listed=list)
    cpdef copy_from(self, Spots other)
    cpdef Spot at(self, int index)
    cpdef list in_column(self, int column)
    @cython.locals(found=list, is_wide=bint, column=int)
    cpdef list between(self, double left, double right)
    cpdef Spot add(self, int kind, double x, double y)
    @cython.locals(move=Move)
    cpdef remove(self, Spot spot)
    cdef unlink(self, Spot spot)
    cpdef add_move(self, Move move)
    cpdef remove_move(self, Move move)
    @cython.locals(spot=Spot)
    cpdef list tried_in(self, double left, double bottom, double right, double top)
    @cython.locals(spot=Spot, last=Spot, index=int)
    cpdef number_chains(self)
    cdef double cost_of(self, Move move)
    @cython.locals(index=int)
    cdef bint is_level(self, Spot spot) except -1
    cdef double link_cost(self, Spot spot, Spot other) noexcept
    @cython.locals(move=Move, best=Move)
    cpdef Move best_move(self, int source, int target)
    @cython.locals(column=int, spot=Spot)
    cdef int nearest(self, int kind, double x, double y) except? -2
