cimport cython
from libc cimport math
from navmesh_grid.kernels.inlined cimport platforms
from navmesh_grid.kernels.platforms.level cimport Level
from navmesh_grid.kernels.platforms.piece cimport Lift, Tile

cdef double FOOTING, LIFTED_BY, SPLITTER
cdef int MOST_PROBES

cdef class Body:
    cdef readonly Level level
    cdef readonly double x, y
    cdef public double vy
    cdef readonly int kinds
    cdef Tile support

    cpdef place(self, double x, double y, double vy)
    cpdef bint can_jump(self) except -1
    @cython.locals(is_exposed=bint)
    cpdef step(self, double vx)
    cdef slide(self, double vx)
    cdef get_free(self)
    cdef bint _try(self, double dx, double dy) except -1
    @cython.locals(hit=Tile, x=double, y=double, tile=Tile, lift=Lift)
    cdef _move_up(self)
    cdef void _land_on(self, Tile tile) noexcept
    @cython.locals(_=int, x=double, half=double)
    cdef _move_across(self, double from_x, double from_y, double most, double sense)
    cdef Lift ridden(self)

cdef double _to_hundredths(double value) noexcept
