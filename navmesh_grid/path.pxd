cimport cython
from libc cimport math

cdef object _CELL, _from_buffer
cdef int _CELL_BYTES

@cython.no_gc
cdef class Path:
    cdef object _geometry
    cdef bytes _packed
    cdef double _cost
    cdef tuple _links, _point_links, _cells, _points
    cdef long long _expanded
    cdef bint _reached, _smoothed

    cdef Path fill(self, object geometry, tuple route, long long expanded)
    @cython.locals(flat=list, index=Py_ssize_t)
    cdef tuple _unpack(self)
    @cython.locals(
        flat=list, index=Py_ssize_t, x=double, y=double, zero_x=double, zero_y=double, ux=double,
        uy=double, vx=double, vy=double,
    )
    cdef tuple _centers(self)

@cython.locals(new=Path)
cpdef Path with_points(Path path, tuple points, tuple links, double cost, bint smoothed=*)
cpdef Path with_reached(Path path, bint reached)
@cython.locals(
    points=tuple, hops=tuple, length=double, each=Py_ssize_t, x=double, y=double, to_x=double, to_y=double
)
cpdef double length_from(Path path, Py_ssize_t index) except -1
