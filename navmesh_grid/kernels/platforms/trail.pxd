cimport cython
from libc cimport math
from navmesh_grid.kernels.platforms.spots cimport Spot, Spots

cdef double IN_LINE

@cython.final
cdef class Trail:
    cdef readonly list points
    cdef readonly double length
    cdef double x, y, before_x, before_y

    @cython.locals(spots=Spots, here=Spot, beyond=Spot, move=Move, following=int)
    cpdef descend(self, Field field, int index, object trace)
    @cython.locals(cells=int[::1], index=Py_ssize_t, x=double, y=double)
    cpdef bytes squares(self, double size)
    @cython.locals(point=tuple)
    cdef _extend(self, list points)
    cdef _add(self, double x, double y, tuple point)
