cimport cython
from navmesh_grid.kernels.graph.links cimport Links

cdef double GUIDED, EVEN, UNEVEN, SCORE_ROUNDING, MOST_DETOURS, LEAST_DETOUR
cdef int HEADROOM, SHORT_RUN, FORESIGHT, REEXPANSION
cdef int ANY_SEARCH, BY_DISTANCE, BY_LANDMARKS, FLOOD, SMALL_FIELD, CACHED

cdef class Search:
    cdef readonly Graph graph
    cdef readonly Nodes nodes
    cdef readonly BucketQueue queue
    cdef public Heuristic heuristic
    cdef Heuristic opposite
    cdef PathBuilder builder
    cdef Links links
    cdef readonly int source, target, current
    cdef readonly long long expanded
    cdef readonly bint found, backward
    cdef public bint prunes, done, minds_penalties
    cdef bint penalised, expands_itself, began_blank
    cdef public int stride
    cdef public double bound
    cdef double prune_below
    cdef double fineness
    cdef int headroom, journalled
    cdef double[8] lengths
    cdef Py_ssize_t[8] offsets
    cdef unsigned char[256] ranked
    cdef double[::1] costs, even_cost
    cdef unsigned short[::1] patterns, onward
    cdef int[::1] journal

    @cython.locals(prunes=bint, is_even=bint)
    cpdef begin(self, int target, bint backward)
    cpdef seed(self, int cell, double score)
    cpdef start(self, int source, int target)
    cdef void fetch_ends(self, Py_ssize_t source, Py_ssize_t target) noexcept
    cdef inline void _fetch(self, Py_ssize_t cell) noexcept
    cpdef reopen(self, int cell)
    @cython.locals(stop=cython.longlong)
    cpdef bint advance(self, long long limit) except -1
    cpdef tuple route(self)
    cpdef double estimate(self, int cell) except? -1
    cpdef keep_journal(self)
    @cython.locals(index=int, cell=int)
    cpdef list read_journal(self)
    cdef _requeue(self, int cell)
    @cython.locals(is_aimed=bint, is_usual=bint, is_small=bint)
    cdef void run(self, BucketQueue queue, long long stop) noexcept nogil
    @cython.locals(
        scores=pointers.Doubles, costs=pointers.Doubles, words=pointers.Ints,
        patterns=pointers.Shorts,
        table=pointers.Shorts, cell=Py_ssize_t, ahead=Py_ssize_t, step=Py_ssize_t,
        charged=Py_ssize_t, half_row=Py_ssize_t, arrival=Py_ssize_t, direction=int, trail=int,
        onward=int, beyond=int, stride=int, left=int, is_suspect=bint, waits=bint,
        column=Py_ssize_t, fresh=int, is_usual=bint, is_aimed=bint, guided=bint, is_current=bint,
        may_repeat=bint, pattern=Py_ssize_t, paid=Py_ssize_t, spread=Py_ssize_t, is_even=bint,
    )
    cdef inline void _loop(
        self, BucketQueue queue, long long stop, int kind, bint is_sized
    ) noexcept nogil
    cdef void _run_sized(
        self, BucketQueue queue, long long stop, bint is_usual, bint is_aimed
    ) noexcept nogil
    cdef double price(self, Py_ssize_t cell) noexcept nogil
    cdef int _steps_after_links(self, Py_ssize_t cell) noexcept nogil
    cdef void _reach_target(self, double score, int direction) noexcept nogil
    cdef bint expand(self, Py_ssize_t cell) noexcept nogil
    cdef bint offer_the_rest(self) noexcept nogil
    cdef inline void _end(self) noexcept nogil
    cdef bint _is_worth_expanding(self, Py_ssize_t cell, int trail) noexcept nogil
    cdef inline void _note(self, Py_ssize_t cell) noexcept nogil
    @cython.locals(arrival=int, onward=int, row=Py_ssize_t)
    cdef inline int steps_onward(self, Py_ssize_t cell) noexcept nogil
    @cython.locals(hop=int)
    cdef void _hop(self, Py_ssize_t cell) noexcept nogil
    cdef inline void arrive(self, Py_ssize_t cell, double score, int origin) noexcept nogil
    cdef inline bint improves(self, Py_ssize_t cell, double score) noexcept nogil
    cdef inline bint offer(self, Py_ssize_t cell, double score, int direction, int steps) noexcept nogil
    @cython.locals(first=Py_ssize_t, apart=Py_ssize_t)
    cdef inline void _fetch_lanes(self, Py_ssize_t cell, Py_ssize_t step) noexcept nogil
    @cython.locals(trail=int, was_expanded=int)
    cdef inline void _record(self, Py_ssize_t cell, double score, int direction, int steps) noexcept nogil
    cdef inline double _key(self, int cell, double score) noexcept nogil
