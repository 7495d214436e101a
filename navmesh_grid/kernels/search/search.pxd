cimport cython
from navmesh_grid.kernels.graph.graph cimport Graph
from navmesh_grid.kernels.inlined cimport compass, hints, lanes, node, rows
from navmesh_grid.kernels.search.heuristic cimport Heuristic
from navmesh_grid.kernels.graph.links cimport Links
from navmesh_grid.kernels.search.nodes cimport Nodes
from navmesh_grid.kernels.core.bucket_queue cimport BucketQueue
from navmesh_grid.kernels.search.route cimport Route

cdef double INF, BUCKETS_PER_STEP, ROUNDING, CLEARLY_CHEAPER, MOST_DETOURS, LEAST_DETOUR
cdef int HEADROOM, SHORT_RUN, REEXPANSION

cdef class Search:
    cdef readonly Graph graph
    cdef readonly Nodes nodes
    cdef readonly BucketQueue queue
    cdef public Heuristic heuristic
    cdef Heuristic opposite
    cdef Route builder
    cdef Links links
    cdef double[::1] costs, lengths
    cdef unsigned short[::1] patterns, onward
    cdef unsigned char[::1] ranked
    cdef int[::1] offsets
    cdef readonly int source, target, current
    cdef readonly long long expanded
    cdef readonly bint found, backward
    cdef public bint prunes, done, minds_penalties
    cdef bint penalised
    cdef public int stride
    cdef public double bound
    cdef double prune_below
    cdef double fineness
    cdef int headroom, journalled
    cdef int[::1] journal

    @cython.locals(prunes=bint)
    cpdef begin(self, int target, bint backward)
    cpdef seed(self, int cell, double score)
    cpdef start(self, int source, int target)
    cpdef reopen(self, int cell)
    @cython.locals(stop=cython.longlong)
    cpdef bint advance(self, long long limit) except -1
    cpdef tuple route(self)
    cpdef double estimate(self, int cell) noexcept
    cpdef keep_journal(self)
    @cython.locals(index=int, cell=int)
    cpdef list read_journal(self)
    cdef _requeue(self, int cell)
    @cython.locals(cell=Py_ssize_t, trail=int)
    cdef void run(self, long long stop) noexcept nogil
    @cython.locals(onward=int, direction=int, stride=int, left=int, step=Py_ssize_t, ahead=Py_ssize_t)
    cdef void expand(self, Py_ssize_t cell) noexcept nogil
    @cython.locals(arrival=int, onward=int)
    cdef inline int steps_onward(self, Py_ssize_t cell) noexcept nogil
    @cython.locals(row=Py_ssize_t)
    cdef inline int _look_up(self, Py_ssize_t cell, int arrival) noexcept nogil
    @cython.locals(hop=int)
    cdef void _hop(self, Py_ssize_t cell) noexcept nogil
    cdef inline void arrive(self, Py_ssize_t cell, double score, int origin) noexcept nogil
    cdef inline bint improves(self, Py_ssize_t cell, double score) noexcept nogil
    cdef inline bint offer(self, Py_ssize_t cell, double score, int direction, int steps) noexcept nogil
    cdef inline bint _passes_through(self, Py_ssize_t cell, int direction) noexcept nogil
    @cython.locals(first=Py_ssize_t, apart=Py_ssize_t)
    cdef inline void _look_ahead(self, Py_ssize_t cell, Py_ssize_t step) noexcept nogil
    @cython.locals(trail=int, was_expanded=int)
    cdef inline void _record(self, Py_ssize_t cell, double score, int direction, int steps) noexcept nogil
    cdef inline double _key(self, int cell, double score) noexcept nogil
