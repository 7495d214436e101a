cimport cython
from libc cimport math
from navmesh_grid.kernels.locomotion.free.neighbours cimport Neighbours
from navmesh_grid.kernels.locomotion.free.steering.aiming cimport Aiming

cdef double LONG_FRAME, FIRM_CHOICE, TURN_BRAKING, IN_LINE
cdef int HALVINGS

@cython.final
cdef class Drive:
    cdef Contacts contacts
    cdef Aiming aiming
    cdef Neighbours neighbours
    cdef bint avoids
    cdef double seconds, frame, interval, turn_seconds, turn_share, wish_x, wish_y, cosine

    cdef void begin_step(self, double seconds, double frame, bint is_first) noexcept
    @cython.locals(is_landing=bint)
    cdef integrate(self, Walker walker)
    cdef bint _is_pressed(self, Walker walker) except -1
    @cython.locals(index=int, fixed=int)
    cdef _slow_for_contacts(self, Walker walker)
    cdef inline void _slow_for(self, Walker walker, Walker other, double reach) noexcept
    @cython.locals(is_on_route=bint)
    cdef inline bint _keeps_track(self, Walker walker) noexcept
    cdef _dodge(self, Walker walker)
    cdef _drive_round(self, Walker walker)
    cdef _drive_tank(self, Walker walker)
    @cython.locals(is_instant=bint, attempt=int, top=double)
    cdef _drive(self, Walker walker, double speed, double to_x, double to_y)
    @cython.locals(turn=double, full_turn=double)
    cdef double _turn(self, Walker walker, double speed, double to_x, double to_y, double top) noexcept
    cdef double _speed_for(self, Walker walker, double to_x, double to_y) noexcept
    cdef void _brake_early(self, Walker walker) noexcept
    cdef void _brake(self, Walker walker) noexcept
    @cython.locals(keeps_track=bint, is_at_end=bint, may_slide=bint)
    cdef bint _is_safe(self, Walker walker, double cosine) except -1

cdef inline bint _is_along(double x, double y, double dx, double dy) noexcept
cdef inline double _towards(double speed, double target, double change) noexcept
