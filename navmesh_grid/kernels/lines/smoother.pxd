cimport cython
from navmesh_grid.kernels.graph.graph cimport Graph
from navmesh_grid.kernels.graph.lattice cimport Lattice
from navmesh_grid.kernels.inlined cimport compass
from navmesh_grid.kernels.lines.ray cimport Ray

cdef double LONGEST_STEP, JUST_INSIDE
cdef int PASSES

@cython.final
cdef class Smoother:
    cdef Graph graph
    cdef Lattice lattice
    cdef Ray ray
    cdef bint wide
    cdef int capacity
    cdef double first_share, later_cost, fare
    cdef double[::1] us, vs, efforts, fares
    cdef int[::1] cells, kept

    @cython.locals(index=int, count=int, fewer=int, x=double, y=double)
    cpdef tuple simplify(self, tuple points, list cells)
    cpdef bint is_direct(self, tuple start, int source, tuple end, int target) except -1
    cdef _reserve(self, int count)
    cdef void _place(self, int index, double x, double y, int cell) noexcept
    @cython.locals(anchor=int, good=int, bad=int, stride=int, probe=int, fewer=int)
    cdef int _pull(self, int count) noexcept
    @cython.locals(corner=int, widest=int, side=int)
    cdef double _shortcut(self, int first, int last) noexcept
    cdef double _measure(self, int first, int last, bint strict) noexcept
    @cython.locals(du=double, dv=double, slanted=double, longer=double)
    cdef double _fare(self, int source, int target) noexcept
    @cython.locals(start=int, cell=int, direction=int, share=double)
    cdef double _cross(self, double fallback) noexcept
    @cython.locals(first=int, second=int)
    cdef bint _may_step(self, int cell, int direction) noexcept
