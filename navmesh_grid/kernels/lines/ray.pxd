cimport cython

cdef int SQUARE_SIDES
cdef double WELL_INSIDE

@cython.final
cdef class Ray:
    cdef Lattice lattice
    cdef int sides, facing, cell
    cdef double u, v, travelled, tie
    cdef double[::1] normal_u, normal_v, limits, slowness
    cdef int[::1] neighbours, ahead

    @cython.locals(side=int)
    cdef void aim(self, int cell, double u, double v, double du, double dv) noexcept nogil
    cdef void aim_at_world(self, int cell, double x, double y, double dx, double dy) noexcept nogil
    cdef bint is_well_inside(self, int cell, double x, double y) noexcept nogil
    cpdef int cell_at(self, double x, double y) noexcept
    @cython.locals(index=int, side=int, direction=int, rival=int)
    cdef int step(self) noexcept nogil
