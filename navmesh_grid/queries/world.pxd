cimport cython
from navmesh_grid.kernels.graph.graph cimport Graph
from navmesh_grid.kernels.graph.lattice cimport Lattice

cdef double SAME_COST

@cython.final
cdef class World:
    cdef object _unit
    cdef Graph _graph
    cdef Lattice _lattice
    cdef Smoother _smoother

    @cython.locals(x=double, y=double)
    cpdef int cell_at(self, object point) except -2
    cpdef int open_cell_near(self, object point) except -2
    cpdef int source(self, object start, int target) except -2
    @cython.locals(points=list, links=tuple, last=Py_ssize_t, inside=bint, reached=bint)
    cpdef Path fit(self, Path path, tuple start, tuple goal)
    @cython.locals(points=tuple, index=Py_ssize_t, leaves_wall=bint, cell=int)
    cpdef bint is_walkable(self, Path path) except -1
    @cython.locals(
        points=tuple, cells=list, kept=list, links=list, cost=double, first=Py_ssize_t,
        start=Py_ssize_t, stop=Py_ssize_t,
    )
    cpdef Path smooth(self, Path path)
    cdef bint _is_direct(self, tuple start, tuple end) except -1
