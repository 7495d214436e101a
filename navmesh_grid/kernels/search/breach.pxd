cimport cython
from libc cimport math

cdef int BY_LINK, AS_ORIGIN, WAY_IN, BY_FORCE, WAY_BITS, FIRST_STACK
cdef double FENCE_THICKNESS, UNUSUAL_THICKNESS, PER_DISTANCE

@cython.final
cdef class BreachSearch:
    cdef object regions
    cdef Graph graph, looser
    cdef Lattice lattice, cells
    cdef Links links
    cdef Heap heap
    cdef unsigned short[::1] terrain
    cdef unsigned char[::1] ways
    cdef int[::1] stack
    cdef dict link_sources
    cdef int usual, sides, count, far, far_region, goal_u, goal_v
    cdef readonly int last
    cdef bint backward
    cdef double crossed

    @cython.locals(_=int)
    cpdef bint advance(self, int limit) except -1
    @cython.locals(steps=list, node=int, way=int, before=int, is_link=bint)
    cpdef list forced_steps(self)
    @cython.locals(packed=int, number=int, way=int, node=int)
    cdef bint _take_thinnest(self) except -1
    @cython.locals(
        is_open=bint, legal=int, two_way=int, forcible=int, direction=int, beyond=int, hop=int
    )
    cdef _spread(self, int node)
    cdef int _onward(self, Graph graph, int node) noexcept
    cdef _stack(self, int node, int way)
    cdef _queue(self, double crossed, int number, int way)
    @cython.locals(u=int, v=int, thickness=double, du=double, dv=double)
    cdef _force(self, int node, int number, int way)
    @cython.locals(cell=int, position=int)
    cdef double _thickness(self, int u, int v) noexcept
