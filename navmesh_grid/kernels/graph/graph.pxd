cimport cython

cdef double HASH_BASE, HASH_OF_WALL, HASH_SCALE
cdef int AROUND, EDIT_REACH, PROBES

@cython.final
cdef class Graph:
    # What every search reads comes first, so that it shares few cache lines.
    cdef readonly Lattice lattice
    cdef readonly Moves rule
    cdef readonly Links outgoing, incoming
    cdef readonly Threshold threshold
    cdef readonly double cheapest, costliest
    cdef readonly bint fenced, directed, wary, penalised, has_overlay
    cdef int slots
    cdef int[8] offsets
    cdef readonly double[8] lengths, untied_lengths
    cdef readonly double[::1] costs, charges
    cdef readonly unsigned char[::1] unwalled, steps_out, steps_in
    cdef readonly list gains
    cdef readonly set ledges
    cdef readonly unsigned char[::1] fences, forbidden
    cdef unsigned char[::1] link_ends, learned, overlaid
    cdef double[::1] around, known_costs
    cdef readonly double[::1] penalties
    cdef unsigned short[::1] patterns, onward
    cdef int[::1] overlaid_lines
    cdef CostRange cost_range

    @cython.locals(cell=int)
    cpdef rebuild(self)
    @cython.locals(direction=int, neighbour=int, before=int, cheaper=int, fell=bint)
    cpdef set_cost(self, int cell, double cost)
    @cython.locals(index=Py_ssize_t, cell=int, cost=double)
    cpdef tuple compare(self, list cells, list costs, dict refenced, set unfenced)
    cpdef set_fences(self, int cell, int solid, int forbidden)
    cpdef set_penalties(self, object penalties)
    @cython.locals(given=double)
    cdef double penalty(self, int cell) noexcept nogil
    cdef _note_gains(self, int cell, int gained)
    @cython.locals(cell=int)
    cpdef set_links(self, list hops)
    cpdef set_hop(self, int source, int target, double cost, bint is_present)
    cdef void _survey_link_end(self, int cell) noexcept
    cpdef bint is_open(self, int cell) noexcept nogil
    cpdef double cost(self, Py_ssize_t cell) noexcept nogil
    cpdef double charge(self, Py_ssize_t cell) noexcept nogil
    @cython.locals(steps=int)
    cpdef int out_of(self, Py_ssize_t cell) noexcept nogil
    @cython.locals(steps=int)
    cdef int into(self, Py_ssize_t cell) noexcept nogil
    cdef int pattern(self, Py_ssize_t cell) noexcept nogil
    cdef bint is_real(self, int cell) noexcept nogil
    @cython.locals(hop=int)
    cpdef double hop_cost(self, int source, int target) noexcept nogil
    @cython.locals(direction=int)
    cpdef list exits(self, int cell)
    @cython.locals(cell=int, direction=int, neighbour=int, only_in=int)
    cpdef list one_way_steps(self)
    @cython.locals(direction=int, neighbour=Py_ssize_t, opened=int, uneven=bint, irregular=bint)
    cdef void _survey(self, int cell) noexcept
    @cython.locals(direction=int)
    cdef bint _has_costly_ground(self, int cell) noexcept
    @cython.locals(direction=int, corners=int, first=int, second=int, across=int)
    cdef int _costly_corners(self, int cell) noexcept
    @cython.locals(direction=int, nearby=int, barred_in=int, theirs=int)
    cdef bint _direct(self, int cell) noexcept
    @cython.locals(place=int, neighbour=int, slot=cython.longlong, same=bint, _=int, mixed=double)
    cdef int _learn(self, int cell) noexcept
    @cython.locals(place=int, same=bint)
    cdef inline bint _holds_around(self, Py_ssize_t slot) noexcept
