cimport cython

cdef double WIDEST_BUCKETS
cdef int LISTED, HUGE_MAP

cdef class Flood(Search):
    cdef Nodes own_nodes
    cpdef write_to(self, Nodes nodes)
    @cython.locals(direction=int)
    cpdef be_exact(self, bint exact)
    cpdef begin_everywhere(self, bint backward)
    @cython.locals(cell=int, score=double)
    cpdef begin_field(self, double bound, dict seeds, double below)
    @cython.locals(cell=int)
    cpdef seed_all(self, double[::1] scores, int first)
    cpdef resume(self, double bound)
    @cython.locals(arrival=int)
    cpdef int seed_behind(self, int cell) except? -2
    cpdef begin_retrace(self, double bound)
    @cython.locals(cell=int)
    cpdef retrace_from(self, int first, int last)
    @cython.locals(cell=int, direction=int, hop=int, behind=int)
    cpdef bint retrace(self, long long limit) except -1
    cdef inline bint _came_by(self, Py_ssize_t cell, int arrival) noexcept
    cdef inline int _rescore(self, Py_ssize_t cell, double score) except -1
    @cython.locals(scores=dict, cell=int, direction=int, hop=int, found=list)
    cpdef dict collect(self, int source)
    cdef inline _list(self, int cell, list found)
