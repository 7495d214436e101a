cimport cython
from libc cimport math

cdef int SQUARE, DIAMOND, HEXAGON
cdef double FAR

@cython.final
cdef class Lattice:
    cdef readonly int shape, width, height, left, top, pitch, size, doubling, first_row
    cdef readonly bint transposed
    cdef readonly int[8] offsets, step_u, step_v
    cdef readonly double zero_x, zero_y, ux, uy, vx, vy
    cdef double base_x, base_y, base_u, base_v, side
    cdef readonly double[::1] corners

    @cython.locals(x=cython.longlong, y=cython.longlong)
    cpdef int find(self, object cell)
    @cython.locals(row=int, along=int)
    cpdef int index(self, int x, int y) noexcept nogil
    @cython.locals(row=int, column=int, index=int)
    cdef int at(self, int u, int v) noexcept nogil
    @cython.locals(u=double, v=double, along=double, whole_u=double, whole_v=double, cell=int)
    cpdef int cell_at(self, double x, double y) noexcept nogil
    cdef int clamp(self, double coordinate) noexcept nogil
    @cython.locals(x=int, y=int)
    cdef bint is_on_map(self, int index) noexcept nogil
    @cython.locals(position=int, across=int, down=int, found=list)
    cpdef list indexes_at(self, list positions)
    cpdef tuple cell(self, int index)
    cdef int row(self, int index) noexcept nogil
    cdef int column(self, int index) noexcept nogil
    cdef int x(self, int index) noexcept nogil
    cdef int y(self, int index) noexcept nogil
    cpdef int u(self, int index) noexcept nogil
    cpdef int v(self, int index) noexcept nogil
    cdef double world_x(self, double u, double v) noexcept nogil
    cdef double world_y(self, double u, double v) noexcept nogil
    cdef double u_at(self, double x, double y) noexcept nogil
    cdef double v_at(self, double x, double y) noexcept nogil
    cpdef double length(self, double du, double dv) noexcept nogil
    @cython.locals(direction=int)
    cdef int direction(self, int source, int target) noexcept nogil
