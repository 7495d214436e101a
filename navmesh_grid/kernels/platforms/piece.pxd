cimport cython
from libc cimport math

cdef double SUNK, BERTH, BERTH_TICKS

@cython.no_gc
cdef class LevelTile:
    cdef readonly Outline outline
    cdef readonly int kind
    cdef readonly double x, y, vx, vy, left, right, bottom, top

    cdef void put(self, double x, double y) noexcept
    cdef bint touches(self, double x, double y) noexcept
    cpdef double middle(self) except? -1
    cpdef double rest_y(self, double x) except? -1
    cdef bint is_under(self, double x, double y) except -1

@cython.final
@cython.no_gc
cdef class Lift(LevelTile):
    cdef readonly double now_x, now_y, now_vx, now_vy
    cdef public double speed_x, speed_y, lap, low_x, high_x, low_y, high_y
    cdef public double fastest_x, fastest_y, phase
    cdef public Lap last_lap
    cdef public list rides, splits
    cdef public bint is_perilous

    @cython.locals(stretch=int, split=double)
    cpdef int ride_at(self, double x) except -1
    cpdef void move(self, double x, double y, double vx, double vy) noexcept
    cpdef void come_back(self) noexcept
    cpdef void halt_at(self, double x, double y) noexcept
    @cython.locals(from_x=double, from_y=double, x=double, y=double)
    cpdef void foresee(self, double ticks, double haste) noexcept
    @cython.locals(from_x=double, from_y=double, x=double, y=double)
    cdef (double, double) _position_after(self, double ticks) noexcept
    cpdef bint sweeps(self, double left, double bottom, double right, double top) noexcept
    cpdef bint may_hit(self, double left, double bottom, double right, double top) noexcept
    cdef bint hits(self, double x, double y) noexcept
    cdef bint is_near_end(self, double x) noexcept
    cdef double _underfoot(self) noexcept

cdef double _berth(double speed) noexcept
cdef double _bounce(double place, double low, double high) noexcept
