cimport cython
from navmesh_grid.kernels.graph.lattice cimport Lattice

cdef int DRAWS_IN_BOX, DRAWS_PER_CELL, LEAST_DRAWS, MOST_DRAWS

@cython.final
cdef class Locus:
    cdef readonly double x, y, left, right, bottom, top
    cdef double least, most
    cdef readonly int corners
    cdef double[::1] xs, ys

    cpdef clip(self, double left, double bottom, double right, double top)
    @cython.locals(is_inside=bint, last=int, corner=int)
    cpdef bint holds(self, double x, double y) except -1
    cpdef bint may_hold(self, double x, double y, double margin) noexcept

@cython.final
cdef class PointSampler:
    cdef Floor floor
    cdef Shape shape
    cdef Locus locus
    cdef object region_of, random
    cdef public object labels, sees, is_barred
    cdef double x, y

    @cython.locals(
        locus=Locus, lattice=Lattice, width=double, height=double, listed=list, cell=int, u=int,
        v=int, _=int, count=Py_ssize_t,
    )
    cpdef tuple draw(self, object nodes, object cells)
    @cython.locals(across=double, up=double)
    cdef _move_into(self, double left, double bottom, double width, double height)
    @cython.locals(found=dict, row=int, column=int, node=int, corner=int)
    cdef list _cells_of(self, object xs, object ys, double margin)
    cdef bint _is_in_region(self, int node) except -1
    cdef bint _will_do(self) except -1
