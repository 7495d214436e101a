cimport cython
from navmesh_grid.kernels.inlined cimport compass, node, pointers, rows
from navmesh_grid.kernels.search.search cimport Search

cdef double INF
cdef int LISTED

cdef class Flood(Search):
    @cython.locals(direction=int)
    cpdef void be_exact(self, bint exact) noexcept
    @cython.locals(cell=int)
    cpdef seed_all(self, double[::1] scores, int first)
    @cython.locals(
        scores="double*", words="int*", patterns="unsigned short*", cell=Py_ssize_t, trail=int, rock=int
    )
    cpdef export(self, double[::1] costs, int[::1] following, int first, int count)
    @cython.locals(cell=int, here=int, behind=int, direction=int, step=double)
    cpdef retrace(self, double[::1] costs, int[::1] following, int first, int count)
    @cython.locals(scores=dict, cell=int, direction=int, hop=int, found=list)
    cpdef dict collect(self, int source)
    cdef inline _list(self, int cell, list found)
