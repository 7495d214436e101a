cimport cython
from libc cimport math

cdef double FOOTING, LIFTED_BY, SPLITTER
cdef int MOST_PROBES

cdef class PlatformBody:
    cdef readonly Level level
    cdef readonly double x, y
    cdef public double vy
    cdef readonly int kinds
    cdef LevelTile support
    cdef public double sinks_to
    cdef double step_up, over_x, over_y

    cpdef place(self, double x, double y, double vy)
    cpdef bint can_jump(self) except -1
    @cython.locals(hit=LevelTile)
    cdef inline LevelTile _solid_at(self, double x, double y)
    cdef inline bint _is_blocked(self, double x, double y) except -1
    cdef inline bint _holds(self, LevelTile tile) except -1
    cpdef step(self, double vx)
    cdef slide(self, double vx)
    cdef get_free(self)
    cdef bint _try(self, double dx, double dy) except -1
    @cython.locals(hit=LevelTile, x=double, y=double, tile=LevelTile, lift=Lift)
    cdef _move_up(self)
    cdef void _land_on(self, LevelTile tile) noexcept
    cdef _move_across(self, double from_x, double from_y, double most, double sense)
    @cython.locals(lift=Lift)
    cdef Lift ridden(self)

cdef double _to_hundredths(double value) noexcept
