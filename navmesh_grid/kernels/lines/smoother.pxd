cimport cython
from navmesh_grid.kernels.graph.lattice cimport Lattice

cdef double LONGEST_STEP, JUST_INSIDE

@cython.final
cdef class Smoother(StringPuller):
    cdef Graph graph
    cdef Lattice lattice
    cdef Ray ray
    cdef bint wide
    cdef int capacity
    cdef double first_share, later_cost, fare, anchor_effort, anchor_fare, best_effort, best_fare
    cdef double[::1] us, vs, efforts, fares
    cdef int[::1] cells, kept

    @cython.locals(index=int, count=int, x=double, y=double)
    cpdef tuple simplify(self, tuple points, list cells)
    cpdef bint is_direct(self, tuple start, int source, tuple end, int target) except -1
    cdef _reserve(self, int count)
    cdef void _place(self, int index, double x, double y, int cell) noexcept
    cdef double _shortcut(self, int first, int last) noexcept
    cdef double _measure(self, int first, int last, bint strict) noexcept
    @cython.locals(du=double, dv=double, slanted=double, longer=double)
    cdef double _fare(self, int source, int target) noexcept
    cdef double _cross(self, double fallback) noexcept
    cdef bint _may_step(self, int cell, int direction) noexcept
