cimport cython
from libc cimport math

cdef double STRETCH, FIT_REACH, ROOT_TWO
cdef int NEARBY

cdef class OutlineFloor(Floor):
    cdef Graph cells
    cdef Walls walls
    cdef double[::1] shifts

    cpdef double node_x(self, int node) except? -1
    cpdef double node_y(self, int node) except? -1
    cdef int _position(self, int node) noexcept
    cpdef int locate(self, double x, double y) except? -2
    cdef bint _is_beside(self, int node, double x, double y) except -1
    cpdef int cell_of(self, int node, double x, double y) except? -2
    @cython.locals(cells="int[::1]", index=int, cell=int, x=double, y=double)
    cpdef object cells_at(self, list points)
    cpdef bint travel(self, int node, double x, double y, double dx, double dy) except -1
    cpdef bint sees(self, int node, double x, double y, double to_x, double to_y) except -1
    cpdef double measure(
        self, int node, double x, double y, double to_x, double to_y, Shape shape
    ) except? -1
    @cython.locals(count=int, part=int)
    cdef bint _sweep(self, double x, double y, double to_x, double to_y, Shape shape) except -1
    cdef add_walls(
        self, HalfPlanes planes, int node, double x, double y, double dx, double dy, Shape shape
    )
    cpdef bint fit(self, double x, double y, Shape shape) except -1
    cpdef bint fit_from(
        self, double from_x, double from_y, double x, double y, Shape shape
    ) except -1
