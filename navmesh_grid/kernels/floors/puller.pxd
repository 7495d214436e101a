cimport cython

@cython.final
cdef class Puller(StringPuller):
    cdef Floor floor
    cdef Shape shape, roomy
    cdef object avoided
    cdef int capacity
    cdef readonly double cost
    cdef double anchor_total, best_cost, best_costliest
    cdef double[::1] xs, ys, totals, costliest
    cdef int[::1] nodes

    cpdef list pull(self, object points, Shape shape, Shape roomy, object avoided)
    @cython.locals(count=int, index=int, node=int, floor=Floor)
    cpdef list pull_nodes(self, list nodes, Shape shape)
    cdef int _straighten(self, int count, Shape shape, Shape roomy, avoided) except -1
    cpdef list pull_cells(self, start, const int[::1] cells, end, Shape shape, Shape roomy)
    cdef list _taut(self, int count, Shape shape, Shape roomy, avoided)
    cdef _reserve(self, int count)
    @cython.locals(index=int, x=double, y=double, radius=double)
    cdef double _shortcut(self, int start, int anchor, int last, Shape shape) except -1
    cdef double _measure(self, int first, int last, Shape shape) except? -1
    cdef double _cost_to(self, int index) noexcept
