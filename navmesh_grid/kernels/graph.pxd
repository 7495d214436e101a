cimport cython
from navmesh_grid.kernels.extremes cimport Extremes
from navmesh_grid.kernels.lattice cimport Lattice
from navmesh_grid.kernels.links cimport Links
from navmesh_grid.kernels.moves cimport Moves

cdef double INF
cdef int UNEVEN, IRREGULAR, LEARNED, PADDING

@cython.final
cdef class Graph:
    cdef readonly Lattice lattice
    cdef readonly Moves rule
    cdef readonly Links outgoing, incoming
    cdef readonly double[::1] costs, lengths, untied_lengths
    cdef readonly unsigned char[::1] moves
    cdef readonly double cheapest, dearest
    cdef readonly list gains
    cdef unsigned char[::1] fences, link_ends, learned
    cdef double[::1] around, known_costs
    cdef int slots
    cdef unsigned short[::1] patterns, onward
    cdef int[::1] offsets
    cdef bint fenced
    cdef Extremes extremes

    @cython.locals(cell=int)
    cpdef rebuild(self)
    @cython.locals(direction=int, neighbour=int, before=int, gained=int, fell=bint)
    cpdef set_cost(self, int cell, double cost)
    @cython.locals(cell=int)
    cpdef set_links(self, list hops)
    cpdef bint is_open(self, int cell) noexcept nogil
    cdef bint is_real(self, int cell) noexcept nogil
    @cython.locals(hop=int)
    cpdef double hop_cost(self, int source, int target) noexcept nogil
    @cython.locals(direction=int)
    cpdef list exits(self, int cell)
    @cython.locals(direction=int, neighbour=Py_ssize_t, opened=int, uneven=bint, fenced=bint)
    cdef void _survey(self, int cell) noexcept
    @cython.locals(place=int, slot=cython.longlong, same=bint, mixed=double)
    cdef int _learn(self, int cell) noexcept
    @cython.locals(walled_in=bint)
    cdef void _read_extremes(self) noexcept
