cimport cython
from libc cimport math
from navmesh_grid.kernels.locomotion.free.neighbours cimport Neighbours
from navmesh_grid.kernels.locomotion.free.steering.aiming cimport Aiming

cdef double DECIDED, IN_LINE
cdef int HALVINGS

@cython.final
cdef class Drive:
    cdef Steering steering
    cdef Aiming aiming
    cdef Neighbours neighbours
    cdef HalfPlanes planes
    cdef bint avoids
    cdef double seconds, turn_seconds, wish_x, wish_y

    @cython.locals(escapes=bint, is_nudged=bint)
    cdef integrate(self, Walker walker)
    @cython.locals(index=int, fixed=int)
    cdef _slow_for_contacts(self, Walker walker)
    cdef inline void _slow_for(self, Walker walker, Walker other, double reach) noexcept
    cdef inline bint _is_on_track(self, Walker walker) noexcept
    cdef void _blend(self, Walker walker) noexcept
    @cython.locals(is_in_reach=bint)
    cdef _drive_round(self, Walker walker, bint escapes)
    cdef _drive_tank(self, Walker walker, bint is_nudged, bint escapes)
    @cython.locals(turn=double, full_turn=double)
    cdef double _turn(self, Walker walker, double speed, double to_x, double to_y, double time) noexcept
    cdef double _speed_for(self, Walker walker, double cosine, double to_x, double to_y) noexcept
    cdef _check(self, Walker walker)
    cdef void _brake_early(self, Walker walker) noexcept
    cdef void _brake(self, Walker walker) noexcept
    cdef inline bint _points_at(self, Walker walker, double dx, double dy) noexcept
    @cython.locals(keeps_track=bint)
    cdef bint _is_safe(self, Walker walker) except -1
