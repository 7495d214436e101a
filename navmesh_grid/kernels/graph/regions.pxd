cimport cython

cdef int NEARBY, MOST_CHANGED

@cython.final
cdef class Regions:
    cdef readonly Graph graph
    cdef readonly Blocks blocks
    cdef Bands bands
    cdef list merged
    cdef int[::1] labels, parents, reached, saved, teams
    cdef readonly set changed
    cdef bint is_in_doubt

    cpdef rebuild(self)
    cpdef int of(self, int cell) noexcept nogil
    cpdef int of_piece(self, int piece) noexcept nogil
    cpdef bint joined(self, int source, int target) noexcept
    @cython.locals(direction=int, neighbour=int, is_open=bint)
    cpdef repair(self, int cell)
    @cython.locals(own=int, other=int, ties=set)
    cpdef settle(self)
    cdef _merge(self, int region, int into)
    @cython.locals(numbers="int[::1]", renamed="int[::1]", cell=int, label=int, count=int)
    cpdef numbered(self)
    @cython.locals(label=int, other=int, moves=int)
    cdef _absorb(self, int cell)
    @cython.locals(
        direction=int, team=int, head=int, tail=int, apart=int, cell=int, moves=int, neighbour=int,
        other=int,
    )
    cdef bint _still_meet(self, int closed) noexcept
    @cython.locals(index=int)
    cdef bint _is_entered(self, int region, int count) noexcept
    cdef void _enter(self, int cell, int team, int index) noexcept
