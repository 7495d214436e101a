cimport cython

cdef int NONE, GONE, UNREACHED, MOST_CHOICES, RANDOM_FACTOR, RANDOM_MODULUS, TIE_BITS

@cython.final
cdef class Visit:
    cdef tuple places
    cdef list waits, order
    cdef object parent, untried

@cython.final
cdef class Lacam:
    cdef int count, size, way_on
    cdef long long random
    cdef int[::1] firsts, targets, goals, distances, here, there, occupants, claimants, choices, keys
    cdef unsigned char[::1] exits, banned
    cdef tuple starts
    cdef list stack
    cdef dict seen
    cdef readonly list solution

    @cython.locals(visit=Visit, fixed=tuple, _=int)
    cpdef bint advance(self, int limit) except -1
    cdef void _measure(self, int agent) noexcept
    cdef int distance(self, int agent, int vertex) noexcept
    cdef bint _is_solved(self, tuple places) except -1
    cdef bint _is_home(self, int agent, int vertex) noexcept
    cdef list _waits(self, Visit visit, tuple places)
    @cython.locals(visit=Visit)
    cdef _trace(self, Visit last)
    @cython.locals(agent=int, vertex=int, count=int, turn=int, index=int)
    cdef _branch(self, Visit visit, tuple fixed)
    cdef bint _has_left(self, int agent, int vertex) noexcept
    @cython.locals(agent=int, vertex=int, index=int, possible=bint, places=list)
    cdef tuple _propose(self, Visit visit, tuple fixed)
    cdef bint _claim(self, int agent, int vertex) noexcept
    @cython.locals(first=int, index=int, undecided=bint)
    cdef bint _move(self, int agent) noexcept
    cdef int _list_choices(self, int agent, int vertex) noexcept
    @cython.locals(edge=int, follows=bint)
    cdef int _partner(self, int agent, int best) noexcept
    @cython.locals(wants_on=bint, wants_back=bint)
    cdef bint _must_swap(self, int pusher, int pushed, int behind, int ahead) noexcept
    cdef bint _reaches_fork(self, int start, int ahead) noexcept
    @cython.locals(ways=int, edge=int, is_nook=bint)
    cdef int _ways_on(self, int behind, int vertex) noexcept
    cdef int _draw(self) noexcept
