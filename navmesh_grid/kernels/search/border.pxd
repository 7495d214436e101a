cimport cython

cdef double SAME_TOTAL

@cython.final
cdef class LinkEnds:
    cdef int[::1] nodes
    cdef double[::1] costs
    cdef double scale

@cython.final
cdef class Border:
    cdef LinkEnds exits
    cdef int count
    cdef double[::1] totals

    @cython.locals(exits=LinkEnds, link=int, least=double, total=double)
    cpdef double read(self, Nodes nodes, double bound) except? -1
    @cython.locals(link=int)
    cpdef list take_fresh(self)
    @cython.locals(link=int, score=double)
    cpdef seed(self, Flood flood, LinkEnds landings, bint is_new)
    @cython.locals(link=int, best=int, least=double, total=double)
    cpdef tuple cheapest_onto(self, LinkEnds landings, int node)
    @cython.locals(is_fresh=bint)
    cdef inline bint _take(self, int link) noexcept
